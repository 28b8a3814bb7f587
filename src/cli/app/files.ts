import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { readApp } from '../../apps/definition/catalog.js';
import type { AppDiagnostic, AppSource } from '../../apps/model.js';
import { type DataMap, type DataPath, isMap } from '../../base/data.js';
import { type Diagnostic, diagnosticsOf, FleetwrightError, fail } from '../../diagnostics/diagnostic.js';
import { folderTree } from '../../workspace/tree/folder.js';
import { memoryTree } from '../../workspace/tree/memory.js';
import { readText, refuseLargeFile } from '../../workspace/tree/tree.js';
import { locate } from '../../yaml/locate.js';
import { parseYaml } from '../../yaml/parse.js';
import type { ScalarMode } from '../../yaml/scalars.js';

/** An app that is named on the command line, outside any catalog. */
export function readAppAt(path: string): AppSource {
  if (!statSync(path, { throwIfNoEntry: false })) {
    fail('unknown-app', `there is no app at ${path}`, { hint: 'Give a .cue file, or a folder that holds some.' });
  }
  const app = readApp(folderTree(dirname(resolve(path))), basename(resolve(path)));
  return { ...app, path, files: app.files.map((file) => ({ ...file, path: join(path, '..', file.path) })) };
}

/** A YAML or JSON map that is named on the command line. */
export interface DataFile {
  readonly data: DataMap;
  /** Points a diagnostic at a place in the file. The file may hold secrets, so its lines are never quoted. */
  place(diagnostic: AppDiagnostic, path: DataPath): Diagnostic;
}

/** `-` is standard input. */
export function readDataFile(path: string, mode: ScalarMode): DataFile {
  const file = path === '-' ? 'standard input' : path;
  // The file may be a pipe, or outside every tree, so it is read once into a tree of its own.
  const name = basename(file);
  const tree = memoryTree({ [name]: readBytes(path) });
  let documents: unknown[];
  try {
    documents = parseYaml(readText(tree, name) ?? '', file, mode);
  } catch (caught) {
    throw new FleetwrightError(diagnosticsOf(caught).map((fault) => ({ ...fault, file, sensitive: true })));
  }
  const [data = {}, second] = documents.filter((document) => document !== null);
  if (!isMap(data) || second !== undefined) {
    fail('invalid-field', `${file} must hold one map`, {
      file,
      hint: 'Write one YAML or JSON document of keys and values.',
    });
  }
  const document = Math.max(0, documents.indexOf(data));
  return {
    data,
    place: (diagnostic, at) => ({
      ...diagnostic,
      ...locate(tree, { file: name, document, path: at }, diagnostic.code.startsWith('unknown-') ? 'key' : 'value'),
      file,
      sensitive: true,
    }),
  };
}

function readBytes(path: string): Uint8Array {
  try {
    if (path !== '-') refuseLargeFile(path, statSync(path).size);
    return readFileSync(path === '-' ? 0 : path);
  } catch (caught) {
    const { code } = caught as NodeJS.ErrnoException;
    if (code === undefined) throw caught;
    return fail('unreadable', `cannot read ${path} (${code})`, { hint: 'Give the path of a YAML or JSON file.' });
  }
}
