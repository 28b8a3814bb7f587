import type { Style } from '../../diagnostics/format.js';
import { count, listNames, printableLine } from '../../diagnostics/wording.js';
import { clusterList } from '../../diff/format/present.js';
import type { ImpactReport, UnusedReport } from '../../questions/model.js';
import { columns, limited } from './layout.js';

const MAX_ROWS = 20;

export function* impactText({ files }: ImpactReport, full: boolean, style: Style): Generator<string> {
  const limit = full ? Infinity : MAX_ROWS;
  for (const [index, { file, clusters, kustomizations, objects, unseen }] of files.entries()) {
    const counts = `${count(clusters.length, 'cluster')}, ${count(kustomizations.length, 'Kustomization')} and ${count(objects.length, 'object')}`;
    const nothing = unseen.length > 0 ? 'nothing that was rendered' : 'nothing';
    yield `${index > 0 ? '\n' : ''}${style('bold', printableLine(file))} reaches ${clusters.length > 0 ? counts : nothing}\n`;
    const lists = [
      ['Clusters:', clusters],
      ['Kustomizations:', kustomizations],
    ] as const;
    yield columns(
      lists.flatMap(([label, names]) => (names.length > 0 ? [[label, listNames(names, limit)]] : [])),
      style,
      ['dim'],
    );
    const rows = objects.map(({ object, clusters: own }) => [
      object,
      own.length < clusters.length ? `only in ${clusterList(own, { full })}` : '',
    ]);
    yield limited(rows, limit, style, [undefined, 'dim']);
    yield limited(
      unseen.map(({ reason }) => ['May also feed', reason]),
      limit,
      style,
      ['yellow'],
    );
  }
}

export function unusedText({ files }: UnusedReport): string[] {
  return files.map(({ file }) => `${printableLine(file)}\n`);
}

/** For standard error, so that standard output is a plain list of files. */
export function unusedSummary({ files, uncertain }: UnusedReport, full: boolean): string {
  const found = files.length > 0 ? `Nothing reads ${count(files.length, 'file')}.` : 'No file is known to be unused.';
  const total = uncertain.reduce((sum, doubt) => sum + doubt.files.length, 0);
  if (total === 0) return found;
  const shown = uncertain.toSorted((a, b) => b.files.length - a.files.length).slice(0, full ? undefined : 5);
  const lines = shown.map(
    ({ reason, files: paths }) => `  ${full ? paths.join(', ') : count(paths.length, 'file')}: ${reason}`,
  );
  if (shown.length < uncertain.length)
    lines.push(`  and ${count(uncertain.length - shown.length, 'more reason')} (--full lists them)`);
  return [`${found} Something out of sight may read ${count(total, 'more file')}, left off the list:`, ...lines].join(
    '\n',
  );
}
