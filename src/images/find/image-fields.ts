import { type DataPath, valueAt } from '../../base/data.js';
import { fail } from '../../diagnostics/diagnostic.js';
import {
  DOCKER_HUB,
  formatReference,
  type ImageReference,
  imageName,
  normalizeHost,
  parseReference,
  repositoryKey,
} from '../../oci/reference.js';

/** The fields of an object that together spell one image. Only those that are present have a path. */
export interface ImageFields {
  readonly name: DataPath;
  readonly registry?: DataPath;
  /** What stands between the registry and the name, in a field of its own. It is never edited. */
  readonly folder?: DataPath;
  readonly tag?: DataPath;
  readonly digest?: DataPath;
  /** What comes before the name in its field, as `oci://` does. */
  readonly scheme?: string;
  /** What the fields have no room for. */
  readonly cannot?: readonly ('rename' | 'tag' | 'digest')[];
}

/** An image, a Helm chart or another OCI artifact that an object names. */
export interface FoundImage {
  readonly kind: 'image' | 'chart' | 'artifact';
  /** Its name within the object. */
  readonly container: string;
  readonly image: string;
  /** For a chart or an artifact, `tag` may be a range. */
  readonly reference: ImageReference;
  readonly fields: ImageFields;
  /** For an image with neither tag nor digest, who gives it one. Where this is missing, the tag is `latest`. */
  readonly tagSetBy?: 'chart' | 'operator';
}

/** A found image, with what ties it to the other objects of a repository. */
export interface ScannedImage extends FoundImage {
  /** The object that it belongs to, or that its patch is for. */
  readonly of: { readonly kind: string; readonly name?: string; readonly namespace?: string };
  /** Its container's name in that object. */
  readonly slot: string;
  readonly inValues?: true;
  /** It is written in a part of an object, and the rest is in another place. */
  readonly inPatch?: true;
}

/** Whether only a version is written here, and the name is left to a chart or to the object that is patched. */
export function isLoneTag({ reference }: Pick<FoundImage, 'reference'>): boolean {
  return reference.path === '';
}

/** Whether the name is in a key such as `repository`, after which a chart or an operator puts a tag of its own. */
export function isTagAppended({ fields, tagSetBy }: FoundImage): boolean {
  return tagSetBy !== undefined && !fields.tag && /repo(?:sitory)?$/i.test(String(fields.name.at(-1)));
}

export function movedFields(fields: ImageFields, move: (path: DataPath) => DataPath): ImageFields {
  const { name, registry, folder, tag, digest } = fields;
  return {
    ...fields,
    name: move(name),
    ...(registry && { registry: move(registry) }),
    ...(folder && { folder: move(folder) }),
    ...(tag && { tag: move(tag) }),
    ...(digest && { digest: move(digest) }),
  };
}

/** Something that looks like an image and cannot be read as one. */
export interface ImageProblem {
  readonly code: string;
  readonly message: string;
  readonly hint: string;
  /** The text that is no reference. */
  readonly image?: string;
  readonly path: DataPath;
}

export interface FieldValue {
  readonly path: DataPath;
  readonly value: string;
}

/** A scalar's text. An empty or missing field gives the empty string, and a map or list gives undefined. */
export function textAt(object: unknown, path: DataPath | undefined): string | undefined {
  const value = (path && valueAt(object, path)) ?? '';
  return typeof value === 'object' ? undefined : String(value);
}

/** The fields joined into one text, which may not be a valid reference. */
export function joinFields(object: unknown, fields: ImageFields): string {
  const [registry, name = '', tag, digest] = [fields.registry, fields.name, fields.tag, fields.digest].map((path) =>
    textAt(object, path),
  );
  let joined = name.slice(fields.scheme?.length);
  if (fields.folder) joined = `${textAt(object, fields.folder)}/${joined}`;
  if (registry) joined = `${registry.replace(/\/$/, '')}/${joined}`;
  if (tag) joined = joined.replace(/(?::[\w.-]+)?(@.*)?$/, (_, own = '') => `:${tag}${tag.includes('@') ? '' : own}`);
  if (digest) joined = `${joined.replace(/@.*/s, '')}@${digest.includes(':') ? '' : 'sha256:'}${digest}`;
  return joined;
}

export function readImage(object: unknown, container: string, fields: ImageFields): FoundImage | undefined {
  const image = joinFields(object, fields);
  const reference = parseReference(image);
  return reference && { kind: 'image', container, image, reference, fields };
}

/** What each field holds for `reference`. The registry field may hold a path too, which `registryText` keeps. */
export function spreadReference(fields: ImageFields, reference: ImageReference, registryText = ''): FieldValue[] {
  const digest = reference.digest && !fields.digest ? `@${reference.digest}` : '';
  const [registry, name] = fields.registry ? splitAtRegistry(reference, registryText) : ['', imageName(reference)];
  const version = fields.tag ? '' : `${reference.tag ? `:${reference.tag}` : ''}${digest}`;
  const values: [DataPath | undefined, string][] = [
    [fields.registry, registry],
    [fields.name, `${fields.scheme ?? ''}${name}${version}`],
    [fields.tag, `${reference.tag ?? ''}${digest}`],
    [fields.digest, reference.digest ?? ''],
  ];
  return values.flatMap(([path, value]) => (path ? [{ path, value }] : []));
}

/** The fields that must change for `found` to become `reference`. Throws if its shape has no room for that. */
export function fieldChanges(object: unknown, found: FoundImage, reference: ImageReference): FieldValue[] {
  const fields = fieldsInUse(object, found);
  refuseMisfit(found, fields, reference);
  const isBareDigest = /^[a-f\d]+$/.test(textAt(object, fields.digest) ?? '');
  return spreadReference(fields, reference, textAt(object, fields.registry))
    .filter(({ path }) => (path !== fields.name && path !== fields.registry) || !fields.cannot?.includes('rename'))
    .map(({ path, value }) => ({
      path,
      value: path === fields.digest && isBareDigest ? value.replace('sha256:', '') : value,
    }))
    .filter(({ path, value }) => value !== textAt(object, path));
}

/** Whether a digest can be written without adding a key. */
export function canPin({ fields }: FoundImage): boolean {
  return fields.digest !== undefined || !fields.cannot?.includes('digest');
}

/** A chart's empty `registry`, `tag` or `digest` field stays empty while another field holds that part. */
function fieldsInUse(object: unknown, { fields, reference }: FoundImage): ImageFields {
  const inUse = (path: DataPath | undefined, part: string | undefined): DataPath | undefined =>
    part && textAt(object, path) === '' ? undefined : path;
  return {
    ...fields,
    registry: inUse(fields.registry, reference.host),
    tag: inUse(fields.tag, reference.tag),
    digest: inUse(fields.digest, reference.digest),
  };
}

function splitAtRegistry(reference: ImageReference, registryText: string): [string, string] {
  const prefix = `${registryText.replace(/\/$/, '')}/`;
  if (imageName(reference).startsWith(prefix)) return [registryText, imageName(reference).slice(prefix.length)];
  // Most charts join the two with a slash whatever they hold, so a registry that was named must stay named.
  const hub = registryText === '' || normalizeHost(registryText) === DOCKER_HUB ? registryText : DOCKER_HUB;
  return [reference.host ?? hub, reference.path];
}

function refuseMisfit(found: FoundImage, fields: ImageFields, reference: ImageReference): void {
  const refuse = (cause: string, hint: string): never =>
    fail('image-does-not-fit', `cannot set "${found.container}" to ${formatReference(reference)}: ${cause}`, { hint });
  if (fields.cannot?.includes('rename') && repositoryKey(reference) !== repositoryKey(found.reference)) {
    refuse('only its version can be set here', `Keep the name ${imageName(found.reference)}.`);
  }
  if (reference.tag && !fields.tag && fields.cannot?.includes('tag')) {
    refuse('it has no field for a tag', 'Add that field first.');
  }
  if (reference.digest && !canPin(found)) refuse('it has no field for a digest', 'Leave the digest out.');
  if (reference.digest && !reference.tag && fields.tag && !fields.digest) {
    refuse('its tag field would be left with no tag', 'Give a tag as well as the digest.');
  }
}
