import { type DataPath, isMap, listAt, mapAt, stringAt, valueAt } from '../../base/data.js';
import { MASK } from '../../cluster/redact.js';
import { groupOf } from '../../kubernetes/object.js';
import { formatReference, hasPlaceholder, parseReference, referenceFault } from '../../oci/reference.js';
import { documentsAt, inlinePatches, kustomizeBlocks, openTexts } from './embedded.js';
import { type NamedFields, ROOT_CONTAINER, shapedValues, valuesContainers } from './helm-values.js';
import {
  type FoundImage,
  type ImageProblem,
  isLoneTag,
  joinFields,
  movedFields,
  readImage,
  type ScannedImage,
  textAt,
} from './image-fields.js';
import { isJsonPatch, kindPatched, patchedPart } from './json-patch.js';
import { artifactOf, asArtifact, chartOf, overrides, podContainers } from './known-fields.js';
import { isImage, type Shape, shapesIn } from './shapes.js';

/** The problem of an image that a variable or a template has yet to complete. It is no fault of its file. */
export const UNFILLED = 'unfilled-image';

/** What is known of the data that is being scanned. */
interface Scope {
  readonly of: ScannedImage['of'];
  readonly inPatch?: true;
  readonly problems: ImageProblem[];
}

// These describe or watch images, or must not be shown.
const NO_IMAGES = new Set(['CustomResourceDefinition', 'Secret', 'ImageRepository', 'ImagePolicy', 'Settings']);

/**
 * Every image, chart version and OCI artifact that a parsed object names: `chart-image` first, then by name.
 * What looks like one and cannot be read is added to `problems`.
 */
export function findImages(object: unknown, problems: ImageProblem[] = []): FoundImage[] {
  const all: ImageProblem[] = [];
  const found = scanObject(openTexts(object), all).filter((image) => !isLoneTag(image));
  problems.push(...all.filter(({ code }) => code !== UNFILLED));
  return found.map(({ of: _of, slot: _slot, inValues: _inValues, inPatch: _inPatch, ...image }) => image);
}

/** Like `findImages`, with lone tags and unfilled images too. It looks into the texts that `openTexts` has opened. */
export function scanObject(object: unknown, problems: ImageProblem[] = []): ScannedImage[] {
  const found = isJsonPatch(object)
    ? scanPatch(object, undefined, problems)
    : scan(object, { of: identityOf(object), problems });
  return found.sort(byContainer);
}

/** The images of a document that a ConfigMap holds, or will hold: Helm values, unless it is an object. */
export function scanFile(data: unknown, problems: ImageProblem[] = []): ScannedImage[] {
  if (stringAt(data, ['kind']) && stringAt(data, ['apiVersion'])) return scanObject(data, problems);
  // It may as well be a program's own settings, in which the word alone proves little.
  const places = shapedValues(data, []).map((place) => withKeys(place, 'likely'));
  return readAll(data, places, { of: { kind: 'ConfigMap' }, problems }, 'chart').sort(byContainer);
}

/** Changes how much a text under the key `image` alone proves. */
function withKeys(place: NamedFields, keys: Shape['keys']): NamedFields {
  return place.shape && place.fields.name.at(-1) === 'image' ? { ...place, shape: { ...place.shape, keys } } : place;
}

function scan(object: unknown, scope: Scope): ScannedImage[] {
  const { kind } = scope.of;
  const own = (found: FoundImage): ScannedImage => scanned(found, scope);
  if (NO_IMAGES.has(kind)) return [];
  if (kind === 'HelmChart') return chartOf(object, ['spec'], scope.of.name).map(own);
  if (kind === 'OCIRepository') {
    return readAll(object, artifactOf(object, scope.of.name), scope).map((found) => ({
      ...found,
      ...asArtifact(object, found),
    }));
  }
  if (kind === 'ResourceSet') {
    const resources = listAt(object, ['spec', 'resources']).flatMap((data, index) =>
      within(['spec', 'resources', index], `resources.${index}`, scope, (problems) => scanObject(data, problems)),
    );
    return [...resources, ...readAll(object, shapesBelow(object, ['spec', 'inputs']), scope)];
  }

  const blocks = kustomizeBlocks(object);
  const found = [
    ...readAll(
      object,
      blocks.flatMap((block) => overrides(object, [...block, 'images'])),
      scope,
    ),
    ...inlinePatches(object).flatMap(({ label, path, target }) =>
      documentsAt(object, path).flatMap((document) =>
        within(document.path, label, scope, (problems) => scanPatch(document.data, target, problems)),
      ),
    ),
  ];
  if (kind === 'HelmRelease' || kind === 'FluxHelmRelease') {
    const hasSource = valueAt(object, ['spec', 'chart', 'spec', 'sourceRef']) ?? valueAt(object, ['spec', 'chartRef']);
    const release = hasSource ? scope : { ...scope, inPatch: true as const };
    return [
      ...readAll(object, valuesContainers(object, scope.problems), release, 'chart'),
      ...found,
      ...chartOf(object, ['spec', 'chart', 'spec'], scope.of.name).map(own),
    ];
  }
  if (kind === 'ConfigMap') return scanConfigMap(object, scope);
  if (blocks.length > 0) return [...found, ...readAll(object, shapesBelow(object, ['spec', 'postBuild']), scope)];

  const pods = podContainers(object);
  const taken = new Set(pods.map(({ fields }) => fields.name.join('\0')));
  const others = isKubernetes(object) ? shapesBelow(object, []) : [];
  const rest = others.filter(({ fields }) => !taken.has(fields.name.join('\0')));
  return [...readAll(object, pods, scope), ...readAll(object, rest, scope, 'operator')];
}

function scanConfigMap(object: unknown, scope: Scope): ScannedImage[] {
  const entries = Object.entries(mapAt(object, ['data']));
  const files = entries.flatMap(([key, value]) =>
    (isMap(value) ? documentsAt(object, ['data', key]) : []).flatMap(({ path, data }) =>
      within(path, key, scope, (problems) => scanFile(data, problems)),
    ),
  );
  const texts = { data: Object.fromEntries(entries.filter(([, value]) => !isMap(value))) };
  // Any program may read these, so the bare word counts only with a registry and a version.
  const places = shapesBelow(texts, ['data']).map((place) => withKeys(place, 'any'));
  return [...files, ...readAll(object, places, scope, 'operator')];
}

/** A patch's target overrides the kind and the name that the patch itself gives. */
function scanPatch(patch: unknown, target: unknown, problems: ImageProblem[]): ScannedImage[] {
  const part = isJsonPatch(patch) ? patchedPart(patch) : undefined;
  if (!part && !isMap(patch)) return [];
  const [name, namespace] = ['name', 'namespace'].map((key) => stringAt(target ?? valueAt(patch, ['metadata']), [key]));
  const kind = stringAt(target, ['kind']) ?? (part ? kindPatched(part) : identityOf(patch).kind);
  const own: ImageProblem[] = [];
  const data = { ...(part?.data ?? mapAt(patch, [])), kind };
  const found = scan(data, { of: { kind, name, namespace }, inPatch: true, problems: own });
  const move = part?.writtenAt ?? ((path: DataPath) => path);
  problems.push(...own.map((problem) => ({ ...problem, path: move(problem.path) })));
  return found.map((image) => ({ ...image, fields: movedFields(image.fields, move) }));
}

/** Scans a document that lies within the object, and gives its images paths and names from there. */
function within(
  at: DataPath,
  label: string,
  scope: Scope,
  scanInner: (problems: ImageProblem[]) => ScannedImage[],
): ScannedImage[] {
  const problems: ImageProblem[] = [];
  const found = scanInner(problems);
  scope.problems.push(...problems.map((problem) => ({ ...problem, path: [...at, ...problem.path] })));
  return found.map((image) => ({
    ...image,
    container: `${label}:${image.container}`,
    fields: movedFields(image.fields, (path) => [...at, ...path]),
  }));
}

/** The shapes in a part of an object. They are named by their path, without its `spec` or `data`. */
function shapesBelow(object: unknown, at: DataPath): NamedFields[] {
  const { metadata: _metadata, status: _status, sops: _sops, ...body } = mapAt(object, []);
  return shapesIn(valueAt(body, at), false).map((shape) => ({
    container: [...at, ...shape.label].join('.').replace(/^(?:spec|data)(?:\.|$)/, '') || 'image',
    fields: movedFields(shape.fields, (path) => [...at, ...path]),
    shape,
  }));
}

/** Other tools' files have a kind too. A custom resource's group has a dot, and a project's files are read apart. */
function isKubernetes(object: unknown): boolean {
  const apiVersion = stringAt(object, ['apiVersion']) ?? 'v1';
  const group = groupOf(apiVersion);
  return group.includes('.') ? group !== 'kustodian.io' : /^(?:v1$|apps\/|batch\/)/.test(apiVersion);
}

function identityOf(object: unknown): ScannedImage['of'] {
  const [name, namespace] = ['name', 'namespace'].map((key) => textAt(object, ['metadata', key]) || undefined);
  return { kind: stringAt(object, ['kind']) ?? '', name, namespace };
}

function scanned(found: FoundImage, { of, inPatch }: Scope): ScannedImage {
  return { ...found, of, slot: found.container, ...(inPatch && { inPatch }) };
}

/** `reader` is who reads the fields, and so gives a tag where they have none. */
function readAll(
  object: unknown,
  places: readonly NamedFields[],
  scope: Scope,
  reader?: FoundImage['tagSetBy'],
): ScannedImage[] {
  return places.flatMap((place) => {
    const { container, fields, shape } = place;
    const isLone = shape?.isLoneTag ?? !textAt(object, fields.name);
    const found = isLone ? readLoneTag(object, place) : readImage(object, container, fields);
    if (!found) noteUnreadable(object, place, isLone, scope.problems);
    if (!found || (shape && !isImage(shape, found.reference))) return [];
    const isBare = !found.reference.tag && !found.reference.digest;
    return {
      ...scanned(found, scope),
      ...(reader === 'chart' && { inValues: true as const }),
      ...(reader && isBare && { tagSetBy: reader }),
    };
  });
}

function readLoneTag(object: unknown, { container, fields }: NamedFields): FoundImage | undefined {
  const version = joinFields(object, { name: fields.name, tag: fields.tag, digest: fields.digest });
  const parsed = version ? parseReference(`name${version}`) : undefined;
  const reference = parsed && { ...parsed, path: '' };
  return reference && { kind: 'image', container, image: formatReference(reference), reference, fields };
}

function byContainer({ container: a }: FoundImage, { container: b }: FoundImage): number {
  return Number(b === ROOT_CONTAINER) - Number(a === ROOT_CONTAINER) || Buffer.compare(Buffer.from(a), Buffer.from(b));
}

function noteUnreadable(object: unknown, place: NamedFields, isLone: boolean, problems: ImageProblem[]): void {
  const { container, fields, shape } = place;
  const text = joinFields(object, fields);
  if (shape?.keys === 'any') return;
  if (hasPlaceholder(text) || text.includes(MASK)) {
    const message = `the image of "${container}" is not known in full: ${text}`;
    const hint = text.includes(MASK)
      ? 'Take that variable from a ConfigMap, not from a Secret.'
      : 'Give its variable a value with --assume, or add --helm for a template.';
    problems.push({ code: UNFILLED, message, hint, image: text, path: fields.name });
    return;
  }
  // Under a key `image` may as well be a logo's address; only a tag beside it says otherwise.
  if (isLone || (shape && !fields.tag)) return;
  problems.push({
    code: 'bad-image',
    message: `the image of "${container}" is not a valid reference: ${referenceFault(text)}`,
    hint: 'Write it as HOST/PATH:TAG.',
    image: text,
    path: fields.name,
  });
}
