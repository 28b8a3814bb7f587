import { type DataMap, isMap } from '../base/data.js';
import { jsonOrNothing } from '../base/json.js';
import { diagnosticsOf, FleetwrightError, fail } from '../diagnostics/diagnostic.js';
import { listNames } from '../diagnostics/wording.js';
import { below, type SourceRef } from '../yaml/locate.js';
import { parseLenientYaml } from '../yaml/parse.js';
import { fileResources, inlineResources } from './documents.js';
import { refuseDuplicates } from './duplicates.js';
import type { Files } from './files.js';
import { InlineText } from './inline-text.js';
import { applyOperation, pathOf } from './json-patch.js';
import { isInline, type PatchEntry, type PatchTarget } from './kustomization.js';
import type { RemoteEdit } from './model.js';
import { field, fromData, isMapNode, looseData, retyped, toData, withField } from './node.js';
import { remoteEdit } from './remotes.js';
import {
  describeResource,
  findById,
  metadataPairs,
  metadataText,
  NO_HISTORY,
  type Resource,
  rememberId,
  withMetadata,
  withMetadataPairs,
  withNode,
} from './resource.js';
import { targetMatcher } from './select.js';
import type { Cause, FieldWrite, TextRef } from './step.js';
import { strategicMerge } from './strategic-merge.js';
import { recorded, within } from './trace.js';

/** Where a patch entry is written. */
export interface PatchSite {
  readonly files: Files;
  readonly folder: string;
  readonly source: SourceRef;
  readonly inComponent: boolean;
  /** Present where remote objects are missing. It takes the patches that may be meant for them. */
  readonly remoteEdits: RemoteEdit[] | undefined;
}

type Patch = { readonly documents: readonly Resource[] } | Operations;

interface Operations {
  readonly operations: readonly DataMap[];
  readonly source: TextRef;
}

function refuse(message: string, hint: string): never {
  return fail('invalid-patch', message, { hint });
}

/** A list of operations starts with a dash or a bracket; a strategic-merge patch never does. */
const STARTS_A_LIST = /^(?:\s|#[^\n]*\n|---(?=\s))*(?:-\s|\[)/;

function loadPatch(
  { files, folder, source: entry }: PatchSite,
  { path, patch = '' }: PatchEntry,
  inlineAt = below(entry, 'patch'),
): Patch | undefined {
  if (Boolean(path) === Boolean(patch.trim())) refuse('a patch needs either "path" or "patch"', 'Give exactly one.');
  const file = path ? files.resolve(folder, path, below(entry, 'path')) : undefined;
  if (path && file === undefined) return undefined;
  const source = file === undefined ? inlineAt : { file, document: 0, path: [] };
  const text = file === undefined ? patch.trim() : files.text(file);
  const inline = files.tracing && file === undefined ? new InlineText(patch) : undefined;
  const placed = (document: number): TextRef =>
    inline ? { ...source, inline: { text: inline, document, path: [] } } : source;
  if (STARTS_A_LIST.test(text)) {
    if (text.startsWith('[') && jsonOrNothing(text) === undefined) {
      refuse(
        'a patch that starts with "[" must be strict JSON',
        'Quote its keys and texts, or write "- op: ..." items.',
      );
    }
    // JSON may end in tabs, which YAML may not.
    const yaml = text.startsWith('[') ? text.trimEnd() : text;
    const operations = files.once(`operations ${file} ${text}`, () => parseLenientYaml(yaml, file));
    if (Array.isArray(operations) && operations.every(isMap)) return { operations, source: placed(0) };
    refuse('each item of a JSON patch must be a map', 'Write items such as "- {op: add, path: /a, value: b}".');
  }
  if (file !== undefined) return { documents: fileResources(files, file) };
  const documents = inlineResources(files, text, source);
  return {
    documents: inline ? documents.map((document, index) => ({ ...document, source: placed(index) })) : documents,
  };
}

/** An entry of `patches`. */
export function applyPatch(resources: readonly Resource[], entry: PatchEntry, site: PatchSite): readonly Resource[] {
  const patch = loadPatch(site, entry);
  if (!patch) return resources;
  const { target, options = {} } = entry;
  noteRemoteEdit(resources, entry, patch, site);
  if ('operations' in patch) {
    if (patch.operations.length === 0) return resources;
    const matches = notedMatcher(
      resources,
      target ?? refuse('a JSON patch needs a target', 'Add "target:" with a kind or name.'),
      site,
    );
    return resources.map((resource) =>
      matches(resource) ? applyOperations(rememberId(resource), patch, site) : resource,
    );
  }
  if (!target) {
    return patch.documents.reduce(
      (current, document) =>
        site.files.at(document.source, () =>
          mergeInto(current, namedTarget(current, document, site), document, options, site),
        ),
      resources,
    );
  }
  const [document, second] = patch.documents;
  if (second) refuse('a patch with a target must be one document', 'Give each document an entry of its own.');
  if (!document) return resources;
  const matches = notedMatcher(resources, target, site);
  const patched = site.files.at(document.source, () =>
    mergeInto(resources, matches, asTargeted(document), options, site),
  );
  refuseDuplicates(site.files, patched);
  return patched;
}

/** An entry of `patchesStrategicMerge`: a path, or the patch itself. */
export function applyLegacyMerge(resources: readonly Resource[], entry: string, site: PatchSite): readonly Resource[] {
  const patch = loadPatch(site, isInline(entry) ? { patch: entry } : { path: entry }, site.source);
  if (!patch) return resources;
  if ('operations' in patch) refuse('patchesStrategicMerge cannot hold a JSON patch', 'Move it to "patches".');
  return patch.documents.reduce(
    (current, document) =>
      site.files.at(document.source, () =>
        mergeInto(current, namedTarget(current, document, site), asTargeted(document), {}, site),
      ),
    resources,
  );
}

/** An entry of `patchesJson6902`. */
export function applyLegacyOperations(resources: readonly Resource[], entry: PatchEntry, site: PatchSite): Resource[] {
  if (!entry.target?.name) refuse('an entry of patchesJson6902 needs target.name', 'Add it, or use "patches".');
  const patch = loadPatch(site, entry);
  if (!patch) return [...resources];
  if (!('operations' in patch) || patch.operations.length === 0) {
    refuse('an entry of patchesJson6902 must be a list of operations', 'Move other patches to "patches".');
  }
  noteRemoteEdit(resources, entry, patch, site);
  const matches = notedMatcher(resources, entry.target, site);
  return resources.map((resource) => (matches(resource) ? applyOperations(resource, patch, site) : resource));
}

/** Gives the test for a target, and notes whether any object passes it. */
function notedMatcher(
  resources: readonly Resource[],
  target: PatchTarget,
  site: PatchSite,
): (resource: Resource) => boolean {
  const matches = targetMatcher(target);
  const first = resources.findIndex(matches);
  site.files.patchTargets.add({ source: site.source, matched: first >= 0 || site.remoteEdits !== undefined });
  return first < 0 ? () => false : matches;
}

/** A target may match remote objects, unless it gives the kind and the plain name of a local one. */
function noteRemoteEdit(
  resources: readonly Resource[],
  { target, options }: PatchEntry,
  patch: Patch,
  site: PatchSite,
): void {
  if (!site.remoteEdits || !target) return;
  const namesOne = [target.kind, target.name].every((part) => /^[\w.-]+$/.test(part ?? ''));
  if (namesOne && resources.some(targetMatcher(target))) return;
  const content = 'operations' in patch ? patch.operations : patch.documents.map(({ node }) => looseData(node));
  const source = ('operations' in patch ? patch : patch.documents[0])?.source ?? site.source;
  site.remoteEdits.push(remoteEdit(source, target, options ?? {}, content));
}

function namedTarget(
  resources: readonly Resource[],
  patch: Resource,
  { remoteEdits }: PatchSite,
): (resource: Resource) => boolean {
  const found = findById(resources, patch.id);
  if (found.length === 1) return (resource) => resource === found[0];
  if (found.length === 0 && remoteEdits) {
    remoteEdits.push(remoteEdit(patch.source, looseData(patch.node)));
    return () => false;
  }
  const similar = found.length > 0 ? found : resources.filter(({ id }) => id.kind === patch.id.kind);
  const problem = found.length > 0 ? 'matches more than one object' : 'matches no object';
  return fail('no-such-target', `the patch for ${describeResource(patch)} ${problem}`, {
    hint: `Its apiVersion, kind, name and namespace must be those of one object, before this kustomization renames it.${
      similar.length > 0 ? ` There are: ${listNames(similar.map(describeResource))}.` : ''
    }`,
  });
}

/** On the way to a selected target, a patch loses its apiVersion, and its labels and annotations become text. */
function asTargeted(patch: Resource): Resource {
  let node = withField(patch.node, 'apiVersion', undefined);
  for (const key of ['labels', 'annotations'] as const) node = withMetadataPairs(node, key, metadataPairs(node, key));
  return { ...patch, node };
}

/**
 * kustomize keeps an object's history in annotations, so a patch finds that map there even if the object has none,
 * and a patch that replaces the map erases the history. This key stands in for those annotations.
 */
const HISTORY_MARK = 'internal.config.kubernetes.io/previousNames';

function withHistoryMark({ node, history }: Resource): Readonly<DataMap> {
  if (history === NO_HISTORY) return node;
  return withMetadata(node, 'annotations', withField(field(node.metadata, 'annotations'), HISTORY_MARK, 'kept'));
}

function withNameInFaults<Result>(resource: Resource, work: () => Result): Result {
  try {
    return work();
  } catch (caught) {
    const prefix = `cannot patch ${describeResource(resource)}: `;
    throw new FleetwrightError(diagnosticsOf(caught).map((fault) => ({ ...fault, message: prefix + fault.message })));
  }
}

function mergeInto(
  resources: readonly Resource[],
  matches: (resource: Resource) => boolean,
  patch: Resource,
  { allowNameChange, allowKindChange }: NonNullable<PatchEntry['options']>,
  { files, inComponent }: PatchSite,
): Resource[] {
  const cause: Cause = { kind: 'patch', source: patch.source, inComponent };
  return resources.flatMap((found) => {
    if (!matches(found)) return [found];
    const resource = allowNameChange || allowKindChange ? rememberId(found) : found;
    const { apiVersion } = resource.node;
    let node = withNameInFaults(resource, () =>
      strategicMerge(withHistoryMark(resource), { apiVersion, ...patch.node }),
    );
    if (!node || Object.keys(node).length === 0) {
      files.deleted.add({ ...cause, node: undefined, writes: [], previous: resource.lastStep });
      return [];
    }

    const restore = (key: 'name' | 'namespace', merged: DataMap): DataMap => {
      const text = metadataText(resource.node, key);
      return withMetadata(merged, key, text ? retyped(field(merged.metadata, key), text) : undefined);
    };
    if (!allowKindChange) node.kind = resource.id.kind;
    node = restore('namespace', allowNameChange ? node : restore('name', node));
    const annotations = field(node.metadata, 'annotations');
    const remembers = isMapNode(annotations) && HISTORY_MARK in annotations;
    if (remembers) delete annotations[HISTORY_MARK];
    const history = remembers ? resource.history : NO_HISTORY;
    const patched = { ...withNode(resource, node), history, patches: [...resource.patches, patch.source] };
    if (!files.tracing) return [patched];
    // A patch repeats the fields that name its object, but sets them only where it is allowed to.
    let sets = withMetadata(withField(patch.node, 'apiVersion', undefined), 'namespace', undefined);
    if (!allowKindChange) sets = withField(sets, 'kind', undefined);
    if (!allowNameChange) sets = withMetadata(sets, 'name', undefined);
    return [recorded(patched, cause, [{ path: [], source: patch.source, node: sets, merged: true }])];
  });
}

function applyOperations(resource: Resource, { operations, source }: Operations, site: PatchSite): Resource {
  let patched: Resource = { ...resource, patches: [...resource.patches, source] };
  const data = withNameInFaults(resource, () => {
    const document = toData(withHistoryMark(resource)) as DataMap;
    for (const [index, operation] of operations.entries()) {
      applyOperation(document, operation);
      if (!resource.lastStep) continue;
      const cause: Cause = { kind: 'patch', source: within(source, index), inComponent: site.inComponent };
      patched = recorded(
        withNode(patched, withoutHistoryMark(document)),
        cause,
        operationWrites(document, operation, cause.source),
      );
    }
    return document;
  });
  return resource.lastStep ? patched : withNode(patched, withoutHistoryMark(data));
}

function withoutHistoryMark(data: DataMap): DataMap {
  const node = fromData(data) as DataMap;
  const { [HISTORY_MARK]: _mark, ...annotations } = metadataPairs(node, 'annotations');
  return withMetadataPairs(node, 'annotations', annotations);
}

function operationWrites(document: DataMap, operation: DataMap, source: TextRef): FieldWrite[] {
  const { op, value } = operation;
  if (op === 'test' || op === 'remove') return [];
  const path = pathOf(document, String(operation.path));
  if (op === 'copy' || op === 'move') return [{ path, source: within(source, 'from') }];
  return [{ path, source: within(source, 'value'), node: fromData(value ?? null) }];
}
