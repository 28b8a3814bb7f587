import type { VNode } from 'preact';
import type { FleetRow, FleetView } from '../../server/api.js';
import { href } from '../router.js';

interface Props {
  view: FleetView;
  row: FleetRow;
  columns: readonly number[];
}

/** A fleet of one has nothing to compare, and reads better down the page than across it. */
export function SingleCluster({ view, row: { name: cluster, cells = [] }, columns }: Props): VNode {
  return (
    <div class="card single">
      <table class="table">
        <thead>
          <tr>
            <th colspan={2}>
              Cluster <a href={href(['clusters', cluster])}>{cluster}</a>
            </th>
          </tr>
        </thead>
        <tbody>
          {columns.map((index) => {
            const { name, variants = [] } = view.columns[index] ?? {};
            const versions = variants[cells[index] ?? -1]?.versions ?? [];
            return (
              <tr key={name}>
                <td class="narrow">
                  <a href={href(['clusters', cluster, 'objects'], { q: name })}>{name}</a>
                </td>
                <td>
                  {versions.length === 0 && <span class="muted">No version of its own</span>}
                  {versions.map((version) => (
                    <div>
                      <code class="strong">{version.text}</code> <code class="place">{version.name}</code>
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
