// Takes a hand-written Kustomization out of the repository: its document, the patches that name it, and their listings.
import { posix } from 'node:path';
import { listAt, stringAt } from '../base/data.js';
import { orNothing } from '../diagnostics/diagnostic.js';
import { repositoryFiles } from '../flux/ignore.js';
import { pathOf } from '../flux/kinds/kustomization.js';
import { isKustomizationFile } from '../kustomize/kustomization-file.js';
import { isWithin, joinPath } from '../workspace/tree/tree.js';
import { emitYaml } from '../yaml/emit.js';
import { parseYaml } from '../yaml/parse.js';
import { removeDocument, removeItem } from '../yaml/remove.js';
import type { Draft } from './draft.js';
import { cannotImport, type Importable, type SurveyedCluster } from './survey.js';

const PATCH_LISTS = ['patches', 'patchesStrategicMerge', 'patchesJson6902'];
const LISTS = ['resources', ...PATCH_LISTS];

export function retire(draft: Draft, occurrences: readonly Importable[], clusters: readonly SurveyedCluster[]): void {
  const kustomizationFiles = [...repositoryFiles(draft.tree)].filter(isKustomizationFile);
  const documents = new Map<string, Set<number>>();
  for (const occurrence of occurrences) {
    for (const { file, document, path } of occurrence.declarations.map(({ definition }) => definition.source)) {
      if (path.length > 0) cannotImport(occurrence, 'it is an item of a List', 'Give it a document of its own first.');
      documents.set(file, (documents.get(file) ?? new Set<number>()).add(document));
    }
  }
  for (const [file, indexes] of documents) removeDocuments(draft, file, [...indexes]);

  // A cluster that deletes it with a patch does not have it, but that patch must go too.
  const readers = clusters.flatMap(({ kustomizations }) =>
    kustomizations.flatMap(({ build }) =>
      build && [...documents.keys()].some((file) => build.inputs.has(file)) ? build : [],
    ),
  );
  const entries = occurrences.flatMap(({ cluster }) => cluster.start.entries);
  const name = occurrences[0]?.kustomization.name ?? '';
  for (const file of kustomizationFiles) {
    const isRead = readers.some(({ inputs }) => inputs.has(file)) || entries.some((entry) => isWithin(entry, file));
    if (isRead) removePatches(draft, file, name);
  }
  const removed = new Set(draft.changes.filter(({ after }) => after === null).map(({ file }) => file));
  for (const file of kustomizationFiles) {
    const text = draft.text(file) ?? '';
    if (![...removed].some((gone) => text.includes(posix.basename(gone)))) continue;
    removeEntries(draft, file, LISTS, (entry) => removed.has(fileNamedBy(file, entry) ?? ''));
  }
  keepParentFolders(draft, occurrences);
}

function removeDocuments(draft: Draft, file: string, indexes: readonly number[]): void {
  draft.edit(file, (yaml) => indexes.toSorted((a, b) => b - a).reduce(removeDocument, yaml));
  if (parseYaml(draft.text(file) ?? '', file).every((data) => data === null)) draft.write(file, null);
}

/** The file that an entry of one of a kustomization's lists names. */
function fileNamedBy(kustomizationFile: string, entry: unknown): string | undefined {
  const written = typeof entry === 'string' ? entry : stringAt(entry, ['path']);
  return written === undefined || written.includes('\n')
    ? undefined
    : joinPath(posix.dirname(kustomizationFile), written);
}

function removeEntries(
  draft: Draft,
  file: string,
  lists: readonly string[],
  isGone: (entry: unknown) => boolean,
): void {
  for (const list of lists) {
    draft.edit(file, (yaml) => {
      const document = yaml.documents.findIndex((data) => data !== null);
      const indexes = listAt(yaml.documents[document], [list]).flatMap((entry, index) => (isGone(entry) ? index : []));
      return indexes.reduceRight((rest, index) => removeItem(rest, { document, path: [list] }, index), yaml);
    });
  }
}

/** kustomize fails on a patch whose object is missing. What these patches did is in the template now. */
function removePatches(draft: Draft, file: string, name: string): void {
  const isOurs = (named: unknown, ...namePath: string[]): boolean =>
    stringAt(named, ['kind']) === 'Kustomization' && stringAt(named, namePath) === name;
  const documentsIn = (text = ''): unknown[] => orNothing(() => parseYaml(text, undefined)) ?? [];
  removeEntries(draft, file, PATCH_LISTS, (entry) => {
    const { target, patch } = (typeof entry === 'string' ? { patch: entry } : entry) as {
      target?: unknown;
      patch?: string;
    };
    if (target) return isOurs(target, 'name');
    const path = fileNamedBy(file, entry);
    const documents = documentsIn(path === undefined ? patch : draft.text(path));
    const ours = documents.flatMap((data, index) => (isOurs(data, 'metadata', 'name') ? index : []));
    if (path === undefined) return ours.length > 0 && ours.length === documents.filter(Boolean).length;
    if (ours.length > 0) removeDocuments(draft, path, ours);
    return false;
  });
}

/** Git has no empty folders, and a parent whose path is missing fails, which holds up all that waits for it. */
function keepParentFolders(draft: Draft, occurrences: readonly Importable[]): void {
  const emptied = new Set(draft.emptiedFolders);
  for (const { parent } of occurrences.flatMap(({ declarations }) => declarations)) {
    const folder = pathOf(parent?.definition.object);
    const empty = { apiVersion: 'kustomize.config.k8s.io/v1beta1', kind: 'Kustomization', resources: [] };
    if (emptied.has(folder)) draft.write(`${folder}/kustomization.yaml`, emitYaml(empty));
  }
}
