import { formatPath } from '../base/data.js';
import { type Diagnostic, error, FleetwrightError, warning } from '../diagnostics/diagnostic.js';
import { count, listNames, nearest } from '../diagnostics/wording.js';
import { addressMatcher } from './address.js';
import { type ShownValues, showValues } from './attributes.js';
import { refuseDeepNesting } from './input.js';
import { marksAnything } from './masks.js';
import type { ChangeKind, OutputChange, Plan, ResourceChange, ResourceIdentity, ValueChange } from './model.js';
import { suspectedSecrets } from './secrets.js';

export interface ChangeFilter {
  /** The exact list, order included: `create,delete` is not `delete,create`, and `delete` is neither. */
  readonly actions?: readonly string[];
  readonly kinds?: readonly ChangeKind[];
  /** Resources, instances or modules; `*` stands for any text. */
  readonly addresses?: readonly string[];
}

export interface SummaryOptions extends ChangeFilter {
  /** Addresses, as in `addresses`, whose deletion or replacement is meant. */
  readonly allow?: readonly string[];
  /** Include attribute values, masked and scrubbed of secrets. */
  readonly values?: boolean;
}

export interface ChangeSummary extends ResourceIdentity, Partial<ShownValues> {
  readonly actions: readonly string[];
  readonly kind: ChangeKind;
  readonly risk?: 'danger' | 'warning';
  /** Named by `allow`, so that no gate fails on it. */
  readonly allowed?: true;
  readonly deposed?: string;
  readonly previousAddress?: string;
  readonly importing?: true;
  readonly replacePaths?: readonly string[];
  readonly reason?: string;
}

export interface OutputSummary extends Partial<ShownValues> {
  readonly name: string;
  readonly actions: readonly string[];
  readonly kind: ChangeKind;
  readonly sensitive: boolean;
  /** Some or all of it is known only after apply. */
  readonly unknown: boolean;
}

/** What may be shown of a plan: plain data that holds no secret. */
export interface PlanSummary {
  /** In file order, no-ops included. */
  readonly changes: readonly ChangeSummary[];
  /** How many changes the filter left out. Under a filter there are no outputs, drift or invocations either. */
  readonly filteredOut: number;
  readonly outputs: readonly OutputSummary[];
  readonly drift: readonly ChangeSummary[];
  readonly invocations: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}

const RISKS: Partial<Record<ChangeKind, 'danger' | 'warning'>> = {
  delete: 'danger',
  replace: 'danger',
  unknown: 'danger',
  forget: 'warning',
};

/** The changes that pass every part of the filter, in file order. */
export function selectChanges(plan: Plan, { actions, kinds, addresses }: ChangeFilter = {}): ResourceChange[] {
  const matchers = addresses?.map(addressMatcher);
  return plan.changes.filter(
    (change) =>
      (!actions || (actions.length === change.actions.length && actions.every((a, i) => a === change.actions[i]))) &&
      (!kinds || kinds.includes(change.kind)) &&
      (!matchers || matchers.some((matches) => matches(change.address))),
  );
}

export function summarisePlan(plan: Plan, options: SummaryOptions = {}): PlanSummary {
  refuseUnknownAddresses(plan, options.addresses ?? []);
  const isFiltered = Boolean(options.actions || options.kinds || options.addresses);
  const allowed = (options.allow ?? []).map(addressMatcher);
  if (options.values) refuseDeepNesting(plan.document, plan.file);
  const isSecret = options.values ? suspectedSecrets(plan) : undefined;
  const withValues = <Summary>(summary: Summary, change: ValueChange): Summary =>
    isSecret ? { ...summary, ...showValues(change, isSecret) } : summary;

  const changes = selectChanges(plan, options).map((change) => {
    const risk = RISKS[change.kind];
    const isAllowed = risk !== undefined && allowed.some((matches) => matches(change.address));
    return withValues(summariseChange(change, risk, isAllowed), change);
  });
  return {
    changes,
    filteredOut: plan.changes.length - changes.length,
    outputs: isFiltered ? [] : plan.outputChanges.map((output) => withValues(summariseOutput(output), output)),
    drift: isFiltered ? [] : plan.drift.map((change) => withValues(summariseChange(change, undefined, false), change)),
    invocations: isFiltered ? [] : plan.invocations,
    diagnostics: [...incompleteWarning(plan), ...unusedAllowances(plan, options.allow ?? [])],
  };
}

function summariseChange(change: ResourceChange, risk: ChangeSummary['risk'], isAllowed: boolean): ChangeSummary {
  return {
    address: change.address,
    actions: change.actions,
    kind: change.kind,
    risk,
    allowed: isAllowed || undefined,
    moduleAddress: change.moduleAddress,
    mode: change.mode,
    type: change.type,
    name: change.name,
    index: change.index,
    deposed: change.deposed,
    previousAddress: change.previousAddress,
    importing: change.importing || undefined,
    replacePaths: change.replacePaths?.map(formatPath),
    reason: change.reason,
  };
}

function summariseOutput({ name, actions, kind, sensitive, afterUnknown }: OutputChange): OutputSummary {
  return { name, actions, kind, sensitive, unknown: marksAnything(afterUnknown) };
}

function refuseUnknownAddresses(plan: Plan, patterns: readonly string[]): void {
  const faults = patterns
    .filter((pattern) => selectChanges(plan, { addresses: [pattern] }).length === 0)
    .map((pattern) => {
      const addresses = plan.changes.map(({ address }) => address);
      const near = nearest(pattern, addresses);
      const hint = near ? `Did you mean ${near}?` : 'Give a resource, an instance or a module, as for -target.';
      return error('no-match', `nothing in the plan matches ${pattern}`, { file: plan.file, hint });
    });
  if (faults.length > 0) throw new FleetwrightError(faults);
}

function incompleteWarning({ complete, file }: Plan): Diagnostic[] {
  const hint = 'It is targeted, or defers changes. Plan again after applying it.';
  return complete ? [] : [warning('terraform-plan-incomplete', 'this plan is not the whole change', { file, hint })];
}

function unusedAllowances(plan: Plan, patterns: readonly string[]): Diagnostic[] {
  return patterns
    .filter((pattern) => !selectChanges(plan, { addresses: [pattern] }).some(({ kind }) => RISKS[kind]))
    .map((pattern) =>
      warning('terraform-unused-allow', `${pattern} is allowed, but the plan does not delete or replace it`, {
        file: plan.file,
        hint: 'Correct the address, or remove the allowance so that it cannot cover a later deletion.',
      }),
    );
}

/** The addresses that fail a gate: `danger` is a deletion or replacement, `change` is anything that apply would do. */
export function gateFailures(summary: PlanSummary, level: 'danger' | 'change'): string[] {
  const counts = (change: ChangeSummary): boolean =>
    !change.allowed && (level === 'danger' ? change.risk === 'danger' : change.kind !== 'no-op');
  const resources = summary.changes.filter(counts).map(({ address }) => address);
  if (level === 'danger') return resources;
  const outputs = summary.outputs.filter(({ kind }) => kind !== 'no-op').map(({ name }) => `output.${name}`);
  return [...resources, ...outputs, ...summary.invocations];
}

/** The gate's verdict as an error, or nothing if it passes. */
export function gateDiagnostics(summary: PlanSummary, level: 'danger' | 'change'): Diagnostic[] {
  const failures = gateFailures(summary, level);
  if (failures.length === 0) return [];
  const what = count(failures.length, level === 'danger' ? 'destructive change' : 'change');
  const hint = level === 'danger' ? 'If a deletion or replacement is meant, name it with --allow ADDRESS.' : undefined;
  return [error('terraform-gate', `the plan has ${what}: ${listNames(failures, 5)}`, { hint })];
}
