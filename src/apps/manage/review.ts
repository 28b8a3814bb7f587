import { listAt, stringAt, valueAt } from '../../base/data.js';
import { type Diagnostic, FleetwrightError, warning } from '../../diagnostics/diagnostic.js';
import { listNames } from '../../diagnostics/wording.js';
import { checkClaims } from '../install/claims.js';
import { type ClusterApps, isSound } from '../install/cluster-apps.js';
import { type EvaluatedInstance, evaluateInstances } from '../install/instance.js';
import { chartSources } from '../install/placement.js';
import type { EditedCluster, InstancePlan } from './form.js';
import { summarize } from './list.js';

/** Sets an instance among the others of its cluster. Throws if it takes what another has. */
export async function review(
  { tree, catalog, apps }: EditedCluster,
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
  return { instance: summarize(apps, instance), diagnostics };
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

/** Warns of the instances that would wait for ever for a release of the removed one. */
export function strandedDependents(removed: EvaluatedInstance, all: readonly EvaluatedInstance[]): Diagnostic[] {
  return all
    .filter((other) => other !== removed && dependsOn(other, removed))
    .map(({ id, source }) =>
      warning('removed-dependency', `instance "${id}" depends on a release of "${removed.id}", and will wait for it`, {
        file: source.file,
        hint: `Remove "${id}" too, or keep "${removed.id}".`,
      }),
    );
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
