import type { VNode } from 'preact';
import { printable } from '../../diagnostics/wording.js';
import type { ValueRow, ValuesView } from '../../server/api.js';
import { useRemote } from '../client.js';
import { Search, Toggle } from '../components/controls.js';
import { Place } from '../components/diagnostics.js';
import { Empty } from '../components/empty.js';
import { Loaded } from '../components/remote.js';
import { href, useParameter } from '../router.js';
import { searchFor } from '../search.js';

const LAYER_BADGES: Record<ValueRow['layer'], string> = {
  entry: 'Cluster entry',
  cluster: 'Cluster',
  terraform: 'Terraform',
  'group-entry': 'Group entry',
  group: 'Group',
  default: 'Default',
  versions: 'Default',
  secret: 'Secret',
  namespace: 'Namespace',
};

const isDefault = ({ layer }: ValueRow): boolean => LAYER_BADGES[layer] === 'Default';

export function Values({ cluster }: { cluster: string }): VNode {
  const values = useRemote<ValuesView>(href(['clusters', cluster, 'values']));
  return <Loaded remote={values}>{(view) => <ValueTable values={view.values} />}</Loaded>;
}

function ValueTable({ values }: ValuesView): VNode {
  const [query, setQuery] = useParameter('q');
  const [setOnly, setSetOnly] = useParameter('set');
  if (values.length === 0) return <Empty icon="file" title="This cluster's templates declare no values" />;
  const matches = searchFor(query);
  const shown = values.filter(
    (row) =>
      !(setOnly && isDefault(row)) && matches(row.name, row.text, row.kustomization, LAYER_BADGES[row.layer], row.via),
  );
  const kustomizations = [...new Set(shown.map(({ kustomization }) => kustomization))];
  return (
    <>
      <div class="toolbar">
        <Search label="Search values" value={query} onChange={setQuery} />
        <Toggle label="Hide defaults" on={Boolean(setOnly)} onChange={(on) => setSetOnly(on ? '1' : '')} />
      </div>
      {shown.length === 0 ? (
        <Empty icon="search" title="No value matches" />
      ) : (
        <div class="card">
          <table class="table values">
            {kustomizations.map((kustomization) => (
              <tbody key={kustomization}>
                <tr>
                  <th scope="rowgroup" colspan={4}>
                    {kustomization}
                  </th>
                </tr>
                {shown
                  .filter((row) => row.kustomization === kustomization)
                  .map((row) => (
                    <Value row={row} />
                  ))}
              </tbody>
            ))}
          </table>
        </div>
      )}
    </>
  );
}

function Value({ row }: { row: ValueRow }): VNode {
  const hidden = row.overrides.map(({ text, layer, via, file, line }) => (
    <tr class="overridden muted">
      <td />
      <td>
        <s>
          <code>{printable(text)}</code>
        </s>
      </td>
      <td>
        {LAYER_BADGES[layer]} {via}
      </td>
      <td>
        <Place file={file} line={line} />
      </td>
    </tr>
  ));
  return (
    <>
      <tr>
        <td>
          <code>{row.name}</code>
        </td>
        <td>
          <code class="strong">{printable(row.text) || '""'}</code>
        </td>
        <td>
          <span class={`badge layer-${row.layer}`}>{LAYER_BADGES[row.layer]}</span>{' '}
          <small class="muted">{row.via}</small>
        </td>
        <td>
          <Place file={row.file} line={row.line} />
        </td>
      </tr>
      {hidden}
    </>
  );
}
