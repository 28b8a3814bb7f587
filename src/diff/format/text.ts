import type { Paint, Style } from '../../diagnostics/format.js';
import { printableLine } from '../../diagnostics/wording.js';
import { formatPlanText } from '../../terraform/format.js';
import type { DiffReport } from '../model.js';
import { clusterList, type Layout, type Line, notices, planLine, sections, summaryLines } from './present.js';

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

  for (const { kind, code, accepted, names, clusters, message, hint } of notices(report, layout)) {
    const label = code ? `${kind}[${code}]` : 'unseen';
    const heading = accepted
      ? style('green', `accepted ${label}`)
      : style(kind === 'warning' ? 'yellow' : 'red', label);
    yield `\n${heading}: ${painted('bold', names)}\n`;
    yield `  ${printableLine(message)}\n`;
    if (clusters.length > 0) yield `  ${style('dim', 'in:')} ${printableLine(clusterList(clusters, layout))}\n`;
    yield `  ${style('cyan', 'hint:')} ${printableLine(hint)}\n`;
  }

  for (const { action, object, file, lines } of sections(report, layout)) {
    yield `\n${style(ACTIONS[action], action)} ${painted('bold', object)}  ${painted('dim', file)}\n`;
    for (const { sign, text } of lines) yield `  ${painted(PAINTS[sign], sign === '@' ? text : `  ${sign} ${text}`)}\n`;
  }
}
