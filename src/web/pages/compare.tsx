import type { VNode } from 'preact';
import { count, printable } from '../../diagnostics/wording.js';
import type { OwnObjects } from '../../questions/model.js';
import type { CompareView, Swap } from '../../server/api.js';
import { useRemote } from '../client.js';
import { Search, ShowMore, useLimit } from '../components/controls.js';
import { Diagnostics, Names, Place } from '../components/diagnostics.js';
import { Empty } from '../components/empty.js';
import { Icon } from '../components/icon.js';
import { Lines } from '../components/lines.js';
import { Page } from '../components/page.js';
import { Loaded } from '../components/remote.js';
import { Swaps } from '../components/swaps.js';
import { Table } from '../components/table.js';
import { Stat } from '../components/tally.js';
import { Unseen } from '../components/unseen.js';
import { href, navigate, objectHref, useParameter } from '../router.js';
import { searchFor } from '../search.js';
import type { Shared } from '../shared.js';

export function ComparePage({ fleet }: Shared): VNode {
  const [[from], [to]] = [useParameter('from'), useParameter('to')];
  const comparison = useRemote<CompareView>(from && to ? href(['compare'], { from, to }) : undefined);
  const names = fleet.data?.rows.map(({ name }) => name) ?? [];
  const choose = (pair: { from: string; to: string }): void => navigate(href(['compare'], pair), 'replaceState');
  const select = (side: 'from' | 'to', label: string, value: string): VNode => (
    <select
      aria-label={label}
      value={value}
      onChange={(event) => choose({ from, to, [side]: event.currentTarget.value })}
    >
      <option value="">{label}…</option>
      {[...new Set([...names, value])].filter(Boolean).map((name) => (
        <option value={name}>{name}</option>
      ))}
    </select>
  );
  const choice = (
    <>
      {select('from', 'First cluster', from)}
      <button
        type="button"
        class="button"
        aria-label="Swap them"
        title="Swap them"
        onClick={() => choose({ from: to, to: from })}
      >
        <Icon name="compare" />
      </button>
      {select('to', 'Second cluster', to)}
    </>
  );
  return (
    <Page title="Compare" summary="How two clusters differ, with each cause said once." actions={choice}>
      {from && to ? (
        <Loaded remote={comparison} waiting="Rendering both clusters">
          {(view) => <Comparison view={view} from={from} to={to} />}
        </Loaded>
      ) : (
        <Empty icon="compare" title={from || to ? 'Choose the other cluster' : 'Choose two clusters'} />
      )}
    </Page>
  );
}

const total = (groups: readonly OwnObjects[]): number => groups.reduce((sum, { objects }) => sum + objects.length, 0);

function Comparison({ view, from, to }: { view: CompareView; from: string; to: string }): VNode {
  const [query, setQuery] = useParameter('q');
  const [limit, showMore] = useLimit();
  const matches = searchFor(query);
  const own = (groups: readonly OwnObjects[]): OwnObjects[] =>
    groups
      .map((group) => ({ ...group, objects: group.objects.filter((object) => matches(object, group.kustomization)) }))
      .filter(({ objects }) => objects.length > 0);
  const tables = Object.entries({
    'Images and charts': view.versions,
    Variables: view.variables,
    Settings: view.settings,
  }).map(([title, all]: [string, readonly Swap[]]) => ({
    title,
    swaps: all.filter(({ name, before, after, objects }) => matches(name, before, after, ...objects)),
  }));
  const sections = view.sections.filter(({ object, lines }) => matches(object, ...lines.map(({ text }) => text)));
  const [onlyInFrom, onlyInTo] = [own(view.onlyInFrom), own(view.onlyInTo)];
  const isSame = view.sections.length + view.onlyInFrom.length + view.onlyInTo.length === 0;
  const isWhole = view.unseen.length + view.diagnostics.length === 0;
  const longest = Math.max(sections.length, ...tables.map(({ swaps }) => swaps.length));

  return (
    <>
      <dl class="card stats">
        <Stat label="Objects the same" amount={view.equal} />
        <Stat label="Different" amount={view.sections.length} tone="accent" />
        <Stat label={`Only in ${from}`} amount={total(view.onlyInFrom)} tone="accent" />
        <Stat label={`Only in ${to}`} amount={total(view.onlyInTo)} tone="accent" />
      </dl>
      <Unseen lead="Not compared in full" parts={view.unseen} />
      <Diagnostics diagnostics={view.diagnostics} />
      {isSame ? (
        <Empty
          icon={isWhole ? 'check' : 'unseen'}
          title={isWhole ? 'No differences' : 'No differences in what was rendered'}
        >
          Both have the same {count(view.equal, 'object')}.
        </Empty>
      ) : (
        <div class="toolbar">
          <Search label="Filter the differences" value={query} onChange={setQuery} />
        </div>
      )}
      {!isSame && longest + onlyInFrom.length + onlyInTo.length === 0 && (
        <Empty icon="search" title="No difference matches" />
      )}
      <div class="changes">
        {tables.map(({ title, swaps }) => (
          <Swaps
            title={title}
            swaps={swaps.slice(0, limit)}
            sides={[from, to]}
            linkTo={(object, { name }) => objectHref(to, object, title === 'Settings' ? name : undefined)}
          />
        ))}
        <Own cluster={from} groups={onlyInFrom} />
        <Own cluster={to} groups={onlyInTo} />
        {sections.length > 0 && (
          <section>
            <h2>Objects that differ</h2>
            {sections.slice(0, limit).map(({ object, file, lines }) => (
              <Lines key={object} lines={lines} open={Boolean(query)}>
                <code class="strong">{printable(object)}</code>
                <Place file={file} />
              </Lines>
            ))}
          </section>
        )}
      </div>
      <ShowMore left={longest - limit} onClick={showMore} />
    </>
  );
}

function Own({ cluster, groups }: { cluster: string; groups: readonly OwnObjects[] }): VNode | null {
  if (groups.length === 0) return null;
  return (
    <section>
      <h2>Only in {cluster}</h2>
      <Table kind="stacks">
        {groups.map(({ kustomization, isWhole, objects }) => (
          <tr>
            <td class="narrow">
              <span class="muted">{isWhole ? 'All of' : 'In'}</span> {kustomization ?? 'the entry'}
            </td>
            <td class="place">
              <Names names={objects} noun="object" linkTo={(object) => objectHref(cluster, object)} />
            </td>
          </tr>
        ))}
      </Table>
    </section>
  );
}
