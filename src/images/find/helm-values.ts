import { type DataPath, isMap, mapAt, stringAt, valueAt } from '../../base/data.js';
import { remember } from '../../base/remember.js';
import { type ImageFields, type ImageProblem, textAt } from './image-fields.js';

/** The name of the image at the root of a HelmRelease's values. */
export const ROOT_CONTAINER = 'chart-image';
export const VALUES: DataPath = ['spec', 'values'];

export interface NamedFields {
  readonly container: string;
  readonly fields: ImageFields;
}

const ANNOTATION = /^(registry|repository|tag)\.fluxcd\.io\/(.+)$/;
const ANNOTATIONS: DataPath = ['metadata', 'annotations'];

/** Where a HelmRelease's values hold images: by their shape, at any depth, and by Flux v1's annotations. */
export function valuesContainers(release: unknown, problems: ImageProblem[]): NamedFields[] {
  const shaped: NamedFields[] = [];
  collectShapes(valueAt(release, VALUES), [], shaped);
  const mapped = mappedContainers(release, problems);
  if (mapped.length === 0) return shaped;

  const twinOf = (one: NamedFields, among: readonly NamedFields[]): NamedFields | undefined =>
    among.find(({ fields }) => fields.name.join('\0') === one.fields.name.join('\0'));
  return [
    ...shaped.filter((one) => !twinOf(one, mapped) && !mapped.some(({ container }) => container === one.container)),
    // No annotation names a digest, yet one that sits beside the mapped fields must move with them.
    ...mapped.map((one) => ({ ...one, fields: { ...one.fields, digest: twinOf(one, shaped)?.fields.digest } })),
  ];
}

/** `path` is a stack that the walk pushes to and pops from. */
function collectShapes(value: unknown, path: (string | number)[], found: NamedFields[]): void {
  if (typeof value !== 'object' || value === null) return;
  const fields = isMap(value) && Object.hasOwn(value, 'image') ? shapeOf(value, [...VALUES, ...path]) : undefined;
  if (fields) found.push({ container: path.length === 0 ? ROOT_CONTAINER : path.join('.'), fields });
  for (const [key, child] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    path.push(key);
    collectShapes(child, path, found);
    path.pop();
  }
}

function shapeOf(owner: Readonly<Record<string, unknown>>, at: DataPath): ImageFields | undefined {
  const [map, base, name] = isMap(owner.image) ? [owner.image, [...at, 'image'], 'repository'] : [owner, at, 'image'];
  if (!stringAt(map, [name])) return undefined;
  const sibling = (key: string): DataPath | undefined => {
    const value = valueAt(map, [key]);
    // Only a tag may be written as a number or a boolean.
    const isText =
      value === null ||
      typeof value === 'string' ||
      (key === 'tag' && value !== undefined && typeof value !== 'object');
    return isText ? [...base, key] : undefined;
  };
  // Prometheus' charts, among others, call the digest `sha`.
  const sha = /^(?:sha256:)?[a-f\d]{64}$/.test(stringAt(map, ['sha']) ?? '') ? sibling('sha') : undefined;
  return {
    name: [...base, name],
    registry: sibling('registry'),
    tag: sibling('tag'),
    digest: sha ?? sibling('digest'),
  };
}

function mappedContainers(release: unknown, problems: ImageProblem[]): NamedFields[] {
  const mappings = new Map<string, Map<string, string>>();
  for (const annotation of Object.keys(mapAt(release, ANNOTATIONS))) {
    const [, part, container] = ANNOTATION.exec(annotation) ?? [];
    if (part && container) remember(mappings, container, () => new Map()).set(part, annotation);
  }
  return [...mappings].flatMap(([container, annotations]) => {
    const faults: ImageProblem[] = [];
    const broken = (annotation: string, cause: string, hint: string): undefined => {
      const message = `the annotation ${annotation} ${cause}`;
      faults.push({ code: 'broken-image-annotation', message, hint, path: [...ANNOTATIONS, annotation] });
    };
    const [registry, name, tag] = ['registry', 'repository', 'tag'].map((part) => {
      const annotation = annotations.get(part);
      if (annotation === undefined) return undefined;
      if (!annotations.has('repository'))
        return broken(annotation, 'has no effect alone', `Add repository.fluxcd.io/${container}.`);
      const path = scalarPath(release, textAt(release, [...ANNOTATIONS, annotation]) ?? '');
      return path ?? broken(annotation, 'does not lead to a text under spec.values', 'Correct its dotted path.');
    });
    problems.push(...faults);
    return name && faults.length === 0 ? [{ container, fields: { name, registry, tag } }] : [];
  });
}

function scalarPath(release: unknown, dotted: string): DataPath | undefined {
  const path = [...VALUES];
  for (const key of dotted.split('.')) path.push(Array.isArray(valueAt(release, path)) ? Number(key) : key);
  return valueAt(release, path) !== undefined && textAt(release, path) !== undefined ? path : undefined;
}
