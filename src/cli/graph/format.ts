import { groupBy } from '../../base/group-by.js';
import type { GraphNode } from '../../compile/graph.js';
import type { Style } from '../../diagnostics/format.js';
import { listNames, printableLine } from '../../diagnostics/wording.js';
import { table } from '../terminal.js';

export interface ClusterGraph {
  readonly name: string;
  readonly nodes: readonly GraphNode[];
}

interface SharedGraph {
  readonly clusters: string[];
  readonly nodes: readonly GraphNode[];
}

const isKnown = ({ instance, file }: GraphNode): boolean => instance !== undefined || file !== undefined;

/** Clusters with the same graph are shown once. */
function distinct(graphs: readonly ClusterGraph[]): SharedGraph[] {
  const keyOf = ({ nodes }: ClusterGraph): string =>
    JSON.stringify(nodes.map((node) => ({ ...node, file: isKnown(node) })));
  return groupBy(graphs, keyOf).map((same) => ({ clusters: same.map(({ name }) => name), nodes: same[0].nodes }));
}

export function graphText(graphs: readonly ClusterGraph[], style: Style): string {
  const sections = distinct(graphs).map(({ clusters, nodes }) => {
    const isPlain = nodes.some(({ file }) => file !== undefined);
    const rows = nodes.map((node) => [
      String(node.step),
      node.kind,
      isKnown(node) ? node.name : `${node.name} (${isPlain ? 'not rendered' : 'outside the project'})`,
      ...(isPlain ? [node.appliedBy ?? ''] : []),
      node.dependsOn.join(', '),
    ]);
    const headings = ['STEP', 'KIND', 'NAME', ...(isPlain ? ['APPLIED BY'] : []), 'WAITS FOR'];
    return `${style('bold', printableLine(listNames(clusters)))}\n${table(headings, rows, style)}`;
  });
  return sections.join('\n');
}

/** In a plain repository a release mostly has the name of its Kustomization, so it gets a shape of its own. */
function nodeShape(node: GraphNode, label: string): string {
  if (!isKnown(node)) return `([${label}])`;
  return node.kind === 'HelmRelease' && node.file !== undefined ? `[[${label}]]` : `[${label}]`;
}

export function graphMermaid(graphs: readonly ClusterGraph[]): string {
  const label = (text: string): string =>
    `"${text.replace(/[^\w ,./-]/gu, (character) => `#${character.codePointAt(0)};`)}"`;
  const lines = distinct(graphs).flatMap(({ clusters, nodes }, graph) => {
    const ids = new Map(nodes.map(({ kind, name }, index) => [`${kind} ${name}`, `g${graph}n${index}`]));
    const id = (kind: string, name: string): string | undefined => ids.get(`${kind} ${name}`);
    return [
      `  subgraph g${graph}[${label(listNames(clusters, 4))}]`,
      ...nodes.map((node) => `    ${id(node.kind, node.name)}${nodeShape(node, label(node.name))}`),
      ...nodes.flatMap(({ kind, name, dependsOn }) =>
        dependsOn.map((target) => `    ${id(kind, target)} --> ${id(kind, name)}`),
      ),
      ...nodes.flatMap(({ kind, name, appliedBy }) =>
        appliedBy === undefined ? [] : `    ${id('Kustomization', appliedBy)} -.-> ${id(kind, name)}`,
      ),
      '  end',
    ];
  });
  return `${['flowchart LR', ...lines].join('\n')}\n`;
}
