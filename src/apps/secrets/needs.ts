import { formatPath } from '../../base/data.js';
import { type Diagnostic, diagnosticsOf, FleetwrightError, fail } from '../../diagnostics/diagnostic.js';
import type { Cluster } from '../../project/model.js';
import type { Workspace } from '../../workspace/workspace.js';
import { emitYaml } from '../../yaml/emit.js';
import { below, locate, type SourceRef } from '../../yaml/locate.js';
import { readClusterApps } from '../install/cluster-apps.js';
import { type EvaluatedInstance, evaluateInstances, openCatalog, placeFault } from '../install/instance.js';
import { secretKey, secretName } from '../install/objects.js';
import type { SecretReference } from './references.js';
import { readPrivateKey } from './ssh-key.js';
import { agreesOutside, secretValues, withSecrets } from './stand-ins.js';

/** The Secret from which an instance's releases read the values that depend on its secret inputs. */
export interface AppSecret {
  readonly name: string;
  readonly namespace: string;
  readonly type: 'Opaque';
  readonly inputs: readonly {
    readonly name: string;
    /** A generated key has no value on a machine that lacks its file. */
    readonly origin: SecretReference | { readonly type: 'generated'; readonly value?: string };
    readonly source: SourceRef;
  }[];
  /** Evaluates the app with each input's real value, by name. They reach `cue` over standard input, and no cache. */
  derive(values: ReadonlyMap<string, string>): Promise<Record<string, string>>;
}

export async function appSecrets(
  workspace: Workspace,
  cluster: Cluster,
): Promise<{ readonly secrets: readonly AppSecret[]; readonly diagnostics: readonly Diagnostic[] }> {
  const { tree, root } = workspace;
  const apps = readClusterApps(tree, cluster);
  const { instances, diagnostics } = await evaluateInstances(tree, openCatalog(tree), apps);
  const secrets = instances
    .filter(({ secretPaths }) => secretPaths.size > 0)
    .map(
      (instance): AppSecret => ({
        name: secretName(instance.id),
        namespace: instance.spec.namespace,
        type: 'Opaque',
        inputs: instance.request.checked.secrets.map(({ path, origin }) => ({
          name: formatPath(path),
          origin:
            origin.type === 'generated' ? { type: origin.type, value: readPrivateKey(root, origin.publicKey) } : origin,
          source: below(instance.source, 'spec', 'values', ...path),
        })),
        derive: (values) => deriveData(workspace, instance, values),
      }),
    );
  return { secrets, diagnostics: [...apps.diagnostics, ...diagnostics] };
}

async function deriveData(
  { tree }: Workspace,
  instance: EvaluatedInstance,
  values: ReadonlyMap<string, string>,
): Promise<Record<string, string>> {
  const { id, app, request, value, secretPaths, source } = instance;
  const input = withSecrets(request.input, request.checked.secrets, ({ path }) => {
    const name = formatPath(path);
    return (
      values.get(name) ??
      fail('missing-input', `instance "${id}": the secret input ${name} has no value`, {
        hint: 'Run "fleetwright secrets check" to see which reference does not resolve.',
      })
    );
  });
  // An app can put anything in an error, so none of CUE's words are passed on.
  const redact = (): string => 'it fails with the real secrets';
  const real = await app.evaluate({ ...request, input, cache: false, redact }).catch((caught) => {
    throw new FleetwrightError(diagnosticsOf(caught).map((fault) => placeFault(tree, instance, fault)));
  });
  if (!agreesOutside(secretPaths, value, real)) {
    fail('secret-outside-values', `instance "${id}": its real secrets change values that the build took to be public`, {
      ...locate(tree, below(source, 'spec', 'values')),
      hint: 'The app branches on what a secret holds. Mark the field with one value for each branch: @standIns("first", "other").',
    });
  }
  return Object.fromEntries(
    Object.entries(real.output).flatMap(([name, release]) => {
      const paths = secretPaths.get(name);
      return paths ? [[secretKey(name), emitYaml(secretValues(release, paths))]] : [];
    }),
  );
}
