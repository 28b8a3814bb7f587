import { remember } from '../../base/remember.js';
import type { RenderedKustomization } from '../../cluster/model.js';
import { nameOf } from '../../flux/kinds/kustomization.js';
import type { Inventory, Member } from '../inventory.js';
import { KUSTOMIZATION, keyOfKustomization } from '../links.js';
import type { ClusterRule, Reporter } from '../rule.js';
import { waitsForChildren } from './cycles.js';

/** A custom resource whose Kustomization does not wait for the one that brings its CRD. */
export const crdOrder: ClusterRule = { code: 'crd-order', severity: 'warning', scope: 'cluster', run: checkCrdOrder };

function checkCrdOrder({ members, crdOwners, fluxObjects: objects }: Inventory, report: Reporter): void {
  if (crdOwners.size === 0) return;
  const definitionOf = (kustomization: RenderedKustomization | undefined): Member | undefined =>
    kustomization && objects.get(keyOfKustomization(kustomization));
  const earlier = predecessors(objects, definitionOf);
  const reported = new Set<string>();
  for (const { rendered, facts, owner, isRemote } of members) {
    const provider = crdOwners.get(facts.type.key);
    // Flux's own CRDs are there before any Kustomization runs.
    if (!provider || !owner || facts.type.isFlux || rendered.release || isRemote) continue;
    const [user, giver] = [definitionOf(owner), definitionOf(provider.owner)];
    // Flux applies a Kustomization's CRDs first, but a chart's come only once its release is installed.
    const isTogether = provider.owner === owner;
    if (!user || !giver || (isTogether ? !provider.crd.release : earlier(user).has(giver))) continue;
    const problem = `${nameOf(owner)} may apply it before ${isTogether ? 'a chart' : nameOf(provider.owner)} creates the ${facts.type.kind} CRD`;
    if (reported.has(problem)) continue;
    reported.add(problem);
    const hint = isTogether
      ? 'Move it to a Kustomization that depends on this one.'
      : `Make ${owner.name} depend on ${provider.owner.name}.`;
    report({ at: rendered, path: ['kind'], problem, hint });
  }
}

/** Gives the Kustomizations that have been applied by the time that one starts. */
function predecessors(
  objects: Inventory['fluxObjects'],
  definitionOf: (kustomization: RenderedKustomization | undefined) => Member | undefined,
): (start: Member) => ReadonlySet<Member> {
  const children = new Map<Member | undefined, Member[]>();
  for (const member of objects.values()) {
    const parent = definitionOf(member.owner);
    if (parent && member.facts.type.key === KUSTOMIZATION) remember(children, parent, () => []).push(member);
  }
  const answers = new Map<Member, Set<Member>>();
  return (start) =>
    remember(answers, start, () => {
      // A set's loop also visits what is added during it.
      const applied = new Set([start]);
      const ready = new Set<Member>();
      const markReady = (member: Member | undefined): void => {
        if (!member || ready.has(member)) return;
        ready.add(member);
        applied.add(member);
        if (waitsForChildren(member)) children.get(member)?.forEach(markReady);
      };
      for (const member of applied) {
        for (const { key } of member.facts.links?.dependencies ?? []) markReady(objects.get(key));
        applied.add(definitionOf(member.owner) ?? member);
      }
      return applied;
    });
}
