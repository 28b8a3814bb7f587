import { listAt, mapAt, stringAt, valueAt } from '../../base/data.js';
import { lossInPruning, lossOfAll, prunesOnEitherSide } from '../../cluster/deletion.js';
import type { ClusterIndex, Member, Sides } from '../../cluster/index.js';
import type { RenderedKustomization } from '../../cluster/model.js';
import { sourcesOf } from '../../flux/artifact-generator-pattern.js';
import { pathOf, readKustomization, TARGET_FIELDS } from '../../flux/kinds/kustomization.js';
import { describeSource, repositoryId, type SourceName, sourceSpec } from '../../flux/kinds/source.js';
import { fluxInstanceSpec } from '../../flux/version.js';
import { describeObject, isFluxKustomization, isFluxSource, type KubeObject } from '../../kubernetes/object.js';
import type { RenderedCluster } from '../../render/model.js';
import { sameMeaning } from '../compare.js';
import type { Risk } from '../model.js';

// Where a Kustomization's content is unknown on either side, its objects cannot be compared. Pointing it elsewhere may
// then replace them all.

/** Where something gets its files, by the name of each part. Versions are left out. */
type Origin = Record<string, unknown>;

/** The parts that say which repository is read, as opposed to which of its files. */
const ADDRESS = ['source', 'branch', 'tag'];
const GIVE_BOTH =
  'Give both with --source or --fetch, or set prune: false in a change of its own, and let Flux apply that first.';

/** A tag with no number in it, such as `staging`, is followed as a branch is. */
const unlessVersion = (tag: string | undefined): string | undefined => (tag && !/\d/.test(tag) ? tag : undefined);

function originOfSource(source: KubeObject, artifactName: string): Origin {
  const { repository, ref, ignore, sparseCheckout, recurseSubmodules } = sourceSpec(source);
  const spec = mapAt(source, ['spec']);
  if (source.kind === 'ArtifactGenerator') {
    const artifacts = listAt(spec, ['artifacts']);
    const named = artifacts.filter((artifact) => stringAt(artifact, ['name']) === artifactName);
    const rules = (named.length > 0 ? named : artifacts).map((artifact) => valueAt(artifact, ['copy']));
    const aliases = [...sourcesOf(source)].filter(([alias]) => JSON.stringify(rules).includes(`@${alias}/`));
    return { "source's copy rules": [rules, Object.fromEntries(aliases), spec.pathPattern] };
  }
  return {
    source: repository,
    branch: source.kind === 'GitRepository' && ref.startsWith('refs/heads/') ? ref : undefined,
    tag: unlessVersion(stringAt(spec, ['ref', 'tag'])),
    "source's ignore": ignore,
    "source's sparseCheckout": sparseCheckout,
    "source's recurseSubmodules": recurseSubmodules,
    "source's include": spec.include,
    "source's prefix": spec.prefix,
    "source's layerSelector": spec.layerSelector,
  };
}

function differingParts(from: Origin, to: Origin): string[] {
  // Going from a tag such as `latest` to a version, or back, only pins or unpins.
  const isPinning = (part: string): boolean => part === 'tag' && !(from.tag && to.tag);
  return Object.keys({ ...from, ...to }).filter((part) => !sameMeaning(from[part], to[part]) && !isPinning(part));
}

const sourceRefOf = ({ definition }: RenderedKustomization): SourceName => readKustomization(definition).sourceRef;

/** The source's object, or the generator that makes it. */
function holderOf({ kind, namespace, name }: SourceName, { renders }: ClusterIndex): KubeObject | undefined {
  const found = renders.map((render) => render.find(kind, namespace, name)).find(Boolean);
  return (found?.madeBy?.object.kind === 'ArtifactGenerator' ? found.madeBy : found)?.object;
}

/** A source, and those that it copies from or includes. */
function chainOf(first: SourceName, side: ClusterIndex): SourceName[] {
  // A map's loop also visits what is added during it.
  const chain = new Map([[describeSource(first), first]]);
  for (const source of chain.values()) {
    const holder = holderOf(source, side);
    const included = sourceSpec(holder).includes.map(({ name }) => ({ ...source, name }));
    const copied = holder?.kind === 'ArtifactGenerator' ? sourcesOf(holder).values() : [];
    for (const next of [...included, ...copied]) chain.set(describeSource(next), next);
  }
  return [...chain.values()];
}

/** Whether one folder stands in for the source on both sides, so that the render shows nothing of its new address. */
function hasSameStandIn(from: SourceName, to: SourceName, { base, head }: Sides): boolean {
  const [old, current] = [base.artifact(from), head.artifact(to)];
  // `apply` fills a project's own source wherever that is.
  const isShipped = (head.renders as RenderedCluster[]).some(({ compiled }) => compiled?.sourceRef.name === to.name);
  const isThisRepository = to.kind === 'GitRepository' && current?.origin('.') === '.';
  return old?.node !== undefined && old.node.key === current?.node?.key && !isShipped && !isThisRepository;
}

/** What differs between two sources, less what the render has compared. */
function unseenParts(from: SourceName, to: SourceName, isUnknown: boolean, sides: Sides): string[] {
  const originOf = (source: SourceName, side: ClusterIndex): Origin => {
    const holder = holderOf(source, side);
    return holder ? originOfSource(holder, source.name) : { source: describeSource(source) };
  };
  const parts = differingParts(originOf(from, sides.base), originOf(to, sides.head));
  if (isUnknown) return parts.includes('source') ? ['source'] : parts;
  return parts.filter((part) => ADDRESS.includes(part) && hasSameStandIn(from, to, sides));
}

function targetOf({ definition: { object } }: RenderedKustomization): Origin {
  const fields = TARGET_FIELDS.map((field) => [field, valueAt(object, ['spec', field])]);
  return { path: pathOf(object), ...Object.fromEntries(fields) };
}

/** For an update of a Kustomization, of a source, or of what makes either. */
export function sourceRisks(before: Member, after: Member, sides: Sides): Risk[] {
  const { base, head } = sides;
  const { object } = after.rendered;
  const isKustomization = isFluxKustomization(object);
  if (!isKustomization && !isFluxSource(object)) return syncRisks(before, after, sides);
  // Each of the cluster's Kustomizations may read a source, so all must have been rendered.
  const users = isKustomization ? [after] : head.ofKind('Kustomization');

  return users.flatMap((user): Risk[] => {
    const { key } = readKustomization(user.rendered);
    const [old, current] = [base.kustomizations.get(key), head.kustomizations.get(key)];
    if (!old || !current) return [];
    const isUnknown = old.status === 'external' || current.status === 'external';
    const [from, to] = [sourceRefOf(old), sourceRefOf(current)];
    const isRepointed = !sameMeaning(from, to);
    const links = isKustomization || isRepointed ? [] : chainOf(to, head);
    const link = links.find((source) => holderOf(source, head) === object);
    const parts = [
      ...(link ? unseenParts(link, link, isUnknown, sides) : []),
      ...(isKustomization && isRepointed ? unseenParts(from, to, isUnknown, sides) : []),
      ...(isKustomization && isUnknown ? differingParts(targetOf(old), targetOf(current)) : []),
    ];
    const lost = parts.length > 0 && prunesOnEitherSide(old, sides) && lossInPruning(old.definition.object, sides);
    if (!lost) return [];
    if (isKustomization) return [contentReplaced('its', parts, lost, GIVE_BOTH)];
    const affects = describeObject(user.object);
    return [{ ...contentReplaced(`for ${affects}, the`, parts, lost, GIVE_BOTH), affects }];
  });
}

/** The Flux Operator makes the cluster's first source from a FluxInstance. The render takes that for these files. */
function syncRisks(before: Member, after: Member, sides: Sides): Risk[] {
  const [from, to] = [before, after].map(({ object }): Origin | undefined => {
    const [url, ref] = ['url', 'ref'].map((field) => stringAt(fluxInstanceSpec(object), ['sync', field]));
    const branch = ref?.startsWith('refs/heads/') ? ref : undefined;
    return url ? { source: repositoryId(url), branch, tag: branch ? undefined : unlessVersion(ref) } : undefined;
  });
  const parts = from && to ? differingParts(from, to) : [];
  if (from && to && startsAtOldPath(before, after, sides)) parts.push('path');
  if (parts.length === 0) return [];
  const lost = lossOfAll([...sides.base.objects.values()].flat(), sides);
  return lost ? [contentReplaced('its', parts, lost, 'Compare the two with --base or --base-dir, then allow it.')] : [];
}

/** Whether the head was still rendered from the folder that the instance no longer syncs. */
function startsAtOldPath(before: Member, after: Member, { head }: Sides): boolean {
  const [from = '.', to = '.'] = [before, after].map(({ object }) => pathOf({ spec: fluxInstanceSpec(object)?.sync }));
  const files = head.renders.flatMap(({ entry }) => entry.map(({ source }) => source.file));
  const startsIn = (folder: string): boolean => files.some((file) => `/${file}`.includes(`/${folder}/`));
  return from !== to && startsIn(from) && !startsIn(to);
}

function contentReplaced(subject: string, parts: readonly string[], lost: string, hint: string): Risk {
  const verb = parts.length > 1 || parts[0]?.endsWith('rules') ? 'change' : 'changes';
  return {
    code: 'content-replaced',
    severity: 'danger',
    message: `${subject} ${parts.join(' and ')} ${verb}, and the two sides cannot be compared: Flux may prune ${lost}`,
    hint,
  };
}
