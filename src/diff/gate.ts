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
  const { summary, changes } = report;
  const inClusters = gate === 'danger' ? summary.dangers : changes.length || summary.notCompared.length;
  const total = inClusters + plans.flatMap((plan) => gateFailures(plan.summary, gate)).length;
  const unseen = summary.unseen.filter(({ accepted }) => !accepted).length;
  const found = [total > 0 && count(total, gate), unseen > 0 && count(unseen, 'unseen file')].filter(Boolean);
  return found.length > 0 ? `--fail-on ${gate} found ${found.join(' and ')}.` : undefined;
}
