import { existsSync, readdirSync, rmdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  type Diagnostic,
  diagnosticsOf,
  FleetwrightError,
  fail,
  hasErrors,
  warning,
} from '../../diagnostics/diagnostic.js';
import { changeFiles, type FileChange } from '../../workspace/tree/edit.js';
import { foldersOf } from '../../workspace/tree/tree.js';
import { writing } from '../../workspace/tree/write.js';
import type { Workspace } from '../../workspace/workspace.js';
import { locate } from '../../yaml/locate.js';
import { findYamlFile } from '../read/discover.js';
import { Report } from '../report.js';
import { type Download, download } from './download.js';
import { digestOf, lockFile, lockText, SOURCES_FOLDER, sourceFolder } from './lock.js';
import { editsFault, readSourceCopies, type SourceCopy } from './status.js';

export interface UpdateOptions {
  /** All of them by default. */
  readonly names?: readonly string[];
  /** Discards local edits. */
  readonly force?: boolean;
  readonly dryRun?: boolean;
}

export interface UpdatedSource {
  readonly name: string;
  /** Missing if it had not been fetched. */
  readonly from?: string;
  /** Missing if it is no longer declared, and so was removed. */
  readonly to?: string;
  readonly files: readonly { readonly path: string; readonly action: 'created' | 'updated' | 'deleted' }[];
}

interface Plan {
  readonly copy: SourceCopy;
  readonly fetched?: Download;
  readonly changes: readonly FileChange[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Makes the copies of the template sources match what is declared. Throws, having changed no file, if any fails. */
export async function updateSources(
  workspace: Workspace,
  { names, force = false, dryRun }: UpdateOptions = {},
): Promise<{ sources: UpdatedSource[]; diagnostics: Diagnostic[] }> {
  const copies = readSourceCopies(workspace, names);
  for (const folder of copies.length > 0 ? ['templates', SOURCES_FOLDER] : []) {
    const file = findYamlFile(folder, 'template', new Report(workspace.tree));
    const hint = 'Move that template to another folder: none is looked for below it.';
    if (file) fail('name-collision', `${folder} is a template, and sources are copied there`, { file, hint });
  }
  const plans = await Promise.all(copies.map((copy) => planUpdate(workspace, copy, force)));
  const diagnostics = plans.flatMap((plan) => plan.diagnostics);
  if (hasErrors(diagnostics)) throw new FleetwrightError(diagnostics);
  if (!dryRun) {
    const changes = plans.flatMap((plan) => plan.changes);
    const isInTheWay = inTheWayOf(changes.flatMap(({ file, after }) => (after === null ? [] : file)));
    const isFirst = ({ file }: FileChange): boolean => isInTheWay(file);
    for (const step of [changes.filter(isFirst), changes.filter((change) => !isFirst(change))]) {
      changeFiles(workspace.root, step);
      for (const { file, after } of step) if (after === null) removeEmptyFolders(workspace.root, dirname(file));
    }
  }
  const sources = plans.map(
    ({ copy, fetched, changes }): UpdatedSource => ({
      name: copy.name,
      from: copy.lock?.revision,
      to: fetched?.revision,
      files: changes.map(({ file, before, after }) => ({
        path: file,
        action: after === null ? 'deleted' : before === undefined ? 'created' : 'updated',
      })),
    }),
  );
  return { sources, diagnostics };
}

async function planUpdate({ tree, root }: Workspace, copy: SourceCopy, force: boolean): Promise<Plan> {
  const { name, declared, lock, copied } = copy;
  if (copy.faults.length > 0 && !force) return { copy, changes: [], diagnostics: copy.faults };
  const place = declared && { ...locate(tree, declared.source), ...(declared.http?.headers && { sensitive: true }) };
  let fetched: Download | undefined;
  try {
    fetched = declared && (await download(declared, root));
  } catch (caught) {
    return {
      copy,
      changes: [],
      diagnostics: diagnosticsOf(caught).map((fault) => ({ ...reworded(fault, name), ...place })),
    };
  }

  const wanted = fetched?.files ?? new Map<string, Uint8Array>();
  const isRecorded = (path: string): boolean => lock !== undefined && Object.hasOwn(lock.files, path);
  const changes: FileChange[] = [];
  const added: string[] = [];
  const isInTheWay = inTheWayOf([...wanted.keys()]);
  // Only paths that were found in the folder are removed, so a record cannot name a file elsewhere.
  for (const path of new Set([...copied.keys(), ...wanted.keys()])) {
    const [before, after] = [copied.get(path), wanted.get(path)];
    if (before && after && digestOf(before) === digestOf(after)) continue;
    if (before && !isRecorded(path) && !force) {
      if (after || isInTheWay(path)) added.push(path);
    } else changes.push({ file: `${sourceFolder(name)}/${path}`, before, after: after ?? null });
  }
  const before = tree.read(lockFile(name));
  const after = declared && fetched && Buffer.from(lockText(declared.origin, fetched.revision, wanted));
  if (!before || !after || digestOf(before) !== digestOf(after))
    changes.push({ file: lockFile(name), before, after: after ?? null });

  const diagnostics = added.length > 0 ? [editsFault(name, added)] : [];
  const tag = declared?.git?.ref.tag;
  if (tag !== undefined && lock && lock.origin === declared?.origin && lock.revision !== fetched?.revision) {
    const hint = 'A release should not change. Review the difference before you commit it.';
    diagnostics.push(warning('tag-moved', `the tag ${tag} of "${name}" now names another commit`, { ...place, hint }));
  }
  return { copy, fetched, changes, diagnostics };
}

/** Whether a file stands where `paths` need a folder, or in a folder where they need a file. */
function inTheWayOf(paths: readonly string[]): (file: string) => boolean {
  const [files, folders] = [new Set(paths), foldersOf(paths)];
  return (file) => folders.has(file) || [...foldersOf([file])].some((folder) => files.has(folder));
}

/** These faults are worded for what Flux fetches, and their remedies do not apply to a template source. */
const HINTS: Readonly<Record<string, string>> = {
  'fetch-refused': 'Use https or ssh. Plain http is allowed only to this machine.',
  'invalid-archive': 'Make it again as a .tar.gz or .zip, with the templates alone.',
  'fetch-limit': 'Publish the templates on their own, in a smaller repository or as an archive.',
  'path-outside-root': 'No file or link of a source may lead out of it. Correct it at the source.',
};

function reworded(fault: Diagnostic, name: string): Diagnostic {
  const message = `cannot copy the template source "${name}": ${fault.message.replace(/the repository$/, 'the source')}`;
  return { ...fault, message, hint: HINTS[fault.code] ?? fault.hint };
}

/** Git keeps no empty folder, so one that is left here would hide a path that Flux will miss. */
function removeEmptyFolders(root: string, start: string): void {
  writing(() => {
    for (let folder = start; folder !== 'templates'; folder = dirname(folder)) {
      const path = join(root, folder);
      if (existsSync(path) && readdirSync(path).length > 0) return;
      if (existsSync(path)) rmdirSync(path);
    }
  });
}
