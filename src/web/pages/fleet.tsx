import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { hasErrors } from '../../diagnostics/diagnostic.js';
import { count, formatNumber } from '../../diagnostics/wording.js';
import type { Finding, FleetRow, FleetView } from '../../server/api.js';
import { Search, searchFor, Toggle } from '../components/controls.js';
import { Diagnostics } from '../components/diagnostics.js';
import { Empty } from '../components/empty.js';
import { Icon, type IconName } from '../components/icon.js';
import { Page } from '../components/page.js';
import { Loaded } from '../components/remote.js';
import { Stat } from '../components/tally.js';
import { useParameter } from '../router.js';
import type { Shared } from '../shared.js';
import { FleetGrid } from './fleet-grid.js';
import { SingleCluster } from './fleet-single.js';

export function FleetPage({ session, fleet, findings }: Shared): VNode {
  const heading = session.kind === 'project' ? 'Templates and apps' : 'Kustomizations';
  return (
    <Page title="Fleet" summary="Which version runs where." fills>
      <Loaded remote={fleet} waiting="Reading the fleet">
        {(view) =>
          view.rows.length > 0 ? (
            <Fleet view={view} findings={findings.data?.findings} heading={heading} />
          ) : (
            <>
              <Diagnostics diagnostics={view.diagnostics} />
              {hasErrors(view.diagnostics) ? (
                <Empty icon="error" title="The fleet cannot be read">
                  Mend the errors above. This page will follow.
                </Empty>
              ) : (
                <Empty icon="fleet" title="No clusters yet">
                  Add one as <code>clusters/NAME/cluster.yaml</code>. This page will follow.
                </Empty>
              )}
            </>
          )
        }
      </Loaded>
    </Page>
  );
}

interface Props {
  view: FleetView;
  findings?: readonly Finding[];
  /** What the columns are. */
  heading: string;
}

function Fleet({ view, findings, heading }: Props): VNode {
  const [query, setQuery] = useParameter('q');
  const [selector, setSelector] = useParameter('labels');
  const [differences, setDifferences] = useParameter('differences');
  const chosen = useMemo(() => selector.split(',').filter(Boolean), [selector]);
  const { rows, columns } = useMemo(
    () => filterFleet(view, query, chosen, Boolean(differences)),
    [view, query, chosen, differences],
  );
  const total = (severity: string): number | undefined => findings?.filter((each) => each.severity === severity).length;

  return (
    <>
      <dl class="card stats">
        <Stat label="Clusters" amount={view.rows.length} />
        <Stat label={heading} amount={view.columns.length} />
        <Stat
          label="At mixed versions"
          amount={view.columns.filter(({ variants }) => variants.length > 1).length}
          tone="accent"
        />
        <Stat label="Errors" amount={total('error')} tone="error" />
        <Stat label="Warnings" amount={total('warning')} tone="warning" />
      </dl>
      <div class="toolbar">
        <Search label="Search the fleet" value={query} onChange={setQuery} />
        <LabelFilter rows={view.rows} chosen={chosen} onChange={(labels) => setSelector(labels.join(','))} />
        {view.rows.length > 1 && (
          <Toggle label="Differences only" on={Boolean(differences)} onChange={(on) => setDifferences(on ? '1' : '')} />
        )}
        <span class="muted end" role="status">
          {rows.length < view.rows.length && `${formatNumber(rows.length)} of `}
          {count(view.rows.length, 'cluster')}
        </span>
      </div>
      {!rows[0] ? (
        <Empty icon="search" title="No cluster matches">
          <a href="/">Clear the filters</a>
        </Empty>
      ) : view.rows.length === 1 && rows[0].cells ? (
        <SingleCluster view={view} row={rows[0]} columns={columns} />
      ) : (
        <>
          <FleetGrid view={view} rows={rows} columns={columns} findings={findings} />
          <Key />
        </>
      )}
    </>
  );
}

function Key(): VNode {
  return (
    <p class="key muted">
      Against the version that most clusters run:
      {(Object.entries({ ahead: 'newer', behind: 'older', differs: 'different' }) as [IconName, string][]).map(
        ([drift, text]) => (
          <span class={`version ${drift}`}>
            <Icon name={drift} />
            {text}
          </span>
        ),
      )}
      <span class="absent" /> not deployed
    </p>
  );
}

const labelsOf = ({ labels }: FleetRow): string[] => Object.entries(labels).map((pair) => pair.join('='));
const keyOf = (label: string): string | undefined => label.split('=')[0];

/** A word of the search narrows the clusters if it names any, else the columns. Labels of one key are alternatives. */
function filterFleet(
  view: FleetView,
  query: string,
  chosen: readonly string[],
  differencesOnly: boolean,
): { rows: FleetRow[]; columns: number[] } {
  const hasLabels = (row: FleetRow): boolean =>
    chosen.every((label) => chosen.some((other) => keyOf(other) === keyOf(label) && labelsOf(row).includes(other)));
  // A broken cluster's labels are unknown, so no label may hide it.
  let rows = view.rows.filter((row) => !row.cells || hasLabels(row));
  let columns = [...view.columns.keys()];
  for (const matches of query.split(/\s+/).filter(Boolean).map(searchFor)) {
    const namedRows = rows.filter((row) => matches(row.name, ...labelsOf(row)));
    const namedColumns = columns.filter((column) => matches(view.columns[column]?.name));
    if (namedRows.length === 0 && namedColumns.length > 0) columns = namedColumns;
    else rows = namedRows;
  }
  if (differencesOnly) {
    const known = rows.flatMap(({ cells }) => (cells ? [cells] : []));
    columns = columns.filter((column) => known.some((cells) => cells[column] !== known[0]?.[column]));
  }
  return { rows, columns };
}

interface LabelFilterProps {
  rows: readonly FleetRow[];
  chosen: readonly string[];
  onChange: (labels: readonly string[]) => void;
}

function LabelFilter({ rows, chosen, onChange }: LabelFilterProps): VNode {
  const all = useMemo(() => [...new Set(rows.flatMap(labelsOf))].sort(), [rows]);
  return (
    <>
      {all.length > 0 && (
        <select
          aria-label="Filter by label"
          value=""
          onChange={(event) => onChange([...chosen, event.currentTarget.value])}
        >
          <option value="">Filter by label</option>
          {all.map((label) => (
            <option value={label} disabled={chosen.includes(label)}>
              {label}
            </option>
          ))}
        </select>
      )}
      {chosen.map((label) => (
        <button
          type="button"
          class="chip"
          aria-label={`Remove the filter ${label}`}
          onClick={() => onChange(chosen.filter((other) => other !== label))}
        >
          {label}
          <Icon name="close" />
        </button>
      ))}
    </>
  );
}
