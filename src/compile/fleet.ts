import { type Diagnostic, diagnosticsOf, hasErrors, inClusters, mergeDiagnostics } from '../diagnostics/diagnostic.js';
import type { Artifact } from '../flux/model.js';
import { Graph } from '../graph/graph.js';
import type { Cluster, Dialect, SharedProject, Template } from '../project/model.js';
import { forgetCluster, type OpenOptions, openProject, type TemplateChoice } from '../project/open.js';
import type { ClusterFile } from '../project/read/clusters.js';
import { placeOfPin, placeOfSource } from '../project/source.js';
import type { FileTree } from '../workspace/tree/tree.js';
import type { Workspace } from '../workspace/workspace.js';
import { appsOfClusters, type ClusterApps, withApps } from './apps.js';
import { clusterArtifact } from './artifact.js';
import { gitPathWarnings } from './git-path.js';
import { Manifests } from './manifests.js';
import type { CompiledCluster, CompiledFleet, CompiledObject } from './model.js';
import { namespaceDeadlocks, namespaceObjects } from './namespaces.js';
import { SharedKustomizations } from './share.js';
import { sourceObjects, sourceRefOf } from './source.js';

/**
 * For `diff`: which templates of a cluster to compile, given the files that they read. Those with Flux settings and
 * the cluster's own kustomizations are compiled anyway. Faults in the rest go unnoticed.
 */
export type Narrowing = (artifact: Artifact, cluster: Pick<Cluster, 'resource'>) => (template: Template) => boolean;

export interface ClusterCompilation {
  /** Missing if the cluster failed. Its output is then unknown, which is not the same as empty. */
  readonly compiled?: CompiledCluster;
  /** Present if its project files are sound, even if its manifests or apps then failed it. */
  readonly cluster?: Cluster;
  /** Each names the cluster. */
  readonly diagnostics: readonly Diagnostic[];
}

/** Compiles each cluster when it is asked for, as a node of a graph. */
export interface Compiler {
  /** Missing if the project file itself is broken. */
  readonly project?: SharedProject;
  /** Those that belong to no one cluster. */
  readonly diagnostics: readonly Diagnostic[];
  /** The selected ones, broken or not. */
  readonly clusters: readonly ClusterFile[];
  /** `cluster` and `compiled` stay the same objects for as long as nothing that they were made from changes. */
  compile(name: string, narrowing?: Narrowing): ClusterCompilation;
  compileAll(): CompiledFleet;
  /** Lets go of a cluster that will not be asked for again. */
  forget(name: string): void;
}

/** Compiles the selected clusters of a project to Flux objects. Throws only if a filter matches nothing. */
export async function compileFleet(
  workspace: Workspace,
  options: OpenOptions = {},
  graph = new Graph(workspace.tree),
): Promise<CompiledFleet> {
  return (await openCompiler(workspace, options, graph)).compileAll();
}

function compileAll({ project, compile, ...compiler }: Omit<Compiler, 'compileAll'>): CompiledFleet {
  const results = compiler.clusters.map(({ name }) => ({ name, ...compile(name) }));
  const lacking = (field: 'cluster' | 'compiled'): string[] => results.flatMap((it) => (it[field] ? [] : it.name));
  return {
    project: project && {
      ...project,
      clusters: results.flatMap(({ cluster }) => cluster ?? []),
      failed: lacking('cluster'),
    },
    clusters: results.flatMap(({ compiled }) => compiled ?? []),
    failed: lacking('compiled'),
    diagnostics: mergeDiagnostics([compiler, ...results].flatMap(({ diagnostics }) => diagnostics)),
  };
}

/** Reads what the clusters share. Only apps are evaluated at once, since that takes another program. */
export async function openCompiler(workspace: Workspace, options: OpenOptions, graph: Graph): Promise<Compiler> {
  const { project, diagnostics, clusters, resolve } = openProject(workspace, options, graph);
  const dialect = project?.dialect ?? '1.15';
  const files = new Map(clusters.map((file) => [file.name, file]));
  const hosts = clusters.flatMap((file) => (file.hasApps && resolve(file).cluster) || []);
  const apps = await appsOfClusters(workspace, hosts, graph);
  const manifests = graph.own('manifests', () => new Manifests(workspace, graph));
  const shared = graph.node('shared kustomizations', [dialect], () => new SharedKustomizations(dialect));

  function compile(name: string, narrowing?: Narrowing): ClusterCompilation {
    const choice: TemplateChoice | undefined =
      narrowing && ((cluster) => narrowing(clusterArtifact(workspace, cluster, graph), cluster));
    const resolved = resolve(files.get(name) as ClusterFile, choice);
    const { cluster } = resolved;
    if (!cluster) return resolved;
    const ofApps = apps.get(name);
    return graph.node(`compiled ${narrowing ? 'part of ' : ''}${name}`, [cluster, ofApps], () => {
      const { compiled, diagnostics } = compileCluster(cluster, ofApps, {
        dialect,
        shared,
        manifests,
        tree: graph.tree,
      });
      const own = [...diagnostics, ...gitPathWarnings(workspace, cluster, graph)];
      return { cluster, compiled, diagnostics: [...resolved.diagnostics, ...inClusters([name], own)] };
    });
  }

  function forget(name: string): void {
    forgetCluster(graph, name);
    for (const key of ['compiled', 'compiled part of']) graph.forget(`${key} ${name}`);
  }
  const compiler = { project, diagnostics, clusters, compile, forget };
  return { ...compiler, compileAll: () => compileAll(compiler) };
}

interface Context {
  readonly dialect: Dialect;
  readonly shared: SharedKustomizations;
  readonly manifests: Manifests;
  readonly tree: FileTree;
}

function compileCluster(cluster: Cluster, apps: ClusterApps | undefined, context: Context): ClusterCompilation {
  const diagnostics = apps?.diagnostics ?? [];
  try {
    const objects = withApps(objectsOf(cluster, context), apps?.objects);
    if (hasErrors(diagnostics)) return { diagnostics };
    return {
      compiled: { name: cluster.name, cluster, sourceRef: sourceRefOf(cluster), objects },
      diagnostics: [...diagnostics, ...namespaceDeadlocks(cluster, objects, context.manifests, context.tree)],
    };
  } catch (caught) {
    return { diagnostics: [...diagnostics, ...diagnosticsOf(caught)] };
  }
}

function objectsOf(cluster: Cluster, { dialect, shared, manifests }: Context): CompiledObject[] {
  const kustomizationOf = shared.forCluster(cluster, (template, part) => manifests.workloads(cluster, template, part));
  const kustomizations: CompiledObject[] = [];
  for (const instance of cluster.instances) {
    for (const part of instance.parts) {
      const object = kustomizationOf(instance.template, part);
      kustomizations.push({ object, role: 'kustomization', source: part.part.source, instance, part });
    }
  }
  const source = cluster.pin ? placeOfPin(cluster) : placeOfSource(cluster, cluster.resource.spec.oci ? 'oci' : 'git');
  return [
    ...sourceObjects(cluster).map((object): CompiledObject => ({ object, role: 'source', source })),
    ...namespaceObjects(cluster, kustomizations, dialect, manifests),
    ...kustomizations,
  ];
}
