import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get as httpsGet } from 'node:https';
import { createInterface } from 'node:readline';

const SOURCE = 'source.toolkit.fluxcd.io/v1';

/** The kinds that each controller reconciles, with their API versions. */
const FLUX_KINDS = {
  'source-controller': { GitRepository: SOURCE, OCIRepository: SOURCE, HelmRepository: SOURCE, HelmChart: SOURCE },
  'source-watcher': { ArtifactGenerator: 'source.extensions.fluxcd.io/v1beta1' },
  'flux-operator': {
    ResourceSetInputProvider: 'fluxcd.controlplane.io/v1',
    ResourceSet: 'fluxcd.controlplane.io/v1',
  },
  'kustomize-controller': { Kustomization: 'kustomize.toolkit.fluxcd.io/v1' },
  'helm-controller': { HelmRelease: 'helm.toolkit.fluxcd.io/v2' },
};

/** Reads and writes objects of any kind, named by their `apiVersion`, `kind` and `metadata`. */
export function openClient(server) {
  const resources = new Map();
  const fluxObjects = new Map();
  const watches = [];

  async function send(...request) {
    const { status, body } = await server.request(...request);
    if (status === 404) return undefined;
    if (status >= 300) throw new Error(`${request[0]} ${request[1]}: ${body.message}`);
    return body;
  }

  async function pathOf({ apiVersion, kind, metadata: { namespace, name = '' } = {} }) {
    const base = `/${apiVersion === 'v1' ? 'api' : 'apis'}/${apiVersion}`;
    const find = () => resources.get(base)?.find((each) => each.kind === kind && !each.name.includes('/'));
    if (!find()) resources.set(base, (await send('GET', base))?.resources);
    const resource = find();
    return (
      resource &&
      `${base}${resource.namespaced && namespace ? `/namespaces/${namespace}` : ''}/${resource.name}/${name}`
    );
  }

  async function watch(apiVersion, kind) {
    const url = `${server.url}${await pathOf({ apiVersion, kind })}?watch=true&resourceVersion=0&timeoutSeconds=86400`;
    const headers = { authorization: `Bearer ${server.token}` };
    const request = httpsGet(url, { headers, ca: readFileSync(server.certificate), agent: false });
    watches.push(request);
    const [response] = await once(request, 'response');
    createInterface(response)
      // Closing the client breaks the stream.
      .on('error', () => {})
      .on('line', (line) => {
        const { type, object } = JSON.parse(line);
        if (type === 'ERROR') throw new Error(`The watch of ${kind} broke: ${object.message}`);
        if (type === 'DELETED') fluxObjects.delete(object.metadata.uid);
        else fluxObjects.set(object.metadata.uid, object);
      });
  }

  return {
    /** The object or, with no name, the list. Undefined if it or its kind does not exist. */
    async get(reference, query = '') {
      const path = await pathOf(reference);
      return path && send('GET', path + query);
    },
    apply: async (object, manager = 'conformance') =>
      send(
        'PATCH',
        `${await pathOf(object)}?fieldManager=${manager}&force=true`,
        object,
        'application/apply-patch+yaml',
      ),
    patch: async (reference, patch, subresource = '') =>
      send('PATCH', `${await pathOf(reference)}${subresource}`, patch, 'application/merge-patch+json'),
    async watchFlux(controllers) {
      for (const [kind, apiVersion] of controllers.flatMap((name) => Object.entries(FLUX_KINDS[name])))
        await watch(apiVersion, kind);
    },
    /** The Flux objects in a namespace, and in those named `NAMESPACE--MORE`, as the watches last saw them. */
    fluxObjects: (home) =>
      [...fluxObjects.values()].filter(({ metadata }) => metadata.namespace.split('--')[0] === home),
    close() {
      for (const request of watches) request.destroy();
    },
  };
}
