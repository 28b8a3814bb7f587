import { type DataPath, listAt, stringAt, valueAt } from '../../base/data.js';
import { formatReference, hasPlaceholder, referenceFault } from '../../oci/reference.js';
import { type NamedFields, ROOT_CONTAINER, valuesContainers } from './helm-values.js';
import { type FoundImage, type ImageFields, type ImageProblem, joinFields, readImage, textAt } from './image-fields.js';

/** The container name of a HelmRelease's or HelmChart's own chart. */
const CHART_CONTAINER = 'chart-version';

// By shape rather than by kind, so that custom workloads such as Rollouts count.
const POD_SPECS: readonly DataPath[] = [
  ['spec'],
  ['spec', 'template', 'spec'],
  ['spec', 'jobTemplate', 'spec', 'template', 'spec'],
  ['template', 'spec'],
];
const CONTAINER_LISTS = ['initContainers', 'containers', 'ephemeralContainers'];

/**
 * Every image, chart version and OCI artifact that a parsed object names: `chart-image` first, then by name.
 * What looks like one and cannot be read is added to `problems`.
 */
export function findImages(object: unknown, problems: ImageProblem[] = []): FoundImage[] {
  const read = (places: readonly NamedFields[], isCertain = true): FoundImage[] =>
    places.flatMap(({ container, fields }) => {
      const found = readImage(object, container, fields);
      // In values, `image` may as well be a logo's address; only a tag beside it says otherwise.
      if (!found && (isCertain || fields.tag)) noteUnreadable(object, container, fields, problems);
      return found ?? [];
    });

  const kind = stringAt(object, ['kind']);
  let found: FoundImage[];
  if (kind === 'HelmRelease' || kind === 'FluxHelmRelease') {
    const renderers = listAt(object, ['spec', 'postRenderers']);
    found = [
      ...read(valuesContainers(object, problems), false),
      ...read(
        renderers.flatMap((_, index) => overrides(object, ['spec', 'postRenderers', index, 'kustomize', 'images'])),
      ),
      ...chartOf(object, ['spec', 'chart', 'spec']),
    ];
  } else if (kind === 'HelmChart') {
    found = chartOf(object, ['spec']);
  } else if (kind === 'OCIRepository') {
    found = read(artifactOf(object)).map((artifact) => asArtifact(object, artifact));
  } else if (kind === 'Kustomization' || kind === 'Component' || kind === undefined) {
    found = read([...overrides(object, ['images']), ...overrides(object, ['spec', 'images'])]);
  } else {
    found = read(POD_SPECS.flatMap((path) => podContainers(object, path)));
  }
  return found.sort(byContainer);
}

function byContainer({ container: a }: FoundImage, { container: b }: FoundImage): number {
  return Number(b === ROOT_CONTAINER) - Number(a === ROOT_CONTAINER) || Buffer.compare(Buffer.from(a), Buffer.from(b));
}

function noteUnreadable(object: unknown, container: string, fields: ImageFields, problems: ImageProblem[]): void {
  const text = joinFields(object, fields);
  if (hasPlaceholder(text)) return;
  problems.push({
    code: 'bad-image',
    message: `the image of "${container}" is not a valid reference: ${referenceFault(text)}`,
    hint: 'Write it as HOST/PATH:TAG.',
    path: fields.name,
  });
}

function podContainers(object: unknown, podSpec: DataPath): NamedFields[] {
  if (valueAt(object, podSpec) === undefined) return [];
  const named = (list: string, field: DataPath): NamedFields[] =>
    listAt(object, [...podSpec, list]).flatMap((item, index) => {
      const container = textAt(item, ['name']) || `${list}.${index}`;
      return stringAt(item, field) ? [{ container, fields: { name: [...podSpec, list, index, ...field] } }] : [];
    });
  return [...CONTAINER_LISTS.flatMap((list) => named(list, ['image'])), ...named('volumes', ['image', 'reference'])];
}

/** Kustomize's `images`. An entry's `name` picks the images to change, so it is never edited. */
function overrides(object: unknown, list: DataPath): NamedFields[] {
  return listAt(object, list).flatMap((entry, index) => {
    const container = stringAt(entry, ['name']);
    const [newName, tag, digest] = ['newName', 'newTag', 'digest'].map((key) =>
      textAt(entry, [key]) ? [...list, index, key] : undefined,
    );
    if (!container || !(newName || tag || digest)) return [];
    const cannot = ['tag' as const, ...(newName ? [] : ['rename' as const]), ...(tag ? [] : ['digest' as const])];
    return [{ container, fields: { name: newName ?? [...list, index, 'name'], tag, digest, cannot } }];
  });
}

function artifactOf(source: unknown): NamedFields[] {
  if (!stringAt(source, ['spec', 'url'])?.startsWith('oci://')) return [];
  const [tag, digest] = ['tag', 'digest'].map((key) =>
    textAt(source, ['spec', 'ref', key]) ? ['spec', 'ref', key] : undefined,
  );
  const fields = { name: ['spec', 'url'], scheme: 'oci://', tag, digest, cannot: ['tag', 'digest'] as const };
  return [{ container: textAt(source, ['metadata', 'name']) || 'source', fields }];
}

/** Flux takes a digest over a range, and a range over a tag. */
function asArtifact(source: unknown, found: FoundImage): FoundImage {
  const path = ['spec', 'ref', 'semver'];
  const range = textAt(source, path);
  if (!range || found.reference.digest) return { ...found, kind: 'artifact' };
  const reference = { ...found.reference, tag: range };
  return {
    ...found,
    kind: 'artifact',
    image: formatReference(reference),
    reference,
    fields: { ...found.fields, tag: path },
  };
}

function chartOf(object: unknown, spec: DataPath): FoundImage[] {
  const [name, tag] = [
    [...spec, 'chart'],
    [...spec, 'version'],
  ];
  // A patch may give the version alone.
  const chart = textAt(object, name) || textAt(object, ['metadata', 'name']);
  const version = textAt(object, tag);
  // Flux ignores the version of a chart that comes from a GitRepository or a Bucket.
  const sourceKind = stringAt(object, [...spec, 'sourceRef', 'kind']) ?? 'HelmRepository';
  if (!chart || !version || hasPlaceholder(chart + version) || sourceKind !== 'HelmRepository') return [];
  const reference = { path: chart, tag: version };
  const fields = { name, tag, cannot: ['rename', 'digest'] as const };
  return [{ kind: 'chart', container: CHART_CONTAINER, image: formatReference(reference), reference, fields }];
}
