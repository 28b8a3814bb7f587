import { listAt, stringAt, valueAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import type { RenderedObject } from '../cluster/model.js';
import { isFluxKustomization, isHelmRelease, type KubeObject } from '../kubernetes/object.js';
import type { HelmCluster } from './model.js';

function keyOf(kind: string, namespace: string | undefined, name: string | undefined): string {
  return `${kind}/${namespace}/${name}`;
}

function ownKey({ kind, metadata }: KubeObject): string {
  return keyOf(kind, metadata.namespace, metadata.name);
}

function dependenciesOf(object: KubeObject): string[] {
  return listAt(object, ['spec', 'dependsOn']).map((entry) =>
    keyOf(object.kind, stringAt(entry, ['namespace']) || object.metadata.namespace, stringAt(entry, ['name'])),
  );
}

/**
 * Gives the HelmReleases that a release waits for: by its `dependsOn`, by that of the Kustomizations above it, and by
 * whatever those wait for in turn. Releases that wait for each other are left out.
 */
export function releaseOrder({ objects, kustomizations }: HelmCluster): (release: RenderedObject) => RenderedObject[] {
  const isOrdered = ({ object }: RenderedObject): boolean => isHelmRelease(object) || isFluxKustomization(object);
  const releases = new Map(
    objects.filter(({ object }) => isHelmRelease(object)).map((item) => [ownKey(item.object), item]),
  );
  // Each object has two steps. `start KEY` comes after all that it depends on is ready, and `KEY`, which means that it
  // is ready itself, comes after its start.
  const needs = new Map<string, string[]>();
  const link = (step: string, earlier: string): unknown => remember(needs, step, () => []).push(earlier);
  for (const { object } of [...objects.filter(isOrdered), ...kustomizations.map(({ definition }) => definition)]) {
    link(ownKey(object), `start ${ownKey(object)}`);
    for (const key of dependenciesOf(object)) link(`start ${ownKey(object)}`, key);
  }
  for (const { definition, objects: applied } of kustomizations) {
    const parent = ownKey(definition.object);
    const waits = valueAt(definition.object, ['spec', 'wait']) === true;
    for (const { object } of applied.filter(isOrdered)) {
      link(`start ${ownKey(object)}`, `start ${parent}`);
      if (waits || isHelmRelease(object)) link(parent, ownKey(object));
    }
  }

  const known = new Map<string, ReadonlySet<string>>();
  const before = (key: string): ReadonlySet<string> =>
    remember(known, key, () => {
      const steps = new Set([key]);
      for (const step of steps) for (const earlier of needs.get(step) ?? []) steps.add(earlier);
      return steps;
    });
  return ({ object }) =>
    [...before(ownKey(object))].flatMap((key) =>
      releases.has(key) && !before(key).has(ownKey(object)) ? (releases.get(key) ?? []) : [],
    );
}
