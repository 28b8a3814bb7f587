import type { VNode } from 'preact';
import { count, printable } from '../../diagnostics/wording.js';
import type { ClusterView, ObjectRow, ObjectView } from '../../server/api.js';
import { useRemote } from '../client.js';
import { Search, searchFor } from '../components/controls.js';
import { Place } from '../components/diagnostics.js';
import { Empty } from '../components/empty.js';
import { Loaded } from '../components/remote.js';
import { href, useParameter } from '../router.js';

const YAML_KEY = /^(\s*(?:- )*)([\w./"-]+:)( .*|)$/;

export function Objects({ cluster }: { cluster: ClusterView }): VNode {
  const [query, setQuery] = useParameter('q');
  const [chosen, choose] = useParameter('object');
  const matches = searchFor(query);
  const appliers = new Map(cluster.graph.map((node) => [node.id, node]));
  const shown = cluster.objects.filter(({ kind, name, namespace, file, kustomization }) =>
    matches(kind, name, namespace, kustomization, file),
  );
  const current = shown.find(({ id }) => id === chosen) ?? shown[0];

  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const position = current && step ? shown.indexOf(current) + step : -1;
    const next = shown[position];
    if (!next) return;
    event.preventDefault();
    choose(next.id);
    (event.currentTarget as Element).querySelectorAll('button')[position]?.focus();
  };

  return (
    <>
      <div class="toolbar">
        <Search label="Search objects" value={query} onChange={setQuery} />
        <span class="muted end" role="status">
          {count(shown.length, 'object')}
        </span>
      </div>
      {current ? (
        <div class="card split">
          <nav class="object-list" aria-label="Objects" onKeyDown={onKeyDown}>
            {shown.map((row, position) => (
              <>
                {(position === 0 || row.kustomization !== shown[position - 1]?.kustomization) && (
                  <h2>{appliers.get(row.kustomization ?? '')?.name ?? 'Entry'}</h2>
                )}
                <button
                  type="button"
                  aria-current={row === current}
                  tabIndex={row === current ? 0 : -1}
                  onClick={() => choose(row.id)}
                >
                  <span class="name">{row.name}</span>
                  <small class="muted">{row.kind}</small>
                </button>
              </>
            ))}
          </nav>
          <Manifest cluster={cluster.name} row={current} />
        </div>
      ) : (
        <Empty icon="search" title={query ? 'No object matches' : 'Nothing is rendered for this cluster'} />
      )}
    </>
  );
}

function Manifest({ cluster, row }: { cluster: string; row: ObjectRow }): VNode {
  const object = useRemote<ObjectView>(href(['clusters', cluster, 'object'], { id: row.id }));
  return (
    <section class="manifest" aria-label="Manifest">
      <header>
        <code class="strong">{[row.kind, row.namespace, row.name].filter(Boolean).join('/')}</code>
        <Place file={row.file} />
      </header>
      <Loaded remote={object}>
        {({ yaml }) => <pre class="yaml">{printable(yaml).trimEnd().split('\n').map(yamlLine)}</pre>}
      </Loaded>
    </section>
  );
}

function yamlLine(line: string): VNode {
  const [, indent, key, rest = line] = YAML_KEY.exec(line) ?? [];
  return (
    <span>
      {indent}
      {key && <i>{key}</i>}
      {rest}
      {'\n'}
    </span>
  );
}
