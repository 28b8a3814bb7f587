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
  readonly width: number;
  readonly height: number;
  readonly nodeWidth: number;
  readonly nodes: readonly PlacedNode[];
  readonly edges: readonly PlacedEdge[];
}

const MARGIN = 28;
const CHARACTER_WIDTH = 7.2;

interface Point {
  readonly x: number;
  readonly y: number;
}

/** Left to right, in the order that Flux applies them. */
export function layOut(nodes: readonly GraphNode[]): GraphLayout {
  const longest = nodes.reduce((most, { name }) => Math.max(most, name.length), 0);
  const nodeWidth = Math.min(250, Math.max(130, longest * CHARACTER_WIDTH + 32));
  const graph = new Graph().setGraph({
    rankdir: 'LR',
    nodesep: 14,
    edgesep: 6,
    ranksep: 56,
    marginx: MARGIN,
    marginy: MARGIN,
  });
  for (const { id } of nodes) graph.setNode(id, { width: nodeWidth, height: NODE_HEIGHT });
  const links = nodes.flatMap(({ id: to, dependsOn, parent }): Omit<PlacedEdge, 'path'>[] =>
    // A line from the parent to each of a hundred children would bury the order, so only the first to start get one.
    dependsOn.length === 0 && parent
      ? [{ from: parent, to, kind: 'applies' }]
      : dependsOn.map((from) => ({ from, to, kind: 'depends' })),
  );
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

/** The node, all that it waits for, and all that wait for it. */
export function lineage(id: string, edges: readonly PlacedEdge[]): Set<string> {
  const reach = (start: 'from' | 'to', end: 'from' | 'to'): Set<string> => {
    const reached = new Set([id]);
    for (const next of reached) for (const edge of edges) if (edge[start] === next) reached.add(edge[end]);
    return reached;
  };
  return new Set([...reach('from', 'to'), ...reach('to', 'from')]);
}
