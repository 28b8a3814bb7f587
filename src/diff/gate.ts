import { count } from '../diagnostics/wording.js';
import { gateFailures } from '../terraform/summary.js';
import type { ClusterPlanSummary, DiffReport } from './model.js';

export type Gate = 'danger' | 'change';

/** Why a report and its Terraform plans fail a gate, in a sentence; nothing if they pass. */
export function gateVerdict(
  gate: Gate,
  report: DiffReport,
  plans: readonly ClusterPlanSummary[] = [],
): string | undefined {
  const { summary, changes, diagnostics } = report;
  // What failed on the base and renders now has changed, although the report cannot say how.
  const mended = diagnostics.some(({ code }) => code === 'base-failed') ? 1 : 0;
  const inClusters = gate === 'danger' ? summary.dangers : changes.length + mended;
  const total = inClusters + plans.flatMap((plan) => gateFailures(plan.summary, gate)).length;
  return total > 0 ? `--fail-on ${gate} found ${count(total, gate)}.` : undefined;
}
