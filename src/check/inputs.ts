import { existsSync } from 'node:fs';
import { parse, resolve } from 'node:path';
import { type DataMap, isMap, listAt } from '../base/data.js';
import { type Diagnostic, diagnosticsOf, fail, type Location } from '../diagnostics/diagnostic.js';
import { folderTree, pathFrom } from '../workspace/tree/folder.js';
import { type FileTree, leavesRoot, walkFiles } from '../workspace/tree/tree.js';
import type { Workspace } from '../workspace/workspace.js';
import type { SourceRef } from '../yaml/locate.js';
import { parseYaml } from '../yaml/parse.js';

/** A file or folder of CRDs, schemas or policies. */
export interface InputPath {
  readonly tree: FileTree;
  readonly path: string;
  /** The line that names it. */
  readonly namedAt?: () => Location;
}

/** The caller may name a path outside the workspace. Reports still give its files from the workspace's root. */
export function inputAt({ root, tree }: Workspace, given: string): InputPath {
  const absolute = resolve(root, given);
  const path = pathFrom(root, absolute);
  if (!leavesRoot(path) || !existsSync(absolute)) return { tree, path };
  const top = parse(absolute).root;
  const disk = folderTree(top);
  const onDisk = (inner: string): string => pathFrom(top, resolve(root, inner));
  return {
    path,
    tree: {
      kind: (inner) => disk.kind(onDisk(inner)),
      list: (inner) => disk.list(onDisk(inner)),
      read: (inner) => disk.read(onDisk(inner)),
    },
  };
}

/** The YAML and JSON files at a path. `what` is plural, as in "CRDs". */
export function manifestFiles({ tree, path, namedAt }: InputPath, code: string, what: string): string[] {
  const kind = tree.kind(path);
  if (!kind)
    fail(code, `there are no ${what} at ${path}: it does not exist`, { ...namedAt?.(), hint: 'Correct the path.' });
  return kind === 'file' ? [path] : [...walkFiles(tree, path)].filter((file) => /\.(?:ya?ml|json)$/.test(file));
}

/** The maps of a file, and the items of those that are lists, as `kubectl get -o yaml` prints them. */
export function documentsOf(text: string, file: string): { data: DataMap; source: SourceRef }[] {
  return parseYaml(text, file).flatMap((top, document) =>
    [top, ...listAt(top, ['items'])].flatMap((data, index) =>
      isMap(data) ? [{ data, source: { file, document, path: index === 0 ? [] : ['items', index - 1] } }] : [],
    ),
  );
}

/** The result of `read`, or nothing if it fails, with its faults added to `faults`. */
export function attempt<Item>(faults: Diagnostic[], read: () => Item[]): Item[] {
  try {
    return read();
  } catch (caught) {
    faults.push(...diagnosticsOf(caught));
    return [];
  }
}
