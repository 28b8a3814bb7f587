import { toJson } from '../../yaml/json.js';
import { fluxSetting, specOf } from '../fields.js';
import type { Reporter } from '../findings.js';
import { type Inventory, kustomizationName, type Member } from '../inventory.js';

/** An object that two Kustomizations apply: each undoes the other's changes, and either may prune it. */
export function checkOwnership({ cluster, members }: Inventory, report: Reporter): void {
  const firsts = new Map<string, Member>();
  for (const member of members) {
    // Only a project's entry is known to be applied as it stands.
    if ((!member.owner && !cluster.compiled) || member.rendered.release || member.facts.isAnonymous) continue;
    const key = identityOf(member);
    const first = firsts.get(key);
    if (!first) firsts.set(key, member);
    else if (!yields(first) && !yields(member)) reportPair(first, member, report);
  }
}

function identityOf({ facts, info, owner, rendered, isRemote }: Member): string {
  const isStamped = info.clusterScoped && rendered.object.metadata.namespace;
  const key = isStamped ? `${facts.type.key}//${rendered.object.metadata.name}` : facts.key;
  if (!owner || !isRemote) return key;
  return `${key} in ${owner.namespace}/${toJson(specOf(owner.definition).kubeConfig)}`;
}

/** Whether Flux has been told to leave the object to another owner. */
function yields({ rendered }: Member): boolean {
  return (
    ['ifnotpresent', 'ignore'].includes(fluxSetting(rendered, 'ssa') ?? '') ||
    fluxSetting(rendered, 'reconcile') === 'disabled'
  );
}

function reportPair(first: Member, second: Member, report: Reporter): void {
  const [one, other] = [first, second].map(({ owner }) =>
    owner ? `Kustomization ${kustomizationName(owner)}` : 'the build',
  );
  // Many repositories share a Namespace on purpose, and guard it against the one real harm.
  const isGuarded =
    second.rendered.object.kind === 'Namespace' &&
    [first, second].every(({ rendered }) => fluxSetting(rendered, 'prune') === 'disabled');
  const isOneFile = toJson(first.rendered.source) === toJson(second.rendered.source);
  report({
    severity: isGuarded ? 'warning' : 'error',
    code: 'duplicate-object',
    at: second.rendered,
    path: ['metadata', 'name'],
    problem: one === other ? `it is applied twice by ${one}` : `it is owned by both ${one} and ${other}`,
    hint: 'Keep it in one place: each owner overwrites the other, and removing it from either can delete it.',
    see: isOneFile ? undefined : { what: 'The other', at: first.rendered },
  });
}
