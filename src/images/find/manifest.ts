import { type DataPath, listAt, stringAt, valueAt } from '../../base/data.js';
import { type Diagnostic, warning } from '../../diagnostics/diagnostic.js';
import { repositoryOf } from '../../oci/reference.js';
import { goFloat, scalarReaders } from '../../yaml/scalars.js';
import type { SpannedYaml } from '../../yaml/spans.js';
import { type DeepPlace, deepLocationOf, deepPlaceOf, type InnerTexts } from '../inner-text.js';
import type { ListedImage, ManifestObject, ManifestUse } from '../model.js';
import { openTexts } from './embedded.js';
import { type ImageProblem, isLoneTag, type ScannedImage, textAt } from './image-fields.js';
import { scanFile, scanObject, UNFILLED } from './images.js';
import { markerAt } from './markers.js';

export interface Manifest {
  readonly yaml: SpannedYaml;
  readonly objects: readonly ManifestObject[];
  readonly uses: readonly ManifestUse[];
  /** The versions whose image has its name elsewhere. */
  readonly loneTags: readonly ManifestUse[];
  readonly diagnostics: readonly Diagnostic[];
}

/** The images of one YAML file, by document. With `mayBeValues`, a document that is no object is read as Helm values. */
export function readManifest(yaml: SpannedYaml, mayBeValues = true): Manifest {
  const texts: InnerTexts = new Map();
  const objects = yaml.documents.flatMap((data, document): ManifestObject[] =>
    stringAt(data, ['kind'])?.endsWith('List') && valueAt(data, ['items'])
      ? listAt(data, ['items']).map((item, at) => ({ document, path: ['items', at], data: openTexts(item), texts }))
      : [{ document, path: [], data: openTexts(data), texts }],
  );
  const all: ManifestUse[] = [];
  const diagnostics: Diagnostic[] = [];
  for (const owner of objects) {
    const problems: ImageProblem[] = [];
    for (const found of scanDocument(owner.data, mayBeValues, problems)) {
      const use = useOf(yaml, owner, found);
      all.push(use);
      diagnostics.push(...warnOfUnquotedTag(use));
    }
    // What SOPS has encrypted is no reference, and no fault.
    for (const { code, message, hint, path } of isEncrypted(owner) ? [] : problems) {
      if (code === UNFILLED) continue;
      const place = placeIn(yaml, owner, path);
      diagnostics.push(warning(code, message, { file: yaml.file, ...(place && deepLocationOf(yaml, place)), hint }));
    }
  }
  return { yaml, objects, uses: all.filter((use) => !isLoneTag(use)), loneTags: all.filter(isLoneTag), diagnostics };
}

/** A chart's values may have a key `kind` too, and a kustomization or a JSON patch needs none. */
function scanDocument(data: unknown, mayBeValues: boolean, problems: ImageProblem[]): ScannedImage[] {
  const hasKind = stringAt(data, ['kind']) !== undefined;
  const isObject = hasKind && ['apiVersion', 'metadata', 'spec', 'data', 'images'].some((key) => valueAt(data, [key]));
  const found = isObject || !hasKind || !mayBeValues ? scanObject(data, problems) : [];
  return found.length === 0 && mayBeValues && !isObject ? scanFile(data, problems) : found;
}

/** The scalar that holds a use's version. */
export function versionPlace(use: Pick<ManifestUse, 'yaml' | 'owner' | 'found'>): DeepPlace | undefined {
  const { tag, digest, name } = use.found.fields;
  return placeIn(use.yaml, use.owner, [tag, digest].find((path) => textAt(use.owner.data, path)) ?? name);
}

function placeIn(yaml: SpannedYaml, owner: ManifestObject, path: DataPath): DeepPlace | undefined {
  return deepPlaceOf(yaml, { document: owner.document, path: [...owner.path, ...path] }, owner.texts);
}

function isEncrypted({ data }: ManifestObject): boolean {
  return valueAt(data, ['sops', 'mac']) !== undefined;
}

function useOf(yaml: SpannedYaml, owner: ManifestObject, found: ScannedImage): ManifestUse {
  const { kind, container, image, reference, fields, tagSetBy } = found;
  const place = versionPlace({ yaml, owner, found });
  const marker = (yaml.text.includes('$imagepolicy') ? [fields.tag, fields.name, fields.digest] : [])
    .map((path) => path && placeIn(yaml, owner, path))
    // To Flux, a comment within a text is part of the text.
    .map((field) => (field?.yaml === yaml ? markerAt(yaml, field) : undefined))
    .find(Boolean);
  const heldBy: ListedImage['heldBy'] = isEncrypted(owner) ? 'sops' : marker && 'image-policy';
  const line = (place && deepLocationOf(yaml, place).line) ?? 1;
  const object = objectName(owner.data);
  const listed = {
    file: yaml.file ?? '',
    line,
    container,
    image,
    kind,
    ...(object && { object }),
    ...(heldBy && { heldBy }),
    ...(tagSetBy && { tagSetBy }),
  } as const;
  const hasOrigin = kind !== 'chart' && !isLoneTag(found);
  const origin = hasOrigin ? ({ type: 'registry', repository: repositoryOf(reference) } as const) : undefined;
  return { in: 'manifest', listed, reference, origin, marker, yaml, owner, found };
}

function objectName(data: unknown): string | undefined {
  const [kind, namespace, name] = [['kind'], ['metadata', 'namespace'], ['metadata', 'name']].map((path) =>
    textAt(data, path),
  );
  return kind && name ? [kind, namespace, name].filter(Boolean).join('/') : undefined;
}

function warnOfUnquotedTag(use: ManifestUse): Diagnostic[] {
  const { yaml, owner, found } = use;
  const tag = textAt(owner.data, found.fields.tag) ?? '';
  // An operator's schema may well ask for a number.
  if (!found.inValues && found.kind === 'image' && !found.fields.cannot) return [];
  const read = scalarReaders.kubernetes(tag);
  const place = tag !== '' && read !== tag && versionPlace(use);
  if (!place || /["'|>]|!!str/.test(place.yaml.text.slice(place.span.from, place.span.to).replace(/#.*/g, '')))
    return [];
  // Helm holds every number as a float.
  const printed = typeof read === 'number' || typeof read === 'bigint' ? goFloat(Number(read)) : String(read);
  if (found.inValues && printed === tag) return [];
  const effect = found.inValues ? `Helm turns it into ${printed}` : 'it is not read as text';
  const details = { ...deepLocationOf(yaml, place), hint: `Write "${tag}", with the quotes.` };
  return [warning('unquoted-tag', `the tag ${tag} has no quotes, so ${effect}`, details)];
}
