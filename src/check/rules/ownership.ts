import { isDeepStrictEqual } from 'node:util';
import { withValueAt } from '../../base/data.js';
import { remember } from '../../base/remember.js';
import { targetCluster, withoutNoise } from '../../cluster/index.js';
import type { RenderedKustomization } from '../../cluster/model.js';
import { listNames } from '../../diagnostics/wording.js';
import { nameOf, pathOf } from '../../flux/kinds/kustomization.js';
import { fluxSetting, skipSetting } from '../../flux/protection.js';
import { isWithin } from '../../workspace/tree/tree.js';
import { toJson } from '../../yaml/json.js';
import type { Inventory, Member } from '../inventory.js';
import type { ClusterRule, Fault, Reporter } from '../rule.js';

/** An object that several Kustomizations apply: any may prune it, and each undoes what the others write differently. */
export const ownership: ClusterRule = {
  code: 'duplicate-object',
  severity: 'error',
  scope: 'cluster',
  run: checkOwnership,
};

function checkOwnership({ cluster, members }: Inventory, report: Reporter): void {
  const firsts = new Map<string, Member>();
  const repeated = new Map<Member, Member[]>();
  for (const member of members) {
    // Only a project's entry is known to be applied as it stands.
    if ((!member.owner && !cluster.compiled) || member.rendered.release || member.facts.isAnonymous) continue;
    const key = identityOf(member);
    const first = firsts.get(key);
    if (first) remember(repeated, first, () => [first]).push(member);
    else firsts.set(key, member);
  }
  const overlaps = new Map<RenderedKustomization, [Member, ...Member[]][]>();
  for (const all of repeated.values()) {
    const [first, second, ...rest] = all.filter(({ rendered }) => !skipSetting(rendered.object));
    if (!first || !second) continue;
    const outer = outerOwner([first, second, ...rest]);
    if (outer) remember(overlaps, outer, () => []).push([first, second, ...rest]);
    else report(faultOf(first, second, rest));
  }
  for (const [outer, objects] of overlaps) for (const fault of overlapFaults(outer, objects)) report(fault);
}

/** The owner that has an object only because its path holds the paths of the others. */
function outerOwner(all: readonly Member[]): RenderedKustomization | undefined {
  if (new Set(all.map(({ rendered }) => toJson(rendered.source))).size > 1) return undefined;
  const paths = all.map(({ owner }) => (owner ? pathOf(owner.definition.object) : ''));
  const isOuter = (path: string, at: number): boolean =>
    paths.every((other, index) => index === at || (path !== '' && other !== path && isWithin(path, other)));
  return all[paths.findIndex(isOuter)]?.owner;
}

/**
 * For a Kustomization whose path holds those of others: one finding for all the objects. It is a warning, since the
 * owners read the same file, and so none can prune an object that another still applies.
 */
function overlapFaults(outer: RenderedKustomization, objects: readonly [Member, ...Member[]][]): Fault[] {
  const inner = new Set(objects.flat().flatMap(({ owner }) => (owner && owner !== outer ? nameOf(owner) : [])));
  const others = `${inner.size > 1 ? 'one of ' : 'Kustomization '}${listNames(inner, 3)}`;
  const problem = `it is owned by both Kustomization ${nameOf(outer)} and ${others}`;
  const hint = `The path of ${nameOf(outer)} holds the other's, so each overwrites what the other applies. List only what it should apply in a kustomization.yaml.`;
  return objects.map(([{ rendered: at }]) => ({
    severity: 'warning',
    at,
    path: ['metadata', 'name'],
    problem,
    hint,
    fold: problem,
  }));
}

function identityOf({ facts, info, owner, rendered, isRemote }: Member): string {
  const isStamped = info.clusterScoped && rendered.object.metadata.namespace;
  const key = isStamped ? `${facts.type.key}//${rendered.object.metadata.name}` : facts.key;
  return isRemote ? `${key} in ${targetCluster(owner)}` : key;
}

function faultOf(first: Member, second: Member, rest: readonly Member[]): Fault {
  const all = [first, second, ...rest];
  const owners = [...new Set(all.map(({ owner }) => (owner ? `Kustomization ${nameOf(owner)}` : 'the build')))];
  const content = ({ rendered }: Member): unknown =>
    withValueAt(withoutNoise(rendered.object), ['metadata', 'namespace'], undefined);
  const differing = all.find((member) => !isDeepStrictEqual(content(member), content(first)));
  // Many repositories share a Namespace on purpose, and guard it against the one real harm.
  const isGuarded =
    first.rendered.object.kind === 'Namespace' &&
    all.every(({ rendered }) => fluxSetting(rendered.object, 'prune', 'disabled'));
  const at = (differing ?? second).rendered;
  const [one, other] = owners;
  const problem =
    other === undefined
      ? `it is applied twice by ${one}`
      : `it is owned by ${owners.length === 2 ? `both ${one} and ${other}` : listNames(owners, 2)}`;
  return {
    severity: differing && !isGuarded ? 'error' : 'warning',
    at,
    path: ['metadata', 'name'],
    problem,
    hint: `Keep it in one place: ${differing ? 'each owner overwrites the other, and ' : 'the content is the same, but '}removing it from either can delete it.`,
    see: toJson(first.rendered.source) === toJson(at.source) ? undefined : { what: 'The other', at: first.rendered },
    fold: problem,
  };
}
