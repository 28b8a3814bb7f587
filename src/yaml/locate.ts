import { createRequire } from 'node:module';
import type * as Yaml from 'yaml';
import type { Location } from '../diagnostics/diagnostic.js';
import { type FileTree, readText } from '../tree/tree.js';
import type { DataPath } from './data.js';

let library: typeof Yaml | undefined;

/** The `yaml` package, which knows exact ranges but is slow to load and run: only diagnostics and edits pay for it. */
export function yamlLibrary(): typeof Yaml {
  library ??= createRequire(import.meta.url)('yaml') as typeof Yaml;
  return library;
}

/** Where a value was written, cheap to carry around; `locate` turns it into a line and column. */
export interface SourceRef {
  readonly file: string;
  /** The document's index in the file. */
  readonly document: number;
  readonly path: DataPath;
}

export function below(source: SourceRef, ...path: DataPath): SourceRef {
  return { file: source.file, document: source.document, path: [...source.path, ...path] };
}

interface Positions {
  readonly documents: readonly Yaml.Document.Parsed[];
  readonly lines: Yaml.LineCounter;
}

const positionsByTree = new WeakMap<FileTree, Map<string, Positions>>();

function positionsOf(tree: FileTree, file: string): Positions {
  const files = positionsByTree.get(tree) ?? new Map<string, Positions>();
  positionsByTree.set(tree, files);
  let positions = files.get(file);
  if (!positions) {
    const { LineCounter, parseAllDocuments } = yamlLibrary();
    const lines = new LineCounter();
    const options = { lineCounter: lines, schema: 'failsafe', uniqueKeys: false, prettyErrors: false };
    positions = { documents: parseAllDocuments(readText(tree, file) ?? '', options), lines };
    files.set(file, positions);
  }
  return positions;
}

/**
 * The line and column of a scalar, or of the key above a map or list; with `part: 'key'`, always of the key.
 * A path that is not in the file gives its nearest ancestor that is.
 */
export function locate(tree: FileTree, source: SourceRef, part: 'key' | 'value' = 'value'): Location {
  const { isAlias, isMap, isNode, isScalar, isSeq } = yamlLibrary();
  const { documents, lines } = positionsOf(tree, source.file);
  const document = documents[source.document];
  if (!document?.contents) return { file: source.file };
  const startOf = (node: unknown): number | undefined => (isNode(node) ? node.range?.[0] : undefined);

  const findPair = (node: unknown, key: string): Yaml.Pair | undefined => {
    if (isAlias(node)) return findPair(node.resolve(document), key);
    if (isSeq(node)) return node.items.map((item) => findPair(item, key)).find(Boolean);
    if (!isMap(node)) return undefined;
    const named = (name: string) => node.items.find((pair) => isScalar(pair.key) && String(pair.key.value) === name);
    return named(key) ?? findPair(named('<<')?.value, key);
  };

  let node: unknown = document.contents;
  let offset = startOf(node);
  for (const step of source.path) {
    if (isAlias(node)) node = node.resolve(document);
    const pair = isSeq(node) ? undefined : findPair(node, String(step));
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const onValue = !pair || (part === 'value' && isScalar(node) && node.source !== '');
    offset = startOf(onValue ? node : pair.key) ?? offset;
  }
  const { line, col } = lines.linePos(offset ?? 0);
  return { file: source.file, line, column: col };
}
