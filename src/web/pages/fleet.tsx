import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { groupBy } from '../../base/group-by.js';
import { hasErrors, placeText } from '../../diagnostics/diagnostic.js';
import { count, formatNumber, listNames, printable } from '../../diagnostics/wording.js';
import type { FindingsView, FleetRow, FleetView } from '../../server/api.js';
import type { Remote } from '../client.js';
import { Chip, Search, Toggle } from '../components/controls.js';
import { Diagnostics } from '../components/diagnostics.js';
import { Empty } from '../components/empty.js';
import { Icon, type IconName } from '../components/icon.js';
import { Page } from '../components/page.js';
import { Loaded } from '../components/remote.js';
import { Stat } from '../components/tally.js';
import { Unseen } from '../components/unseen.js';
import { filterFleet, labelsOf, versionCount, withGaps } from '../fleet-filter.js';
import { useParameter } from '../router.js';
import type { Shared } from '../shared.js';
import { FleetGrid } from './fleet-grid.js';
import { SingleCluster } from './fleet-single.js';

const MOST_FAULTS = 2;

export function FleetPage({ session, fleet, findings }: Shared): VNode {
  const heading = session.kind === 'project' ? 'Templates and apps' : 'Kustomizations';
  return (
    <Page title="Fleet" summary="Which version runs where." fills>
      <Loaded remote={fleet} waiting="Reading the fleet">
        {(view) =>
          view.rows.length > 0 ? (
            <Fleet fleet={view} checked={findings} heading={heading} />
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
  fleet: FleetView;
  checked: Remote<FindingsView>;
  /** What the columns are. */
  heading: string;
}

function Fleet({ fleet, checked, heading }: Props): VNode {
  const { findings, gaps, unseen = [] } = checked.data ?? {};
  const view = useMemo(() => withGaps(fleet, gaps ?? []), [fleet, gaps]);
  const [query, setQuery] = useParameter('q');
  const [selector, setSelector] = useParameter('labels');
  const [differences, setDifferences] = useParameter('differences');
  const chosen = useMemo(() => selector.split(',').filter(Boolean), [selector]);
  const shown = useMemo(
    () => filterFleet(view, { query, labels: chosen, differencesOnly: Boolean(differences) }),
    [view, query, chosen, differences],
  );
  const { rows } = shown;
  const mixed = useMemo(() => view.columns.filter((column) => versionCount(column) > 0).length, [view]);
  const total = (severity: string): number | undefined => findings?.filter((each) => each.severity === severity).length;

  return (
    <>
      <dl class="card stats">
        <Stat label="Clusters" amount={view.rows.length} />
        <Stat label={heading} amount={view.columns.length} />
        <Stat label="At mixed versions" amount={mixed} tone="accent" />
        <Stat label="Errors" amount={total('error')} tone="error" />
        <Stat label="Warnings" amount={total('warning')} tone="warning" />
      </dl>
      <Faults view={view} />
      <Unseen lead="Not checked in full" parts={unseen} />
      {/* The page asks again by itself once the files have stopped changing. */}
      <Diagnostics diagnostics={checked.failure?.diagnostics.filter(({ code }) => code !== 'ui-outdated') ?? []} />
      <div class="toolbar">
        <Search label="Cluster, name or version" value={query} onChange={setQuery} />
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
        <Empty
          icon="search"
          title={differences && !query ? 'No cluster differs from the others' : 'No cluster matches'}
        >
          <a href="/">Clear the filters</a>
        </Empty>
      ) : view.rows.length === 1 && rows[0].cells ? (
        <SingleCluster view={view} row={rows[0]} {...shown} />
      ) : (
        <>
          <FleetGrid view={view} {...shown} findings={findings} />
          {shown.columns.length > 0 && <Key />}
        </>
      )}
    </>
  );
}

/** Why the marked cells and rows have no versions. */
function Faults({ view: { rows, columns, diagnostics } }: { view: FleetView }): VNode | null {
  const faults = useMemo(() => {
    const all = rows.flatMap(({ name: cluster, cells }) => {
      if (!cells) {
        const cause = diagnostics.find(
          ({ severity, clusters }) => severity === 'error' && (clusters?.includes(cluster) ?? true),
        );
        const place = cause?.file ? ` (${placeText(cause)})` : '';
        return { cluster, lead: '', reason: `${cause?.message ?? 'it has errors'}${place}` };
      }
      return columns.flatMap(({ name, variants }, column) => {
        const gap = variants[cells[column] ?? -1]?.gap;
        return gap?.kind === 'failed' ? { cluster, lead: `${name} in `, reason: gap.reason } : [];
      });
    });
    return groupBy(all, ({ lead, reason }) => lead + reason);
  }, [rows, columns, diagnostics]);
  if (faults.length === 0) return null;
  return (
    <ul class="faults">
      {faults.slice(0, MOST_FAULTS).map((group) => (
        <li>
          <Icon name="error" />
          <span>
            <b>
              {printable(
                group[0].lead +
                  listNames(
                    group.map(({ cluster }) => cluster),
                    3,
                  ),
              )}
              :
            </b>{' '}
            {printable(group[0].reason)}
          </span>
        </li>
      ))}
      {faults.length > MOST_FAULTS && (
        <li>
          <a href="/findings?errors=1">and {count(faults.length - MOST_FAULTS, 'more fault')}</a>
        </li>
      )}
    </ul>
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
      <span class="version undecided">no majority</span>
      <span class="version">
        <span class="absent" /> not deployed
      </span>
    </p>
  );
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
        <Chip label={label} onRemove={() => onChange(chosen.filter((other) => other !== label))} />
      ))}
    </>
  );
}
