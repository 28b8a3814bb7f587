import { type DataPath, mapAt, valueAt } from '../../base/data.js';
import { remember } from '../../base/remember.js';
import { IN_TEXT } from './embedded.js';
import { type ImageFields, type ImageProblem, movedFields, textAt } from './image-fields.js';
import { type Shape, shapesIn } from './shapes.js';

/** The name of the image at the root of a HelmRelease's values. */
export const ROOT_CONTAINER = 'chart-image';
export const VALUES: DataPath = ['spec', 'values'];

export interface NamedFields {
  readonly container: string;
  readonly fields: ImageFields;
  /** Missing where a schema or an annotation says that the fields are an image's. */
  readonly shape?: Shape;
}

const ANNOTATION = /^(registry|repository|tag)\.fluxcd\.io\/(.+)$/;
const ANNOTATIONS: DataPath = ['metadata', 'annotations'];

/** Where a HelmRelease's values hold images: by their shape, at any depth, and by Flux v1's annotations. */
export function valuesContainers(release: unknown, problems: ImageProblem[]): NamedFields[] {
  const shaped = shapedValues(valueAt(release, VALUES), VALUES);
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

/** The images of Helm values, which lie at `at`. */
export function shapedValues(values: unknown, at: DataPath): NamedFields[] {
  return shapesIn(values, true).map((shape) => {
    const fields = movedFields(shape.fields, (path) => [...at, ...path]);
    const text = shape.label.indexOf(IN_TEXT);
    if (text < 0) return { container: shape.label.join('.') || ROOT_CONTAINER, fields, shape };
    // A file within the values is some program's own, and follows no chart's conventions.
    const container = `${shape.label.slice(0, text).join('.')}:${shape.label.slice(text + 2).join('.') || 'image'}`;
    return { container, fields, shape: { ...shape, keys: shape.keys === 'sure' ? 'likely' : shape.keys } };
  });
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
