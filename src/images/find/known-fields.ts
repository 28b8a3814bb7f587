// The fields that Kubernetes, kustomize and Flux define as images, charts and artifacts.
import { type DataPath, listAt, stringAt, valueAt } from '../../base/data.js';
import { formatReference, hasPlaceholder } from '../../oci/reference.js';
import type { OciRef } from '../../oci/source.js';
import type { NamedFields } from './helm-values.js';
import { type FoundImage, textAt } from './image-fields.js';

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

export function podContainers(object: unknown): NamedFields[] {
  return POD_SPECS.flatMap((path) => containersOf(object, path));
}

function containersOf(object: unknown, podSpec: DataPath): NamedFields[] {
  if (valueAt(object, podSpec) === undefined) return [];
  const named = (list: string, field: DataPath): NamedFields[] =>
    listAt(object, [...podSpec, list]).flatMap((item, index) => {
      const container = textAt(item, ['name']) || `${list}.${index}`;
      return stringAt(item, field) ? [{ container, fields: { name: [...podSpec, list, index, ...field] } }] : [];
    });
  return [...CONTAINER_LISTS.flatMap((list) => named(list, ['image'])), ...named('volumes', ['image', 'reference'])];
}

/** Kustomize's `images`. An entry's `name` picks the images to change, so it is never edited. */
export function overrides(object: unknown, list: DataPath): NamedFields[] {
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

export function artifactOf(source: unknown, name = 'source'): NamedFields[] {
  const url = stringAt(source, ['spec', 'url']);
  const [tag, digest] = ['tag', 'digest'].map((key) =>
    textAt(source, ['spec', 'ref', key]) ? ['spec', 'ref', key] : undefined,
  );
  // A patch may give the tag alone.
  if (url === undefined ? !tag : !url.startsWith('oci://')) return [];
  // A tag may carry its digest, as in `1.2.0@sha256:…`, and then both move.
  const isPinned = textAt(source, tag)?.includes('@');
  const cannot = ['tag' as const, ...(isPinned ? [] : ['digest' as const]), ...(url ? [] : ['rename' as const])];
  return [{ container: name, fields: { name: ['spec', 'url'], scheme: 'oci://', tag, digest, cannot } }];
}

/** Flux takes a digest over a range, and a range over a tag. */
export function asArtifact(source: unknown, found: FoundImage): FoundImage {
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

/** What an OCIRepository says of the tags that its range chooses among. */
export function rangeSettingsOf(source: unknown): OciRef {
  return {
    semverFilter: textAt(source, ['spec', 'ref', 'semverFilter']),
    mediaType: stringAt(source, ['spec', 'layerSelector', 'mediaType']),
  };
}

export function chartOf(object: unknown, spec: DataPath, objectName?: string): FoundImage[] {
  const [name, tag] = [
    [...spec, 'chart'],
    [...spec, 'version'],
  ];
  // A patch may give the version alone.
  const chart = textAt(object, name) || objectName;
  const version = textAt(object, tag);
  // Flux ignores the version of a chart that comes from a GitRepository or a Bucket.
  const sourceKind = stringAt(object, [...spec, 'sourceRef', 'kind']) ?? 'HelmRepository';
  if (!chart || !version || hasPlaceholder(chart + version) || sourceKind !== 'HelmRepository') return [];
  const reference = { path: chart, tag: version };
  const fields = { name, tag, cannot: ['rename', 'digest'] as const };
  return [{ kind: 'chart', container: CHART_CONTAINER, image: formatReference(reference), reference, fields }];
}
