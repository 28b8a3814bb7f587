export interface Walk<Node, Edge> {
  /** Each node that was reached, after all that it leads to, as far as cycles allow. */
  readonly order: readonly Node[];
  /** Each cycle as its edges, of which the last leads back to where the first starts. */
  readonly cycles: readonly (readonly Edge[])[];
}

/** Walks a graph with a stack in place of recursion, since a chain may be as long as a cluster is large. */
export function depthFirst<Node, Edge extends { readonly to: Node }>(
  starts: Iterable<Node>,
  edgesOf: (node: Node) => readonly Edge[],
): Walk<Node, Edge> {
  const finished = new Set<Node>();
  const cycles: Edge[][] = [];
  const trail: { readonly node: Node; readonly edges: readonly Edge[]; next: number }[] = [];
  const depths = new Map<Node, number>();
  const enter = (node: Node): void => {
    if (finished.has(node)) return;
    const depth = depths.get(node);
    if (depth === undefined) depths.set(node, trail.push({ node, edges: edgesOf(node), next: 0 }) - 1);
    else cycles.push(trail.slice(depth).flatMap(({ edges, next }) => edges[next - 1] ?? []));
  };
  for (const start of starts) {
    enter(start);
    for (let step = trail.at(-1); step; step = trail.at(-1)) {
      const edge = step.edges[step.next++];
      if (edge) {
        enter(edge.to);
      } else {
        finished.add(step.node);
        trail.pop();
      }
    }
  }
  return { order: [...finished], cycles };
}
