import { posix } from 'node:path';
import picomatch from 'picomatch';
import { isMap, listAt, mergeMaps, stringAt } from '../base/data.js';
import { fail } from '../diagnostics/diagnostic.js';
import { suggest } from '../diagnostics/wording.js';
import { memoryTree } from '../workspace/tree/memory.js';
import { switchingTree, treeAt } from '../workspace/tree/mounted.js';
import { confinedPath, type FileTree, joinPath, relativePath, walkFiles } from '../workspace/tree/tree.js';
import { emitYaml } from '../yaml/emit.js';
import { parseYaml } from '../yaml/parse.js';
import type { Artifact } from './model.js';
import { isAtLeast, NEWEST_FLUX } from './version.js';

/** A file of a source, and where it goes in the artifact. */
interface Copy {
  readonly from: string;
  readonly to: string;
  /** It was reached through a folder, which `Merge` does not look into. */
  readonly isNested?: boolean;
}

export interface GenerateOptions {
  readonly fluxVersion?: string;
  /** The files of each archive that `archivesOf` names. */
  readonly unpacked?: (source: Artifact, path: string) => FileTree | undefined;
}

const GLOB = /[*?[\]]/;
const ARCHIVE = /\.(?:tar\.gz|tgz)$/i;

/** The alias of the source that a copy rule reads. */
export function aliasOf(rule: unknown): string {
  return /^@([^/]*)\//.exec(stringAt(rule, ['from']) ?? '')?.[1] ?? '';
}

const patternOf = (rule: unknown): string => (stringAt(rule, ['from']) ?? '').slice(aliasOf(rule).length + 2);
const strategyOf = (rule: unknown): string | undefined => stringAt(rule, ['strategy']);

/** The path in its source that a copy rule reads, up to the first wildcard. */
export function baseOf(rule: unknown): string {
  const steps = confinedPath(patternOf(rule)).split('/');
  const wild = steps.findIndex((step) => GLOB.test(step));
  return joinPath(...(wild < 0 ? steps : steps.slice(0, wild)));
}

/** Follows the copy rules of one artifact of an ArtifactGenerator, as source-watcher does. Throws if one fails. */
export function generateArtifact(
  rules: readonly unknown[],
  sources: ReadonlyMap<string, Artifact>,
  { fluxVersion = NEWEST_FLUX, unpacked }: GenerateOptions = {},
): Artifact {
  const contents = new Map<string, Uint8Array>();
  const origins = new Map<string, string>();
  const trees = new Map<string, FileTree>();
  const copiedFrom: string[] = [];
  for (const rule of rules) {
    const alias = aliasOf(rule);
    const source = sources.get(alias) ?? refuse(rule, 'names no source', suggest(alias, sources.keys(), 'aliases'));
    copiedFrom.push(source.origin(baseOf(rule)));
    const add = ({ from, to, isNested }: Copy, tree: FileTree, origin: string, originTree: FileTree): void => {
      const bytes = tree.read(from) ?? new Uint8Array();
      const earlier = strategyOf(rule) === 'Merge' && !isNested ? contents.get(to) : undefined;
      contents.set(to, earlier ? mergeFiles(earlier, bytes, origin) : bytes);
      origins.set(to, origin);
      trees.set(origin, originTree);
    };
    for (const archive of archivesOf(rule, source.tree, fluxVersion)) {
      const tree = unpacked?.(source, archive) ?? refuse(rule, 'names an archive that was not read', 'Unpack it.');
      const inside = treeAt(source.origin(archive), tree);
      for (const from of walkFiles(tree)) {
        add({ from, to: joinPath(destinationOf(rule), from) }, tree, joinPath(source.origin(archive), from), inside);
      }
    }
    const copies = strategyOf(rule) === 'Extract' ? [] : copiesOf(rule, source.tree, [...contents.keys()], fluxVersion);
    for (const copy of copies) add(copy, source.tree, source.origin(copy.from), source.originTree);
  }
  const tree = memoryTree(Object.fromEntries(contents));
  const originTree = switchingTree((path) => trees.get(path) ?? tree);
  return { tree, origin: (path) => origins.get(path) ?? path, originTree, copiedFrom };
}

/** The archives that a rule unpacks. */
export function archivesOf(rule: unknown, tree: FileTree, fluxVersion: string): string[] {
  if (strategyOf(rule) !== 'Extract') return [];
  const matches = matchesOf(rule, tree, fluxVersion);
  const isArchive = (path: string): boolean => ARCHIVE.test(path) && tree.kind(path) === 'file';
  if (GLOB.test(patternOf(rule)) || matches.every(isArchive)) return matches.filter(isArchive);
  return refuse(rule, 'extracts what is not a .tar.gz or .tgz file', 'Correct its "from" or "strategy".');
}

function destinationOf(rule: unknown): string {
  const target = stringAt(rule, ['to']) ?? '';
  if (!target.startsWith('@artifact/')) refuse(rule, 'has no valid "to"', 'Start it with @artifact/.');
  return confinedPath(target.slice('@artifact/'.length));
}

/** The files and folders that a rule's `from` names, less those that it excludes. */
function matchesOf(rule: unknown, tree: FileTree, fluxVersion: string): string[] {
  const pattern = patternOf(rule);
  const isExcluded = excluder(rule, fluxVersion);
  if (!GLOB.test(pattern)) {
    const path = confinedPath(pattern);
    const kind = tree.kind(path) ?? refuse(rule, 'names a path that does not exist', 'Correct its "from".');
    return kind === 'file' && isExcluded(path) ? [] : [path];
  }
  // Only for archives does `**` cross folders.
  const isDeepMatch = strategyOf(rule) === 'Extract' && picomatch(confinedPath(pattern), { dot: true });
  const all = isDeepMatch
    ? [...walkFiles(tree, baseOf(rule))].filter((file) => isDeepMatch(file))
    : glob(tree, pattern);
  const matches = all.filter((match) => !isExcluded(match));
  return matches.length > 0 ? matches : refuse(rule, 'matches no file', 'Correct its "from" or "exclude".');
}

function copiesOf(rule: unknown, tree: FileTree, staged: readonly string[], fluxVersion: string): Copy[] {
  const pattern = patternOf(rule);
  const destination = destinationOf(rule);
  const isExcluded = excluder(rule, fluxVersion);
  const targetOf = (match: string): string => {
    if (GLOB.test(pattern)) {
      const stripped = pattern.endsWith('/**') ? pattern.slice(0, -2) : '';
      return joinPath(destination, match.startsWith(stripped) ? match.slice(stripped.length) : match);
    }
    const isFolder = stringAt(rule, ['to'])?.endsWith('/') || staged.some((file) => file.startsWith(`${destination}/`));
    return isFolder || tree.kind(match) === 'directory' ? joinPath(destination, posix.basename(match)) : destination;
  };
  return matchesOf(rule, tree, fluxVersion).flatMap((match): Copy[] => {
    const to = targetOf(match);
    if (tree.kind(match) === 'file') return [{ from: match, to }];
    return [...walkFiles(tree, match, (folder) => !isExcluded(folder, match))]
      .filter((file) => !isExcluded(file, match))
      .map((from) => ({ from, to: joinPath(to, relativePath(match, from)), isNested: true }));
  });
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

/**
 * From Flux 2.9, `exclude` is tried from the source's root and from the fixed part of `from`. Before, it was tried from
 * the matched folder that a path lies `within`, if any.
 */
function excluder(rule: unknown, fluxVersion: string): (path: string, within?: string) => boolean {
  const tests = listAt(rule, ['exclude'])
    .map(String)
    .filter(Boolean)
    .map((text) => picomatch(text, { dot: true, nonegate: true, basename: !text.includes('/') }));
  const bases = ['.', baseOf(rule)];
  return (path, within = '.') =>
    (isAtLeast(fluxVersion, 9) ? bases : [within]).some((base) =>
      tests.some((matches) => matches(relativePath(base, path))),
    );
}

function mergeFiles(earlier: Uint8Array, later: Uint8Array, file: string): Uint8Array {
  const read = (bytes: Uint8Array): unknown[] =>
    parseYaml(new TextDecoder().decode(bytes), file, 'kubernetes').map((document) => document ?? {});
  const merge = (base: unknown, over: unknown): unknown => (isMap(base) && isMap(over) ? mergeMaps(base, over) : over);
  return Buffer.from(emitYaml([...read(earlier), ...read(later)].reduce(merge, {}), { likeGo: true }));
}

function refuse(rule: unknown, fault: string, hint: string): never {
  return fail('artifact-copy-failed', `the copy rule from "${stringAt(rule, ['from']) ?? ''}" ${fault}`, { hint });
}
