import { type DataMap, type DataPath, isMap, setKey, valueAt } from '../base/data.js';
import { fail } from '../diagnostics/diagnostic.js';
import { listNames } from '../diagnostics/wording.js';
import { below, type SourceRef } from '../yaml/locate.js';
import { parseLenientYaml } from '../yaml/parse.js';
import { StyledScalar } from '../yaml/styled.js';
import { copiedSecrets, isSecretField } from './copied-secrets.js';
import { NeedsKustomize } from './files.js';
import {
  type PatchTarget,
  REPLACEMENT,
  type ReplacementEntry,
  type ReplacementOptions,
  type ReplacementTarget,
} from './kustomization.js';
import { decodeSettings } from './kustomization-file.js';
import { cloneNode, isNullNode, isScalarNode, looseData, SharedScalar, spelling, stringNode } from './node.js';
import type { PatchSite } from './patches.js';
import { remoteEdit } from './remotes.js';
import { type Slot, sourceField, targetFields, UntypedScalar, untyped } from './replacement-paths.js';
import {
  describeResource,
  earlierIds,
  isSelected,
  metadataText,
  type Resource,
  type ResourceId,
  withNode,
} from './resource.js';
import { matcher, pairMatcher } from './select.js';
import type { FieldWrite } from './step.js';
import { recorded } from './trace.js';

const DEFAULT_PATH = 'metadata.name';

function refuse(message: string, hint: string): never {
  return fail('invalid-replacement', message, { hint });
}

/** An entry of `replacements`: one replacement, or the path of a file that holds one or a list of them. */
export function applyReplacements(input: readonly Resource[], entry: ReplacementEntry, site: PatchSite): Resource[] {
  const resources = [...input];
  for (const [replacement, source] of loadReplacements(entry, site)) {
    site.files.at(source, () => replace(resources, replacement, { ...site, source }));
  }
  return resources;
}

function loadReplacements(
  entry: ReplacementEntry,
  { files, folder, source }: PatchSite,
): [ReplacementEntry, SourceRef][] {
  if (!entry.path) return [[entry.targets?.length ? entry : { ...entry, targets: undefined }, source]];
  if (entry.source || entry.targets?.length)
    refuse('a replacement has both a path and settings', 'Keep only one of them.');
  const file = files.resolve(folder, entry.path, below(source, 'path'));
  if (file === undefined) return [];
  return files.once(`replacements ${file}`, (own) => {
    const at = (...path: DataPath): SourceRef => ({ file, document: 0, path });
    const data = parseLenientYaml(own.text(file), file);
    const rules = { dropsUnknownFields: true, convertsScalars: true };
    if (isMap(data)) return [[decodeSettings(own.tree, at, data, REPLACEMENT, rules) as ReplacementEntry, at()]];
    if (!Array.isArray(data))
      refuse(`${file} holds no replacement`, 'Write one with source and targets, or a list of them.');
    const list = decodeSettings(own.tree, at, data, [REPLACEMENT], rules) as ReplacementEntry[];
    return list.map((replacement, index) => [replacement, at(index)]);
  });
}

/** What a replacement copies. */
interface Copied {
  /** Gives the node anew each time, as an earlier target may have been the source itself. */
  node(): unknown;
  readonly from?: FieldWrite['from'];
  readonly isSecret?: boolean;
}

function replace(resources: Resource[], replacement: ReplacementEntry, site: PatchSite): void {
  const { source, sourceValue, targets } = replacement;
  if ((!source && sourceValue === undefined) || !targets)
    refuse('a replacement needs a source and a target', 'Give it both.');
  if (source && sourceValue !== undefined)
    refuse('a replacement has both source and sourceValue', 'Keep only one of them.');
  const copied = source ? readSource(resources, source, site) : { node: () => untyped(sourceValue ?? '') };
  site.remoteEdits?.push(remoteEdit(site.source, replacement, looseData(copied?.node())));
  if (!copied) return;
  for (const [index, target] of targets.entries()) {
    const at = below(site.source, 'targets', index);
    site.files.at(at, () => {
      const matches = selector(target);
      for (const [position, resource] of resources.entries()) {
        if (!matches(resource)) continue;
        for (const [nth, path] of (target.fieldPaths?.length ? target.fieldPaths : [DEFAULT_PATH]).entries()) {
          const place = { ...site, source: below(at, 'fieldPaths', nth) };
          resources[position] = site.files.at(place.source, () =>
            copyTo(resources[position] as Resource, path, target.options ?? {}, copied, place),
          );
        }
      }
    });
  }
}

/** The ids that an object has had. Unlike a patch's target, a selector sees no namespace in one that names none. */
function idsOf(resource: Resource): ResourceId[] {
  return [{ ...resource.id, namespace: metadataText(resource.node, 'namespace') }, ...earlierIds(resource)];
}

function readSource(
  resources: readonly Resource[],
  source: NonNullable<ReplacementEntry['source']>,
  site: PatchSite,
): Copied | undefined {
  const { name, namespace, options: { delimiter, index = 0 } = {} } = source;
  const isMeant = (id: ResourceId): boolean =>
    isSelected(id, source) && (!name || name === id.name) && (!namespace || namespace === (id.namespace || 'default'));
  const found = resources.filter((resource) => idsOf(resource).some(isMeant));
  const [origin] = found;
  if (!origin && site.remoteEdits) return undefined;
  return site.files.at(below(site.source, 'source'), () => {
    if (!origin || found.length > 1) {
      const candidates = origin ? found : resources.filter(({ id }) => isSelected(id, source));
      const known = candidates.length > 0 ? ` There are: ${listNames(candidates.map(describeResource))}.` : '';
      fail('no-such-target', `the source of this replacement matches ${origin ? 'more than one' : 'no'} object`, {
        hint: `Its kind, name and namespace must be those of one object.${known}`,
      });
    }
    const fieldPath = source.fieldPath || DEFAULT_PATH;
    const path = sourceField(origin.node, fieldPath);
    const node = path && valueAt(origin.node, path);
    if (!path || isNullNode(node) || (!isScalarNode(node) && Object.keys(node as object).length === 0)) {
      refuse(
        `${describeResource(origin)} has no value at ${fieldPath}`,
        'Correct fieldPath. A key with a dot goes in brackets.',
      );
    }
    const from = origin.lastStep && { step: origin.lastStep, path };
    const isSecret = isSecretField(origin, path);
    const position = resources.indexOf(origin);
    if (!delimiter) return { node: () => valueAt(resources[position]?.node, path) ?? node, from, isSecret };
    if (!isScalarNode(node))
      refuse(`${fieldPath} is not a single value, so it cannot be split`, 'Remove the delimiter.');
    const parts = spelling(node).split(delimiter);
    const part = parts[index] ?? refuse(`${fieldPath} has no part ${index}`, `Its parts are 0 to ${parts.length - 1}.`);
    return { node: () => stringNode(part), from, isSecret };
  });
}

function selector({ select, reject = [] }: ReplacementTarget): (resource: Resource) => boolean {
  const parts = ['group', 'version', 'kind', 'name', 'namespace'] as const;
  const byId = (target: PatchTarget): ((resource: Resource) => boolean) => {
    const tests = parts.map((part) => [part, matcher(target[part])] as const);
    return (resource) => idsOf(resource).some((id) => tests.every(([part, matches]) => matches(id[part])));
  };
  const byPairs = ({ labelSelector, annotationSelector }: PatchTarget): ((resource: Resource) => boolean) => {
    const tests = [pairMatcher(labelSelector, 'labels'), pairMatcher(annotationSelector, 'annotations')];
    return ({ node }) => tests.every((matches) => matches(node));
  };
  if (!select) refuse('a target of a replacement needs "select"', 'Add "select:" with a kind or name.');
  const wanted = [byId(select), byPairs(select)];
  // The names and the labels of a rejection each reject by themselves.
  const rejected = [
    ...reject.filter((target) => parts.some((part) => target[part])).map(byId),
    ...reject.filter((target) => target.labelSelector || target.annotationSelector).map(byPairs),
  ];
  return (resource) => wanted.every((matches) => matches(resource)) && !rejected.some((matches) => matches(resource));
}

function copyTo(
  resource: Resource,
  path: string,
  options: ReplacementOptions,
  copied: Copied,
  site: PatchSite,
): Resource {
  const value = copied.node();
  const node = cloneNode(resource.node) as DataMap;
  const slots = targetFields(node, path, options.create ? value : undefined);
  if (slots.length === 0) {
    const hint = options.create ? 'Correct the path.' : 'Correct the path, narrow "select", or set options.create.';
    refuse(`${describeResource(resource)} has no field ${path}`, hint);
  }
  for (const slot of slots) setSlot(slot, value, options);
  const { source, inComponent } = site;
  const writes = slots.map((slot) => ({ path: slot.path, source, from: copied.from }));
  const secrets = copied.isSecret ? slots.flatMap((slot) => copiedSecrets(looseData(value), slot.path)) : [];
  const edited = secrets.length > 0 ? { ...resource, secrets: [...(resource.secrets ?? []), ...secrets] } : resource;
  return recorded(withNode(edited, node), { kind: 'replacement', source, inComponent }, writes);
}

function setSlot({ parent, key }: Slot, value: unknown, { delimiter, index = 0 }: ReplacementOptions): void {
  const old = parent[key];
  if (old !== null && !isScalarNode(old)) {
    if (delimiter) refuse('the target is not a single value, so it cannot be split', 'Remove the delimiter.');
    setKey<unknown>(parent, key, cloneNode(value));
    return;
  }
  if (old === null || !isScalarNode(value)) throw new NeedsKustomize('a replacement into a field of another shape');
  let text = spelling(value);
  if (delimiter) {
    const parts = spelling(old).split(delimiter);
    parts.splice(Math.max(index, 0), index < 0 ? 0 : 1, text);
    text = parts.join(delimiter);
  }
  const next = withText(old, text);
  if (old instanceof SharedScalar) Object.assign(old, new SharedScalar(next));
  else setKey<unknown>(parent, key, next);
}

/** A scalar keeps its type and style, and only its text changes. */
function withText(old: string | StyledScalar, text: string): string | StyledScalar {
  if (old instanceof UntypedScalar) return untyped(text);
  if (typeof old !== 'string' && old.style !== 'plain') return new StyledScalar(text, old.style);
  if (typeof old === 'string' || old.value === old.text) return stringNode(text);
  const { value } = untyped(text);
  if (typeof old.value === 'boolean' && typeof value === 'boolean') return new StyledScalar(text, 'plain', value);
  if (/^-?\d+$/.test(old.text) && /^-?\d{1,15}$/.test(text)) return new StyledScalar(text, 'plain', value);
  if (/^-?\d+$/.test(old.text) && typeof value === 'string') {
    refuse(
      'a replacement puts text in a field that holds a number',
      'Quote the value in the target, or copy a number.',
    );
  }
  throw new NeedsKustomize('a replacement into a field of another type');
}
