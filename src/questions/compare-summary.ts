/** Sorts the differences between two clusters by their cause, so that each cause is said once. */

import { compareText } from '../base/compare-text.js';
import { listAt } from '../base/data.js';
import { groupBy } from '../base/group-by.js';
import { remember } from '../base/remember.js';
import { printableUrl } from '../base/url.js';
import { describeGaps } from '../cluster/coverage.js';
import type { ClusterIndex, Member, Sides } from '../cluster/index.js';
import { MASK } from '../cluster/redact.js';
import { count } from '../diagnostics/wording.js';
import { type Difference, formatSteps } from '../diff/compare.js';
import type { VersionChange } from '../diff/model.js';
import { conceal } from '../diff/tokens.js';
import { nameOf, readKustomization } from '../flux/kinds/kustomization.js';
import { describeObject, isFluxKustomization, type KubeObject } from '../kubernetes/object.js';
import { withoutNameHash } from '../kustomize/name-hash.js';
import { toJson } from '../yaml/json.js';
import { type VariableCause, variableCauses } from './compare-variables.js';
import type { CompareSummary, OwnObjects, UnseenPart } from './model.js';

/** One object in both clusters. */
export interface Pair {
  readonly from: Member;
  readonly to: Member;
  /** Its two states, as they are compared. */
  readonly objects: readonly [KubeObject, KubeObject];
  readonly differences: readonly Difference[];
  readonly versions: readonly VersionChange[];
}

export interface Comparison {
  readonly sides: Sides;
  readonly names: readonly [from: string, to: string];
  readonly equal: number;
  readonly pairs: readonly Pair[];
  readonly onlyInFrom: readonly Member[];
  readonly onlyInTo: readonly Member[];
}

/** Gathers equal findings, with the objects that have each. */
class Tally<Finding extends object> {
  readonly #entries = new Map<string, { finding: Finding; objects: Set<string>; fields: number }>();

  add(finding: Finding, object: string, key = toJson(finding)): void {
    const entry = remember(this.#entries, key, () => ({ finding, objects: new Set<string>(), fields: 0 }));
    entry.objects.add(object);
    entry.fields += 1;
  }

  /** Those of the most objects first. */
  list(): (Finding & { objects: string[]; fields: number })[] {
    const all = [...this.#entries.values()].map(({ finding, objects, fields }) => ({
      ...finding,
      fields,
      objects: [...objects].sort(),
    }));
    return all.sort(
      (left, right) => right.objects.length - left.objects.length || compareText(left.objects[0], right.objects[0]),
    );
  }
}

export function summarise(comparison: Comparison, allowed: ReadonlySet<string>): CompareSummary {
  const { sides, pairs, equal } = comparison;
  const versions = new Tally<VersionChange>();
  const variables = new Tally<VariableCause>();
  const settings = new Tally<{ field: string; before?: unknown; after?: unknown }>();
  const causesOf = variableCauses(sides);
  const explained = new Set<string>();
  const rest: [Pair, Difference][] = [];
  const setsVariable = variableSetters(sides);
  // The rows that an allowed variable brings about, though they are not listed under it.
  const excused = new Set<string>();
  const isMeant = (causes: readonly VariableCause[]): boolean =>
    causes.length > 0 && causes.every(({ name }) => allowed.has(name));

  for (const pair of pairs) {
    const object = describeObject(pair.to.object);
    for (const version of pair.versions) {
      versions.add(version, object);
      const parts = allowed.size > 0 ? pair.differences.filter((difference) => isPartOf(version, difference)) : [];
      if (parts.length > 0 && parts.every((part) => isMeant(causesOf(pair, part))))
        excused.add(toJson([object, version.before, version.after]));
    }
    for (const difference of pair.differences) {
      const causes = causesOf(pair, difference);
      for (const cause of causes) explained.add(toJson([cause.name, cause.before, cause.after]));
      if (isVersion(difference, pair.versions) || isHashOnly(difference)) continue;
      for (const cause of causes) variables.add(cause, object);
      if (causes.length === 0) rest.push([pair, difference]);
    }
  }
  for (const [pair, difference] of rest) {
    const { path, before, after } = difference;
    // The ConfigMap or Kustomization that sets a variable differs too. That is listed already, as the variable.
    const texts = pair.to.object.kind === 'Secret' ? [before && MASK, after && MASK] : [before, after];
    const isVariable = setsVariable(pair.to.object, difference);
    if (isVariable && explained.has(toJson([path.at(-1), ...texts]))) continue;
    if (isVariable && allowed.has(String(path.at(-1))))
      excused.add(toJson([describeObject(pair.to.object), formatSteps(path)]));
    // What the patches do is listed at the objects that they change, so here they are only counted.
    const isPatch = isFluxKustomization(pair.to.object) && path[1] === 'patches';
    const [from, to] = pair.objects.map((object) =>
      count(listAt(object, ['spec', 'patches']).length, 'patch', 'patches'),
    );
    const finding =
      isPatch && from !== to
        ? { field: 'spec.patches', before: from, after: to }
        : { field: formatSteps(path), before, after };
    settings.add(finding, describeObject(pair.to.object), toJson(conceal(finding)));
  }

  const summary = {
    equal,
    onlyInFrom: byOwner(comparison.onlyInFrom, sides.head),
    onlyInTo: byOwner(comparison.onlyInTo, sides.base),
    versions: versions.list().map(({ fields: _fields, ...version }) => version),
    variables: variables.list(),
    settings: settings.list().map(({ fields: _fields, ...setting }) => setting),
    unseen: unseenParts(comparison),
  };
  const isOpen = (objects: readonly string[], ...row: string[]): boolean =>
    objects.some((object) => !allowed.has(object) && !excused.has(toJson([object, ...row])));
  const open = [
    ...[...summary.onlyInFrom, ...summary.onlyInTo].filter(({ objects }) => isOpen(objects)),
    ...summary.versions.filter(({ objects, before, after }) => isOpen(objects, before, after)),
    ...summary.settings.filter(({ objects, field }) => isOpen(objects, field)),
    ...summary.variables.filter(({ objects, name }) => !allowed.has(name) && isOpen(objects)),
  ];
  return { ...summary, differences: open.length + summary.unseen.filter(({ differs }) => differs).length };
}

/** Tells the fields that give a variable its value. Another Secret or ConfigMap may have a key of the same name. */
function variableSetters({ base, head }: Sides): (object: KubeObject, difference: Difference) => boolean {
  // With no namespace, since one file of variables is often copied into each, whether or not it is read there.
  const holders = new Set(
    [...base.kustomizations.values(), ...head.kustomizations.values()].flatMap(({ definition }) =>
      readKustomization(definition).substituteFrom.map(({ kind, name }) => `${kind}/${name}`),
    ),
  );
  return (object, { path }) =>
    isFluxKustomization(object)
      ? path[1] === 'postBuild' && path[2] === 'substitute'
      : holders.has(`${object.kind}/${object.metadata.name}`) && path.length === 2 && path[0] === 'data';
}

function isVersion(difference: Difference, versions: readonly VersionChange[]): boolean {
  if (!/(?:image|tag|version|digest|semver|repository|imageName)$/i.test(String(difference.path.at(-1)))) return false;
  return versions.some((version) => isPartOf(version, difference));
}

function isPartOf(version: VersionChange, { before, after }: Difference): boolean {
  return hasPart(version.before, before) && hasPart(version.after, after);
}

/** Whether a value is a whole part of a reference, such as its tag. `1` is no part of `web:1.2.0`. */
function hasPart(reference: string, value: unknown): boolean {
  const delimited = (text: unknown): string => `/${String(text).replace(/[:@]/g, '/')}/`;
  return delimited(reference).includes(delimited(value));
}

/** A generated object's name, and each reference to it, differs only because its content does. */
function isHashOnly({ before, after }: Difference): boolean {
  if (typeof before !== 'string' || typeof after !== 'string') return false;
  return (
    withoutNameHash(before) !== before &&
    withoutNameHash(before) === withoutNameHash(after) &&
    withoutNameHash(after) !== after
  );
}

function byOwner(members: readonly Member[], other: ClusterIndex): OwnObjects[] {
  return groupBy(members, ({ owner }) => (owner ? nameOf(owner) : '')).map((group) => {
    const kustomization = group[0].owner && nameOf(group[0].owner);
    const isWhole = kustomization !== undefined && !other.kustomizations.has(kustomization);
    return { kustomization, isWhole, objects: group.map(({ object }) => describeObject(object)).sort() };
  });
}

function unseenParts({ sides: { base, head }, names }: Comparison): UnseenPart[] {
  const gaps = [base, head].flatMap(({ renders }, side) =>
    renders.flatMap(describeGaps).map((reason) => ({ reason, cluster: names[side] ?? '' })),
  );
  const parts = groupBy(gaps, ({ reason }) => reason).map((group) => ({
    reason: group[0].reason,
    clusters: group.map(({ cluster }) => cluster),
    differs: group.length === 1,
  }));
  // The same remote base may still be patched in one cluster and not in the other.
  const patched = [...head.kustomizations].flatMap(([key, { build }]) =>
    (build?.remotes ?? []).flatMap(({ url, edits }) => {
      const other = base.kustomizations.get(key)?.build?.remotes.find((remote) => remote.url === url);
      if (!other || toJson(other.edits.map(({ text }) => text)) === toJson(edits.map(({ text }) => text))) return [];
      return {
        reason: `Kustomization/${key}: each cluster changes ${printableUrl(url)} in its own way`,
        clusters: [...names],
        differs: true,
      };
    }),
  );
  return [...parts, ...patched];
}
