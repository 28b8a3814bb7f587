import { type DataPath, isMap } from '../base/data.js';
import { remember } from '../base/remember.js';
import { type Location, orNothing } from '../diagnostics/diagnostic.js';
import { type FileTree, readText } from '../workspace/tree/tree.js';
import { entriesOf, parseSpans, placeOf, positionOf, rangeOf, type Span, type SpannedYaml } from './spans.js';

/** Where a value was written, cheap to carry around; `locate` turns it into a line and column. */
export interface SourceRef {
  readonly file: string;
  /** The document's index in the file. */
  readonly document: number;
  readonly path: DataPath;
  /** The files that hold it, where those are a pinned revision and not the ones being worked on. */
  readonly tree?: FileTree;
}

export function below(source: SourceRef, ...path: DataPath): SourceRef {
  return { file: source.file, document: source.document, path: [...source.path, ...path], tree: source.tree };
}

/** A tree is one state of the files, so its parsed files stay right for as long as it lives, and go with it. */
const filesByTree = new WeakMap<FileTree, Map<string, SpannedYaml | null>>();

function spansOf(tree: FileTree, file: string): SpannedYaml | null {
  const files = remember(filesByTree, tree, () => new Map());
  return remember(files, file, () => orNothing(() => parseSpans(readText(tree, file) ?? '', file)) ?? null);
}

/**
 * The line and column of a scalar, or of the key above a map or list; with `part: 'key'`, always of the key.
 * A path that is not in the file gives its nearest ancestor that is.
 */
export function locate(tree: FileTree, source: SourceRef, part: 'key' | 'value' = 'value'): Location {
  const holder = source.tree ?? tree;
  const place = locateIn(holder, source, part);
  return holder.revision === undefined ? place : { ...place, ...revisionOf(holder) };
}

/** What a place in this tree must add to its file and line: the revision, if the tree is that of a pin. */
export function revisionOf(tree: FileTree | undefined): Pick<Location, 'revision'> {
  return tree?.revision === undefined ? {} : { revision: tree.revision };
}

function locateIn(tree: FileTree, { file, document, path }: SourceRef, part: 'key' | 'value'): Location {
  const yaml = spansOf(tree, file);
  const root = yaml?.roots[document];
  if (!yaml || !root || root.value === null) return { file };
  let [parent, span, key] = [root, root, ''];
  let outerAlias: Span | undefined;
  for (const [depth, step] of path.entries()) {
    const inner = placeOf(yaml, document, path.slice(0, depth + 1));
    if (!inner) break;
    // A path that ends in an alias was written where the alias is.
    const alias = depth === path.length - 1 && inner.alias?.span !== outerAlias ? inner.alias?.span : undefined;
    [parent, span, key, outerAlias] = [span, alias ?? inner.span, String(step), inner.alias?.span];
  }
  const [start, end] = rangeOf(yaml, span);
  const isScalar = start < end && span !== outerAlias && (typeof span.value !== 'object' || span.value === null);
  const wantsKey = span !== root && isMap(parent.value) && !(part === 'value' && isScalar);
  const entry = wantsKey ? entriesOf(yaml, parent).find((field) => String(field.key.value) === key) : undefined;
  return { file, ...positionOf(yaml, entry ? rangeOf(yaml, entry.key)[0] : start) };
}
