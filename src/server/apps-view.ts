import type { AppDescription } from '../apps/definition/describe.js';
import { listApps, listEnvironments, listInstances } from '../apps/manage/list.js';
import type { InputField, InputType } from '../apps/model.js';
import { looksLikeReference } from '../apps/secrets/references.js';
import { isMap } from '../base/data.js';
import { fail, mergeDiagnostics } from '../diagnostics/diagnostic.js';
import type { AppsView, CatalogApp, InstanceView } from './api.js';
import type { Snapshot } from './session.js';

function catalogOf({ workspace, cached }: Snapshot): ReturnType<typeof listApps> {
  return cached('catalog', () => listApps(workspace));
}

function instancesOf({ workspace, options, cached }: Snapshot): ReturnType<typeof listInstances> {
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
    installed: installed.instances.map(({ id, app, cluster, environment, namespace }) => ({
      id,
      app,
      cluster,
      environment,
      namespace,
    })),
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

export async function instanceView(snapshot: Snapshot, cluster: string, id: string): Promise<InstanceView> {
  const { instances, diagnostics } = await instancesOf(snapshot);
  const instance = instances.find((each) => each.cluster === cluster && each.id === id);
  if (!instance)
    fail('unknown-instance', `cluster "${cluster}" has no instance "${id}"`, { hint: 'It may have been removed.' });
  const { result, values, ...identity } = instance;
  const app = (await catalogOf(snapshot)).apps.find((each) => each.id === instance.app);
  return {
    ...identity,
    values: app ? (withoutSecrets(app.input, values) as InstanceView['values']) : {},
    url: result?.url ?? '',
    readme: result?.readme ?? '',
    help: result?.help ?? [],
    diagnostics: diagnostics.filter(({ file }) => file === instance.file),
  };
}

/** A sound file holds only references to secrets. One that was edited by hand may hold the secret itself. */
function withoutSecrets(type: (InputType & Partial<InputField>) | undefined, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => withoutSecrets(type?.secret ? type : type?.items, item));
  if (!isMap(value)) return type && (!type.secret || looksLikeReference(String(value))) ? value : undefined;
  const typeOf = (key: string): typeof type => {
    if (type?.secret || type?.kind === 'any') return type;
    if (type?.kind === 'ssh-key' && key === 'private') return { ...type, secret: true };
    return type?.fields?.find(({ name }) => name === key) ?? type?.items;
  };
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withoutSecrets(typeOf(key), item)]));
}
