import { remember } from '../base/remember.js';
import { type Diagnostic, mergeDiagnostics } from '../diagnostics/diagnostic.js';
import type { KubeObject } from '../kubernetes/object.js';
import type { InstancePart, Project } from '../project/model.js';
import type { RenderedCluster, RenderedKustomization } from '../render/model.js';
import type { Workspace } from '../workspace/workspace.js';
import { mayIgnore, withoutEchoes } from './earlier.js';
import { samePath } from './fields.js';
import { type Finding, Findings, type Reporter } from './findings.js';
import { type FluxRelease, fluxReleaseFinder } from './flux-release.js';
import { type Inventory, InventoryTaker, type Member } from './inventory.js';
import { KindCatalog } from './kinds.js';
import { checkCrdOrder } from './rules/crd-order.js';
import { checkCycles } from './rules/cycles.js';
import { checkNamespaces } from './rules/namespaces.js';
import { checkOwnership } from './rules/ownership.js';
import { checkReferences } from './rules/references.js';
import { schemaFindings } from './rules/schemas.js';
import { secretFindings } from './rules/secrets.js';
import { type QuoteFinder, quoteFinder, withTypeChanges } from './rules/type-changes.js';
import { withUndefinedVariables } from './rules/undefined-variables.js';
import { UnusedVariables } from './rules/unused-variables.js';
import { type CheckSettings, resolveSettings } from './settings.js';
import { type CheckSummary, Tally } from './summary.js';

export interface CheckResult {
  readonly diagnostics: readonly Diagnostic[];
  readonly summary: CheckSummary;
}

/** Takes rendered clusters one at a time, and keeps nothing of them but its findings. */
export interface Checker {
  add(cluster: RenderedCluster): void;
  /** `earlier` are the diagnostics of compiling and finding the clusters. Those of each added cluster are in already. */
  finish(earlier?: readonly Diagnostic[], failedClusters?: readonly string[]): CheckResult;
}

export function createChecker(
  workspace: Workspace,
  options: CheckSettings & { readonly project?: Project; readonly fluxVersion?: string } = {},
): Checker {
  const { tree } = workspace;
  const settings = resolveSettings(workspace, options.project, options);
  const taker = new InventoryTaker(new KindCatalog(tree, settings.kinds));
  const wasQuoted = quoteFinder(tree);
  const fluxReleaseOf = fluxReleaseFinder(tree, options.fluxVersion);
  const unused = new UnusedVariables(tree);
  const tally = new Tally();
  const findings = new Findings();
  const ignored = new Findings();
  const renderDiagnostics: Diagnostic[] = [];
  const record = (finding: Finding, clusters: Iterable<string>): void =>
    (settings.ignored.has(finding.code) && !finding.stopsRender ? ignored : findings).add(finding, clusters);

  return {
    add(cluster) {
      const inventory = taker.take(cluster);
      const report: Reporter = (finding) => record(finding, [cluster.name]);
      const partOf = partFinder(cluster);
      checkObjects(inventory, fluxReleaseOf(cluster), wasQuoted, (finding, owner) =>
        report(withValueSource(finding, owner && partOf(owner))),
      );
      checkRelations(inventory, report);
      for (const each of cluster.kustomizations) unused.note(cluster, each, partOf);
      tally.add(inventory);
      for (const each of cluster.diagnostics) renderDiagnostics.push({ clusters: [cluster.name], ...each });
    },
    finish(earlier = [], failedClusters = []) {
      for (const [finding, clusters] of unused.findings()) record(finding, clusters);
      const others = mergeDiagnostics([...settings.diagnostics, ...earlier, ...renderDiagnostics]);
      const kept = others.filter((diagnostic) => !(settings.ignored.has(diagnostic.code) && mayIgnore(diagnostic)));
      const diagnostics = withoutEchoes(kept, findings.toDiagnostics(tree));
      return {
        diagnostics,
        summary: tally.summary(diagnostics, failedClusters, ignored.size + others.length - kept.length),
      };
    },
  };
}

/** The rules that look at one object at a time. */
function checkObjects(
  { cluster, members }: Inventory,
  flux: FluxRelease,
  wasQuoted: QuoteFinder,
  report: (finding: Finding, owner: RenderedKustomization | undefined) => void,
): void {
  const byOwner = new Map<RenderedKustomization | undefined, Finding[]>();
  for (const member of members) {
    for (const finding of findingsOf(member, flux, wasQuoted)) {
      remember(byOwner, member.owner, () => []).push(finding);
    }
  }
  for (const finding of byOwner.get(undefined) ?? []) report(finding, undefined);
  for (const owner of cluster.kustomizations) {
    for (const finding of withUndefinedVariables(byOwner.get(owner) ?? [], owner, cluster)) report(finding, owner);
  }
}

function findingsOf({ rendered, facts, info }: Member, flux: FluxRelease, wasQuoted: QuoteFinder): readonly Finding[] {
  if (facts.verdict?.info !== info || facts.verdict.flux !== flux) {
    const refusals = schemaFindings(rendered, info, flux);
    const findings = withTypeChanges(refusals, rendered, info.schema, wasQuoted).concat(secretFindings(rendered));
    facts.verdict = { info, flux, findings };
  }
  return facts.verdict.findings;
}

/** The rules that look at how a cluster's objects fit together. */
function checkRelations(inventory: Inventory, report: Reporter): void {
  checkOwnership(inventory, report);
  checkReferences(inventory, report);
  checkCycles(inventory, report);
  checkNamespaces(inventory, report);
  checkCrdOrder(inventory, report);
}

/** Gives the template's part that a project made a Kustomization from. */
function partFinder({ compiled }: RenderedCluster): (kustomization: RenderedKustomization) => InstancePart | undefined {
  let parts: Map<KubeObject, InstancePart | undefined> | undefined;
  return ({ definition }) => {
    parts ??= new Map(compiled?.objects.map(({ object, part }) => [object, part]));
    return parts.get(definition.object);
  };
}

/** Where a project's value caused the fault, names the line that sets it. */
function withValueSource(finding: Finding, part: InstancePart | undefined): Finding {
  const { at, path, code } = finding;
  const field = 'object' in at ? at.substitution?.fields.find((each) => samePath(each.path, path)) : undefined;
  const [name] = field?.names ?? [];
  const value = name === undefined || code === 'unknown-field' ? undefined : part?.values.get(name);
  if (!value) return finding;
  // A literal may stand in for a secret. The project's schemas tell which, but a plain repository must not load them.
  const isSecret = field?.names.some((each) => {
    const declared = part?.part.declarations.get(each)?.substitution ?? {};
    return 'secret' in declared || 'ref' in declared;
  });
  return {
    ...finding,
    example: isSecret ? undefined : finding.example,
    see: { what: `The value of "${name}"`, at: value },
  };
}
