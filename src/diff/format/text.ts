import type { Paint, Style } from '../../diagnostics/format.js';
import { listNames, printableLine } from '../../diagnostics/wording.js';
import { formatPlanText } from '../../terraform/format.js';
import type { DiffReport } from '../model.js';
import {
  clusterList,
  type Layout,
  type Line,
  planLine,
  riskGroups,
  sections,
  summaryLines,
  unseenGroups,
} from './present.js';

const PAINTS: Record<Line['sign'], Paint> = { '+': 'green', '-': 'red', '~': 'yellow', ' ': 'dim', '@': 'cyan' };
const ACTIONS = { create: 'green', update: 'yellow', delete: 'red' } as const;

/** A report for a terminal, a line at a time: the summary, any Terraform plans, the risks, then each object. */
export function* formatDiffText(report: DiffReport, style: Style, layout: Layout = {}): Generator<string> {
  const { plans = [] } = layout;
  const painted = (paint: Paint, text: string): string => style(paint, printableLine(text));
  for (const line of [...summaryLines(report, layout), ...plans.map(planLine)]) yield `${painted('bold', line)}\n`;

  for (const { cluster, summary } of plans) {
    yield `\n${painted('magenta', `Terraform plan for ${cluster}`)}\n${formatPlanText(summary, style)}`;
  }

  const notices = [
    ...unseenGroups(report).map(({ files, reason, remedy, ...rest }) => ({
      ...rest,
      label: 'unseen',
      paint: 'red' as const,
      names: files,
      message: reason,
      hint: remedy,
    })),
    ...riskGroups(report, layout).map(({ severity, code, objects, ...rest }) => ({
      ...rest,
      label: `${severity}[${code}]`,
      paint: severity === 'danger' ? ('red' as const) : ('yellow' as const),
      names: objects,
    })),
  ];
  for (const { label, paint, accepted, names, clusters, message, hint } of notices) {
    const heading = accepted ? style('green', `accepted ${label}`) : style(paint, label);
    yield `\n${heading}: ${painted('bold', listNames(names, layout.full ? names.length : 5))}\n`;
    yield `  ${printableLine(message)}\n`;
    if (clusters.length > 0) yield `  ${style('dim', 'in:')} ${printableLine(clusterList(clusters, layout))}\n`;
    yield `  ${style('cyan', 'hint:')} ${printableLine(hint)}\n`;
  }

  for (const { action, object, file, lines } of sections(report, layout)) {
    yield `\n${style(ACTIONS[action], action)} ${painted('bold', object)}  ${painted('dim', file)}\n`;
    for (const { sign, text } of lines) yield `  ${painted(PAINTS[sign], sign === '@' ? text : `  ${sign} ${text}`)}\n`;
  }
}
