import { targetCluster } from '../../cluster/index.js';
import { nameOf } from '../../flux/kinds/kustomization.js';
import { fluxSetting, skipSetting } from '../../flux/protection.js';
import { toJson } from '../../yaml/json.js';
import type { Inventory, Member } from '../inventory.js';
import type { ClusterRule, Reporter } from '../rule.js';

/** An object that two Kustomizations apply: each undoes the other's changes, and either may prune it. */
export const ownership: ClusterRule = {
  code: 'duplicate-object',
  severity: 'error',
  scope: 'cluster',
  run: checkOwnership,
};

function checkOwnership({ cluster, members }: Inventory, report: Reporter): void {
  const firsts = new Map<string, Member>();
  for (const member of members) {
    // Only a project's entry is known to be applied as it stands.
    if ((!member.owner && !cluster.compiled) || member.rendered.release || member.facts.isAnonymous) continue;
    const key = identityOf(member);
    const first = firsts.get(key);
    if (!first) firsts.set(key, member);
    else if (!skipSetting(first.rendered.object) && !skipSetting(member.rendered.object))
      reportPair(first, member, report);
  }
}

function identityOf({ facts, info, owner, rendered, isRemote }: Member): string {
  const isStamped = info.clusterScoped && rendered.object.metadata.namespace;
  const key = isStamped ? `${facts.type.key}//${rendered.object.metadata.name}` : facts.key;
  return isRemote ? `${key} in ${targetCluster(owner)}` : key;
}

function reportPair(first: Member, second: Member, report: Reporter): void {
  const [one, other] = [first, second].map(({ owner }) => (owner ? `Kustomization ${nameOf(owner)}` : 'the build'));
  // Many repositories share a Namespace on purpose, and guard it against the one real harm.
  const isGuarded =
    second.rendered.object.kind === 'Namespace' &&
    [first, second].every(({ rendered }) => fluxSetting(rendered.object, 'prune', 'disabled'));
  const isOneFile = toJson(first.rendered.source) === toJson(second.rendered.source);
  report({
    severity: isGuarded ? 'warning' : 'error',
    at: second.rendered,
    path: ['metadata', 'name'],
    problem: one === other ? `it is applied twice by ${one}` : `it is owned by both ${one} and ${other}`,
    hint: 'Keep it in one place: each owner overwrites the other, and removing it from either can delete it.',
    see: isOneFile ? undefined : { what: 'The other', at: first.rendered },
  });
}
