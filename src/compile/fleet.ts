import type { CompiledApps } from '../apps/compile.js';
import { type Diagnostic, diagnosticsOf, inClusters, mergeDiagnostics } from '../diagnostics/diagnostic.js';
import { type LoadOptions, loadNarrowed } from '../project/load.js';
import type { Cluster, Project } from '../project/model.js';
import type { Narrowing } from '../project/resolve/cluster.js';
import type { Workspace } from '../workspace/workspace.js';
import { below } from '../yaml/locate.js';
import type { Manifests } from './manifests.js';
import type { CompiledCluster, CompiledFleet, CompiledObject } from './model.js';
import { asksForNamespace, namespaceObjects } from './namespaces.js';
import { setsResources } from './scheduling.js';
import { SharedKustomizations } from './share.js';
import { sourceObject, sourceRefOf } from './source.js';

/** Compiles the selected clusters of a project to Flux objects. Throws only if a filter matches nothing. */
export function compileFleet(workspace: Workspace, options: LoadOptions = {}): Promise<CompiledFleet> {
  return compileApart(workspace, workspace, options);
}

/** Reads templates' manifests through `sameFiles`, so that a caller can tell those reads from the project's own. */
export async function compileApart(
  workspace: Workspace,
  sameFiles: Workspace,
  options: LoadOptions,
  narrowing?: Narrowing,
): Promise<CompiledFleet> {
  const loaded = loadNarrowed(workspace, options, narrowing);
  const { project } = loaded;
  if (!project) return { clusters: [], failed: [], diagnostics: loaded.diagnostics };

  // The kustomize engine is loaded only for a project whose output depends on its manifests.
  const manifests = needsManifests(project) ? new (await import('./manifests.js')).Manifests(sameFiles) : undefined;
  const kustomizations = new SharedKustomizations(
    project.dialect,
    (cluster, part) => manifests?.workloads(cluster, part) ?? [],
  );
  const apps = await appsOf(workspace, project);
  const clusters: CompiledCluster[] = [];
  const failed = new Set([...project.failed, ...apps.failed]);
  const diagnostics: Diagnostic[] = [...loaded.diagnostics, ...apps.diagnostics];
  for (const cluster of project.clusters) {
    try {
      const ofTemplates = compileCluster(cluster, project, kustomizations, manifests);
      const objects = withApps(ofTemplates, apps.objects.get(cluster.name));
      if (!failed.has(cluster.name))
        clusters.push({ name: cluster.name, cluster, sourceRef: sourceRefOf(cluster), objects });
    } catch (caught) {
      failed.add(cluster.name);
      diagnostics.push(...inClusters([cluster.name], diagnosticsOf(caught)));
    }
  }
  return { project, clusters, failed: [...failed], diagnostics: mergeDiagnostics(diagnostics) };
}

async function appsOf(workspace: Workspace, { clusters }: Project): Promise<CompiledApps> {
  const hasApps = ({ folder }: Cluster): boolean =>
    workspace.tree.list(folder).some(({ name }) => name === 'apps' || name === 'environments');
  const hosts = clusters.filter(hasApps);
  if (hosts.length === 0) return { objects: new Map(), failed: [], diagnostics: [] };
  return (await import('../apps/compile.js')).compileApps(workspace, hosts);
}

function withApps(ofTemplates: CompiledObject[], ofApps: readonly CompiledObject[] | undefined): CompiledObject[] {
  if (!ofApps) return ofTemplates;
  const made = new Set(ofApps.filter(({ role }) => role === 'namespace').map(({ object }) => object.metadata.name));
  return [
    ...ofTemplates.filter(({ role, object }) => role !== 'namespace' || !made.has(object.metadata.name)),
    ...ofApps,
  ];
}

function needsManifests({ clusters, dialect }: Project): boolean {
  return clusters.some((cluster) =>
    cluster.instances.some(({ parts }) =>
      parts.some((part) => asksForNamespace(part, cluster, dialect) || setsResources(part.scheduling)),
    ),
  );
}

function compileCluster(
  cluster: Cluster,
  { dialect }: Project,
  shared: SharedKustomizations,
  manifests: Manifests | undefined,
): CompiledObject[] {
  const kustomizationOf = shared.forCluster(cluster);
  const kustomizations: CompiledObject[] = [];
  for (const instance of cluster.instances) {
    for (const part of instance.parts) {
      const object = kustomizationOf(instance.template, part);
      kustomizations.push({ object, role: 'kustomization', source: part.part.source, instance, part });
    }
  }
  const object = sourceObject(cluster);
  const source = below(cluster.source, 'spec', cluster.resource.spec.oci ? 'oci' : 'git');
  return [
    ...(object ? [{ object, role: 'source', source } as const] : []),
    ...(manifests ? namespaceObjects(cluster, kustomizations, dialect, manifests) : []),
    ...kustomizations,
  ];
}
