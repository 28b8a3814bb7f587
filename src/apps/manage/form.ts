import { type DataMap, valueAt, withValueAt } from '../../base/data.js';
import { type Diagnostic, FleetwrightError } from '../../diagnostics/diagnostic.js';
import type { FileTree } from '../../workspace/tree/tree.js';
import { checkValues, withMapsRead } from '../definition/input.js';
import type { ClusterApps, InstanceEntry, Sound } from '../install/cluster-apps.js';
import { type Catalog, type EvaluatedInstance, evaluateInstance } from '../install/instance.js';
import { settingOf } from '../install/placement.js';
import type { InputType, Network } from '../model.js';
import { generateSshKey, type SshKey } from '../secrets/ssh-key.js';
import { mergeValues } from '../values.js';
import { errorsIn } from './clusters.js';
import type { PlannedEdit } from './edit.js';
import type { InstanceSummary } from './list.js';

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

/** The cluster that an edit is being made to. */
export interface EditedCluster {
  readonly tree: FileTree;
  readonly catalog: Catalog;
  readonly apps: ClusterApps;
}

/** `finish` gets the evaluated instance, the keys that were generated for it, and the values before those were added. */
export async function formFor(
  { catalog, apps }: EditedCluster,
  entry: Sound<InstanceEntry>,
  finish: (instance: EvaluatedInstance, keys: readonly SshKey[], given: DataMap) => Promise<InstancePlan>,
): Promise<InstanceForm> {
  const { spec } = entry;
  const environment = apps.environments.find(({ id }) => id === spec.environment);
  if (environment && !environment.spec) throw new FleetwrightError(errorsIn(apps, environment.source.file));
  const { input, type } = await catalog(spec.app, apps.cluster);
  const { networks } = settingOf(apps, spec.type ?? type, spec.environment);
  return {
    input,
    networks,
    values: spec.values ?? {},
    async plan(changes) {
      const given = mergeValues(withMapsRead(input, spec.values ?? {}), withMapsRead(input, changes));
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
