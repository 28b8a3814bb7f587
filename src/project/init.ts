import { lstatSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fail } from '../diagnostics/diagnostic.js';
import { packagePath } from '../tools/assets.js';
import { changeFiles } from '../workspace/tree/edit.js';
import { folderTree } from '../workspace/tree/folder.js';
import { isWithin, readText, walkFiles } from '../workspace/tree/tree.js';
import { writing } from '../workspace/tree/write.js';
import { PROJECT_FILES } from '../workspace/workspace.js';
import { emitInline } from '../yaml/emit-scalar.js';

const STARTER_CLUSTER = 'clusters/dev';

export interface InitFile {
  readonly path: string;
  /** A file that is there already is kept as it is. */
  readonly action: 'created' | 'kept';
}

/** Starts a working project in `folder`, which may hold other files. It overwrites nothing. */
export function initProject(folder: string, { dryRun = false }: { readonly dryRun?: boolean } = {}): InitFile[] {
  const root = resolve(folder);
  const exists = (path: string): boolean =>
    writing(() => lstatSync(join(root, path), { throwIfNoEntry: false }) !== undefined);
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
  const files = starter.map(([path]): InitFile => ({ path, action: exists(path) ? 'kept' : 'created' }));
  const missing = starter.filter(([path]) => !exists(path));
  const created = missing.map(([file, after]) => ({ file, before: undefined, after }));
  if (!dryRun) changeFiles(root, created);
  return files;
}

function starterFiles(name: string): Map<string, string> {
  const shipped = folderTree(packagePath('.'));
  const text = (path: string): string => readText(shipped, path) ?? '';
  const starter = 'assets/init/project';
  const files = new Map([
    ...[...walkFiles(shipped, starter)].map((path) => [path.slice(starter.length + 1), text(path)] as const),
    ...[...walkFiles(shipped, 'schemas')].map((path) => [path, text(path)] as const),
    // npm leaves dot files out of a package.
    ['.gitignore', text('assets/init/gitignore')],
    ['.github/workflows/fleetwright.yaml', text('assets/init/github-workflow.yaml')],
  ]);
  return files.set(
    'kustodian.yaml',
    text(`${starter}/kustodian.yaml`).replace('PROJECT_NAME', () => emitInline(name)),
  );
}
