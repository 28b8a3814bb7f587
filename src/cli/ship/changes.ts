import type { Paint, Style } from '../../diagnostics/format.js';
import { count, listNames, printableLine } from '../../diagnostics/wording.js';
import { formatDiffText } from '../../diff/format/text.js';
import type { ApplyResult, ClusterResult } from '../../ship/apply.js';
import type { Shipment } from '../../ship/artifact/shipment.js';
import type { Workloads } from '../../ship/compare/workloads.js';
import { type Action, describeChange, type ObjectChange } from '../../ship/plan/changes.js';
import { tally } from '../tally.js';

const PAINTS: Record<Action, Paint> = {
  created: 'green',
  configured: 'yellow',
  deleted: 'red',
  skipped: 'dim',
  unchanged: 'dim',
};

export function formatShipment({ url, action, digest, files }: Shipment): string {
  return `${printableLine(url)} ${action}: ${count(files, 'file')}, ${digest}\n`;
}

/** As in `2 created, 7 unchanged`. */
export function countChanges(changes: readonly ObjectChange[]): string {
  const actions = changes.map(({ action }) => action);
  return tally(actions, Object.keys(PAINTS));
}

/** A line for each object that is not unchanged, and below a deletion what it takes with it. */
export function formatChanges(changes: readonly ObjectChange[], style: Style): string[] {
  return changes.flatMap((change) => {
    const { action, note, takes = [], data = [] } = change;
    if (action === 'unchanged') return [];
    const others = takes.filter((name) => !data.includes(name));
    const below = [
      ...takes
        .filter((name) => data.includes(name))
        .map((name) => style('red', `takes ${printableLine(name)}, which may hold data`)),
      ...(others.length > 0 ? [`takes ${printableLine(listNames(others))}`] : []),
    ];
    const line = printableLine(`${describeChange(change)}${note ? ` (${note})` : ''}`);
    return [
      `  ${style(PAINTS[action], action.padEnd(10))} ${line}\n`,
      ...below.map((text) => `${' '.repeat(15)}${text}\n`),
    ];
  });
}

function heading({ name, context, wave }: ClusterResult, style: Style): string {
  const facts = [wave && `wave ${wave}`, context && `context ${printableLine(context)}`].filter(Boolean);
  return `${style('bold', name)}${facts.length > 0 ? ` (${facts.join(', ')})` : ''}`;
}

/** The report of `diff`. A new cluster's objects would fill pages, so new objects are only named unless `full`. */
export function formatWorkloads(workloads: Workloads | undefined, style: Style, full = false): string[] {
  if (!workloads?.summary.clusters) return [];
  const changes = workloads.changes.map((change) => (full ? change : { ...change, object: undefined }));
  const report = { summary: workloads.summary, changes, diagnostics: [] };
  return [`\n${style('bold', 'Workloads')}\n`, ...formatDiffText(report, style, { full })];
}

export function formatPlan({ artifacts, clusters, workloads }: ApplyResult, style: Style, full?: boolean): string[] {
  return [
    `${style('bold', 'Plan')}\n`,
    ...artifacts.map(formatShipment),
    ...clusters.flatMap((cluster) => {
      const { state, changes } = cluster;
      const verdict = state === 'planned' ? '' : style('red', 'will not be applied');
      const summary = [countChanges(changes), verdict].filter(Boolean).join('; ');
      return [`${heading(cluster, style)}: ${summary}\n`, ...formatChanges(changes, style)];
    }),
    ...formatWorkloads(workloads, style, full),
  ];
}

export function formatOutcome({ clusters }: ApplyResult, style: Style): string[] {
  const paints = { planned: 'green', applied: 'green', ready: 'green', failed: 'red', skipped: 'yellow' } as const;
  return clusters.map(({ name, state }) => {
    const word = state === 'planned' ? 'accepted by the server (dry run)' : state;
    return `${name}: ${style(paints[state], word)}\n`;
  });
}
