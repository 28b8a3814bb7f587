import { FleetwrightError, fail } from '../../diagnostics/diagnostic.js';
import { suggest } from '../../diagnostics/wording.js';
import { FLEETWRIGHT_API } from '../../project/schema/common.js';
import { readText } from '../../workspace/tree/tree.js';
import type { Workspace } from '../../workspace/workspace.js';
import { emitYaml } from '../../yaml/emit.js';
import { toJson } from '../../yaml/json.js';
import { checkValues } from '../definition/input.js';
import { type ClusterApps, type InstanceEntry, isSound, type Sound } from '../install/cluster-apps.js';
import { evaluateInstance, evaluateInstances, openCatalog } from '../install/instance.js';
import type { AppType } from '../model.js';
import { mergeValues } from '../values.js';
import { type ClusterChoice, chooseCluster, errorsIn } from './clusters.js';
import { plannedEdit, withNewValues } from './edit.js';
import { formFor, type InstanceForm, type InstancePlan } from './form.js';
import { summarize, summarizeFailed } from './list.js';
import { nameInstance, requireLabel } from './naming.js';
import { review, strandedDependents } from './review.js';

export type { InstanceForm, InstancePlan };

export interface InstallRequest extends ClusterChoice {
  readonly app: string;
  /** May be left out where the cluster has only one, and for an infra app. */
  readonly environment?: string;
  readonly id?: string;
  readonly namespace?: string;
  readonly type?: AppType;
}

export interface InstanceChoice extends ClusterChoice {
  readonly id: string;
}

export async function prepareInstall(workspace: Workspace, request: InstallRequest): Promise<InstanceForm> {
  const { tree } = workspace;
  const fits = ({ environments }: ClusterApps): boolean =>
    request.environment === undefined || environments.some(({ id }) => id === request.environment);
  const apps = chooseCluster(workspace, request, fits);
  const edited = { tree, catalog: openCatalog(tree), apps };
  if (request.id !== undefined) requireFreeId(apps, requireLabel('instance id', request.id));
  const type = request.type ?? (await edited.catalog(request.app, apps.cluster)).type;
  const [only, other] = apps.environments;
  const environment = request.environment ?? (type === 'env' && !other ? only?.id : undefined);
  const { app, id = 'new', namespace = 'new' } = request;
  const unnamed = newEntry(apps, id, { app, type: request.type, environment, namespace });

  // The app's `namespace` may depend on its input, so the names are chosen after a first evaluation.
  return formFor(edited, unnamed, async (trial, keys, given) => {
    const prefix = trial.request.setting.global.namespacePrefix ?? '';
    const namespaceStem = `${prefix}${trial.value.namespace || app.toLowerCase()}`;
    const names = nameInstance(apps, { ...request, namespaceStem, seed: toJson([app, environment, given]) });
    const entry = newEntry(apps, names.id, { ...trial.spec, namespace: names.namespace });
    const { file } = entry.source;
    if (tree.kind(file)) fail('duplicate-name', `${file} already exists`, { hint: 'Choose another id with --id.' });
    const instance = await evaluateInstance(edited.catalog, apps, entry);
    const resource = {
      apiVersion: FLEETWRIGHT_API,
      kind: 'AppInstance',
      metadata: { name: entry.id },
      spec: entry.spec,
    };
    const created = { file, before: undefined, after: emitYaml(resource) };
    return { ...(await review(edited, instance)), ...plannedEdit(workspace, [created], keys) };
  });
}

function newEntry({ cluster }: ClusterApps, id: string, spec: Sound<InstanceEntry>['spec']): Sound<InstanceEntry> {
  return { id, spec, source: { file: `${cluster.folder}/apps/${id}.yaml`, document: 0, path: [] } };
}

export async function prepareUpdate(workspace: Workspace, choice: InstanceChoice): Promise<InstanceForm> {
  const { tree } = workspace;
  const { apps, entry } = findInstance(workspace, choice);
  const { file } = entry.source;
  if (!isSound(entry)) throw new FleetwrightError(errorsIn(apps, file));
  const edited = { tree, catalog: openCatalog(tree), apps };
  const before = readText(tree, file) ?? '';
  return formFor(edited, entry, async (instance, keys) => {
    const { input } = instance.app;
    const stored = entry.spec.values ?? {};
    // A value that only reads as another kind, such as an unquoted 1.10 for a string, is not a change.
    const read = checkValues(input, stored, { networks: instance.request.setting.networks, stored: true }).values;
    const after = withNewValues(before, file, mergeValues(stored, read), instance.spec.values ?? {});
    return {
      ...(await review(edited, instance)),
      ...plannedEdit(workspace, after === before ? [] : [{ file, before, after }], keys),
    };
  });
}

/** An instance that no longer evaluates can be removed too. Its generated keys stay, in case the removal is reverted. */
export async function planRemove(workspace: Workspace, choice: InstanceChoice): Promise<InstancePlan> {
  const { tree } = workspace;
  const { apps, entry } = findInstance(workspace, choice);
  const { file } = entry.source;
  const several = errorsIn(apps, file).filter(({ code }) => code === 'several-documents');
  if (several.length > 0) throw new FleetwrightError(several);
  const before = tree.read(file);
  const catalog = openCatalog(tree);
  const { instances } = await evaluateInstances(tree, catalog, apps);
  const removed = instances.find(({ source }) => source === entry.source);
  const diagnostics = removed ? strandedDependents(removed, instances) : [];
  const instance = removed
    ? summarize(apps, removed)
    : isSound(entry)
      ? await summarizeFailed(catalog, apps, entry)
      : undefined;
  return { instance, diagnostics, ...plannedEdit(workspace, [{ file, before, after: null }]) };
}

function requireFreeId({ cluster, instances }: ClusterApps, id: string): void {
  const taken = instances.find((entry) => entry.id === id);
  if (!taken) return;
  fail('duplicate-name', `cluster "${cluster.name}" already has an instance "${id}"`, {
    file: taken.source.file,
    hint: `Change it with "fleetwright app update ${id}", or choose another id.`,
  });
}

export function findInstance(
  workspace: Workspace,
  choice: InstanceChoice,
): { apps: ClusterApps; entry: InstanceEntry } {
  const named = ({ id }: InstanceEntry): boolean => id === choice.id;
  const apps = chooseCluster(workspace, choice, ({ instances }) => instances.some(named));
  const [entry, twin] = apps.instances.filter(named);
  if (twin) throw new FleetwrightError(errorsIn(apps, twin.source.file));
  if (entry) return { apps, entry };
  return fail('unknown-instance', `cluster "${apps.cluster.name}" has no instance "${choice.id}"`, {
    hint: suggest(
      choice.id,
      apps.instances.map(({ id }) => id),
      'instances',
    ),
  });
}
