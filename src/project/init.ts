import { lstatSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fail } from '../diagnostics/diagnostic.js';
import { listShipped, readShipped } from '../tools/assets.js';
import { changeFiles } from '../workspace/tree/edit.js';
import { folderTree } from '../workspace/tree/folder.js';
import { isWithin } from '../workspace/tree/tree.js';
import { writing } from '../workspace/tree/write.js';
import { PROJECT_FILES } from '../workspace/workspace.js';
import { emitInline } from '../yaml/emit-scalar.js';

const STARTER_CLUSTER = 'clusters/dev';
export const WORKFLOW = '.github/workflows/fleetwright.yaml';

export interface InitFile {
  readonly path: string;
  /** A file that is there already is kept as it is. */
  readonly action: 'created' | 'kept';
}

/** Starts a working project in `folder`, which may hold other files. It overwrites nothing. */
export function initProject(folder: string, { dryRun = false }: { readonly dryRun?: boolean } = {}): InitFile[] {
  const root = resolve(folder);
  const exists = (path: string): boolean => isThere(root, path);
  const marker = PROJECT_FILES.find(exists);
  if (marker) {
    fail('project-exists', `${join(folder, marker)} exists, so ${folder} is a project already`, {
      hint: 'Nothing was written. Choose another folder.',
    });
  }
  // That folder may be one that Flux applies already, and a cluster.yaml there would stop it.
  const hasOwnCluster = exists(STARTER_CLUSTER) && folderTree(root).list(STARTER_CLUSTER).length > 0;
  const starter = [...starterFiles(basename(root) || 'fleet')].filter(
    ([path]) => !(hasOwnCluster && isWithin(STARTER_CLUSTER, path)),
  );
  return addFiles(root, starter, dryRun);
}

function isThere(root: string, path: string): boolean {
  return writing(() => lstatSync(join(root, path), { throwIfNoEntry: false }) !== undefined);
}

/** Writes those of the files that are not there yet. */
export function addFiles(root: string, contents: readonly (readonly [string, string])[], dryRun: boolean): InitFile[] {
  const files = contents.map(([path]): InitFile => ({ path, action: isThere(root, path) ? 'kept' : 'created' }));
  const created = contents.flatMap(([file, after]) => (isThere(root, file) ? [] : { file, before: undefined, after }));
  if (!dryRun) changeFiles(root, created);
  return files;
}

export function workflowText(): string {
  return readShipped('assets/init/github-workflow.yaml');
}

function starterFiles(name: string): Map<string, string> {
  const starter = 'assets/init/project';
  const files = new Map([
    ...listShipped(starter).map((path) => [path.slice(starter.length + 1), readShipped(path)] as const),
    ...listShipped('schemas').map((path) => [path, readShipped(path)] as const),
    // npm leaves dot files out of a package.
    ['.gitignore', readShipped('assets/init/gitignore')],
    [WORKFLOW, workflowText()],
  ]);
  return files.set(
    'kustodian.yaml',
    readShipped(`${starter}/kustodian.yaml`).replace('PROJECT_NAME', () => emitInline(name)),
  );
}
