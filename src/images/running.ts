import { type DataPath, listAt, stringAt, valueAt, withValueAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import type { RenderedObject } from '../cluster/model.js';
import { maskObject } from '../cluster/redact.js';
import { type Location, orNothing } from '../diagnostics/diagnostic.js';
import { locateField } from '../flux/locate.js';
import { valuesOf } from '../helm/values.js';
import { isHelmRelease, type KubeObject } from '../kubernetes/object.js';
import type { RenderedCluster } from '../render/model.js';
import type { FileTree } from '../workspace/tree/tree.js';
import { IN_TEXT, openTexts } from './find/embedded.js';
import { VALUES } from './find/helm-values.js';
import type { ImageProblem, ScannedImage } from './find/image-fields.js';
import { scanObject } from './find/images.js';

/** An object of a cluster, and the images that it asks for. */
export interface Workload {
  readonly rendered: RenderedObject;
  /** Lone tags too. */
  readonly images: readonly ScannedImage[];
  readonly problems: readonly ImageProblem[];
  /** For a HelmRelease, the ConfigMaps that its values come from. */
  readonly holders: readonly RenderedObject[];
}

/** The workloads that have been scanned, which the clusters of one renderer share. */
export type Workloads = WeakMap<KubeObject, Workload>;

// What these say of images has had its effect on the objects that they make.
const MAKERS = new Set(['Kustomization', 'ResourceSet']);

/** Every object of a cluster. A project's own source is none. */
export function objectsOf({ entry, kustomizations, compiled }: RenderedCluster): RenderedObject[] {
  return [...entry.filter(({ app }) => app || !compiled), ...kustomizations.flatMap(({ objects }) => objects)];
}

/** What a cluster will run, with no secret in it. A ConfigMap of values counts through the releases that read it. */
export function workloadsOf(cluster: RenderedCluster, known: Workloads = new WeakMap()): Workload[] {
  const objects = objectsOf(cluster).filter(({ object }) => !MAKERS.has(object.kind));
  const configMaps = new Map(
    [...cluster.assumed, ...objects]
      .filter(({ object }) => object.kind === 'ConfigMap')
      .map((rendered) => [`${rendered.object.metadata.namespace}/${rendered.object.metadata.name}`, rendered]),
  );
  const workloads = objects.map((rendered) => {
    const named = (name: string): RenderedObject | undefined =>
      configMaps.get(`${rendered.object.metadata.namespace}/${name}`);
    const holders = valuesSourcesOf(rendered.object).flatMap((name) => named(name) ?? []);
    const scan = (): Workload => {
      const problems: ImageProblem[] = [];
      const object = withMergedValues(shown(rendered), holders.map(shown));
      return { rendered, images: scanObject(openTexts(object), problems), problems, holders };
    };
    return holders.length > 0 ? scan() : remember(known, rendered.object, scan);
  });
  const read = new Set(workloads.flatMap(({ holders }) => holders.map(({ object }) => object)));
  return workloads.filter(({ rendered }) => !read.has(rendered.object));
}

/** An object without the secrets that were substituted into it. */
export const shown = (rendered: RenderedObject): KubeObject =>
  rendered.secretPaths ? maskObject(rendered) : rendered.object;

/** Where a field of a workload was written. A text, or a ConfigMap of values, is the place of all that it holds. */
export function locateImage(tree: FileTree, workload: Workload, path: DataPath): Location & { file: string } {
  const holder = valueAt(workload.rendered.object, path) === undefined && holderOf(workload, path);
  const inText = path.indexOf(IN_TEXT);
  const rendered = holder || workload.rendered;
  const place = locateField(tree, rendered, holder ? ['data'] : path.slice(0, inText < 0 ? undefined : inText));
  return { ...place, file: place.file ?? rendered.source.file };
}

function holderOf({ rendered, holders }: Workload, path: DataPath): RenderedObject | undefined {
  return holders.findLast(({ object }) => valueAt(withMergedValues(rendered.object, [object]), path) !== undefined);
}

/** The names of the ConfigMaps in a HelmRelease's `valuesFrom`. */
export function valuesSourcesOf(object: KubeObject): string[] {
  return (isHelmRelease(object) ? listAt(object, ['spec', 'valuesFrom']) : []).flatMap((entry) =>
    valueAt(entry, ['kind']) === 'ConfigMap' ? (stringAt(entry, ['name']) ?? []) : [],
  );
}

/** A HelmRelease whose `spec.values` also has what `configMaps` give it. What Secrets give it is left out. */
export function withMergedValues(release: KubeObject, configMaps: readonly KubeObject[]): KubeObject {
  if (configMaps.length === 0) return release;
  const source = { file: '', document: 0, path: [] };
  const find = (kind: string, _namespace: string, name: string): RenderedObject | undefined => {
    const object = kind === 'ConfigMap' && configMaps.find(({ metadata }) => metadata.name === name);
    return object ? { object, source } : undefined;
  };
  // Values that cannot be merged fail the release, which `check` reports.
  const merged = orNothing(() => valuesOf({ object: release, source }, { find }, false));
  return merged ? withValueAt(release, VALUES, merged.values) : release;
}
