import type { AppDescription } from '../apps/definition/describe.js';
import { errorsIn } from '../apps/manage/clusters.js';
import { type InstanceSummary, listApps, listEnvironments, listInstances } from '../apps/manage/list.js';
import { findInstance } from '../apps/manage/plan.js';
import { withSecretsMasked } from '../apps/secrets/clear-values.js';
import { FleetwrightError, fail, mergeDiagnostics } from '../diagnostics/diagnostic.js';
import type { AppsView, CatalogApp, InstalledApp, InstanceView } from './api.js';
import { withoutMasked } from './instance-file.js';
import type { Snapshot } from './session.js';

export function catalogOf({ workspace, cached }: Snapshot): ReturnType<typeof listApps> {
  return cached('catalog', () => listApps(workspace));
}

export function instancesOf({ workspace, options, cached }: Snapshot): ReturnType<typeof listInstances> {
  return cached('instances', () => listInstances(workspace, options));
}

export async function appsView(snapshot: Snapshot): Promise<AppsView> {
  const [catalog, installed, { starts }] = await Promise.all([
    catalogOf(snapshot),
    instancesOf(snapshot),
    snapshot.renderer(),
  ]);
  const { environments } = listEnvironments(snapshot.workspace, snapshot.options);
  // A cluster that fails to compile because of an app can still be given another.
  const clusters = new Set([...starts.map(({ name }) => name), ...environments.map(({ cluster }) => cluster)]);
  return {
    catalog: catalog.apps.map(catalogApp),
    installed: installed.instances.map(installedApp),
    targets: [...clusters].sort().map((cluster) => ({
      cluster,
      environments: environments
        .filter((environment) => environment.cluster === cluster)
        .map(({ id, networks }) => ({ id, networks: networks.map(({ name }) => name) })),
    })),
    diagnostics: mergeDiagnostics([...catalog.diagnostics, ...installed.diagnostics]),
  };
}

function catalogApp({ id, name, description, icon, type, readme, help, input }: AppDescription): CatalogApp {
  return { name: id, title: name || id, description, icon: iconUrl(icon), type, readme, help, input };
}

function iconUrl(svg: string): string | undefined {
  if (!svg.includes('<svg')) return undefined;
  // An icon that was written to be inlined in HTML may lack the namespace that an image needs.
  const whole = /\sxmlns=/.test(svg) ? svg : svg.replace('<svg', '<svg xmlns="http://www.w3.org/2000/svg"');
  return `data:image/svg+xml;base64,${Buffer.from(whole.trim()).toString('base64')}`;
}

function installedApp({ id, app, cluster, environment, namespace, result }: InstanceSummary): InstalledApp {
  return { id, app, cluster, environment, namespace, url: result?.url ?? '', hasErrors: !result };
}

export async function instanceView(snapshot: Snapshot, cluster: string, id: string): Promise<InstanceView> {
  const { instances, diagnostics } = await instancesOf(snapshot);
  const instance = instances.find((each) => each.cluster === cluster && each.id === id);
  if (!instance) {
    // The list also lacks an instance whose file or cluster is broken, and that is not one that has gone.
    const { apps, entry } = findInstance(snapshot.workspace, { ...snapshot.options, cluster, id });
    const errors = errorsIn(apps, entry.source.file);
    if (errors.length > 0) throw new FleetwrightError(errors);
    fail('no-match', `cluster "${cluster}" is not among the selected ones`, {
      hint: 'Start "fleetwright ui" without a filter.',
    });
  }
  const { result, values, file } = instance;
  const catalog = await catalogOf(snapshot);
  const input = catalog.apps.find((each) => each.id === instance.app)?.input;
  const own = diagnostics.filter((fault) => fault.file === file);
  // Where its own file is not to blame, its app or its environment is.
  const others = diagnostics.filter(
    (fault) => fault.clusters?.includes(cluster) && !instances.some((other) => other.file === fault.file),
  );
  const { readme = '', help = [], hosts = [], ports = [], needsSecrets = false } = result ?? {};
  return {
    ...installedApp(instance),
    ...{ file, input, readme, help, hosts, ports, needsSecrets },
    values: input ? withoutMasked(withSecretsMasked(input, values)) : {},
    diagnostics: result || own.length > 0 ? own : others,
  };
}
