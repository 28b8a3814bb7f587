import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { count, printable } from '../../diagnostics/wording.js';
import type { ClusterView, GraphNode } from '../../server/api.js';
import { Place } from '../components/diagnostics.js';
import { Empty } from '../components/empty.js';
import { Icon, type IconName } from '../components/icon.js';
import { type GraphLayout, type Lineage, layOut, lineage, NODE_HEIGHT, type Relative } from '../graph-layout.js';
import { href, useParameter } from '../router.js';

const ZOOM_STEP = 1.25;
const SCROLL_BAR = 16;
/** A large graph opens readable and scrolls, in place of fitting as specks. */
const SMALLEST_FIT = 0.75;

const STATUS_TEXT = {
  failed: 'does not render',
  external: 'from another source',
  missing: 'not in this cluster',
  release: 'HelmRelease of an app',
};

export function Graph({ cluster }: { cluster: ClusterView }): VNode {
  const [chosenId, choose] = useParameter('node');
  const chosen = cluster.graph.find(({ id }) => id === chosenId);
  const family = useMemo(() => chosen && lineage(chosen, cluster.graph), [chosen, cluster]);
  if (cluster.graph.length === 0) return <Empty icon="branch" title="This cluster has no Kustomizations" />;
  return (
    <div class="card graph">
      <Canvas nodes={cluster.graph} chosen={chosen} family={family} choose={choose} />
      {chosen && family && <Inspector cluster={cluster} node={chosen} family={family} choose={choose} />}
    </div>
  );
}

interface CanvasProps {
  nodes: readonly GraphNode[];
  chosen?: GraphNode;
  family?: Lineage;
  choose: (id: string) => void;
}

function Canvas({ nodes, chosen, family, choose }: CanvasProps): VNode {
  const viewport = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    // The outer size, which a scroll bar that comes and goes does not change.
    const measure = (): void => {
      const { offsetWidth = 0, offsetHeight = 0 } = viewport.current ?? {};
      setRoom({ width: offsetWidth - SCROLL_BAR, height: offsetHeight - SCROLL_BAR });
    };
    const observer = new ResizeObserver(measure);
    if (viewport.current) observer.observe(viewport.current, { box: 'border-box' });
    measure();
    return () => observer.disconnect();
  }, []);
  const fitOf = ({ width, height }: GraphLayout): number => Math.min(1, room.width / width, room.height / height);

  const related = useMemo(
    () =>
      family &&
      new Set([chosen?.id, ...Object.values(family).flatMap((all: Relative[]) => all.map(({ node }) => node.id))]),
    [family],
  );
  const whole = useMemo(() => layOut(nodes, room.width), [nodes, room.width]);
  // Where the whole does not fit, the chosen node's relatives would be out of sight, so they are drawn by themselves.
  const isNarrowed = related !== undefined && fitOf(whole) < SMALLEST_FIT;
  const drawing = useMemo(
    () =>
      isNarrowed
        ? layOut(
            nodes.filter(({ id }) => related.has(id)),
            room.width,
          )
        : whole,
    [whole, related, isNarrowed],
  );
  const fitted = Math.max(SMALLEST_FIT, fitOf(drawing));
  const [chosenZoom, setZoom] = useState<number>();
  const zoom = chosenZoom ?? fitted;
  useLayoutEffect(() => setZoom(undefined), [isNarrowed && chosen?.id]);
  useLayoutEffect(() => {
    const node = viewport.current?.querySelector<HTMLElement>(chosen ? '[aria-pressed=true]' : '.node');
    const { offsetLeft = 0, offsetTop = 0 } = node ?? {};
    const middle = [
      (offsetLeft + drawing.nodeWidth / 2) * zoom - room.width / 2,
      offsetTop * zoom - room.height / 2,
    ] as const;
    viewport.current?.scrollTo(chosen ? middle[0] : 0, middle[1]);
  }, [chosen?.id, zoom, room]);

  const drag = ({ buttons, movementX, movementY, pointerType }: PointerEvent): void => {
    if (buttons === 1 && pointerType === 'mouse') viewport.current?.scrollBy(-movementX, -movementY);
  };
  const tools: [IconName, string, () => number | undefined][] = [
    ['minus', 'Zoom out', () => Math.max(fitOf(drawing) / ZOOM_STEP, zoom / ZOOM_STEP)],
    ['fit', 'Fit to the window', () => undefined],
    ['plus', 'Zoom in', () => Math.min(2, zoom * ZOOM_STEP)],
  ];
  return (
    <div class="canvas">
      <div class="canvas-tools">
        <select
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
        {isNarrowed && (
          <button type="button" class="button" onClick={() => choose('')}>
            Show all {nodes.length}
          </button>
        )}
        <div class="segments">
          {tools.map(([icon, label, next]) => (
            <button type="button" aria-label={label} title={label} onClick={() => setZoom(next())}>
              <Icon name={icon} />
            </button>
          ))}
        </div>
      </div>
      <div class="viewport" ref={viewport} onPointerMove={drag}>
        <div class="frame" style={{ width: `${drawing.width * zoom}px`, height: `${drawing.height * zoom}px` }}>
          <div
            class="drawing"
            style={{ width: `${drawing.width}px`, height: `${drawing.height}px`, scale: String(zoom) }}
          >
            {drawing.looseAt !== undefined && (
              <p class="caption muted" style={{ top: `${drawing.looseAt}px` }}>
                These wait for nothing, and hold nothing up
              </p>
            )}
            <Edges drawing={drawing} related={related} />
            {drawing.nodes.map(({ node, x, y }) => (
              <button
                type="button"
                key={node.id}
                class={`node ${node.status} ${related && !related.has(node.id) ? 'faded' : ''}`}
                style={{ left: `${x}px`, top: `${y}px`, width: `${drawing.nodeWidth}px`, height: `${NODE_HEIGHT}px` }}
                title={[node.id, node.gap?.reason].filter(Boolean).join('\n')}
                aria-pressed={node === chosen}
                onClick={() => choose(node === chosen ? '' : node.id)}
              >
                <span class="name">{node.name}</span>
                <small class="muted name">{describe(node)}</small>
              </button>
            ))}
          </div>
        </div>
      </div>
      <p class="legend muted">
        Flux applies from left to right: an arrow leads to what waits.
        {drawing.edges.some(({ kind }) => kind === 'applies') && ' A pale line leads to what a parent applies.'}
      </p>
    </div>
  );
}

function describe({ status, objects, gap }: GraphNode): string {
  return status === 'rendered' ? (gap ? 'seen in part' : count(objects, 'object')) : STATUS_TEXT[status];
}

function Edges({ drawing, related }: { drawing: GraphLayout; related?: ReadonlySet<string | undefined> }): VNode {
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
  family: Lineage;
  choose: (id: string) => void;
}

function Inspector({ cluster, node, family, choose }: InspectorProps): VNode {
  const neighbours = Object.entries<readonly Relative[]>({
    'Applied by': cluster.graph.filter(({ id }) => id === node.parent).map((parent) => ({ node: parent })),
    'Waits for': family.waitsFor,
    'Holds up': family.holdsUp,
    Applies: family.applies,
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
        <a href={href(['clusters', cluster.name, 'objects'], { of: node.id })}>
          See its {count(node.objects, 'object')}
        </a>
      ) : (
        <span class="muted">{describe(node)}</span>
      )}
      {node.gap && <p class={node.gap.kind === 'failed' ? 'field-error' : 'muted'}>{printable(node.gap.reason)}</p>}
      {neighbours
        .filter(([, nodes]) => nodes.length > 0)
        .map(([title, nodes]) => (
          <section>
            <h3>
              {title} {nodes.length > 1 && nodes.length}
            </h3>
            {nodes.map(({ node: { id, name }, through }) => (
              <button type="button" class="plain" onClick={() => choose(id)}>
                {name}
                {through && <small class="muted">through {through.name}</small>}
              </button>
            ))}
          </section>
        ))}
    </aside>
  );
}
