import { posix } from 'node:path';
import { isMap, stringAt, valueAt } from '../../base/data.js';
import { type Diagnostic, diagnosticsOf, FleetwrightError, warning } from '../../diagnostics/diagnostic.js';
import { listNames } from '../../diagnostics/wording.js';
import { FLUX_NAMESPACE } from '../../flux/apply.js';
import { buildKustomization, type FluxBuildOptions } from '../../flux/build.js';
import type { Artifact } from '../../flux/model.js';
import type { KubeObject } from '../../kubernetes/object.js';
import { findKustomizationFile } from '../../kustomize/kustomization-file.js';
import { type FileTree, isWithin, joinPath, walkFiles } from '../../workspace/tree/tree.js';
import { isYamlFile } from '../../yaml/file-name.js';
import { parseYaml } from '../../yaml/parse.js';
import type { Found } from '../model.js';

const CLUSTER_FOLDER = /^(?:.*\/)?clusters\/[^/]+?(?=\/|\.ya?ml$)/;
const HIDDEN_FOLDER = /(?:^|\/)\.[^./][^/]*\//;
const KUSTOMIZATION = /^[^#\n]*apiVersion["']?: *["']?kustomize\.toolkit\.fluxcd\.io\//m;
const SUPPORTING = /^(?:apiVersion: *["']?source\.\w+\.fluxcd\.io\/|kind: *["']?(?:ConfigMap|Secret|Namespace)\b)/m;

interface Candidate {
  readonly file: string;
  readonly name: string;
  /** Its `spec.path`, and the files that it reads. None if its source is most likely another repository. */
  readonly applies?: { readonly folder: string; readonly files: ReadonlySet<string> };
}

const reads = (parent: Candidate, child: Candidate): boolean =>
  parent.file !== child.file && parent.applies?.files.has(child.file) === true;

/** The clusters of a repository that has no bootstrap files: the Flux Kustomizations that no other one renders. */
export function findRoots(
  repository: Artifact,
  texts: ReadonlyMap<string, string>,
  options: FluxBuildOptions,
  diagnostics: Diagnostic[],
): Found[] {
  const candidates = [...texts].flatMap(([file, text]) =>
    text.includes('kustomize.toolkit.fluxcd.io/') ? candidatesIn(repository, file, text, options, diagnostics) : [],
  );
  const all = outermost(candidates);
  const parents = candidates.filter((parent) => candidates.some((child) => reads(parent, child)));
  const roots = [
    ({ file }: Candidate) => !HIDDEN_FOLDER.test(file),
    ({ file }: Candidate) => CLUSTER_FOLDER.test(file),
    (root: Candidate) => !parents.some((parent) => leavesOut(parent, root)),
  ].reduce((left, isLikely) => (left.some(isLikely) ? left.filter(isLikely) : left), all);
  if (roots.length < all.length) diagnostics.push(unreached(all.filter((root) => !roots.includes(root))));
  // With no `clusters/NAME` to go by, Kustomizations that share a name must belong to different clusters.
  const namesRepeat = new Set(roots.map(({ name }) => name)).size < roots.length;
  const groups = new Map<string, Set<string>>();
  for (const { file } of roots) {
    const folder = CLUSTER_FOLDER.exec(file)?.[0] ?? (namesRepeat ? posix.dirname(file) : '.');
    groups.set(folder, (groups.get(folder) ?? new Set()).add(file));
  }
  return [...groups].map(([folder, [...files]]) => ({
    entries: entriesAround(repository, files, texts, candidates),
    foundIn: files[0],
    folder,
  }));
}

/** A Kustomization among another's children, which that one does not list, is switched off. */
function leavesOut({ file, applies }: Candidate, root: Candidate): boolean {
  if (!applies || applies.folder === '.' || posix.dirname(file) === posix.dirname(root.file)) return false;
  return isWithin(applies.folder, root.file) && !applies.files.has(root.file);
}

function unreached(strays: readonly Candidate[]): Diagnostic {
  const files = new Set(strays.map(({ file }) => file));
  return warning('not-rendered', `no cluster applies the Kustomizations in ${listNames(files, 5)}`, {
    hint: 'If a cluster starts from one of those files, give it with --entry PATH.',
  });
}

function candidatesIn(
  repository: Artifact,
  file: string,
  text: string,
  options: FluxBuildOptions,
  diagnostics: Diagnostic[],
): Candidate[] {
  let documents: unknown[] = [];
  try {
    documents = parseYaml(text, file);
  } catch (caught) {
    // It may be the start of a cluster, unless it is some other tool's template.
    if (!text.includes('{{')) diagnostics.push(...diagnosticsOf(caught));
  }
  return documents.flatMap((data, document) => {
    const name = stringAt(data, ['metadata', 'name']);
    const isFlux = stringAt(data, ['apiVersion'])?.startsWith('kustomize.toolkit.fluxcd.io/');
    // A patch for a Kustomization looks like one, but seldom names a source.
    if (!isFlux || name === undefined || !isMap(valueAt(data, ['spec', 'sourceRef']))) return [];
    const definition = { object: data as KubeObject, source: { file, document, path: [] }, patches: [] };
    const candidate = { file, name: `${stringAt(data, ['metadata', 'namespace'])}/${name}` };
    const path = joinPath(stringAt(data, ['spec', 'path']) ?? '.');
    // Every source has a root, so that path says nothing of whether the source is this repository.
    const isBootstrapped = stringAt(data, ['spec', 'sourceRef', 'name']) === FLUX_NAMESPACE;
    if (path === '.' && !isBootstrapped && !findKustomizationFile(repository.tree, '.')) return candidate;
    const { inputs } = buildKustomization(repository, definition, options);
    return { ...candidate, applies: { folder: repository.origin(path), files: inputs } };
  });
}

/** Those that no other reads; and of those that only read each other, enough to reach the rest. */
function outermost(candidates: readonly Candidate[]): Candidate[] {
  const unread = candidates.filter((child) => !candidates.some((parent) => reads(parent, child)));
  const reached = new Set<Candidate>();
  const reach = (parent: Candidate): void => {
    if (reached.size === reached.add(parent).size) return;
    for (const child of candidates) if (reads(parent, child)) reach(child);
  };
  unread.forEach(reach);
  const circular = candidates.filter((candidate) => {
    const isNew = !reached.has(candidate);
    reach(candidate);
    return isNew;
  });
  return [...unread, ...circular];
}

/** The roots' files, with what lies beside them to be applied with them: their kustomization, or sources and settings. */
function entriesAround(
  repository: Artifact,
  files: readonly string[],
  texts: ReadonlyMap<string, string>,
  candidates: readonly Candidate[],
): string[] {
  const isFree = (file: string): boolean => !candidates.some(({ applies }) => applies?.files.has(file));
  const entries = [...new Set(files.map((file) => posix.dirname(file)))].flatMap((folder) => {
    const own = files.filter((file) => posix.dirname(file) === folder);
    const listing = texts.get(findKustomizationFile(repository.originTree, folder) ?? '');
    if (own.some((file) => listing?.includes(posix.basename(file)))) return [folder];
    const beside = [...texts].filter(([file, text]) => posix.dirname(file) === folder && SUPPORTING.test(text));
    return [...own, ...beside.map(([file]) => file).filter(isFree)];
  });
  return [...new Set(entries)];
}

/** Whether a file, or one in a folder, holds the kind of object that `findRoots` starts from. */
export function looksLikeEntry(tree: FileTree, path: string): boolean {
  if (tree.kind(path) === 'directory') return [...walkFiles(tree, path)].some((file) => looksLikeEntry(tree, file));
  const text = manifestText(tree, path);
  return KUSTOMIZATION.test(text) || SUPPORTING.test(text);
}

/**
 * Text to look for clusters in. Our own output is no input. A file that cannot be read is reported by whatever needs
 * it, so one in another encoding must still be found: its ASCII is enough for that.
 */
export function manifestText(tree: FileTree, file: string): string {
  try {
    const text = isYamlFile(file) ? new TextDecoder().decode(tree.read(file)).replace(/[\0\ufffd]/g, '') : '';
    return text.startsWith('# Generated by fleetwright render ') ? '' : text;
  } catch (caught) {
    if (caught instanceof FleetwrightError) return '';
    throw caught;
  }
}
