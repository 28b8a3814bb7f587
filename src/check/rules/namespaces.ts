import { type DataPath, valueAt } from '../../base/data.js';
import { isHidden, specOf } from '../fields.js';
import { type Inventory, isApplied, type Member } from '../inventory.js';
import { HELM_RELEASE } from '../links.js';
import type { ClusterRule, Reporter } from '../rule.js';

const ALWAYS_THERE = ['default', 'kube-system', 'kube-public', 'kube-node-lease', 'flux-system'];
const NAMESPACE = ['metadata', 'namespace'];
const TARGET = ['spec', 'targetNamespace'];

/** Objects in a namespace that nothing creates, or in none at all. */
export const namespaces: ClusterRule = {
  code: 'uncreated-namespace',
  otherCodes: ['no-namespace'],
  severity: 'warning',
  scope: 'cluster',
  run: checkNamespaces,
};

function checkNamespaces(inventory: Inventory, report: Reporter): void {
  if (inventory.cluster.tenant) return;
  const created = createdNamespaces(inventory);
  const use = ({ rendered }: Member, namespace: unknown, path: DataPath): void => {
    if (!created || !namespace || typeof namespace !== 'string' || created.has(namespace) || isHidden(rendered, path))
      return;
    // Its first user stands for the rest.
    created.add(namespace);
    report({
      at: rendered,
      path,
      problem: `nothing creates the namespace "${namespace}"`,
      hint: `${inventory.cluster.compiled ? 'Set namespace.create in the template' : 'Add a Namespace object'}, or name it with --assume if it is made elsewhere.`,
    });
  };
  for (const member of inventory.members) {
    const { rendered, facts, info, owner, isRemote } = member;
    if (owner ? isRemote : !rendered.app) continue;
    const { namespace } = rendered.object.metadata;
    // Kustomize stamps a namespace on any custom kind, and those that have no use for one are mostly named so.
    if (namespace && !(info.clusterScoped ?? facts.type.kind.startsWith('Cluster'))) use(member, namespace, NAMESPACE);
    if (!namespace && info.clusterScoped === false && !rendered.release) reportNoNamespace(member, report);
    if (facts.type.key === HELM_RELEASE && !specOf(rendered).kubeConfig) {
      use(member, specOf(rendered).targetNamespace, TARGET);
    }
  }
}

/** Undefined if a Namespace could be hidden in something that failed, or under a name that is not known. */
function createdNamespaces({ cluster, present }: Inventory): Set<unknown> | undefined {
  if (
    !cluster.complete ||
    cluster.gaps.some(({ kind }) => kind === 'failed' || kind === 'remote' || kind === 'submodule')
  )
    return undefined;
  const created = new Set<unknown>(ALWAYS_THERE);
  for (const { rendered, facts, owner } of present) {
    const { metadata, spec } = rendered.object;
    if (facts.type.key === '/Namespace') {
      if (facts.isAnonymous) return undefined;
      created.add(metadata.name);
    } else if (!owner && !rendered.app) {
      // The entry is there before anything else, so its namespaces are too.
      created.add(metadata.namespace);
    } else if (facts.type.key === HELM_RELEASE && valueAt(spec, ['install', 'createNamespace']) === true) {
      created.add(valueAt(spec, ['targetNamespace']));
    }
  }
  return created;
}

function reportNoNamespace(member: Member, report: Reporter): void {
  const { rendered, owner } = member;
  report({
    code: 'no-namespace',
    severity: owner && isApplied(member) ? 'error' : 'warning',
    at: rendered,
    path: NAMESPACE,
    problem: 'it has no namespace, and Flux does not fall back to "default"',
    hint: "Set metadata.namespace, the kustomization file's namespace, or the Kustomization's targetNamespace.",
  });
}
