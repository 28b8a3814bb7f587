import { Graph, layout } from '@dagrejs/dagre';
import type { GraphNode } from '../server/api.js';

export const NODE_HEIGHT = 46;

export interface PlacedNode {
  readonly node: GraphNode;
  /** Of its top left corner. */
  readonly x: number;
  readonly y: number;
}

export interface PlacedEdge {
  /** `to` waits for `from`, or is applied by it. */
  readonly from: string;
  readonly to: string;
  readonly kind: 'depends' | 'applies';
  readonly path: string;
}

export interface GraphLayout {
  /** Where the nodes that have no order begin, if they are set apart. */
  readonly looseAt?: number;
  readonly width: number;
  readonly height: number;
  readonly nodeWidth: number;
  readonly nodes: readonly PlacedNode[];
  readonly edges: readonly PlacedEdge[];
}

const MARGIN = 28;
const GAP = 14;
const NARROW_ROOM = 640;
const CAPTION_HEIGHT = 28;
const CHARACTER_WIDTH = 7.2;
/** More than these nodes without an order are set in rows, since one column of them would dwarf the rest. */
const MOST_LOOSE_IN_LINE = 6;

interface Point {
  readonly x: number;
  readonly y: number;
}

/** Left to right, in the order that Flux applies them. Rows of loose nodes fill `room`, or the width of the rest. */
export function layOut(nodes: readonly GraphNode[], room: number): GraphLayout {
  const longest = nodes.reduce((most, { name }) => Math.max(most, name.length), 0);
  const nodeWidth = Math.min(room < NARROW_ROOM ? 160 : 220, Math.max(130, longest * CHARACTER_WIDTH + 32));
  const needed = new Set(nodes.flatMap(({ dependsOn, parent }) => [...dependsOn, parent]));
  const isLoose = ({ id, dependsOn }: GraphNode): boolean => dependsOn.length === 0 && !needed.has(id);
  const loose = nodes.filter(isLoose).sort((a, b) => a.name.localeCompare(b.name));
  if (loose.length <= MOST_LOOSE_IN_LINE) return inOrder(nodes, nodeWidth);

  const ordered = inOrder(
    nodes.filter((node) => !isLoose(node)),
    nodeWidth,
  );
  const perRow = Math.max(1, Math.floor((Math.max(room, ordered.width) - 2 * MARGIN + GAP) / (nodeWidth + GAP)));
  const looseAt = Math.max(ordered.height, MARGIN);
  const placed = loose.map((node, index) => ({
    node,
    x: MARGIN + (index % perRow) * (nodeWidth + GAP),
    y: looseAt + CAPTION_HEIGHT + Math.floor(index / perRow) * (NODE_HEIGHT + GAP),
  }));
  return {
    ...ordered,
    looseAt,
    width: Math.max(ordered.width, ...placed.map(({ x }) => x + nodeWidth + MARGIN)),
    height: (placed.at(-1)?.y ?? 0) + NODE_HEIGHT + MARGIN,
    nodes: [...ordered.nodes, ...placed],
  };
}

function inOrder(nodes: readonly GraphNode[], nodeWidth: number): GraphLayout {
  if (nodes.length === 0) return { width: 0, height: 0, nodeWidth, nodes: [], edges: [] };
  const graph = new Graph().setGraph({
    rankdir: 'LR',
    nodesep: GAP,
    edgesep: 6,
    ranksep: 48,
    marginx: MARGIN,
    marginy: MARGIN,
  });
  for (const { id } of nodes) graph.setNode(id, { width: nodeWidth, height: NODE_HEIGHT });
  const links = nodes
    .flatMap(({ id: to, dependsOn, parent }): Omit<PlacedEdge, 'path'>[] =>
      // A line from the parent to each of a hundred children would bury the order, so only the first to start get one.
      dependsOn.length === 0 && parent
        ? [{ from: parent, to, kind: 'applies' }]
        : dependsOn.map((from) => ({ from, to, kind: 'depends' })),
    )
    .filter(({ from }) => graph.hasNode(from));
  for (const { from, to } of links) graph.setEdge(from, to, {});
  layout(graph);

  const edges = links.map((link) => {
    const [from, to] = [graph.node(link.from), graph.node(link.to)];
    const bends: Point[] = graph.edge(link.from, link.to).points.slice(1, -1);
    // Dagre bends in every column and every gap. Crossing each column level keeps the line clear of its boxes.
    const crossings = bends
      .filter((_, position) => position % 2 === 1)
      .flatMap(({ x, y }) => [
        { x: x - nodeWidth / 2, y },
        { x: x + nodeWidth / 2, y },
      ]);
    const ends = [
      { x: from.x + nodeWidth / 2, y: from.y },
      { x: to.x - nodeWidth / 2 - 2, y: to.y },
    ] as const;
    const points = [ends[0], ...crossings, ends[1]];
    return { ...link, path: pathThrough(points, link.kind) };
  });
  const placed = nodes.map((node) => {
    const { x, y } = graph.node(node.id);
    return { node, x: x - nodeWidth / 2, y: y - NODE_HEIGHT / 2 };
  });
  const { width = 0, height = 0 } = graph.graph();
  return { width, height, nodeWidth, nodes: placed.sort((a, b) => a.x - b.x || a.y - b.y), edges };
}

/** A parent's lines are square, so that they merge into one trunk. */
function pathThrough(points: readonly Point[], kind: PlacedEdge['kind']): string {
  const steps = points.map(({ x, y }, position) => {
    const previous = points[position - 1];
    if (!previous) return `M${x} ${y}`;
    const middle = (previous.x + x) / 2;
    return kind === 'applies' ? `H${middle}V${y}H${x}` : `C${middle} ${previous.y} ${middle} ${y} ${x} ${y}`;
  });
  return steps.join('');
}

/** A node that is reached from another, and the one before it on the way, if it is not reached directly. */
export interface Relative {
  readonly node: GraphNode;
  readonly through?: GraphNode;
}

export interface Lineage {
  readonly waitsFor: readonly Relative[];
  readonly holdsUp: readonly Relative[];
  readonly applies: readonly Relative[];
}

/** All that a node waits for, all that wait for it, and those that it applies. The nearest come first. */
export function lineage(start: GraphNode, nodes: readonly GraphNode[]): Lineage {
  const reach = (follows: (from: GraphNode, to: GraphNode) => boolean): Relative[] => {
    const reached = new Map<GraphNode, GraphNode | undefined>([[start, undefined]]);
    // A map's loop also visits what is added during it.
    for (const from of reached.keys()) {
      for (const to of nodes)
        if (!reached.has(to) && follows(from, to)) reached.set(to, from === start ? undefined : from);
    }
    return [...reached].slice(1).map(([node, through]) => ({ node, through }));
  };
  return {
    waitsFor: reach((from, to) => from.dependsOn.includes(to.id)),
    holdsUp: reach((from, to) => to.dependsOn.includes(from.id)),
    applies: nodes.filter(({ parent }) => parent === start.id).map((node) => ({ node })),
  };
}
