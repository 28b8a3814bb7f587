// Renders only what a change can reach. Changed files give the first guess; what settles it is that a Kustomization
// is left out only if its build, its spec and its variables are the same on both sides.
import { isDeepStrictEqual } from 'node:util';
import { listAt, stringAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import type { FluxBuild } from '../flux/model.js';
import { variableSources } from '../flux/variables.js';
import { isHelmRelease, type KubeObject } from '../kubernetes/object.js';
import { offeredBy } from '../render/inventory.js';
import type { KustomizationChoice, RenderedKustomization } from '../render/model.js';
import { sameMeaning } from './compare.js';
import type { Inventory, Placed, Query, Sides } from './inventory.js';

const sameBuilds = new WeakMap<FluxBuild, WeakMap<FluxBuild, boolean>>();

function sameBuild(before: FluxBuild | undefined, after: FluxBuild | undefined): boolean {
  if (before === after || !before || !after) return before === after;
  const known = remember(sameBuilds, before, () => new WeakMap());
  const content = ({ objects, diagnostics }: FluxBuild): unknown => [objects.map(({ object }) => object), diagnostics];
  return remember(known, after, () => isDeepStrictEqual(content(before), content(after)));
}

const knownNames = new WeakMap<Inventory, ReadonlySet<string>>();

/** The names of the ConfigMaps, Secrets and sources that are not the same on both sides. */
function changedProviders({ base, head }: Sides): ReadonlySet<string> {
  const objectsOf = (places: readonly Placed[] = []): KubeObject[] => places.map(({ rendered }) => rendered.object);
  const differing = (side: Inventory, other: Inventory): string[] =>
    [...side.objects].flatMap(([key, places]) => {
      if (places.every(({ rendered }, at) => rendered === other.objects.get(key)?.[at]?.rendered)) return [];
      const names = places.flatMap(({ rendered }) => offeredBy(rendered.object).map(([, name]) => name));
      return names.length === 0 || isDeepStrictEqual(objectsOf(places), objectsOf(other.objects.get(key))) ? [] : names;
    });
  return remember(knownNames, head, () => new Set([...differing(base, head), ...differing(head, base)]));
}

/** Whether all that goes into a Kustomization is the same on both sides, so that what comes out must be too. */
export function isUnreached(name: string, sides: Sides): boolean {
  const [before, after] = [sides.base.kustomizations.get(name), sides.head.kustomizations.get(name)];
  if (!before || !after) return false;
  return (
    sides.base.flux === sides.head.flux &&
    sameBuild(before.build, after.build) &&
    sameMeaning(before.definition.object, after.definition.object) &&
    !variableSources(after.definition).some((source) => changedProviders(sides).has(source.name))
  );
}

const releasesIn = ({ build }: RenderedKustomization): KubeObject[] =>
  (build?.objects ?? []).map(({ object }) => object).filter(isHelmRelease);

/** A chart's output also depends on its source and `valuesFrom`, and on files that no build reads if it is in git. */
function chartMayChange(release: KubeObject, changedNames: ReadonlySet<string>): boolean {
  const source = [
    'spec',
    ...(stringAt(release, ['spec', 'chartRef', 'name']) ? ['chartRef'] : ['chart', 'spec', 'sourceRef']),
  ];
  if (!/^(?:Helm|OCI)Repository$/.test(stringAt(release, [...source, 'kind']) ?? '')) return true;
  const names = listAt(release, ['spec', 'valuesFrom']).map((entry) => stringAt(entry, ['name']));
  return [...names, stringAt(release, [...source, 'name'])].some(
    (name = '') => changedNames.has(name) || (name.includes('${') && changedNames.size > 0),
  );
}

/** Whether a Kustomization that was built, but not rendered, could hold an object that answers a query. */
export function mayHold(
  { build, definition }: Pick<RenderedKustomization, 'build' | 'definition'>,
  query: Query,
): boolean {
  const fits = (wanted: string | undefined, written: string | undefined): boolean => {
    if (wanted === undefined || wanted === written) return true;
    if (typeof written !== 'string' || !written.includes('$')) return false;
    const text = written.replace(
      /\$\{(\w+)\}/g,
      (expression, name) => stringAt(definition.object, ['spec', 'postBuild', 'substitute', name]) ?? expression,
    );
    // Anything but a plain name is left for the real substitution to work out.
    return text === wanted || !/^[\w.-]+$/.test(text);
  };
  return (build?.objects ?? []).some(
    ({ object: { kind, metadata } }) =>
      fits(query.kind, kind) && fits(query.namespace, metadata.namespace) && fits(query.name, metadata.name),
  );
}

/** Tells the Kustomizations whose objects a render does not hold in full. */
export type LeftOut = (kustomization: RenderedKustomization) => boolean;

/** With charts every Kustomization is rendered, but only the chosen ones have their HelmReleases expanded. */
export function leftOutBy(choose: KustomizationChoice, helm = false): LeftOut {
  return helm
    ? (one) => releasesIn(one).length > 0 && !choose(one.definition, one.build)
    : ({ status }) => status === 'unselected';
}

function namesWhere(side: Inventory, test: (kustomization: RenderedKustomization, name: string) => boolean): string[] {
  const names: string[] = [];
  for (const [name, kustomization] of side.kustomizations) if (test(kustomization, name)) names.push(name);
  return names;
}

/** The Kustomizations that were left out on one side, although the change reaches them or the other side has them. */
export function missedKustomizations(sides: Sides, isLeftOut: LeftOut): string[] {
  const { base, head } = sides;
  const isMissed = (one: RenderedKustomization, name: string, other: Inventory): boolean => {
    const counterpart = other.kustomizations.get(name);
    return isLeftOut(one) && (!counterpart || !isLeftOut(counterpart) || !isUnreached(name, sides));
  };
  return [
    ...namesWhere(head, (one, name) => isMissed(one, name, base)),
    ...namesWhere(base, (one, name) => isMissed(one, name, head)),
  ];
}

/** The Kustomizations that were left out, but that a finished comparison turns out to depend on. */
export function missedContext({ base, head }: Sides, isLeftOut: LeftOut): string[] {
  return [base, head].flatMap((side) =>
    side.asked.length === 0
      ? []
      : namesWhere(side, (one) => isLeftOut(one) && side.asked.some((query) => mayHold(one, query))),
  );
}

/** The Kustomizations whose charts were left unexpanded, but may come out differently or hold what was asked for. */
export async function missedCharts(sides: Sides, isLeftOut: LeftOut): Promise<string[]> {
  const { heldApis } = await import('../helm/capabilities.js');
  const [before, after] = [sides.base, sides.head].map((side) =>
    heldApis([...side.objects.values()].flat().flatMap(({ rendered, release }) => (release ? [] : rendered.object))),
  );
  const needsAll = !sameMeaning(before, after) || sides.base.asked.some(({ name }) => name === undefined);
  const mayChange = (release: KubeObject): boolean => needsAll || chartMayChange(release, changedProviders(sides));
  return namesWhere(sides.head, (one) => isLeftOut(one) && releasesIn(one).some(mayChange));
}
