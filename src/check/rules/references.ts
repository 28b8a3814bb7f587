import type { RenderedObject } from '../../cluster/model.js';
import { listNames, nearest } from '../../diagnostics/wording.js';
import { nameOf } from '../../flux/kinds/kustomization.js';
import { below } from '../../yaml/locate.js';
import type { Finding } from '../findings.js';
import type { Inventory, Member } from '../inventory.js';
import { keyOfKustomization, type Link } from '../links.js';
import type { ClusterRule, Reporter } from '../rule.js';

type FluxObjects = Inventory['fluxObjects'];

/** A `dependsOn` target or a source that nothing creates, for which Flux would wait for ever. */
export const references: ClusterRule = {
  code: 'missing-dependency',
  otherCodes: ['missing-source'],
  severity: 'error',
  scope: 'cluster',
  run: checkReferences,
};

function checkReferences(inventory: Inventory, report: Reporter): void {
  const objects = inventory.fluxObjects;
  const missing: [Member, Link][] = [];
  for (const member of inventory.members) {
    const { links } = member.facts;
    if (!links || member.isRemote) continue;
    for (const link of links.dependencies) if (!objects.has(link.key)) missing.push([member, link]);
    if (links.source && !objects.has(links.source.key)) missing.push([member, links.source]);
  }
  if (missing.length === 0 || inventory.cluster.tenant) return;

  const bootstrapped = sourcesInUse(inventory);
  const faults = missing.filter(([, link]) => !bootstrapped.has(link.key) && !isBootstrapSource(link));
  const doubt = doubtOf(
    inventory,
    new Set(faults.flatMap(([{ rendered, facts }, link]) => (link === facts.links?.source ? [rendered] : []))),
  );
  for (const [member, link] of faults) report(missingFinding(objects, member, link, doubt));
}

/** A source that a Kustomization was rendered from is this repository, or was mapped to a folder. */
function sourcesInUse({ cluster, fluxObjects: objects }: Inventory): Set<string | undefined> {
  const read = cluster.kustomizations.filter(({ status }) => status !== 'external');
  return new Set(read.map((each) => objects.get(keyOfKustomization(each))?.facts.links?.source?.key));
}

/** What `flux bootstrap` and the Flux Operator create. */
function isBootstrapSource({ kind, namespace, name }: Link): boolean {
  return namespace === 'flux-system' && name === 'flux-system' && kind !== 'HelmRepository';
}

/**
 * What could hold a Flux object that the render lacks, in words, if anything could. The `sourceless` Kustomizations
 * are not rendered either, but they wait for a source that nothing creates, and so apply nothing.
 */
function doubtOf({ cluster, present }: Inventory, sourceless: ReadonlySet<RenderedObject>): string | undefined {
  const unseen = cluster.kustomizations.filter(
    ({ status, definition }) => status !== 'rendered' && !sourceless.has(definition),
  );
  if (unseen.length > 0) return `what was not rendered (${listNames(unseen.map(nameOf), 3)})`;
  if (cluster.gaps.some(({ kind }) => kind === 'template')) return 'a ResourceSet';
  if (cluster.gaps.some(({ kind }) => kind !== 'source')) return 'what was not rendered';
  const isAnonymous = present.some(({ facts }) => facts.type.isFlux && facts.isAnonymous);
  return isAnonymous ? 'an object whose name is not known offline' : undefined;
}

function missingFinding(objects: FluxObjects, member: Member, link: Link, doubt: string | undefined): Finding {
  const isSource = link === member.facts.links?.source;
  // The compiler has resolved a project's own dependencies, so this one is raw: meant to come from elsewhere.
  const isRaw = !isSource && member.isCompiled;
  // An app's chart sources are often the platform's own, and its environment need not declare them.
  const origin = isRaw || member.rendered.app ? 'outside the project' : doubt;
  const target = `${link.kind} ${link.namespace}/${link.name}`;
  const remedy = origin
    ? `It may come from ${origin}; if so, name it with --assume.`
    : 'Add it, or name it with --assume if it is made elsewhere.';
  return {
    severity: origin ? 'warning' : 'error',
    code: isSource ? 'missing-source' : 'missing-dependency',
    at: isRaw ? { source: below(member.rendered.source, 'depends_on', link.path.at(-1) ?? 0) } : member.rendered,
    path: link.path,
    problem: `nothing creates the ${isSource ? 'source' : 'dependency'} ${target}`,
    hint: nearMiss(link, objects) ?? remedy,
  };
}

function nearMiss({ kind, namespace, name }: Link, objects: FluxObjects): string | undefined {
  const sameKind = [...objects.values()]
    .filter(({ facts }) => facts.type.kind === kind && !facts.isAnonymous)
    .map(({ rendered }) => rendered.object.metadata);
  const elsewhere = sameKind.find((metadata) => metadata.name === name);
  if (elsewhere)
    return `There is one in ${elsewhere.namespace}: set "namespace: ${elsewhere.namespace}" on the reference.`;
  const match = nearest(
    name,
    sameKind.filter((metadata) => metadata.namespace === namespace).map((metadata) => String(metadata.name)),
  );
  return match && `Did you mean "${match}"?`;
}
