import { type Diagnostic, FleetwrightError, fail, warning } from '../../diagnostics/diagnostic.js';
import { listNames, suggest } from '../../diagnostics/wording.js';
import { FLEETWRIGHT_API } from '../../project/schema/common.js';
import type { Workspace } from '../../project/workspace.js';
import { type FileTree, readText } from '../../tree/tree.js';
import { type DataMap, listAt, stringAt, valueAt } from '../../yaml/data.js';
import { emitYaml } from '../../yaml/emit.js';
import { toJson } from '../../yaml/json.js';
import { checkClaims } from '../claims.js';
import { type ClusterApps, type InstanceEntry, isSound, type Sound } from '../cluster-apps.js';
import { checkValues } from '../input.js';
import { type Catalog, type EvaluatedInstance, evaluateInstance, evaluateInstances, openCatalog } from '../instance.js';
import type { AppType, InputType, Network } from '../model.js';
import { chartSources, settingOf } from '../placement.js';
import { generateSshKey, type SshKey } from '../ssh-key.js';
import { mergeValues, withValueAt } from '../values.js';
import { type ClusterChoice, chooseCluster, errorsIn } from './clusters.js';
import { type PlannedEdit, plannedEdit, withNewValues } from './edit.js';
import { type InstanceSummary, summarize } from './list.js';
import { nameInstance, requireLabel } from './naming.js';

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

export interface InstancePlan extends PlannedEdit {
  /** As it will be; for a removal, as it was, unless its file is broken. */
  readonly instance?: InstanceSummary;
  /** Warnings. */
  readonly diagnostics: readonly Diagnostic[];
}

/** An install or update that waits for its values. */
export interface InstanceForm {
  readonly input: InputType;
  readonly networks: readonly Network[];
  /** The instance's present values. */
  readonly values: Readonly<DataMap>;
  /**
   * Evaluates the instance with `changes` merged over its values, where `null` removes one. Writes nothing.
   * Throws a FleetwrightError whose diagnostics about values each have a `field`.
   */
  plan(changes: Readonly<DataMap>): Promise<InstancePlan>;
}

interface Draft {
  readonly tree: FileTree;
  readonly catalog: Catalog;
  readonly apps: ClusterApps;
}

export async function prepareInstall(workspace: Workspace, request: InstallRequest): Promise<InstanceForm> {
  const { tree } = workspace;
  const fits = ({ environments }: ClusterApps): boolean =>
    request.environment === undefined || environments.some(({ id }) => id === request.environment);
  const apps = chooseCluster(workspace, request, fits);
  const draft = { tree, catalog: openCatalog(tree), apps };
  const fileOf = (id: string): string => `${apps.cluster.folder}/apps/${id}.yaml`;
  if (request.id !== undefined) requireFreeId(apps, requireLabel('instance id', request.id));
  const type = request.type ?? (await draft.catalog(request.app)).type;
  const [only, other] = apps.environments;
  const environment = request.environment ?? (type === 'env' && !other ? only?.id : undefined);
  const entryFor = (id: string, namespace: string, values: DataMap): Sound<InstanceEntry> => ({
    id,
    source: { file: fileOf(id), document: 0, path: [] },
    spec: { app: request.app, type: request.type, environment, namespace, values },
  });

  return formFor(
    draft,
    entryFor(request.id ?? 'new', request.namespace ?? 'new', {}),
    async ({ spec, value, request: evaluated }, keys, given) => {
      // The app's `namespace` may depend on its input, so the names are chosen after a first evaluation.
      const namespaceStem = `${evaluated.setting.global.namespacePrefix ?? ''}${value.namespace || request.app.toLowerCase()}`;
      const seed = toJson([request.app, environment, given]);
      const { id, namespace } = nameInstance(apps, { ...request, namespaceStem, seed });
      if (tree.kind(fileOf(id)))
        fail('duplicate-name', `${fileOf(id)} already exists`, { hint: 'Choose another id with --id.' });
      const instance = await evaluateInstance(draft.catalog, apps, entryFor(id, namespace, spec.values ?? {}));
      const text = emitYaml({
        apiVersion: FLEETWRIGHT_API,
        kind: 'AppInstance',
        metadata: { name: id },
        spec: instance.spec,
      });
      return { ...(await judge(draft, instance)), ...plannedEdit(workspace, { [fileOf(id)]: text }, keys) };
    },
  );
}

export async function prepareUpdate(workspace: Workspace, choice: InstanceChoice): Promise<InstanceForm> {
  const { tree } = workspace;
  const { apps, entry } = findInstance(workspace, choice);
  const { file } = entry.source;
  if (!isSound(entry)) throw new FleetwrightError(errorsIn(apps, file));
  const draft = { tree, catalog: openCatalog(tree), apps };
  return formFor(draft, entry, async (instance, keys) => {
    const before = readText(tree, file) ?? '';
    const { input } = instance.app;
    const stored = entry.spec.values ?? {};
    // A value that only reads as another kind, such as an unquoted 1.10 for a string, is not a change.
    const read = checkValues(input, stored, { networks: instance.request.setting.networks, stored: true }).values;
    const after = withNewValues(before, file, mergeValues(stored, read), instance.spec.values ?? {});
    return {
      ...(await judge(draft, instance)),
      ...plannedEdit(workspace, after === before ? {} : { [file]: after }, keys),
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
  const { instances } = await evaluateInstances(tree, openCatalog(tree), apps);
  const removed = instances.find(({ source }) => source === entry.source);
  const dependents = instances.filter((other) => removed && other !== removed && dependsOn(other, removed));
  const diagnostics = dependents.map(({ id, source }) =>
    warning('removed-dependency', `instance "${id}" depends on a release of "${entry.id}", and will wait for it`, {
      file: source.file,
      hint: `Remove "${id}" too, or keep "${entry.id}".`,
    }),
  );
  const instance = isSound(entry) ? summarize(apps, entry, removed) : undefined;
  return { instance, diagnostics, ...plannedEdit(workspace, { [file]: null }) };
}

function dependsOn(dependent: EvaluatedInstance, { spec, value }: EvaluatedInstance): boolean {
  return Object.values(dependent.value.output)
    .flatMap((release) => listAt(release, ['spec', 'dependsOn']))
    .some(
      (reference) =>
        stringAt(reference, ['namespace']) === spec.namespace &&
        Object.hasOwn(value.output, stringAt(reference, ['name']) ?? ''),
    );
}

function requireFreeId({ cluster, instances }: ClusterApps, id: string): void {
  const taken = instances.find((entry) => entry.id === id);
  if (!taken) return;
  fail('duplicate-name', `cluster "${cluster.name}" already has an instance "${id}"`, {
    file: taken.source.file,
    hint: `Change it with "fleetwright app update ${id}", or choose another id.`,
  });
}

function findInstance(workspace: Workspace, choice: InstanceChoice): { apps: ClusterApps; entry: InstanceEntry } {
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

async function formFor(
  { catalog, apps }: Draft,
  entry: Sound<InstanceEntry>,
  finish: (instance: EvaluatedInstance, keys: readonly SshKey[], given: DataMap) => Promise<InstancePlan>,
): Promise<InstanceForm> {
  const { spec } = entry;
  const environment = apps.environments.find(({ id }) => id === spec.environment);
  if (environment && !environment.spec) throw new FleetwrightError(errorsIn(apps, environment.source.file));
  const { input, type } = await catalog(spec.app);
  const { networks } = settingOf(apps, spec.type ?? type, spec.environment);
  return {
    input,
    networks,
    values: spec.values ?? {},
    async plan(changes) {
      const given = mergeValues(spec.values ?? {}, changes);
      const checked = checkValues(input, given, { networks, stored: true });
      // Removing a misspelt input would otherwise do nothing, silently.
      const strays = checkValues(input, changes, { networks, stored: true }).faults.filter(
        ({ code, field = [] }) =>
          code === 'unknown-input' && valueAt(changes, field) === null && valueAt(spec.values, field) === undefined,
      );
      if (strays.length > 0) throw new FleetwrightError([...strays, ...checked.faults]);
      const keys = checked.missingKeys.map((path) => ({ path, ...generateSshKey() }));
      // Faulty values go on as they are, for the evaluation to report beside its own findings.
      const sound = checked.faults.length > 0 ? given : checked.values;
      const values = keys.reduce((all, key) => withValueAt(all, key.path, { public: key.public }), sound);
      return finish(await evaluateInstance(catalog, apps, { ...entry, spec: { ...spec, values } }), keys, given);
    },
  };
}

/** Sets an instance among the others of its cluster. Throws if it takes what another has. */
async function judge(
  { tree, catalog, apps }: Draft,
  instance: EvaluatedInstance,
): Promise<Pick<InstancePlan, 'instance' | 'diagnostics'>> {
  const others = apps.instances.filter(({ id }) => id !== instance.id);
  const { instances } = await evaluateInstances(tree, catalog, { ...apps, instances: others });
  const faults = checkClaims([...instances, instance]).filter((claim) => claim.instance === instance);
  if (faults.length > 0) throw new FleetwrightError(faults.map(({ fault }) => fault));

  const diagnostics = undeclaredSources(apps, instance);
  const evaluated = new Set(instances.map(({ id }) => id));
  const broken = others.map(({ id }) => id).filter((id) => !evaluated.has(id));
  if (broken.length > 0) {
    const message = `host names and ports were not compared with the instances that have errors: ${listNames(broken)}`;
    diagnostics.push(warning('unchecked-conflicts', message, { hint: 'Run "fleetwright check" to see those errors.' }));
  }
  return { instance: summarize(apps, instance, instance), diagnostics };
}

function undeclaredSources({ cluster, environments }: ClusterApps, { spec, value }: EvaluatedInstance): Diagnostic[] {
  const nameOf = (source: unknown): string =>
    ['kind', 'namespace', 'name'].map((key) => stringAt(source, [key])).join('/');
  const declared = [undefined, ...environments.filter(isSound)]
    .flatMap((owner) => chartSources(cluster, owner))
    .map(nameOf);
  const used = new Set(
    Object.values(value.output).map((release) => nameOf(valueAt(release, ['spec', 'chart', 'spec', 'sourceRef']))),
  );
  const owner = environments.find(({ id }) => id === spec.environment);
  return [...used]
    .filter((name) => !declared.includes(name))
    .map((name) =>
      warning('undeclared-source', `the app's charts come from ${name}, which no environment declares`, {
        file: (owner ?? cluster).source.file,
        hint: `Unless the cluster gets it another way, add it to ${owner ? 'spec.sources' : 'spec.global.sources'}.`,
      }),
    );
}
