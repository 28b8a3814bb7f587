import { type Layout, riskGroups, sections, unseenGroups } from '../diff/format/present.js';
import type { ClusterPlanSummary, DiffReport } from '../diff/model.js';
import { planSections, planTotals } from '../terraform/format.js';
import type { ChangesView } from './api.js';

export function changesView(
  report: DiffReport,
  layout: Layout,
  plans: readonly ClusterPlanSummary[] = [],
): ChangesView {
  const planned = plans.flatMap(({ summary }) => summary.changes).filter(({ allowed }) => !allowed);
  const atRisk = (level: string): number => planned.filter(({ risk }) => risk === level).length;
  const { dangers, warnings } = report.summary;
  return {
    summary: { ...report.summary, dangers: dangers + atRisk('danger'), warnings: warnings + atRisk('warning') },
    risks: riskGroups(report, layout),
    unseen: unseenGroups(report),
    sections: sections(report, layout),
    plans: plans.map(({ cluster, summary }) => ({
      cluster,
      totals: planTotals(summary),
      sections: planSections(summary),
    })),
    diagnostics: report.diagnostics,
  };
}
