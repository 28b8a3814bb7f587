import { type Diagnostic, mergeDiagnostics } from '../diagnostics/diagnostic.js';
import { Graph } from '../graph/graph.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Cluster, Project } from './model.js';
import { type LoadOptions, openProject } from './open.js';

export type { LoadOptions };

export interface LoadedProject {
  /** Missing if the project file is absent or too broken to read. */
  readonly project?: Project;
  readonly diagnostics: readonly Diagnostic[];
}

/** Reads and checks a project, reporting every fault that touches the selected clusters. Throws if a filter matches nothing. */
export function loadProject(workspace: Workspace, options: LoadOptions = {}): LoadedProject {
  const opened = openProject(workspace, options, new Graph(workspace.tree));
  if (!opened.project) return { diagnostics: opened.diagnostics };
  const diagnostics = [...opened.diagnostics];
  const clusters: Cluster[] = [];
  const failed: string[] = [];
  for (const file of opened.clusters) {
    const { cluster, ...own } = opened.resolve(file);
    if (cluster) clusters.push(cluster);
    else failed.push(file.name);
    diagnostics.push(...own.diagnostics);
  }
  return { project: { ...opened.project, clusters, failed }, diagnostics: mergeDiagnostics(diagnostics) };
}
