import { posix } from 'node:path';
import picomatch from 'picomatch';
import { isMap, listAt, stringAt, valueAt } from '../base/data.js';
import { fail } from '../diagnostics/diagnostic.js';
import { suggest } from '../diagnostics/wording.js';
import { memoryTree } from '../workspace/tree/memory.js';
import { confinedPath, type FileTree, joinPath, walkFiles } from '../workspace/tree/tree.js';
import { emitYaml } from '../yaml/emit.js';
import { parseYaml } from '../yaml/parse.js';
import type { Artifact } from './model.js';

/** A file of a source, and where it goes in the artifact. */
interface Copy {
  readonly from: string;
  readonly to: string;
}

/** The alias of the source that a copy rule reads. */
export function aliasOf(rule: unknown): string {
  return /^@([^/]*)\//.exec(stringAt(rule, ['from']) ?? '')?.[1] ?? '';
}

/** Follows the copy rules of one artifact of an ArtifactGenerator, as source-watcher does. Throws if one fails. */
export function generateArtifact(rules: readonly unknown[], sources: ReadonlyMap<string, Artifact>): Artifact {
  const contents = new Map<string, Uint8Array>();
  const origins = new Map<string, string>();
  const copiedFrom: string[] = [];
  let last: Artifact | undefined;
  for (const rule of rules) {
    const alias = aliasOf(rule);
    last = sources.get(alias) ?? refuse(rule, 'names no source', suggest(alias, sources.keys(), 'aliases'));
    const pattern = (stringAt(rule, ['from']) ?? '').slice(alias.length + 2);
    copiedFrom.push(last.origin(confinedPath(picomatch.scan(pattern).base)));
    for (const { from, to } of copiesOf(rule, pattern, last.tree, [...contents.keys()])) {
      const bytes = last.tree.read(from) ?? new Uint8Array();
      const earlier = stringAt(rule, ['strategy']) === 'Merge' ? contents.get(to) : undefined;
      contents.set(to, earlier ? mergeFiles(earlier, bytes, last.origin(from)) : bytes);
      origins.set(to, last.origin(from));
    }
  }
  const tree = memoryTree(Object.fromEntries(contents));
  return { tree, origin: (path) => origins.get(path) ?? path, originTree: last?.originTree ?? tree, copiedFrom };
}

function copiesOf(rule: unknown, pattern: string, tree: FileTree, staged: readonly string[]): Copy[] {
  const target = stringAt(rule, ['to']) ?? '';
  if (!target.startsWith('@artifact/')) refuse(rule, 'has no valid "to"', 'Start it with @artifact/.');
  const destination = confinedPath(target.slice('@artifact/'.length));
  const isExcluded = excluder(listAt(rule, ['exclude']).map(String));
  const copy = (from: string, to: string): Copy[] => {
    if (tree.kind(from) === 'file') return isExcluded(from) ? [] : [{ from, to }];
    const inner = (path: string): string => posix.relative(`/${from}`, `/${path}`);
    const files = [...walkFiles(tree, from, (folder) => !isExcluded(inner(folder)))];
    return files
      .filter((file) => !isExcluded(inner(file)))
      .map((file) => ({ from: file, to: joinPath(to, inner(file)) }));
  };

  if (!/[*?[\]]/.test(pattern)) {
    const from = confinedPath(pattern);
    const kind = tree.kind(from) ?? refuse(rule, 'names a path that does not exist', 'Correct its "from".');
    const intoFolder =
      kind === 'directory' || target.endsWith('/') || staged.some((file) => file.startsWith(`${destination}/`));
    return copy(from, intoFolder ? joinPath(destination, posix.basename(from)) : destination);
  }
  const matches = glob(tree, pattern).filter((match) => !isExcluded(match));
  if (matches.length === 0) refuse(rule, 'matches no file', 'Correct its "from" or "exclude".');
  const stripped = pattern.endsWith('/**') ? pattern.slice(0, -2) : '';
  return matches.flatMap((match) =>
    copy(match, joinPath(destination, match.startsWith(stripped) ? match.slice(stripped.length) : match)),
  );
}

/** Go's glob: each segment matches one level, so `**` is no more than `*`. */
function glob(tree: FileTree, pattern: string): string[] {
  let found = ['.'];
  for (const segment of confinedPath(pattern).split('/')) {
    const matches = picomatch(segment, { dot: true, nobrace: true, noextglob: true, nonegate: true });
    found = found.flatMap((folder) =>
      tree.list(folder).flatMap(({ name }) => (matches(name) ? joinPath(folder, name) : [])),
    );
  }
  return found;
}

function excluder(patterns: readonly string[]): (path: string) => boolean {
  const tests = patterns.filter(Boolean).map((text) => picomatch(text, { dot: true, basename: !text.includes('/') }));
  return (path) => tests.some((matches) => matches(path));
}

function mergeFiles(earlier: Uint8Array, later: Uint8Array, file: string): Uint8Array {
  const read = (bytes: Uint8Array): unknown => parseYaml(new TextDecoder().decode(bytes), file, 'kubernetes')[0] ?? {};
  const merge = (base: unknown, over: unknown): unknown => {
    if (!isMap(base) || !isMap(over)) return over;
    const merged = Object.entries(over).map(([key, value]) => [key, merge(valueAt(base, [key]), value)]);
    return { ...base, ...Object.fromEntries(merged) };
  };
  return Buffer.from(emitYaml(merge(read(earlier), read(later))));
}

function refuse(rule: unknown, fault: string, hint: string): never {
  return fail('artifact-copy-failed', `the copy rule from "${stringAt(rule, ['from']) ?? ''}" ${fault}`, { hint });
}
