import type { RefObject, VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { remember } from '../../base/remember.js';
import { count } from '../../diagnostics/wording.js';
import type { Finding, FleetColumn, FleetRow, FleetView } from '../../server/api.js';
import { FindingCounts } from '../components/tally.js';
import { deployedIn, type FilteredFleet, labelsOf, lacksMajority, versionCount } from '../fleet-filter.js';
import { href } from '../router.js';
import { Cell, cellHref } from './fleet-cell.js';

/** As in fleet.css: a fixed height is what lets the rows out of view be left undrawn. */
const ROW_HEIGHT = 52;
const SPARE_ROWS = 5;
const COLUMN_WIDTH = 144;

const MOVES = new Map<string, readonly [rows: number, columns: number]>([
  ['ArrowUp', [-1, 0]],
  ['ArrowDown', [1, 0]],
  ['ArrowLeft', [0, -1]],
  ['ArrowRight', [0, 1]],
  ['PageUp', [-10, 0]],
  ['PageDown', [10, 0]],
  ['Home', [-Infinity, 0]],
  ['End', [Infinity, 0]],
]);

interface Props extends FilteredFleet {
  view: FleetView;
  findings?: readonly Finding[];
}

const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(value, most));

export function FleetGrid({ view, rows, columns, isSought, findings }: Props): VNode {
  const scroller = useRef<HTMLDivElement>(null);
  const [first, last, measure] = useVisibleRows(scroller, rows.length);
  const byCluster = useMemo(() => findingsByCluster(findings ?? []), [findings]);
  // The grid is one tab stop, within which the arrow keys move.
  const [cursor, setCursor] = useState({ row: 0, column: 0, moved: false });
  const stop = { row: clamp(cursor.row, first, last - 1), column: Math.min(cursor.column, columns.length) };

  useLayoutEffect(() => {
    if (cursor.moved) scroller.current?.querySelector<HTMLElement>('a[tabindex="0"]')?.focus();
  }, [cursor]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const move = MOVES.get(event.key);
    const element = scroller.current;
    if (!move || !element) return;
    event.preventDefault();
    const row = clamp(stop.row + move[0], 0, rows.length - 1);
    element.scrollTop = clamp(element.scrollTop, (row + 2) * ROW_HEIGHT - element.clientHeight, row * ROW_HEIGHT);
    measure();
    setCursor({ row, column: clamp(stop.column + move[1], 0, columns.length), moved: true });
  };

  // A click, or a return through the history, moves the cursor too.
  const onFocusIn = ({ target }: FocusEvent): void => {
    const cell = (target as Element).closest<HTMLTableCellElement>('th, td');
    const row = Number(cell?.parentElement?.getAttribute('aria-rowindex')) - 2;
    if (cell && row >= 0) setCursor({ row, column: cell.cellIndex, moved: false });
  };

  return (
    <div class="card grid" data-scroll="fleet" ref={scroller} onScroll={measure}>
      <table
        aria-label="Clusters and their versions"
        aria-rowcount={rows.length + 1}
        onKeyDown={onKeyDown}
        onFocusIn={onFocusIn}
        style={{ minWidth: `calc(var(--cluster-width) + ${columns.length * COLUMN_WIDTH}px)` }}
      >
        <thead>
          <tr>
            <th scope="col">Cluster</th>
            {columns.map((index) => (
              <Heading key={index} column={view.columns[index]} />
            ))}
          </tr>
        </thead>
        <tbody>
          <tr class="spacer" style={{ height: `${first * ROW_HEIGHT}px` }} />
          {rows.slice(first, last).map((row, offset) => (
            <Row
              key={row.name}
              view={view}
              row={row}
              position={first + offset}
              columns={columns}
              isSought={isSought}
              findings={byCluster.get(row.name)}
              stop={first + offset === stop.row ? stop.column : undefined}
            />
          ))}
          <tr class="spacer" style={{ height: `${(rows.length - last) * ROW_HEIGHT}px` }} />
        </tbody>
      </table>
    </div>
  );
}

function useVisibleRows(scroller: RefObject<HTMLElement | null>, total: number): [number, number, () => void] {
  const [top, setTop] = useState(0);
  const [fitting, setFitting] = useState(0);
  const measure = (): void => {
    setTop(Math.floor((scroller.current?.scrollTop ?? 0) / ROW_HEIGHT));
    setFitting(Math.ceil(innerHeight / ROW_HEIGHT));
  };
  useLayoutEffect(() => {
    measure();
    addEventListener('resize', measure);
    return () => removeEventListener('resize', measure);
  }, [total]);
  const first = clamp(top - SPARE_ROWS, 0, Math.max(0, total - fitting));
  return [first, Math.min(total, first + fitting + 2 * SPARE_ROWS), measure];
}

function findingsByCluster(findings: readonly Finding[]): Map<string, Finding[]> {
  const byCluster = new Map<string, Finding[]>();
  for (const finding of findings) {
    for (const cluster of finding.clusters ?? []) {
      remember(byCluster, cluster, () => []).push(finding);
    }
  }
  return byCluster;
}

function Heading({ column }: { column?: FleetColumn }): VNode | null {
  return useMemo(() => {
    if (!column) return null;
    const versions = versionCount(column);
    const isUndecided = column.variants.some((variant) => variant.versions.some(lacksMajority));
    const note = isUndecided
      ? 'no majority'
      : versions > 0
        ? count(versions, 'version')
        : count(deployedIn(column), 'cluster');
    return (
      <th scope="col" title={column.name}>
        <span class="name">{column.name}</span>
        <small class={versions > 0 ? 'accent' : 'muted'}>{note}</small>
      </th>
    );
  }, [column]);
}

interface RowProps extends Omit<FilteredFleet, 'rows'> {
  view: FleetView;
  row: FleetRow;
  position: number;
  findings?: readonly Finding[];
  /** The column that is the grid's tab stop, if it is in this row. */
  stop?: number;
}

function Row({ view, row, position, columns, isSought, findings, stop }: RowProps): VNode {
  // Scrolling redraws the grid many times a second, and leaves most rows as they were.
  return useMemo(() => {
    const { name, cells } = row;
    const tabIndex = (column: number): number => (column === (cells || stop === undefined ? stop : 0) ? 0 : -1);
    const labelText = labelsOf(row);
    return (
      <tr aria-rowindex={position + 2}>
        <th scope="row">
          <a href={href(['clusters', name])} tabIndex={tabIndex(0)} title={[name, ...labelText].join('\n')}>
            <span class="name">{name}</span>
            <FindingCounts findings={findings ?? []} />
            {labelText.length > 0 && <small class="muted">{labelText.join(' · ')}</small>}
          </a>
        </th>
        {cells ? (
          columns.map((index, place) => {
            const column = view.columns[index];
            const variant = column?.variants[cells[index] ?? -1];
            const own = findings?.filter(({ template }) => template === column?.name) ?? [];
            return (
              <td key={index}>
                <a href={cellHref(name, column, variant)} tabIndex={tabIndex(place + 1)}>
                  <Cell variant={variant} isSought={isSought} />
                  {own.length > 0 && variant?.gap?.kind !== 'failed' && <FindingCounts findings={own} />}
                </a>
              </td>
            );
          })
        ) : (
          <td class="broken" colspan={Math.max(1, columns.length)}>
            <span>This cluster has errors, so what it runs is unknown.</span>
          </td>
        )}
      </tr>
    );
  }, [view, row, position, columns, isSought, findings, stop]);
}
