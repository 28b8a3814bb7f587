import { isDeepStrictEqual } from 'node:util';
import { type DataPath, formatPath, valueAt } from '../../base/data.js';
import type { ClusterIndex, Sides } from '../../cluster/index.js';
import { openTexts } from '../../images/find/embedded.js';
import { isLoneTag, type ScannedImage, textAt } from '../../images/find/image-fields.js';
import { scanObject } from '../../images/find/images.js';
import { versionText } from '../../images/model.js';
import { valuesSourcesOf, withMergedValues } from '../../images/running.js';
import { groupOf, type KubeObject } from '../../kubernetes/object.js';
import { imageName } from '../../oci/reference.js';
import { parseVersion, versionStep } from '../../oci/version.js';
import type { Risk, VersionChange } from '../model.js';
import { chartOf } from './release.js';

interface Versioned {
  /** A `product` is a version from which an operator picks the image. */
  readonly type: VersionChange['type'] | 'product';
  /** Its place in the object. */
  readonly slot: string;
  readonly name: string;
  readonly text: string;
  readonly version?: string;
}

interface Swap {
  readonly from: Versioned;
  readonly to: Versioned;
}

/** Where operators of stateful products take a version in place of an image, by the end of their API group. */
const PRODUCT_VERSIONS: readonly (readonly [group: string, path: DataPath])[] = [
  ['monitoring.coreos.com', ['version']],
  ['kafka.strimzi.io', ['kafka', 'version']],
  ['kafka.strimzi.io', ['version']],
  ['postgresql.cnpg.io', ['imageCatalogRef', 'major']],
  ['acid.zalan.do', ['postgresql', 'version']],
  ['postgres-operator.crunchydata.com', ['postgresVersion']],
  ['k8s.elastic.co', ['version']],
  ['mongodb.com', ['version']],
  ['mysql.oracle.com', ['version']],
  ['opensearch.opster.io', ['general', 'version']],
  ['scylla.scylladb.com', ['version']],
  ['k8ssandra.io', ['cassandra', 'serverVersion']],
];

const lastPart = (name: string): string => name.slice(name.lastIndexOf('/') + 1);

function versionedImage(found: ScannedImage): Versioned {
  const { kind, container: slot, image, reference, fields } = found;
  if (kind === 'image' && isLoneTag(found)) {
    // A chart or an operator has the name, so the place stands in for it.
    const isOwn = fields.name[1] === 'values';
    const name = isOwn || !found.inPatch ? formatPath(fields.name.slice(Number(isOwn), -1)) : slot;
    return { type: kind, slot, name, text: `${name}:${versionText(reference)}`, version: reference.tag };
  }
  const text = kind === 'image' ? image : (reference.tag ?? reference.digest ?? '');
  return { type: kind, slot, name: imageName(reference) || slot, text, version: reference.tag };
}

function productsIn(object: KubeObject): Versioned[] {
  return PRODUCT_VERSIONS.flatMap(([group, path]) => {
    const version = groupOf(object.apiVersion).endsWith(group) && textAt(object, ['spec', ...path]);
    const slot = formatPath(['spec', ...path]);
    return version ? [{ type: 'product' as const, slot, name: slot, text: version, version }] : [];
  });
}

function versionsWrittenIn(object: KubeObject): Versioned[] {
  return [...scanObject(openTexts(object)).map(versionedImage), ...productsIn(object)];
}

function versionedIn(object: KubeObject, side: ClusterIndex): Versioned[] {
  const { namespace = '' } = object.metadata;
  const configMaps = valuesSourcesOf(object).flatMap(
    (name) => side.named({ kind: 'ConfigMap', namespace, name })?.object ?? [],
  );
  const found = side.derive(versionsWrittenIn, withMergedValues(object, configMaps));
  const chart = valueAt(object, ['spec', 'chartRef']) === undefined ? undefined : chartOf(object, side);
  if (!chart?.version) return found;
  return [...found, { type: 'chart', slot: 'chartRef', name: chart.name, text: chart.version, version: chart.version }];
}

/**
 * Pairs the versions of two states of an object, surest match first, and gives the pairs that differ. The same slot
 * alone is the weakest match, since a slot in a list passes to another image when an item is added before it.
 */
function swapsBetween(before: KubeObject, after: KubeObject, { base, head }: Sides): Swap[] {
  const [old, current] = [new Set(versionedIn(before, base)), new Set(versionedIn(after, head))];
  const sameSlot = (a: Versioned, b: Versioned): boolean => a.slot === b.slot;
  const sameName = (a: Versioned, b: Versioned): boolean => lastPart(a.name) === lastPart(b.name);
  const sameText = (a: Versioned, b: Versioned): boolean => a.text === b.text;
  const inList = ({ slot }: Versioned): boolean => /\.\d+(?:$|[.:])/.test(slot);
  const pairs: Swap[] = [];
  for (const tests of [
    [sameSlot, sameText],
    [inList, sameName, sameText],
    [sameSlot, sameName],
    [sameName, sameText],
    [sameName],
    [sameSlot],
  ]) {
    for (const to of current) {
      const from = [...old].find((other) => other.type === to.type && tests.every((test) => test(other, to)));
      if (from && old.delete(from) && current.delete(to)) pairs.push({ from, to });
    }
  }
  return pairs.filter(({ from, to }) => from.text !== to.text);
}

/** A ConfigMap of values changes what its releases run. A release that is edited too reports that itself. */
function swapsOf(before: KubeObject, after: KubeObject, sides: Sides): Swap[] {
  const { kind, metadata } = after;
  const holder = { kind, namespace: metadata.namespace ?? '', name: metadata.name };
  const readers = kind === 'ConfigMap' ? sides.head.releasesWithValuesFrom(holder).map(({ object }) => object) : [];
  if (readers.length === 0) return swapsBetween(before, after, sides);
  const swaps = readers
    .filter((release) => sides.base.placesOf(release).some(({ object }) => isDeepStrictEqual(object, release)))
    .flatMap((release) => swapsBetween(release, release, sides))
    .filter(({ to }) => to.type === 'image');
  return [...new Map(swaps.map((swap) => [`${swap.from.text} ${swap.to.text}`, swap])).values()];
}

/** The images and charts that an update swaps, and the risks in that. */
export function versionChanges(
  before: KubeObject,
  after: KubeObject,
  sides: Sides,
): { images: VersionChange[]; risks: Risk[] } {
  const swaps = swapsOf(before, after, sides);
  const images = swaps.flatMap(({ from, to: { type, name, text } }) =>
    type === 'product' ? [] : [{ type, name, before: from.text, after: text }],
  );
  // Where the image moves with an operator's version, they are one risk.
  const risky = swaps.flatMap(({ from, to }) => {
    const risk = stepRisk(from, to);
    return risk ? [{ to, risk }] : [];
  });
  const distinct = risky.filter(
    ({ to, risk }) =>
      to.type !== 'product' ||
      !risky.some(
        (other) => other.to.type === 'image' && other.risk.code === risk.code && other.to.text.includes(to.text),
      ),
  );
  return { images, risks: distinct.map(({ risk }) => risk) };
}

/** A range is judged by where it starts: `^1.2.0` and `1.x` to `>=2.0.0` cross a major version. */
function lowestVersion(text: string): string {
  return parseVersion(text) ? text : (/^[\s=>^~v]*(\d+(?:\.\d+)*)(?:$|[\s,]|\.[x*])/i.exec(text)?.[1] ?? text);
}

function stepRisk(from: Versioned, to: Versioned): Risk | undefined {
  // Another product's version numbers say nothing; a mirror of the same one keeps the last part of its name.
  if (!from.version || !to.version || lastPart(from.name) !== lastPart(to.name)) return undefined;
  const step = versionStep(lowestVersion(from.version), lowestVersion(to.version));
  const subject = to.type === 'product' ? to.name : `the ${to.type} ${to.name}`;
  const way = `from ${from.version} to ${to.version}`;
  if (step === 'downgrade') {
    const hint = 'Check that the older version can read the data and schemas that the newer one wrote.';
    return { code: 'downgrade', severity: 'warning', message: `${subject} goes down ${way}`, hint };
  }
  // A date or a build number has no major version.
  if (step !== 'major' || /^\D*\d{5}/.test(to.version)) return undefined;
  const hint = 'Read its upgrade notes for breaking changes, and try it on one cluster first.';
  return { code: 'major-upgrade', severity: 'warning', message: `${subject} crosses a major version, ${way}`, hint };
}
