import { posix } from 'node:path';
import { fail } from '../../diagnostics/diagnostic.js';
import { suggest } from '../../diagnostics/wording.js';
import { type FileTree, readText } from '../../workspace/tree/tree.js';
import type { AppSource } from '../model.js';

const CATALOG = 'apps';

/** As `cue` does, this leaves out hidden files, tests and tool files. */
const isAppFile = (name: string): boolean => /^[^._].*(?<!_test|_tool)\.cue$/.test(name);

function filesIn(tree: FileTree, folder: string): string[] {
  return tree
    .list(folder)
    .filter(({ name, kind }) => kind === 'file' && isAppFile(name))
    .map(({ name }) => posix.join(folder, name));
}

export function catalogNames(tree: FileTree): string[] {
  const names = tree.list(CATALOG).flatMap(({ name, kind }) => {
    if (kind === 'file') return isAppFile(name) ? [posix.basename(name, '.cue')] : [];
    return filesIn(tree, `${CATALOG}/${name}`).length > 0 ? [name] : [];
  });
  return [...new Set(names)].sort();
}

/** The name of the catalog's app that a file of the project is, or would be, a part of. */
export function appAt(file: string): string | undefined {
  const [top, name = '', inner, deeper] = file.split('/');
  if (top !== CATALOG || deeper !== undefined || !isAppFile(inner ?? name)) return undefined;
  return inner === undefined ? posix.basename(name, '.cue') : name;
}

/** `apps/NAME.cue`, or the files of `apps/NAME/`. */
export function readCatalogApp(tree: FileTree, name: string): AppSource {
  const names = catalogNames(tree);
  if (!names.includes(name)) {
    const hint = names.length > 0 ? suggest(name, names, 'apps') : `Write it as ${CATALOG}/${name}.cue.`;
    fail('unknown-app', `there is no app "${name}" in ${CATALOG}/${tree.revision ? ` at ${tree.revision}` : ''}`, {
      hint,
    });
  }
  const [folder, file] = [`${CATALOG}/${name}`, `${CATALOG}/${name}.cue`];
  if (tree.kind(file) !== 'file') return readApp(tree, folder);
  if (tree.kind(folder) === 'directory' && filesIn(tree, folder).length > 0) {
    fail('ambiguous-file', `both ${file} and ${folder}/ define the app "${name}"`, { file, hint: 'Keep one.' });
  }
  return readApp(tree, file);
}

/** The app in a CUE file, or in a folder of them. */
export function readApp(tree: FileTree, path: string): AppSource {
  const kind = tree.kind(path);
  const paths = kind === 'directory' ? filesIn(tree, path) : kind === 'file' ? [path] : [];
  if (paths.length === 0) {
    fail('unknown-app', `there is no app at ${path}`, { hint: 'Give a .cue file, or a folder that holds some.' });
  }
  return {
    name: posix.basename(path, '.cue'),
    path,
    files: paths.map((file) => ({ path: file, text: (readText(tree, file) ?? '').replaceAll('\r\n', '\n') })),
  };
}
