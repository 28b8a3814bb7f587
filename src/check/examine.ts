import { remember } from '../base/remember.js';
import type { RenderedKustomization } from '../cluster/model.js';
import { Redactor } from '../cluster/redact.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { FluxObject } from '../flux/model.js';
import type { InstancePart } from '../project/model.js';
import { samePath } from './fields.js';
import type { Finding } from './findings.js';
import type { Inventory } from './inventory.js';
import type { Occurrence } from './merge.js';
import type { PlacedFinding } from './placed.js';
import type { Fault, Rule, RuleContext } from './rule.js';
import { RULES } from './rules/index.js';
import type { Tally } from './summary.js';
import { tallyOf } from './summary.js';

const inScope = <Scope extends Rule['scope']>(scope: Scope): Extract<Rule, { scope: Scope }>[] =>
  RULES.filter((rule): rule is Extract<Rule, { scope: Scope }> => rule.scope === scope);

const OBJECT_RULES = inScope('object');
const KUSTOMIZATION_RULES = inScope('kustomization');
const CLUSTER_RULES = inScope('cluster');
const FLEET_RULES = inScope('fleet');
const NONE: readonly never[] = [];

/** All that is kept of one cluster once it has been checked. It is plain data. */
export interface ClusterResult {
  readonly name: string;
  readonly findings: readonly PlacedFinding[];
  /** Those of rendering it. */
  readonly diagnostics: readonly Diagnostic[];
  /** What was found wrong with the catalogues of schemas, up to and with this cluster. */
  readonly catalogueFaults: readonly Diagnostic[];
  readonly tally: Tally;
  /** One for each rule about the whole fleet. */
  readonly notes: readonly unknown[];
}

/** Runs every rule on one cluster. */
export function examine(inventory: Inventory, context: RuleContext): Omit<ClusterResult, 'catalogueFaults'> {
  const { cluster, releases, members } = inventory;
  const byOwner = new Map<RenderedKustomization | undefined, Finding[]>();
  for (const { rendered, facts, info, owner } of members) {
    if (facts.verdict?.info !== info) {
      const subject = { rendered, info, releases };
      let findings: readonly Finding[] = NONE;
      for (const rule of OBJECT_RULES) findings = withFaults(findings, rule, rule.run(subject, findings, context));
      facts.verdict = { info, findings };
    }
    for (const finding of facts.verdict.findings) remember(byOwner, owner, () => []).push(finding);
  }

  const findings = byOwner.get(undefined) ?? [];
  for (const owner of cluster.kustomizations) {
    let own: readonly Finding[] = byOwner.get(owner) ?? NONE;
    for (const rule of KUSTOMIZATION_RULES) own = withFaults(own, rule, rule.run(owner, own, cluster, context));
    for (const finding of own) findings.push(withValueSource(finding, inventory.partOf(owner)));
  }
  for (const rule of CLUSTER_RULES) rule.run(inventory, (fault) => findings.push(findingOf(rule, fault)), context);

  const { places } = context;
  const redactor = new Redactor([cluster]);
  const shown = findings.filter(({ isOnlyCounted }) => !isOnlyCounted);
  const owners = new Map<object, FluxObject | undefined>(
    shown.length > 0 ? members.map(({ rendered, owner }) => [rendered, owner?.definition]) : [],
  );
  return {
    name: cluster.name,
    findings: shown.map((finding) => places.place(redacted({ ...finding, owner: owners.get(finding.at) }, redactor))),
    diagnostics: cluster.diagnostics,
    tally: tallyOf(inventory, findings),
    notes: FLEET_RULES.map((rule) => rule.note(inventory, (fault) => places.place(findingOf(rule, fault)), context)),
  };
}

/** The findings that need every cluster. */
export function* fleetFindings(results: readonly ClusterResult[], sawAll: boolean): Generator<Occurrence> {
  for (const [index, rule] of FLEET_RULES.entries()) {
    if (rule.needsWholeFleet && !sawAll) continue;
    const notes = new Map(results.map(({ name, notes: all }) => [name, all[index]]));
    for (const [finding, clusters] of rule.run(notes)) {
      for (const cluster of clusters) yield { finding, cluster };
    }
  }
}

function findingOf({ code, severity }: Rule, { replaces: _, ...fault }: Fault): Finding {
  return { code, severity, ...fault };
}

function withFaults(earlier: readonly Finding[], rule: Rule, faults: readonly Fault[]): readonly Finding[] {
  if (faults.length === 0) return earlier;
  const replaced = new Set(faults.flatMap(({ replaces = [] }) => replaces));
  return [...earlier.filter((finding) => !replaced.has(finding)), ...faults.map((fault) => findingOf(rule, fault))];
}

/** A finding in a file that fills a Secret quotes neither its line nor a value. */
function redacted(finding: Finding, redactor: Redactor): Finding {
  const { at, problem, hint } = finding;
  const [shownProblem, shownHint] = [redactor.text(problem), redactor.text(hint)];
  const isSensitive = 'object' in at && redactor.holdsSecrets(at);
  if (!isSensitive && shownProblem === problem && shownHint === hint) return finding;
  return { ...finding, problem: shownProblem, hint: shownHint, example: undefined, sensitive: true };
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
