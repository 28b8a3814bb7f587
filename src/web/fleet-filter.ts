import type { FindingsView, FleetColumn, FleetRow, FleetView, Version } from '../server/api.js';
import { searchFor } from './search.js';

export interface FleetFilter {
  readonly query: string;
  readonly labels: readonly string[];
  readonly differencesOnly: boolean;
}

export interface FilteredFleet {
  readonly rows: readonly FleetRow[];
  /** Indexes into the view's columns. */
  readonly columns: readonly number[];
  /** Tells the versions that were searched for, if any were. */
  readonly isSought?: (version: Version) => boolean;
}

export const labelsOf = ({ labels }: FleetRow): string[] => Object.entries(labels).map((pair) => pair.join('='));
const keyOf = (label: string): string | undefined => label.split('=')[0];

export const deployedIn = ({ variants }: FleetColumn): number =>
  variants.reduce((sum, { clusters }) => sum + clusters, 0);

/** How many versions there are of the column's most varied image or value; none if no cluster drifts. */
export function versionCount({ variants }: FleetColumn): number {
  const all = variants.flatMap(({ versions }) => versions);
  const mixed = new Set(all.flatMap(({ name, drift }) => (drift ? name : [])));
  const textsOf = (name: string): number => new Set(all.flatMap((each) => (each.name === name ? each.text : []))).size;
  return Math.max(0, ...[...mixed].map(textsOf));
}

export const lacksMajority = ({ drift, usual }: Version): boolean => drift !== undefined && usual === undefined;

/** A project's fleet comes from its values alone. The check then tells which cells do not render. */
export function withGaps(view: FleetView, gaps: FindingsView['gaps']): FleetView {
  if (gaps.length === 0) return view;
  const columns = view.columns.map((column) => ({ ...column, variants: [...column.variants] }));
  const rows = new Map(view.rows.map((row) => [row.name, { ...row, cells: row.cells && [...row.cells] }]));
  for (const { cluster, column, ...gap } of gaps) {
    const [cells, at] = [rows.get(cluster)?.cells, columns.findIndex(({ id }) => id === column)];
    const variants = columns[at]?.variants;
    const variant = variants?.[cells?.[at] ?? -1];
    if (!cells || !variants || !variant || variant.gap?.kind === 'failed') continue;
    // The cluster is still counted by the variant that it came from.
    cells[at] = variants.push({ ...variant, gap, clusters: 0 }) - 1;
  }
  return { ...view, columns, rows: [...rows.values()] };
}

/** A word of the search names clusters, else columns, else versions. Labels of one key are alternatives. */
export function filterFleet(view: FleetView, { query, labels, differencesOnly }: FleetFilter): FilteredFleet {
  const hasLabels = (row: FleetRow): boolean =>
    labels.every((label) => labels.some((other) => keyOf(other) === keyOf(label) && labelsOf(row).includes(other)));
  // A broken cluster's labels are unknown, so no label may hide it.
  let rows = view.rows.filter((row) => !row.cells || hasLabels(row));
  let columns = [...view.columns.keys()];
  const versionWords: string[] = [];
  for (const word of query.split(/\s+/).filter(Boolean)) {
    const matches = searchFor(word);
    const namesRow = (row: FleetRow): boolean => matches(row.name, ...labelsOf(row));
    const namesColumn = (column: number): boolean => matches(view.columns[column]?.name);
    if (view.rows.some(namesRow)) rows = rows.filter(namesRow);
    else if ([...view.columns.keys()].some(namesColumn)) columns = columns.filter(namesColumn);
    else versionWords.push(word);
  }
  const matchesVersion = searchFor(versionWords.join(' '));
  const isSought =
    versionWords.length > 0 ? ({ name, text }: Version): boolean => matchesVersion(`${name}:${text}`) : undefined;
  if (!isSought && !differencesOnly) return { rows, columns };

  const known = view.rows.filter(({ cells }) => cells).length;
  const wanted = view.columns.map((column) => {
    const deployed = deployedIn(column);
    return {
      absent: !isSought && 2 * deployed >= known,
      variants: column.variants.map(
        ({ versions, drift, gap }) =>
          (!isSought || versions.some(isSought)) &&
          (!differencesOnly ||
            drift !== undefined ||
            gap?.kind === 'failed' ||
            (2 * deployed <= known && gap?.kind !== 'unseen')),
      ),
    };
  });
  const isWanted = ({ cells }: FleetRow, column: number): boolean => {
    const cell = cells?.[column];
    return Boolean(cell === null ? wanted[column]?.absent : wanted[column]?.variants[cell ?? -1]);
  };
  rows = rows.filter((row) => (row.cells ? columns.some((column) => isWanted(row, column)) : !isSought));
  return { rows, columns: columns.filter((column) => rows.some((row) => isWanted(row, column))), isSought };
}
