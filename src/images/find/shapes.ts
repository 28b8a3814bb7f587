import { type DataMap, type DataPath, isCollection, isMap, stringAt, valueAt } from '../../base/data.js';
import { type ImageReference, isTag, parseReference } from '../../oci/reference.js';
import { parseVersion } from '../../oci/version.js';
import { IN_TEXT } from './embedded.js';
import { type ImageFields, joinFields } from './image-fields.js';

/** Fields that are laid out as an image's are, in data whose schema we do not know. */
export interface Shape {
  /** The path that names it. A last key `image` is left out. */
  readonly label: DataPath;
  readonly fields: ImageFields;
  /**
   * How much the keys prove. Under `sure` keys any reference counts. Under a `likely` key the text must have a version
   * or a registry too, since a logo and a machine's disk are also called images. Under `any` key it must have both.
   */
  readonly keys: 'sure' | 'likely' | 'any';
  /** It gives a tag, and leaves the name to a chart or to the object that it patches. */
  readonly isLoneTag?: true;
}

const IMAGE_KEY = /^(.*image)(?:[-_]?(?:name|ref|reference|repo|repository))?$/i;
const TAG_KEY = /^(.*image)[-_]?tag$/i;
const IMAGES_KEY = /images$/i;
const PULL_KEY = /^(?:image)?pull(?:Policy|Secrets)$/i;
const LABELS_KEY = /(?:labels|annotations|selector)$/i;
const IMAGE_FLAG = /^--?[\w.-]*image=/i;
const QUALIFIED = /^((?:oci|docker):\/\/)?[\w.:-]+\/[\w./-]+(?::v?\d+\.\d|(?::[\w.-]+)?@sha\d)/;
// A `registry` with a path of two parts leaves the chart nothing to add, save on Google's, whose paths have three.
const WHOLE_NAME = /^(?![^/]*\.pkg\.dev\/)(?:[^/]+\/)?[\w-]+\/[^/]/;
const PICTURE = /\.(?:png|jpe?g|gif|svg|webp|avif|ico|iso|img|qcow2)$/i;
// The keys above, and the fields beside, a `repository` of code, charts, models or backups.
const OTHER_REPOSITORY_KEY = /git|source|repo|code|chart|helm|plugin|theme|dashboard|release|backup|restic|models?$/i;
const GIT_FIELD = /^(?:branch|ref|revision|commit|(?:sub)?path|dir(?:ectory)?|url|owner|org|token|chart|assets?)$/i;
const CODE_HOST = /^(?:www\.)?(?:github\.com|gitlab\.com|bitbucket\.org|huggingface\.co)$/i;

/** The shapes at any depth of `root`, with paths from it. Helm values follow conventions that other data may not. */
export function shapesIn(root: unknown, isValues: boolean): Shape[] {
  const shapes: Shape[] = [];
  // The walk pushes to this path and pops from it.
  const path: (string | number)[] = [];
  const visit = (owner: object, ownerKey: string, taken?: string | number): void => {
    for (const [key, child] of Array.isArray(owner) ? owner.entries() : Object.entries(owner)) {
      if (key === taken) continue;
      const isImageKey = IMAGE_KEY.test(String(key)) || IMAGES_KEY.test(ownerKey);
      if (!isCollection(child)) {
        const shape = scalarShape(owner, key, path, isImageKey, isValues);
        if (shape) shapes.push(shape);
      } else if (!LABELS_KEY.test(String(key)) || Object.values(child).some(isCollection)) {
        path.push(key);
        const shape = isMap(child) ? mapShape(child, path, isImageKey, isValues) : undefined;
        if (shape) shapes.push(shape);
        visit(child, String(key), shape?.fields.name.at(-1));
        path.pop();
      }
    }
  };
  if (isCollection(root)) visit(root, '');
  return shapes;
}

/** Whether a shape's text, which is a valid reference, is that of a container image. */
export function isImage({ keys }: Shape, { host, path, tag, digest }: ImageReference): boolean {
  const isVersioned = tag !== undefined || digest !== undefined;
  if ((!isVersioned && PICTURE.test(path)) || CODE_HOST.test(host ?? '')) return false;
  if (keys === 'sure') return true;
  return /[a-z]/.test(path) && (keys === 'likely' ? isVersioned || host !== undefined : isVersioned && !!host);
}

/** An image that is one text, with or without keys beside it for its registry, tag and digest. */
function scalarShape(
  owner: object,
  key: string | number,
  at: DataPath,
  isImageKey: boolean,
  isValues: boolean,
): Shape | undefined {
  const text = valueAt(owner, [key]);
  if (isValues && isMap(owner) && TAG_KEY.test(String(key))) return loneTagBeside(owner, String(key), at);
  if (typeof text !== 'string' || text === '') return undefined;
  if (isImageKey && isMap(owner)) return keyedShape(owner, String(key), at, isValues);

  const variable = key === 'value' ? stringAt(owner, ['name']) : undefined;
  const flag = IMAGE_FLAG.exec(text)?.[0];
  const isNamedSo = isImageKey || flag !== undefined || /image$|^RELATED_IMAGE/i.test(variable ?? '');
  const qualified = QUALIFIED.exec(text);
  if (!isNamedSo && !qualified) return undefined;
  const label = variable && typeof at.at(-1) === 'number' ? [...at.slice(0, -1), variable] : [...at, key];
  return { label, fields: { name: [...at, key], scheme: flag ?? qualified?.[1] }, keys: isNamedSo ? 'likely' : 'any' };
}

function keyedShape(owner: Readonly<DataMap>, key: string, at: DataPath, isValues: boolean): Shape | undefined {
  const text = String(owner[key]);
  // Outside charts, a key such as kubeadm's imageRepository holds what comes before several names.
  if (!isValues && /repo(?:sitory)?$/i.test(key)) return undefined;
  const stem = IMAGE_KEY.exec(key)?.[1] ?? key;
  const isMain = /^(?:base)?image$/i.test(stem);
  const isConventional = key === 'image' && isValues;
  const keysFor = (...parts: string[]): string[] => parts.flatMap((part) => keysBeside(owner, stem, part));
  // An operator's `version` says what the image holds. It is the tag only of an image that has none of its own.
  const takesTag = !/:[^/]*$/.test(text) && (isValues || text.includes('/'));
  const tagKeys = takesTag ? [...keysFor('tag', 'version'), ...(isMain ? ['tag', 'version'] : [])] : [];
  const tag = tagKey(owner, isConventional ? ['tag', ...tagKeys] : tagKeys);
  const isBareName = tag !== undefined && !/[/:]/.test(text);
  const registries = [...keysFor('registry'), ...(isConventional ? ['registry'] : [])];
  const prefix = isMain && isBareName && parseReference(stringAt(owner, ['repository']) ?? '') ? ['repository'] : [];
  const registry = [...registries, ...prefix].find((name) => isText(owner, name));
  const below = (name: string | undefined): DataPath | undefined => (name === undefined ? undefined : [...at, name]);
  return {
    label: key === 'image' ? [...at] : [...at, key],
    fields: {
      name: [...at, key],
      registry: below(text.includes('/') && !isConventional && parseReference(text)?.host ? undefined : registry),
      tag: below(tag),
      digest: below(isMain ? digestKey(owner) : undefined),
      ...(registry !== 'repository' && prefix.length > 0 && { folder: below('repository'), cannot: ['rename'] }),
    },
    keys: isConventional ? 'sure' : 'likely',
  };
}

/** An image that is a map of its parts. */
function mapShape(map: Readonly<DataMap>, at: DataPath, isImageKey: boolean, isValues: boolean): Shape | undefined {
  if (stringAt(map, ['image']) || (!isImageKey && !Object.hasOwn(map, 'repository'))) return undefined;
  const below = (key: string | undefined): DataPath | undefined => (key === undefined ? undefined : [...at, key]);
  const label = at.at(-1) === 'image' ? at.slice(0, -1) : [...at];
  const [tag, digest] = [below(tagKey(map, isImageKey ? ['tag', 'version'] : ['tag'])), below(digestKey(map))];
  const registry = isText(map, 'registry') ? below('registry') : undefined;
  const name = ['repository', 'repo', 'name'].find((key) => stringAt(map, [key]));
  if (name === undefined) {
    if (!isImageKey || !tag || !valueAt(map, tag.slice(-1))) return undefined;
    if (WHOLE_NAME.test(stringAt(map, ['registry']) ?? ''))
      return { label, fields: { name: [...at, 'registry'], tag, digest }, keys: 'likely' };
    const fields = { name: [...at, 'repository'], registry, tag, digest, cannot: ['rename'] as const };
    // Outside charts, `version` is as likely that of a machine's disk.
    const isOperators = at.at(-1) === 'image' && tag.at(-1) === 'tag';
    return isValues || isOperators ? { label, fields, keys: 'sure', isLoneTag: true } : undefined;
  }
  const isConventional = isValues && name === 'repository' && /image$/i.test(String(at.at(-1)));
  const isPulled = Object.keys(map).some((key) => PULL_KEY.test(key));
  const keys = isConventional
    ? 'sure'
    : isImageKey || isPulled || (isValues && isBareImage(map, at))
      ? 'likely'
      : 'any';
  if (name !== 'name' && tag && isFolder(map, name)) {
    const fields = { registry, folder: below(name), name: [...at, 'name'], tag, digest, cannot: ['rename'] as const };
    return { label, fields, keys };
  }
  return { label, fields: { name: [...at, name], registry, tag, digest }, keys };
}

/** Whether a chart's `{repository, tag}` under a key such as `cache` is an image. Charts name git repositories so too. */
function isBareImage(map: Readonly<DataMap>, at: DataPath): boolean {
  const reference = parseReference(joinFields(map, { name: ['repository'], tag: ['tag'] }));
  const isVersioned = reference?.digest !== undefined || parseVersion(reference?.tag ?? '') !== undefined;
  return (
    isVersioned &&
    // A file within the values is some program's own, and follows no chart's conventions.
    !at.some((key) => key === IN_TEXT || OTHER_REPOSITORY_KEY.test(String(key))) &&
    !Object.keys(map).some((key) => GIT_FIELD.test(key))
  );
}

/** Whether `repository` holds only an owner, as in Strimzi's `{registry: quay.io, repository: strimzi, name: kafka}`. */
function isFolder(map: Readonly<DataMap>, key: string): boolean {
  const name = stringAt(map, ['name']);
  const owner = parseReference(joinFields(map, { registry: ['registry'], name: [key] }));
  return !!name && !!owner?.host && !owner.path.includes('/') && owner.path !== name;
}

function loneTagBeside(owner: Readonly<DataMap>, key: string, at: DataPath): Shape | undefined {
  const stem = TAG_KEY.exec(key)?.[1] ?? '';
  const isName = (other: string): boolean => IMAGE_KEY.exec(other)?.[1]?.toLowerCase() === stem.toLowerCase();
  if (!owner[key] || Object.keys(owner).some((other) => isName(other) && stringAt(owner, [other]))) return undefined;
  const fields = { name: [...at, `${stem}Name`], tag: [...at, key], cannot: ['rename'] as const };
  return { label: stem === 'image' ? [...at] : [...at, stem], fields, keys: 'sure', isLoneTag: true };
}

/** The keys such as `initImageTag` or `INIT_IMAGE_TAG` that a map has. */
function keysBeside(map: Readonly<DataMap>, stem: string, part: string): string[] {
  const capital = `${part.charAt(0).toUpperCase()}${part.slice(1)}`;
  const endings = [capital, part, `_${part}`, `-${part}`, `_${part.toUpperCase()}`];
  return endings.map((ending) => stem + ending).filter((key) => Object.hasOwn(map, key));
}

/** The first key that holds a tag, else the first that could. A tag may be written as a number or a boolean. */
function tagKey(map: Readonly<DataMap>, keys: readonly string[]): string | undefined {
  const fits = (key: string): boolean => {
    const value = valueAt(map, [key]);
    if (value === undefined || isCollection(value)) return false;
    return key !== 'version' || isTag(String(value ?? '').replace(/@.*|\$\{.*/, '0'));
  };
  const present = keys.filter(fits);
  return present.find((key) => (map[key] ?? '') !== '') ?? present[0];
}

function digestKey(map: Readonly<DataMap>): string | undefined {
  // Prometheus' charts, among others, call the digest `sha`.
  if (/^(?:sha256:)?[a-f\d]{64}$/.test(stringAt(map, ['sha']) ?? '')) return 'sha';
  return isText(map, 'digest') ? 'digest' : undefined;
}

function isText(map: Readonly<DataMap>, key: string): boolean {
  const value = valueAt(map, [key]);
  return value === null || typeof value === 'string';
}
