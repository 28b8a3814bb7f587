import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { count, printable } from '../../diagnostics/wording.js';
import type { ClusterView, ObjectRow } from '../../server/api.js';
import { Chip, Search } from '../components/controls.js';
import { Empty } from '../components/empty.js';
import { setParameters, useParameter } from '../router.js';
import { searchFor } from '../search.js';
import { Manifest, nameOf } from './cluster-manifest.js';

export function Objects({ cluster }: { cluster: ClusterView }): VNode {
  const [[query], [owner], [chosen]] = [useParameter('q'), useParameter('of'), useParameter('object')];
  const list = useRef<HTMLElement>(null);
  const matches = searchFor(query);
  const appliers = new Map(cluster.graph.map((node) => [node.id, node]));
  const shown = cluster.objects.filter(
    (row) =>
      (!owner || owner === row.kustomization || owner === row.column) &&
      matches(nameOf(row), row.kustomization, row.file, row.madeBy),
  );
  // A link names an object as the commands do, and the list by its id, since two Kustomizations may apply one object.
  const current = chosen
    ? cluster.objects.find((row) => row.id === chosen || nameOf(row) === chosen)
    : (shown.find((row) => nameOf(row).toLowerCase() === query.trim().toLowerCase()) ?? shown[0]);
  const stop = current && shown.includes(current) ? current : shown[0];
  const choose = ({ id }: ObjectRow): void => setParameters({ object: id, field: '' });
  useLayoutEffect(() => {
    list.current?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest' });
  }, [current?.id]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const position = stop && step ? shown.indexOf(stop) + step : -1;
    const next = shown[position];
    if (!next) return;
    event.preventDefault();
    choose(next);
    list.current?.querySelectorAll('button')[position]?.focus();
  };

  return (
    <>
      <div class="toolbar">
        <Search label="Search objects" value={query} onChange={(q) => setParameters({ q, object: '', field: '' })} />
        {owner && <Chip label={owner} onRemove={() => setParameters({ of: '' })} />}
        <span class="muted end" role="status">
          {count(shown.length, 'object')}
        </span>
      </div>
      {current || chosen ? (
        <div class="card split">
          <nav class="object-list" aria-label="Objects" ref={list} onKeyDown={onKeyDown}>
            {shown.map((row, position) => (
              <>
                {(position === 0 || row.kustomization !== shown[position - 1]?.kustomization) && (
                  <h2>{appliers.get(row.kustomization ?? '')?.name ?? 'Entry'}</h2>
                )}
                <button
                  type="button"
                  aria-current={row === current}
                  tabIndex={row === stop ? 0 : -1}
                  onClick={() => choose(row)}
                >
                  <span>{printable(row.name)}</span>
                  <small class="muted">{row.kind}</small>
                </button>
              </>
            ))}
          </nav>
          {current ? <Manifest cluster={cluster.name} row={current} /> : <Gone cluster={cluster} object={chosen} />}
        </div>
      ) : (
        <Nothing cluster={cluster} query={query} owner={owner} />
      )}
    </>
  );
}

function Gone({ cluster, object }: { cluster: ClusterView; object: string }): VNode {
  const isSure = cluster.unseen.every(({ noun }) => noun === 'chart');
  return (
    <Empty icon="search" title={isSure ? 'This object is gone' : 'This object is gone, or was not rendered'}>
      {cluster.name} has no <code>{printable(object.split('/').slice(-3).filter(Boolean).join('/'))}</code>
      {cluster.unseen.length > 0 && ' in what was rendered'}.
    </Empty>
  );
}

function Nothing({ cluster, query, owner }: { cluster: ClusterView; query: string; owner: string }): VNode {
  const gap = cluster.graph.find(({ id, name }) => owner === id || owner === name)?.gap;
  if (gap) {
    return (
      <Empty icon="unseen" title={`The objects of ${owner} are not known`}>
        {printable(gap.reason)}
      </Empty>
    );
  }
  const title = query
    ? 'No object matches'
    : owner
      ? `Nothing of ${owner} is rendered here`
      : 'Nothing is rendered for this cluster';
  return <Empty icon="search" title={title} />;
}
