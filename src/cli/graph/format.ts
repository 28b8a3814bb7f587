import { remember } from '../../base/remember.js';
import type { GraphNode } from '../../compile/graph.js';
import type { Style } from '../../diagnostics/format.js';
import { listNames } from '../../diagnostics/wording.js';
import { table } from '../terminal.js';

export interface ClusterGraph {
  readonly name: string;
  readonly nodes: readonly GraphNode[];
}

interface SharedGraph {
  readonly clusters: string[];
  readonly nodes: readonly GraphNode[];
}

/** Clusters with the same graph are shown once. */
function distinct(graphs: readonly ClusterGraph[]): SharedGraph[] {
  const shared = new Map<string, SharedGraph>();
  for (const { name, nodes } of graphs)
    remember(shared, JSON.stringify(nodes), () => ({ clusters: [], nodes })).clusters.push(name);
  return [...shared.values()];
}

export function graphText(graphs: readonly ClusterGraph[], style: Style): string {
  const sections = distinct(graphs).map(({ clusters, nodes }) => {
    const rows = nodes.map(({ step, kind, name, instance, dependsOn }) => [
      String(step),
      kind,
      instance === undefined ? `${name} (outside the project)` : name,
      dependsOn.join(', '),
    ]);
    return `${style('bold', listNames(clusters))}\n${table(['STEP', 'KIND', 'NAME', 'WAITS FOR'], rows, style)}`;
  });
  return sections.join('\n');
}

export function graphMermaid(graphs: readonly ClusterGraph[]): string {
  const label = (text: string): string =>
    `"${text.replace(/[^\w ,./-]/gu, (character) => `#${character.codePointAt(0)};`)}"`;
  const lines = distinct(graphs).flatMap(({ clusters, nodes }, graph) => {
    const ids = new Map(nodes.map(({ kind, name }, index) => [`${kind} ${name}`, `g${graph}n${index}`]));
    const id = (kind: string, name: string): string | undefined => ids.get(`${kind} ${name}`);
    return [
      `  subgraph g${graph}[${label(listNames(clusters, 4))}]`,
      ...nodes.map(
        ({ kind, name, instance }) =>
          `    ${id(kind, name)}${instance === undefined ? `([${label(name)}])` : `[${label(name)}]`}`,
      ),
      ...nodes.flatMap(({ kind, name, dependsOn }) =>
        dependsOn.map((target) => `    ${id(kind, target)} --> ${id(kind, name)}`),
      ),
      '  end',
    ];
  });
  return `${['flowchart LR', ...lines].join('\n')}\n`;
}
