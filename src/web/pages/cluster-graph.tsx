import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { count } from '../../diagnostics/wording.js';
import type { ClusterView, GraphNode } from '../../server/api.js';
import { Place } from '../components/diagnostics.js';
import { Empty } from '../components/empty.js';
import { Icon, type IconName } from '../components/icon.js';
import { type GraphLayout, layOut, lineage, NODE_HEIGHT } from '../graph-layout.js';
import { href, useParameter } from '../router.js';

const ZOOM_STEP = 1.25;
/** A large graph opens readable and scrolls, in place of fitting as specks. */
const SMALLEST_AT_START = 0.85;

const STATUS_TEXT = {
  failed: 'does not render',
  external: 'from another source',
  missing: 'not in this cluster',
  release: 'HelmRelease of an app',
};

export function Graph({ cluster }: { cluster: ClusterView }): VNode {
  const [chosenId, choose] = useParameter('node');
  const chosen = cluster.graph.find(({ id }) => id === chosenId);
  if (cluster.graph.length === 0) return <Empty icon="branch" title="This cluster has no Kustomizations" />;
  return (
    <div class="card graph">
      <Canvas nodes={cluster.graph} chosen={chosen} choose={choose} />
      {chosen && <Inspector cluster={cluster} node={chosen} choose={choose} />}
    </div>
  );
}

interface CanvasProps {
  nodes: readonly GraphNode[];
  chosen?: GraphNode;
  choose: (id: string) => void;
}

function Canvas({ nodes, chosen, choose }: CanvasProps): VNode {
  const drawing = useMemo(() => layOut(nodes), [nodes]);
  const related = useMemo(() => chosen && lineage(chosen.id, drawing.edges), [chosen, drawing]);
  const viewport = useRef<HTMLDivElement>(null);
  const [zoom, setZoom] = useState(1);
  const fitted = (): number => {
    const { clientWidth = 0, clientHeight = 0 } = viewport.current ?? {};
    return Math.min(1, clientWidth / drawing.width, clientHeight / drawing.height);
  };
  useLayoutEffect(() => setZoom(Math.max(SMALLEST_AT_START, fitted())), []);
  useLayoutEffect(() => {
    const node = viewport.current?.querySelector(chosen ? '[aria-pressed=true]' : '.node');
    node?.scrollIntoView({ block: chosen ? 'nearest' : 'center', inline: 'nearest' });
  }, [chosen?.id, zoom]);

  const drag = ({ buttons, movementX, movementY, pointerType }: PointerEvent): void => {
    if (buttons === 1 && pointerType === 'mouse') viewport.current?.scrollBy(-movementX, -movementY);
  };
  const tools: [IconName, string, () => number][] = [
    ['minus', 'Zoom out', () => Math.max(fitted() / 2, zoom / ZOOM_STEP)],
    ['fit', 'Fit to the window', fitted],
    ['plus', 'Zoom in', () => Math.min(2, zoom * ZOOM_STEP)],
  ];
  return (
    <div class="canvas">
      <div class="segments zoom">
        {tools.map(([icon, label, next]) => (
          <button type="button" aria-label={label} title={label} onClick={() => setZoom(next())}>
            <Icon name={icon} />
          </button>
        ))}
      </div>
      <select
        class="finder"
        aria-label="Go to a Kustomization"
        value={chosen?.id ?? ''}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        <option value="">Go to…</option>
        {nodes
          .toSorted((a, b) => a.name.localeCompare(b.name))
          .map(({ id, name }) => (
            <option value={id}>{name}</option>
          ))}
      </select>
      <div class="viewport" ref={viewport} onPointerMove={drag}>
        <div class="drawing" style={{ width: `${drawing.width}px`, height: `${drawing.height}px`, zoom: String(zoom) }}>
          <Edges drawing={drawing} related={related} />
          {drawing.nodes.map(({ node, x, y }) => (
            <button
              type="button"
              key={node.id}
              class={`node ${node.status} ${related && !related.has(node.id) ? 'faded' : ''}`}
              style={{ left: `${x}px`, top: `${y}px`, width: `${drawing.nodeWidth}px`, height: `${NODE_HEIGHT}px` }}
              title={node.id}
              aria-pressed={node === chosen}
              onClick={() => choose(node === chosen ? '' : node.id)}
            >
              <span class="name">{node.name}</span>
              <small class="muted">{describe(node)}</small>
            </button>
          ))}
        </div>
      </div>
      <p class="legend muted">
        Flux applies from left to right: an arrow leads to what waits.
        {drawing.edges.some(({ kind }) => kind === 'applies') && ' A pale line leads to what a parent applies.'}
      </p>
    </div>
  );
}

function describe({ status, objects }: GraphNode): string {
  return status === 'rendered' ? count(objects, 'object') : STATUS_TEXT[status];
}

function Edges({ drawing, related }: { drawing: GraphLayout; related?: ReadonlySet<string> }): VNode {
  const emphasis = (from: string, to: string): string => {
    if (!related) return '';
    return related.has(from) && related.has(to) ? 'lit' : 'faded';
  };
  return (
    <svg width={drawing.width} height={drawing.height} aria-hidden="true">
      {['arrow', 'arrow-lit'].map((id) => (
        <marker
          id={id}
          viewBox="0 0 8 8"
          refX="7"
          refY="4"
          markerWidth="8"
          markerHeight="8"
          markerUnits="userSpaceOnUse"
        >
          <path d="M0 0 8 4 0 8z" />
        </marker>
      ))}
      {drawing.edges.map(({ from, to, kind, path }) => (
        <path class={`edge ${kind} ${emphasis(from, to)}`} d={path} />
      ))}
    </svg>
  );
}

interface InspectorProps {
  cluster: ClusterView;
  node: GraphNode;
  choose: (id: string) => void;
}

function Inspector({ cluster, node, choose }: InspectorProps): VNode {
  const neighbours = Object.entries({
    'Applied by': cluster.graph.filter(({ id }) => id === node.parent),
    'Waits for': cluster.graph.filter(({ id }) => node.dependsOn.includes(id)),
    'Holds up': cluster.graph.filter(({ dependsOn }) => dependsOn.includes(node.id)),
  });
  return (
    <aside class="inspector" aria-label="The chosen Kustomization">
      <header>
        <h2>{node.name}</h2>
        <button type="button" class="plain" aria-label="Close" onClick={() => choose('')}>
          <Icon name="close" />
        </button>
      </header>
      <Place file={node.path} />
      {node.objects > 0 ? (
        <a href={href(['clusters', cluster.name, 'objects'], { q: node.id })}>See its {describe(node)}</a>
      ) : (
        <span class="muted">{describe(node)}</span>
      )}
      {neighbours
        .filter(([, nodes]) => nodes.length > 0)
        .map(([title, nodes]) => (
          <section>
            <h3>{title}</h3>
            {nodes.map(({ id, name }) => (
              <button type="button" class="plain" onClick={() => choose(id)}>
                {name}
              </button>
            ))}
          </section>
        ))}
    </aside>
  );
}
