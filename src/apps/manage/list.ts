import type { DataMap } from '../../base/data.js';
import { redactDifferences } from '../../cluster/redact.js';
import { type Diagnostic, diagnosticsOf, inClusters } from '../../diagnostics/diagnostic.js';
import type { LoadOptions } from '../../project/load.js';
import type { Workspace } from '../../workspace/workspace.js';
import { catalogNames, readCatalogApp } from '../definition/catalog.js';
import { type AppDescription, describeApp } from '../definition/describe.js';
import { withKindsRead } from '../definition/input.js';
import { hostsOf, networkOf } from '../install/claims.js';
import { type ClusterApps, type InstanceEntry, isSound, type Sound } from '../install/cluster-apps.js';
import { type Catalog, type EvaluatedInstance, evaluateInstances, openCatalog } from '../install/instance.js';
import { environmentSetting } from '../install/placement.js';
import { subnetOf } from '../install/subnet.js';
import type { AppType, HelpDocument, Network, PortForward } from '../model.js';
import { withSecretsMasked } from '../secrets/clear-values.js';
import { openClusters } from './clusters.js';

export interface InstanceSummary {
  readonly id: string;
  readonly cluster: string;
  readonly file: string;
  readonly app: string;
  readonly environment?: string;
  readonly namespace: string;
  /** As its file has them: a secret is its reference, and a generated key its public half. A secret in clear is masked. */
  readonly values: Readonly<DataMap>;
  /** Missing if the instance does not evaluate. */
  readonly result?: InstanceResult;
}

export interface InstanceResult {
  readonly type: AppType;
  readonly url: string;
  readonly readme: string;
  readonly help: readonly HelpDocument[];
  readonly hosts: readonly string[];
  readonly ports: readonly (PortForward & { readonly network: string })[];
  readonly releases: readonly string[];
  /** Whether its releases wait for `secrets sync`. */
  readonly needsSecrets: boolean;
}

export interface EnvironmentSummary {
  readonly id: string;
  readonly cluster: string;
  readonly file: string;
  readonly subnet?: string;
  /** What its apps read as `global`. */
  readonly global: Readonly<DataMap>;
  readonly networks: readonly Network[];
  readonly instances: readonly string[];
}

/** The project's catalog. A broken app is reported and left out. */
export async function listApps({ tree }: Workspace): Promise<{ apps: AppDescription[]; diagnostics: Diagnostic[] }> {
  const describe = async (name: string): Promise<AppDescription> => describeApp(readCatalogApp(tree, name));
  const results = await Promise.allSettled(catalogNames(tree).map(describe));
  return {
    apps: results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : [])),
    diagnostics: results.flatMap((result) => (result.status === 'rejected' ? diagnosticsOf(result.reason) : [])),
  };
}

export async function listInstances(
  workspace: Workspace,
  options: LoadOptions = {},
): Promise<{ instances: InstanceSummary[]; diagnostics: Diagnostic[] }> {
  const { clusters, errors } = openClusters(workspace, options);
  const catalog = openCatalog(workspace.tree);
  const results = await Promise.all(
    clusters.map(async (apps) => {
      const { instances, diagnostics } = await evaluateInstances(workspace.tree, catalog, apps);
      const evaluated = new Map(instances.map((instance) => [instance.source, instance]));
      const summaries = apps.instances.filter(isSound).map((entry) => {
        const instance = evaluated.get(entry.source);
        return instance ? summarize(apps, instance) : summarizeFailed(catalog, apps, entry);
      });
      return {
        summaries: await Promise.all(summaries),
        diagnostics: inClusters([apps.cluster.name], [...apps.diagnostics, ...diagnostics]),
      };
    }),
  );
  return {
    instances: results.flatMap(({ summaries }) => summaries),
    diagnostics: [...errors, ...results.flatMap(({ diagnostics }) => diagnostics)],
  };
}

export function summarize(apps: ClusterApps, instance: EvaluatedInstance): InstanceSummary {
  return { ...summaryOf(apps, instance, instance.request.checked.values), result: resultOf(instance) };
}

/** An instance that does not evaluate may hold a secret in clear, and only its app can tell which value that is. */
export async function summarizeFailed(
  catalog: Catalog,
  apps: ClusterApps,
  entry: Sound<InstanceEntry>,
): Promise<InstanceSummary> {
  const app = await catalog(entry.spec.app, apps.cluster).catch((caught) => void diagnosticsOf(caught));
  const { values = {} } = entry.spec;
  return summaryOf(apps, entry, withSecretsMasked(app?.input, app ? withKindsRead(app.input, values) : values));
}

function summaryOf(
  { cluster }: ClusterApps,
  { id, source, spec: { app, environment, namespace } }: Sound<InstanceEntry>,
  values: Readonly<DataMap>,
): InstanceSummary {
  return { id, cluster: cluster.name, file: source.file, app, environment, namespace, values };
}

function resultOf(instance: EvaluatedInstance): InstanceResult {
  const { value, variant, request, secretPaths } = instance;
  return {
    type: request.setting.type,
    url: redactDifferences(value.url, variant.url),
    readme: redactDifferences(value.readme, variant.readme),
    help: maskHelp(value.help, variant.help),
    hosts: hostsOf(instance),
    ports: value.portForward.map((port) => ({ ...port, network: networkOf(instance, port) })),
    releases: Object.keys(value.output),
    needsSecrets: secretPaths.size > 0,
  };
}

function maskHelp(first: readonly HelpDocument[], second: readonly HelpDocument[]): HelpDocument[] {
  return first.map((document, index) => {
    const other = second[index] ?? document;
    return {
      title: redactDifferences(document.title, other.title),
      contents: redactDifferences(document.contents, other.contents),
      children: maskHelp(document.children, other.children),
    };
  });
}

/** Needs no `cue`. */
export function listEnvironments(
  workspace: Workspace,
  options: LoadOptions = {},
): { environments: EnvironmentSummary[]; diagnostics: Diagnostic[] } {
  const { clusters, errors } = openClusters(workspace, options);
  const environments = clusters.flatMap(({ cluster, environments, instances }) =>
    environments.filter(isSound).map((entry): EnvironmentSummary => {
      const { global, networks } = environmentSetting(cluster, entry);
      return {
        id: entry.id,
        cluster: cluster.name,
        file: entry.source.file,
        subnet: entry.spec.network && subnetOf(entry.spec.network),
        global,
        networks,
        instances: instances.filter(({ spec }) => spec?.environment === entry.id).map(({ id }) => id),
      };
    }),
  );
  return { environments, diagnostics: [...errors, ...clusters.flatMap(({ diagnostics }) => diagnostics)] };
}
