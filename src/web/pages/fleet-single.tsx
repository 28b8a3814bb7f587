import type { VNode } from 'preact';
import { printable } from '../../diagnostics/wording.js';
import type { FleetRow, FleetView } from '../../server/api.js';
import type { FilteredFleet } from '../fleet-filter.js';
import { href } from '../router.js';
import { cellHref, GapMark } from './fleet-cell.js';

interface Props extends FilteredFleet {
  view: FleetView;
  row: FleetRow;
}

/** A fleet of one has nothing to compare, and reads better down the page than across it. */
export function SingleCluster({
  view,
  row: { name: cluster, cells = [] },
  columns,
  isSought = () => true,
}: Props): VNode {
  return (
    <div class="card single" data-scroll="fleet">
      <table class="table stacks">
        <thead>
          <tr>
            <th colspan={2}>
              Cluster <a href={href(['clusters', cluster])}>{cluster}</a>
            </th>
          </tr>
        </thead>
        <tbody>
          {columns.map((index) => {
            const column = view.columns[index];
            const variant = column?.variants[cells[index] ?? -1];
            const { versions = [], gap } = variant ?? {};
            return (
              <tr key={column?.id}>
                <td class="narrow">
                  <a href={cellHref(cluster, column, variant)}>{column?.name}</a>
                </td>
                <td>
                  {gap && (
                    <div class="gap">
                      <GapMark gap={gap} /> <span class="muted">{printable(gap.reason)}</span>
                    </div>
                  )}
                  {versions.length === 0 && !gap && <span class="muted">No version of its own</span>}
                  {versions.filter(isSought).map((version) => (
                    <div>
                      <code class="strong">{printable(version.text)}</code>{' '}
                      <code class="place">{printable(version.name)}</code>
                    </div>
                  ))}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
