import { type DataPath, stringAt, valueAt } from '../base/data.js';
import type { RenderedObject } from '../cluster/model.js';
import { MASK } from '../cluster/redact.js';
import { isHelmRelease, type KubeObject } from '../kubernetes/object.js';
import { type ImageReference, repositoryOf } from '../oci/reference.js';
import type { OciRef } from '../oci/source.js';
import type { RenderedCluster } from '../render/model.js';
import { chartOrigin } from './find/charts.js';
import { isLoneTag, type ScannedImage, textAt } from './find/image-fields.js';
import { UNFILLED } from './find/images.js';
import { rangeSettingsOf } from './find/known-fields.js';
import { type ListedImage, missingTag, type Origin } from './model.js';
import { objectsOf, shown, type Workload, type Workloads, workloadsOf } from './running.js';

/** What a registry or a Helm repository is asked for. */
export interface Target {
  readonly origin: Origin;
  readonly reference: ImageReference;
  /** For an OCIRepository whose `reference` has a range: what else decides the tag. */
  readonly range?: OciRef;
  readonly isInsecure?: boolean;
}

/** Something that a cluster will pull. It has a target, a fault or a gap. */
export interface Pull {
  readonly workload: Workload;
  readonly kind: ListedImage['kind'];
  readonly image: string;
  /** Its place in the object. */
  readonly slot: string;
  /** The objects that decide what is pulled: the workload's own, then its ConfigMaps of values or its HelmRepository. */
  readonly sources: readonly RenderedObject[];
  readonly target?: Target;
  /** A chart joins its parts, and may add to them. */
  readonly isAssembled?: boolean;
  /** Why nothing can pull it. */
  readonly fault?: string;
  /** Why it is not known what will be pulled. */
  readonly gap?: { readonly reason: string; readonly remedy: string };
}

export const USE_HELM = 'Add --helm, so that the images of the chart are verified.';

export function pullsOf(cluster: RenderedCluster, known?: Workloads): Pull[] {
  const objects = objectsOf(cluster);
  const expanded = new Set(objects.map(({ release }) => release?.object));
  const repositories = [...objects, ...cluster.assumed].filter(({ object }) => object.kind === 'HelmRepository');
  return workloadsOf(cluster, known).flatMap((workload) => {
    const sources = [workload.rendered, ...workload.holders];
    // The objects of a chart that was expanded show what its values come to.
    const isExpanded = expanded.has(workload.rendered.object);
    const images = isExpanded ? [] : workload.images.filter(({ kind }) => kind !== 'chart');
    return [
      ...images.map((found) => ({ workload, sources, ...imagePull(found, workload.rendered.object) })),
      ...(isExpanded ? [] : problemPulls(workload)).map((pull) => ({ workload, sources, ...pull })),
      ...chartPull(workload, repositories),
    ];
  });
}

type Part = Omit<Pull, 'workload' | 'sources'>;

function imagePull(found: ScannedImage, object: KubeObject): Part {
  const { kind, image, container: slot, reference, fields, tagSetBy, inValues } = found;
  const pull = { kind, image, slot };
  if (isLoneTag(found)) {
    const reason = `"${slot}" has the tag ${reference.tag}, and its name is set by the ${inValues ? 'chart' : 'operator'}`;
    return { ...pull, image: slot + image, gap: { reason, remedy: inValues ? USE_HELM : 'Give it a repository.' } };
  }
  if (tagSetBy) {
    const remedy = tagSetBy === 'chart' ? USE_HELM : 'Give it a tag.';
    return { ...pull, gap: { reason: `the tag of ${image} is ${missingTag(tagSetBy)}`, remedy } };
  }
  const isSource = kind === 'artifact';
  const target = {
    origin: { type: 'registry', repository: repositoryOf(reference) },
    reference,
    range: isSource && fields.tag?.at(-1) === 'semver' ? rangeSettingsOf(object) : undefined,
    isInsecure: isSource && valueAt(object, ['spec', 'insecure']) === true,
  } as const;
  return { ...pull, target, isAssembled: inValues && fields.tag !== undefined };
}

function problemPulls({ problems }: Workload): Part[] {
  return problems.flatMap(({ code, message, hint, image, path }): Part[] => {
    if (image === undefined) return [];
    const pull = { kind: 'image', image, slot: path.join('.') } as const;
    return [code === UNFILLED ? { ...pull, gap: { reason: message, remedy: hint } } : { ...pull, fault: message }];
  });
}

/** A chart from a GitRepository or a Bucket is a folder of its source, and one behind `chartRef` is pulled by that. */
function chartPull(workload: Workload, repositories: readonly RenderedObject[]): Pull[] {
  const { rendered } = workload;
  if (!isHelmRelease(rendered.object) && rendered.object.kind !== 'HelmChart') return [];
  const object = shown(rendered);
  const spec: DataPath = isHelmRelease(object) ? ['spec', 'chart', 'spec'] : ['spec'];
  const field = (...path: string[]): string | undefined => textAt(object, [...spec, ...path]) || undefined;
  const [chart, version = '*', name] = [field('chart'), field('version'), field('sourceRef', 'name')];
  if (!chart || field('sourceRef', 'kind') !== 'HelmRepository') return [];

  const namespace = field('sourceRef', 'namespace') ?? object.metadata.namespace;
  const source = repositories.find(
    ({ object: { metadata } }) => metadata.name === name && metadata.namespace === namespace,
  );
  const url = (source && stringAt(shown(source), ['spec', 'url'])) ?? '';
  const image = `${chart}:${version}`;
  const pull = {
    workload,
    sources: source ? [rendered, source] : [rendered],
    kind: 'chart',
    image,
    slot: 'chart',
  } as const;
  const origin = [MASK, '${'].some((sign) => (url + image).includes(sign)) ? undefined : chartOrigin(url, chart);
  if (origin) {
    const isInsecure = valueAt(source?.object, ['spec', 'insecure']) === true;
    return [{ ...pull, target: { origin, reference: { path: chart, tag: version }, isInsecure } }];
  }
  const cause = source
    ? 'its address or version cannot be read'
    : `the HelmRepository ${namespace}/${name} is not rendered`;
  return [
    {
      ...pull,
      gap: { reason: `the chart ${image} is not verified: ${cause}`, remedy: 'Give what is missing with --assume.' },
    },
  ];
}
