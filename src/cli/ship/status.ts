import { remember } from '../../base/remember.js';
import type { Style } from '../../diagnostics/format.js';
import { listNames, printable, printableLine } from '../../diagnostics/wording.js';
import { type ObjectHealth, rootCause } from '../../ship/live/health.js';
import type { ClusterStatus } from '../../ship/status.js';
import { table } from '../terminal.js';

const MOST_LINES = 10;

/** The fleet at a glance, then for each cluster what is wrong, by root cause. */
export function formatStatus(clusters: readonly ClusterStatus[], style: Style): string[] {
  const rows = clusters.map(({ name, state, objects, revision, build }) => [
    name,
    state,
    objects.length > 0 ? `${objects.filter((object) => object.state === 'ready').length}/${objects.length}` : '-',
    revision?.replace(/(:[0-9a-f]{12})[0-9a-f]+$/, '$1') ?? '-',
    build,
  ]);
  const details = clusters.flatMap((cluster) => {
    const lines = [
      ...causeLines(cluster, style),
      ...capped(cluster.differences.map((text) => `outdated: ${printableLine(text)}`)),
    ];
    return lines.length > 0 ? [`\n${style('bold', cluster.name)}\n`, ...lines.map((line) => `  ${line}\n`)] : [];
  });
  return [table(['CLUSTER', 'STATE', 'READY', 'REVISION', 'BUILD'], rows, style), ...details];
}

function causeLines({ objects }: ClusterStatus, style: Style): string[] {
  const causes = new Map<string, { cause: ObjectHealth; heldUp: string[] }>();
  for (const status of objects.filter(({ state }) => state !== 'ready')) {
    const cause = rootCause(status);
    const entry = remember(causes, cause.object, () => ({ cause, heldUp: [] }));
    if (status.object !== cause.object) entry.heldUp.push(status.object);
  }
  const blocks = (failed: boolean): string[] =>
    [...causes.values()]
      .filter(({ cause }) => (cause.state === 'failed') === failed)
      .map(({ cause: { object, state, reason, message }, heldUp }) => {
        const text = [reason, message].filter(Boolean).join(': ');
        const lines = [
          `${style(failed ? 'red' : 'yellow', state)}: ${printableLine(object)}`,
          ...(text ? printable(text).split('\n') : []),
          ...(heldUp.length > 0 ? [`root cause of: ${printableLine(listNames(heldUp, 20))}`] : []),
        ];
        return lines.join('\n    ');
      });
  return [...blocks(true), ...capped(blocks(false))];
}

function capped(lines: readonly string[]): string[] {
  const more = lines.length - MOST_LINES;
  return more > 0 ? [...lines.slice(0, MOST_LINES), `and ${more} more; see --format json`] : [...lines];
}
