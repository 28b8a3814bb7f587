import { formatPath } from '../../base/data.js';
import { remember } from '../../base/remember.js';
import { diagnosticsOf, FleetwrightError } from '../../diagnostics/diagnostic.js';
import { listNames } from '../../diagnostics/wording.js';
import type { Cluster } from '../../project/model.js';
import { GENERATED_FOLDER, sourceUrl } from '../../project/source.js';
import type { FileTree } from '../../workspace/tree/tree.js';
import { below, locate } from '../../yaml/locate.js';
import { readCatalogApp } from '../definition/catalog.js';
import { type EvaluationRequest, type LoadedApp, loadApp } from '../definition/evaluator.js';
import { fieldFault } from '../definition/faults.js';
import { type CheckedValues, checkValues } from '../definition/input.js';
import type { AppDiagnostic, EvaluatedApp } from '../model.js';
import { findSecretPaths, type SecretPaths, standIn, withSecrets } from '../secrets/stand-ins.js';
import { type ClusterApps, type InstanceEntry, isSound, type Sound } from './cluster-apps.js';
import { settingOf } from './placement.js';

/** Loads each app of a catalog once, so that its instances share their `cue` processes. A pinned cluster has that of its pin. */
export type Catalog = (name: string, cluster: Pick<Cluster, 'pin'>) => Promise<LoadedApp>;

export function openCatalog(tree: FileTree): Catalog {
  const apps = new Map<string, Promise<LoadedApp>>();
  const load = async (files: FileTree, name: string): Promise<LoadedApp> => loadApp(readCatalogApp(files, name));
  return (name, { pin }) => remember(apps, `${pin?.name ?? ''}:${name}`, () => load(pin?.tree ?? tree, name));
}

/** An instance as `build` sees it: evaluated with stand-ins for its secrets. */
export interface EvaluatedInstance extends Sound<InstanceEntry> {
  readonly app: LoadedApp;
  readonly request: EvaluationRequest;
  readonly value: EvaluatedApp;
  /** Evaluated with other stand-ins. The same as `value` if there are no secrets. */
  readonly variant: EvaluatedApp;
  readonly secretPaths: SecretPaths;
}

/** Throws a FleetwrightError. Only faults in the app's own files have a place yet. */
export async function evaluateInstance(
  catalog: Catalog,
  apps: ClusterApps,
  entry: Sound<InstanceEntry>,
): Promise<EvaluatedInstance> {
  const { id, spec } = entry;
  const app = await catalog(spec.app, apps.cluster);
  const setting = settingOf(apps, spec.type ?? app.type, spec.environment);
  const checked = withKeyFaults(
    checkValues(app.input, spec.values ?? {}, { networks: setting.networks, stored: true }),
    id,
  );
  const release = {
    appInstanceId: id,
    namespace: spec.namespace,
    repoAddr: sourceUrl(apps.cluster),
    appDir: `${GENERATED_FOLDER}/${apps.cluster.name}`,
  };
  const requestFor = (round: 0 | 1): EvaluationRequest => {
    const input = withSecrets(checked.input, checked.secrets, (secret) => standIn(secret, round));
    return { setting, release, checked, input, cache: true };
  };
  const request = requestFor(0);
  const requests = checked.secrets.length > 0 ? [request, requestFor(1)] : [request];
  const [value, variant = value] = (await Promise.all(requests.map(app.evaluate)).catch((caught) => {
    throw new FleetwrightError(diagnosticsOf(caught).map((fault) => explainStandIn(fault, checked)));
  })) as [EvaluatedApp, EvaluatedApp?];
  const secretPaths = value === variant ? new Map() : findSecretPaths(value, variant);
  return { ...entry, app, request, value, variant, secretPaths };
}

/** A build must give the same output every time, so it never makes a key. */
function withKeyFaults(checked: CheckedValues, id: string): CheckedValues {
  const hint = `Run "fleetwright app update ${id}" to generate one.`;
  const faults = checked.missingKeys.map((path) => fieldFault('missing-input', path, 'needs an SSH key', hint));
  return { ...checked, faults: [...checked.faults, ...faults] };
}

function explainStandIn(fault: AppDiagnostic, { secrets }: CheckedValues): AppDiagnostic {
  const secret = secrets.find(({ path }) => fault.field && formatPath(path) === formatPath(fault.field));
  if (!secret) return fault;
  const problem = `is a secret reference, and the app refuses the stand-in that a build evaluates with`;
  const hint =
    'In the app, mark the field with two made-up values that pass its constraint: @standIns("first", "other").';
  return fieldFault('stand-in-refused', secret.path, problem, hint);
}

const PLACES_BY_CODE = new Map([
  ['unknown-app', 'app'],
  ['unknown-environment', 'environment'],
  ['wrong-app-type', 'environment'],
  ['secret-outside-values', 'values'],
]);

/** Points a fault of `evaluateInstance` at the instance's file. */
export function placeFault(tree: FileTree, { id, source }: InstanceEntry, fault: AppDiagnostic): AppDiagnostic {
  const key = PLACES_BY_CODE.get(fault.code);
  const path = fault.field ? ['values', ...fault.field] : key && [key];
  if (!path) return fault;
  const part = fault.code === 'unknown-input' ? 'key' : 'value';
  return {
    ...fault,
    message: `instance "${id}": ${fault.message}`,
    ...locate(tree, below(source, 'spec', ...path), part),
  };
}

export interface EvaluatedInstances {
  readonly instances: readonly EvaluatedInstance[];
  readonly diagnostics: readonly AppDiagnostic[];
}

/** Evaluates each of a cluster's instances. One that fails is reported and left out. */
export async function evaluateInstances(
  tree: FileTree,
  catalog: Catalog,
  apps: ClusterApps,
): Promise<EvaluatedInstances> {
  const results = await Promise.all(
    apps.instances.filter(isSound).map((entry) =>
      evaluateInstance(catalog, apps, entry).then(
        (instance) => ({ entry, instance, faults: [] }),
        (caught) => ({ entry, instance: undefined, faults: diagnosticsOf(caught) }),
      ),
    ),
  );
  const idsByFault = new Map<string, { fault: AppDiagnostic; ids: string[] }>();
  const diagnostics: AppDiagnostic[] = [];
  for (const { entry, faults } of results) {
    for (const fault of faults) {
      if (fault.code !== 'invalid-app' && fault.code !== 'app-timeout') {
        diagnostics.push(placeFault(tree, entry, fault));
        continue;
      }
      // A fault in an app is told once, with the instances that meet it.
      const key = `${fault.file}:${fault.line}:${fault.message}`;
      remember(idsByFault, key, () => ({ fault, ids: [] })).ids.push(entry.id);
    }
  }
  for (const { fault, ids } of idsByFault.values()) {
    diagnostics.push({
      ...fault,
      message: `${fault.message} (${ids.length > 1 ? 'instances' : 'instance'} ${listNames(ids, 5)})`,
    });
  }
  return { instances: results.flatMap(({ instance }) => instance ?? []), diagnostics };
}
