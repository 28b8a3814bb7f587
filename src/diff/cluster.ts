import { isDeepStrictEqual } from 'node:util';
import { remember } from '../base/remember.js';
import { isFluxKustomization, type KubeObject } from '../kubernetes/object.js';
import type { Coverage } from './coverage.js';
import { fieldChanges } from './fields.js';
import { applierOf, inSameCluster, ownerName, type Placed, type Sides } from './inventory.js';
import type { Change, Risk } from './model.js';
import { type Fate, fateOf, skipReason, suspension } from './pruning.js';
import { immutableRisks } from './risks/immutable.js';
import { oldPathRisks } from './risks/path.js';
import { rbacRisks } from './risks/rbac.js';
import { releaseRisks } from './risks/release.js';
import { collateral, collateralRisk, deletionRisks, leftBehindRisk, moveRisks } from './risks/removal.js';
import { replicaRisks } from './risks/replicas.js';
import { versionChanges } from './risks/versions.js';
import { withoutSecretVariables } from './secrets.js';

/** A change in one cluster. Its Secret values are still tokens: see `conceal`. */
export type ClusterChange = Omit<Change, 'clusters'>;

export interface Comparison extends Sides, Pick<Coverage, 'isNew' | 'isGone'> {
  /** The Terraform outputs behind the differences between two states of an object. */
  outputsBehind(before: Placed | undefined, after: Placed | undefined): readonly string[] | undefined;
}

/** What changes in one cluster, with the risks. */
export function compareCluster(sides: Comparison): ClusterChange[] {
  const { base, head } = sides;
  const changes = new Map<string, ClusterChange[]>();
  const doomed: Placed[] = [];
  const generated = new Map<string, Placed>();
  const add = (key: string, ...found: ClusterChange[]): void => {
    if (found.length > 0) remember(changes, key, () => []).push(...found);
  };
  for (const [key, before] of base.objects) {
    const after = head.objects.get(key) ?? [];
    if (isUntouched(before, after)) continue;
    const staying = before.filter((placed) => isAmong(placed, after));
    const stayed = after.filter((placed) => isAmong(placed, before));
    add(key, ...updates(staying, stayed, sides));
    const leaving = before.filter((placed) => !staying.includes(placed));
    if (leaving.length === 0) continue;
    const { placed, fate } = worstFate(leaving, sides);
    // Another Kustomization, which the change did not reach, may apply it too.
    if (!sides.isGone(placed) || isAmong(placed, head.placesOf(placed.rendered.object))) continue;
    add(key, deletion(placed, fate, sides));
    if (fate.outcome === 'pruned') doomed.push(placed);
    if (withoutHash(key) !== key) generated.set(withoutHash(key), placed);
  }
  for (const [key, after] of head.objects) {
    const placed = after.find((one) => !isAmong(one, base.objects.get(key) ?? []));
    if (!placed || !sides.isNew(placed) || isAmong(placed, base.placesOf(placed.rendered.object))) continue;
    add(key, creation(placed, generated.get(withoutHash(key)), sides));
  }
  for (const [inside, parent] of collateral(doomed, base)) {
    changes.set(inside.key, [{ ...identify('delete', inside), risks: [collateralRisk(parent)] }]);
  }
  return [...changes.values()].flat();
}

const isAmong = (placed: Placed, others: readonly Placed[]): boolean =>
  others.some((other) => inSameCluster(placed, other));

/** The quick way out for most objects: the renderer gave both sides the very same thing. */
function isUntouched(before: readonly Placed[], after: readonly Placed[]): boolean {
  return (
    before.length === after.length &&
    before.every((placed, index) => {
      const other = after[index];
      return placed.rendered.object === other?.rendered.object && applierOf(placed) === applierOf(other);
    })
  );
}

function identify(action: Change['action'], { object, owner, rendered }: Placed): ClusterChange {
  const { apiVersion, kind, metadata } = object;
  const [namespace, kustomization] = [metadata.namespace ?? '', owner && ownerName(owner)];
  const { name } = metadata;
  return {
    action,
    apiVersion,
    kind,
    namespace,
    name,
    risks: [],
    kustomization,
    file: rendered.source.file,
    fields: [],
    images: [],
  };
}

/** The key of a ConfigMap or Secret without the hash of its content, which kustomize's generators add to the name. */
function withoutHash(key: string): string {
  return key.replace(/^(\/(?:ConfigMap|Secret)\/.*)-[bcdfghkmt24-9]{10}$/, '$1');
}

/** An object as the report may show it. */
function shown({ object, rendered }: Placed, { base, head }: Sides): KubeObject {
  if (!isFluxKustomization(object)) return object;
  return withoutSecretVariables(object, rendered.object, ({ metadata }) =>
    [base, head].map((side) => side.kustomizations.get(ownerName(metadata))),
  );
}

function creation(placed: Placed, predecessor: Placed | undefined, sides: Comparison): ClusterChange {
  // All that a new cluster holds is new, so nothing in it widens.
  const risks = sides.base.objects.size > 0 ? rbacRisks(undefined, placed.object) : [];
  const object = shown(placed, sides);
  const change = { ...identify('create', placed), risks, object, outputs: sides.outputsBehind(undefined, placed) };
  if (!predecessor) return change;
  const fields = fieldChanges(predecessor.object, object).filter(({ path }) => path !== 'metadata.name');
  return { ...change, replaces: predecessor.object.metadata.name, fields };
}

const SEVERITY_OF_FATES = ['pruned', 'held', 'kept'];

/** An object that several Kustomizations drop is deleted if any one of them prunes it. */
function worstFate(places: readonly Placed[], sides: Sides): { placed: Placed; fate: Fate } {
  const rank = ({ fate }: { fate: Fate }): number => SEVERITY_OF_FATES.indexOf(fate.outcome);
  return places
    .map((placed) => ({ placed, fate: fateOf(placed, sides) }))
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

function deletion(placed: Placed, fate: Fate, sides: Comparison): ClusterChange {
  const change = { ...identify('delete', placed), outputs: sides.outputsBehind(placed, undefined) };
  if (fate.outcome === 'kept') return { ...change, leftBehind: true, risks: [leftBehindRisk(fate.reason)] };
  const notApplied = fate.outcome === 'held' ? fate.reason : undefined;
  return { ...change, notApplied, risks: postponed(deletionRisks(placed, sides), notApplied) };
}

function updates(before: readonly Placed[], after: readonly Placed[], sides: Comparison): ClusterChange[] {
  const dropped = before.filter((old) => sides.isGone(old) && !after.some((to) => applierOf(to) === applierOf(old)));
  const leaving = dropped.length > 0 ? worstFate(dropped, sides) : undefined;
  const heir = after.find((to) => !before.some((old) => applierOf(old) === applierOf(to))) ?? after[0];
  return after.flatMap((to) => {
    const handedOver = to === heir ? leaving : undefined;
    const same = before.find((old) => applierOf(old) === applierOf(to));
    const from = same ?? handedOver?.placed ?? before[0];
    const change = from && update(from, to, sides);
    // Who else applies it decides what it is compared with, and who takes it over.
    if (!same || handedOver) for (const side of [sides.base, sides.head]) side.placesOf(to.rendered.object);
    if (!handedOver || !change) return change && change.fields.length > 0 ? [change] : [];
    const { placed, fate } = handedOver;
    const risks = postponed(moveRisks(placed, to, fate, sides.base), fate.outcome === 'held' ? fate.reason : undefined);
    return [
      {
        ...change,
        movedFrom: placed.owner ? ownerName(placed.owner) : applierOf(placed),
        risks: [...risks, ...change.risks],
      },
    ];
  });
}

function update(before: Placed, after: Placed, sides: Comparison): ClusterChange {
  if (isDeepStrictEqual(before.rendered.object, after.rendered.object)) return identify('update', after);
  const fields = fieldChanges(shown(before, sides), shown(after, sides));
  if (fields.length === 0) return identify('update', after);
  const { images, risks: versionRisks } = versionChanges(before.object, after.object, sides);
  const change = { ...identify('update', after), fields, images, outputs: sides.outputsBehind(before, after) };
  const skipped = skipReason(before, after);
  if (skipped) return { ...change, images: [], notApplied: skipped };

  const risks = [
    ...immutableRisks(before, after),
    ...releaseRisks(before.object, after.object, sides),
    ...oldPathRisks(before, after, sides),
    ...versionRisks,
    ...replicaRisks(before.object, after.object),
    ...rbacRisks(before.object, after.object),
  ];
  const notApplied = suspension(after, sides);
  return { ...change, notApplied, risks: postponed(risks, notApplied) };
}
