import { isDeepStrictEqual } from 'node:util';
import { type Diagnostic, hasErrors, inClusters, mergeDiagnostics } from '../diagnostics/diagnostic.js';
import { isSystemNamespace, neverPrunedNamespace } from '../kubernetes/namespace.js';
import { describeObject, type KubeObject, objectKey } from '../kubernetes/object.js';
import type { Cluster } from '../project/model.js';
import { Report } from '../project/report.js';
import type { FileTree } from '../workspace/tree/tree.js';
import type { Workspace } from '../workspace/workspace.js';
import { below, type SourceRef } from '../yaml/locate.js';
import { placedClaimFaults } from './install/claims.js';
import { type ClusterApps, isSound, readClusterApps } from './install/cluster-apps.js';
import { type Catalog, evaluateInstances, openCatalog } from './install/instance.js';
import { releaseObjects, sourceObject } from './install/objects.js';
import { chartSources } from './install/placement.js';

export interface AppObject {
  readonly object: KubeObject;
  readonly source: SourceRef;
  readonly role: 'source' | 'namespace' | 'app';
}

export interface CompiledApps {
  /** By cluster name, for the clusters that have no error. */
  readonly objects: ReadonlyMap<string, readonly AppObject[]>;
  readonly failed: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}

/** The Namespaces, chart sources and HelmReleases of the clusters' environments and instances. */
export async function compileApps({ tree }: Workspace, clusters: readonly Cluster[]): Promise<CompiledApps> {
  const catalog = openCatalog(tree);
  const results = await Promise.all(clusters.map((cluster) => compileCluster(tree, catalog, cluster)));
  const isFailed = ({ diagnostics }: (typeof results)[number]): boolean => hasErrors(diagnostics);
  return {
    objects: new Map(results.filter((result) => !isFailed(result)).map(({ name, objects }) => [name, objects])),
    failed: results.filter(isFailed).map(({ name }) => name),
    diagnostics: mergeDiagnostics(results.flatMap(({ name, diagnostics }) => inClusters([name], diagnostics))),
  };
}

async function compileCluster(
  tree: FileTree,
  catalog: Catalog,
  cluster: Cluster,
): Promise<{ name: string; objects: AppObject[]; diagnostics: Diagnostic[] }> {
  const apps = readClusterApps(tree, cluster);
  const { instances, diagnostics } = await evaluateInstances(tree, catalog, apps);
  const report = new Report(tree);
  const revision = cluster.pin?.name;
  const atPin = (fault: Diagnostic): Diagnostic =>
    revision && fault.file?.endsWith('.cue') ? { ...fault, revision } : fault;
  report.add(...apps.diagnostics, ...diagnostics.map(atPin));
  // Flux would uninstall an instance that went missing without a word.
  if (instances.length < apps.instances.length && !hasErrors(report.diagnostics)) {
    throw new Error(`an instance of cluster "${cluster.name}" gave neither objects nor an error`);
  }
  report.add(...placedClaimFaults(tree, instances));

  const sources = compileSources(apps, report);
  const releases = instances.flatMap((instance) =>
    releaseObjects(instance).map((object): AppObject => ({ object, source: instance.source, role: 'app' })),
  );
  const wanted = [
    ...sources.map(({ object, source }) => ({ name: object.metadata.namespace ?? '', source })),
    ...instances.map(({ spec, source }) => ({ name: spec.namespace, source: below(source, 'spec', 'namespace') })),
  ];
  const namespaces = new Map<string, AppObject>();
  for (const { name, source } of wanted) {
    if (!isSystemNamespace(name, cluster.defaults.flux_namespace) && !namespaces.has(name))
      namespaces.set(name, { object: neverPrunedNamespace(name), source, role: 'namespace' });
  }
  return {
    name: cluster.name,
    objects: [...namespaces.values(), ...sources, ...releases],
    diagnostics: report.diagnostics,
  };
}

function compileSources({ cluster, environments }: ClusterApps, report: Report): AppObject[] {
  const owners = [
    { declared: chartSources(cluster), at: below(cluster.source, 'spec', 'global') },
    ...environments
      .filter(isSound)
      .map((entry) => ({ declared: chartSources(cluster, entry), at: below(entry.source, 'spec') })),
  ];
  const sources = new Map<string, AppObject>();
  for (const { declared, at } of owners) {
    for (const [index, declaration] of declared.entries()) {
      const source = below(at, 'sources', index);
      const object = sourceObject(cluster, declaration);
      if (!object) {
        const message = `the source "${declaration.name}" has no url, and the cluster's own source is not a git repository with one`;
        report.error('missing-field', message, { at: source, hint: 'Add "url".' });
        continue;
      }
      const first = sources.get(objectKey(object));
      if (!first) sources.set(objectKey(object), { object, source, role: 'source' });
      else if (!isDeepStrictEqual(first.object, object)) {
        const hint = `The other is in ${first.source.file}. Make them equal, or rename one.`;
        report.error('duplicate-name', `${describeObject(object)} is declared twice, differently`, {
          at: source,
          hint,
        });
      }
    }
  }
  return [...sources.values()];
}
