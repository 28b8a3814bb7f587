import { type DataPath, formatPath, mapAt, valueAt } from '../../base/data.js';
import type { ClusterIndex, Sides } from '../../cluster/index.js';
import { findImages } from '../../images/find/images.js';
import { isHelmRelease, type KubeObject } from '../../kubernetes/object.js';
import { imageName } from '../../oci/reference.js';
import { parseVersion, versionStep } from '../../oci/version.js';
import type { Risk, VersionChange } from '../model.js';
import { chartOf } from './release.js';

interface Versioned {
  readonly type: VersionChange['type'];
  /** Its place in the object. */
  readonly slot: string;
  readonly name: string;
  readonly text: string;
  readonly version?: string;
}

const lastPart = (name: string): string => name.slice(name.lastIndexOf('/') + 1);

/** Helm values often give just `image.tag`, and leave the image's name to the chart. */
function loneTags(values: unknown, path: DataPath): Versioned[] {
  return Object.entries(mapAt(values, [])).flatMap(([key, value]): Versioned[] => {
    const { tag, repository, name } = mapAt(value, []);
    if (key !== 'image' || typeof tag !== 'string' || repository || name) return loneTags(value, [...path, key]);
    const slot = formatPath(['values', ...path, key]);
    return [{ type: 'image', slot, name: slot, text: `${slot}:${tag}`, version: tag.split('@')[0] }];
  });
}

function versionedIn(object: KubeObject, side: ClusterIndex): Versioned[] {
  const found = findImages(object).map(({ kind, container, image, reference }): Versioned => {
    const text = kind === 'image' ? image : (reference.tag ?? reference.digest ?? '');
    return { type: kind, slot: container, name: imageName(reference), text, version: reference.tag };
  });
  if (isHelmRelease(object)) found.push(...loneTags(valueAt(object, ['spec', 'values']), []));
  const chart = valueAt(object, ['spec', 'chartRef']) === undefined ? undefined : chartOf(object, side);
  if (!chart?.version) return found;
  return [...found, { type: 'chart', slot: 'chartRef', name: chart.name, text: chart.version, version: chart.version }];
}

/** The images and charts that an update swaps, and the risks in that. */
export function versionChanges(
  before: KubeObject,
  after: KubeObject,
  { base, head }: Sides,
): { images: VersionChange[]; risks: Risk[] } {
  const [old, current] = [versionedIn(before, base), versionedIn(after, head)];
  const dropped = old.filter(({ slot }) => !current.some((other) => other.slot === slot));
  const swaps = current.flatMap((to) => {
    const from =
      old.find(({ slot }) => slot === to.slot) ??
      dropped.find(({ type, name }) => type === to.type && lastPart(name) === lastPart(to.name));
    return from && from.text !== to.text ? [{ from, to }] : [];
  });
  return {
    images: swaps.map(({ from, to }) => ({ type: to.type, name: to.name, before: from.text, after: to.text })),
    risks: swaps.flatMap(({ from, to }) => stepRisk(from, to) ?? []),
  };
}

/** A range is judged by where it starts: `^1.2.0` and `1.x` to `>=2.0.0` cross a major version. */
function lowestVersion(text: string): string {
  return parseVersion(text) ? text : (/^[\s=>^~v]*(\d+(?:\.\d+)*)(?:$|[\s,]|\.[x*])/i.exec(text)?.[1] ?? text);
}

function stepRisk(from: Versioned, to: Versioned): Risk | undefined {
  // Another product's version numbers say nothing; a mirror of the same one keeps the last part of its name.
  if (!from.version || !to.version || lastPart(from.name) !== lastPart(to.name)) return undefined;
  const step = versionStep(lowestVersion(from.version), lowestVersion(to.version));
  const [subject, way] = [`the ${to.type} ${to.name}`, `from ${from.version} to ${to.version}`];
  if (step === 'downgrade') {
    const hint = 'Check that the older version can read the data and schemas that the newer one wrote.';
    return { code: 'downgrade', severity: 'warning', message: `${subject} goes down ${way}`, hint };
  }
  // A date or a build number has no major version.
  if (step !== 'major' || /^\d{5}/.test(to.version)) return undefined;
  const hint = 'Read its upgrade notes for breaking changes, and try it on one cluster first.';
  return { code: 'major-upgrade', severity: 'warning', message: `${subject} crosses a major version, ${way}`, hint };
}
