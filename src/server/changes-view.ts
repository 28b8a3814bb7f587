import { groupsByKey } from '../base/group-by.js';
import { type Layout, objectName, riskGroups, sections, shortDigests, unseenGroups } from '../diff/format/present.js';
import type { ClusterPlanSummary, DiffReport, VersionChange } from '../diff/model.js';
import { planSections, planTotals } from '../terraform/format.js';
import type { ChangesView, VersionSwap } from './api.js';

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
    versions: versionSwaps(report),
    sections: sections(report, layout),
    plans: plans.map(({ cluster, summary }) => ({
      cluster,
      totals: planTotals(summary),
      sections: planSections(summary),
    })),
    diagnostics: report.diagnostics,
  };
}

function versionSwaps({ summary, changes }: DiffReport): VersionSwap[] {
  const keyOf = ({ type, name, before, after }: VersionChange): string => [type, name, before, after].join(' ');
  const uses = groupsByKey(
    changes.flatMap((change) => change.images.map((image) => ({ image, object: objectName(change) }))),
    ({ image }) => keyOf(image),
  );
  return summary.images.map((image) => ({
    ...versionSwap(image, [...new Set(uses.get(keyOf(image))?.map(({ object }) => object))]),
    clusters: image.clusters,
  }));
}

export function versionSwap({ type, name, before, after }: VersionChange, objects: readonly string[]): VersionSwap {
  const bare = (text: string): string =>
    shortDigests(text.startsWith(`${name}:`) || text.startsWith(`${name}@`) ? text.slice(name.length + 1) : text);
  return { type, name, before: bare(before), after: bare(after), whole: `${before} → ${after}`, objects };
}
