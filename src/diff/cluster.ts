import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { remember } from '../base/remember.js';
import type { Fate } from '../cluster/deletion.js';
import { collateral, fateOf, suspension } from '../cluster/deletion.js';
import type { Member, Sides } from '../cluster/index.js';
import { nameOf } from '../flux/kinds/kustomization.js';
import type { KubeObject } from '../kubernetes/object.js';
import { withoutNameHash } from '../kustomize/name-hash.js';
import { causesOf, editedFile } from './causes.js';
import { sameMeaning, withDataMerged } from './compare.js';
import { fieldChanges } from './fields.js';
import type { Change, FieldChange, Risk } from './model.js';
import { skipReason, withIgnoredFieldsKept } from './not-applied.js';
import { immutableRisks } from './risks/immutable.js';
import { oldPathRisks, oldSourceRisks } from './risks/old-spec.js';
import { rbacRisks } from './risks/rbac.js';
import { chartOf, releaseRisks } from './risks/release.js';
import { collateralRisk, deletionRisks, hookRisks, leftBehindRisk, moveRisks } from './risks/removal.js';
import { replicaRisks } from './risks/replicas.js';
import { resumeRisks } from './risks/resumed.js';
import { sourceRisks } from './risks/source.js';
import { versionChanges } from './risks/versions.js';
import type { Coverage } from './unseen.js';

/** A change in one cluster. Its Secret values are still tokens: see `conceal`. */
export interface ClusterChange extends Omit<Change, 'clusters'> {
  /** Both take some work, so they are asked only where they are needed. */
  readonly editedFile?: () => string;
  readonly causes?: () => string[];
}

export interface Comparison extends Sides, Pick<Coverage, 'isNew' | 'isGone'> {
  /** The Terraform outputs behind the differences between two states of an object. */
  outputsBehind?(before: Member | undefined, after: Member | undefined): readonly string[] | undefined;
  /** The files that differ. */
  readonly changed?: ReadonlySet<string>;
}

/** What changes in one cluster, with the risks. */
export function compareCluster(sides: Comparison): ClusterChange[] {
  const { base, head } = sides;
  const changes = new Map<string, ClusterChange[]>();
  const doomed: Member[] = [];
  const generated = new Map<string, Member>();
  const add = (key: string, ...found: ClusterChange[]): void => {
    if (found.length > 0) remember(changes, key, () => []).push(...found);
  };
  for (const [key, before] of base.objects) {
    const after = head.objects.get(key) ?? [];
    if (isUntouched(before, after)) continue;
    const staying = before.filter((member) => isAmong(member, after));
    const stayed = after.filter((member) => isAmong(member, before));
    add(key, ...updates(staying, stayed, sides));
    const leaving = before.filter((member) => !staying.includes(member));
    if (leaving.length === 0) continue;
    const { member, fate } = worstFate(leaving, sides);
    // Another Kustomization, which the change did not reach, may apply it too.
    if (!sides.isGone(member) || isAmong(member, head.placesOf(member.rendered.object))) continue;
    add(key, deletion(member, fate, sides));
    if (fate.outcome === 'pruned') doomed.push(member);
    if (withoutHash(key) !== key) generated.set(withoutHash(key), member);
  }
  for (const [key, after] of head.objects) {
    const before = base.objects.get(key) ?? [];
    const member = after.find((one) => !isAmong(one, before));
    if (!member || !sides.isNew(member) || isAmong(member, base.placesOf(member.rendered.object))) continue;
    add(key, creation(member, generated.get(withoutHash(key)), sides));
  }
  for (const [inside, parent] of collateral(doomed, base)) {
    changes.set(inside.key, [{ ...identify('delete', inside, sides), risks: [collateralRisk(parent)] }]);
  }
  // A chart in the repository can be renamed with no change to its release.
  for (const member of sides.changed?.size ? withRenamedChart(sides) : []) {
    const [before] = base.objects.get(member.key) ?? [];
    if (!before || changes.has(member.key)) continue;
    const [from, to] = [chartOf(before.object, base)?.name, chartOf(member.object, head)?.name];
    const fields = [{ path: 'Chart.yaml: name', before: from, after: to }];
    add(member.key, {
      ...identify('update', member, sides),
      fields,
      risks: releaseRisks(before.object, member.object, sides),
    });
  }
  return [...changes.values()].flat();
}

const isAmong = (member: Member, others: readonly Member[]): boolean =>
  others.some((other) => member.isInClusterOf(other));

/** The quick way out for most objects: the renderer gave both sides the very same thing. */
function isUntouched(before: readonly Member[], after: readonly Member[]): boolean {
  return (
    before.length === after.length &&
    before.every((member, index) => {
      const other = after[index];
      return member.rendered.object === other?.rendered.object && member.hasApplierOf(other);
    })
  );
}

export function identify(
  action: Change['action'],
  member: Member,
  sides: Pick<Comparison, 'changed'> & Sides,
  before?: Member,
): ClusterChange {
  const { object, owner, rendered } = member;
  const { apiVersion, kind, metadata } = object;
  const { changed } = sides;
  return {
    action,
    apiVersion,
    kind,
    namespace: metadata.namespace ?? '',
    name: metadata.name,
    risks: [],
    kustomization: owner && nameOf(owner),
    file: rendered.source.file,
    fields: [],
    images: [],
    editedFile: changed && before && (() => editedFile(before, member, changed)),
    causes: changed && (() => causesOf([before, member], sides, changed)),
  };
}

/** The key of a ConfigMap or Secret without the hash of its content, which kustomize's generators add to the name. */
function withoutHash(key: string): string {
  return /^\/(?:ConfigMap|Secret)\//.test(key) ? withoutNameHash(key) : key;
}

function creation(member: Member, predecessor: Member | undefined, sides: Comparison): ClusterChange {
  // All that a new cluster holds is new, so nothing in it widens.
  const risks = sides.base.objects.size > 0 ? rbacRisks(undefined, member.object) : [];
  const object = withDataMerged(member.object);
  const change = {
    ...identify('create', member, sides),
    risks,
    object,
    notApplied: skipReason('create', member) ?? suspension(member, sides),
    outputs: sides.outputsBehind?.(undefined, member),
  };
  if (!predecessor) return change;
  const fields = fieldChanges(withDataMerged(predecessor.object), object).filter(
    ({ path }) => path !== 'metadata.name',
  );
  const versions = versionChanges(predecessor.object, object, sides);
  return {
    ...change,
    replaces: predecessor.object.metadata.name,
    fields,
    images: versions.images,
    risks: [...risks, ...versions.risks],
  };
}

const SEVERITY_OF_FATES = ['pruned', 'held', 'kept'];

/** An object that several Kustomizations drop is deleted if any one of them prunes it. */
function worstFate(places: readonly Member[], sides: Sides): { member: Member; fate: Fate } {
  const rank = ({ fate }: { fate: Fate }): number => SEVERITY_OF_FATES.indexOf(fate.outcome);
  return places
    .map((member) => ({ member, fate: fateOf(member, sides) }))
    .reduce((worst, next) => (rank(next) < rank(worst) ? next : worst));
}

/** A danger that has to wait for someone to resume reconciliation is only a warning. */
function postponed(risks: readonly Risk[], reason: string | undefined): readonly Risk[] {
  if (reason === undefined) return risks;
  return risks.map((risk) => ({
    ...risk,
    severity: 'warning',
    message: `${reason}; once it is resumed, ${risk.message}`,
  }));
}

function deletion(member: Member, fate: Fate, sides: Comparison): ClusterChange {
  const change = { ...identify('delete', member, sides), outputs: sides.outputsBehind?.(member, undefined) };
  if (fate.outcome === 'kept') return { ...change, leftBehind: true, risks: [leftBehindRisk(fate.reason)] };
  const notApplied = fate.outcome === 'held' ? fate.reason : undefined;
  return { ...change, notApplied, risks: postponed(deletionRisks(member, sides), notApplied) };
}

function updates(before: readonly Member[], after: readonly Member[], sides: Comparison): ClusterChange[] {
  const dropped = before.filter((old) => sides.isGone(old) && !after.some((to) => to.hasApplierOf(old)));
  const leaving = dropped.length > 0 ? worstFate(dropped, sides) : undefined;
  const heir = after.find((to) => !before.some((old) => old.hasApplierOf(to))) ?? after[0];
  return after.flatMap((to) => {
    const handedOver = to === heir ? leaving : undefined;
    const same = before.find((old) => old.hasApplierOf(to));
    const from = same ?? handedOver?.member ?? before[0];
    const change = from && update(from, to, sides);
    // Who else applies it decides what it is compared with, and who takes it over.
    if (!same || handedOver) for (const side of [sides.base, sides.head]) side.placesOf(to.rendered.object);
    if (!handedOver || !change) return change && change.fields.length > 0 ? [change] : [];
    const { member, fate } = handedOver;
    const risks = postponed(moveRisks(member, to, fate, sides), fate.outcome === 'held' ? fate.reason : undefined);
    return [
      {
        ...change,
        movedFrom: member.owner ? nameOf(member.owner) : member.applier,
        risks: [...risks, ...change.risks],
      },
    ];
  });
}

/** Many clusters go from the same object to the same other one. */
const changesFrom = (_before: KubeObject): WeakMap<KubeObject, readonly FieldChange[]> => new WeakMap();

function update(before: Member, after: Member, sides: Comparison): ClusterChange {
  const fields = remember(sides.head.derive(changesFrom, before.object), after.object, () =>
    isDeepStrictEqual(before.rendered.object, after.rendered.object)
      ? []
      : fieldChanges(withDataMerged(before.object), withDataMerged(after.object)),
  );
  if (fields.length === 0) return identify('update', after, sides, before);
  const change = { ...identify('update', after, sides, before), fields, outputs: sides.outputsBehind?.(before, after) };
  const skipped = skipReason('update', after);
  if (skipped) return { ...change, images: [], notApplied: skipped };
  // Ignored fields are still sent in the dry run, where the API server refuses an immutable one.
  const refusals = immutableRisks(before, after, sides);
  const applied = withIgnoredFieldsKept(before.object, after, sides);
  const isIgnored = applied !== after.object && refusals.length === 0 && sameMeaning(before.object, applied);
  if (isIgnored) return { ...change, images: [], notApplied: `${after.applier} ignores those fields` };
  const { images, risks: versionRisks } = versionChanges(before.object, applied, sides);
  const risks = [
    ...refusals,
    ...releaseRisks(before.object, applied, sides),
    ...hookRisks(before, after, sides),
    ...oldPathRisks(before, after, sides),
    ...oldSourceRisks(before, after, sides),
    ...resumeRisks(before.object, applied),
    ...sourceRisks(before, after, sides),
    ...versionRisks,
    ...replicaRisks(before.object, applied),
    ...rbacRisks(before.object, applied),
  ];
  const notApplied = suspension(after, sides);
  return { ...change, images, notApplied, risks: postponed(risks, notApplied) };
}

function withRenamedChart({ base, head, changed = new Set() }: Comparison): Member[] {
  if (![...changed].some((file) => posix.basename(file) === 'Chart.yaml')) return [];
  return head.ofKind('HelmRelease').filter(({ object, key }) => {
    const [from, to] = [chartOf(base.objects.get(key)?.[0]?.object ?? object, base)?.name, chartOf(object, head)?.name];
    return from !== undefined && to !== undefined && from !== to;
  });
}
