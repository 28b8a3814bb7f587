import { type DataPath, listAt, stringAt, valueAt } from '../../base/data.js';
import { type Diagnostic, warning } from '../../diagnostics/diagnostic.js';
import { repositoryOf } from '../../oci/reference.js';
import { locationOf } from '../../yaml/edit.js';
import { scalarReaders } from '../../yaml/scalars.js';
import { type Place, placeOf, rangeOf, type SpannedYaml } from '../../yaml/spans.js';
import type { ListedImage, ManifestObject, ManifestUse } from '../model.js';
import { type FoundImage, type ImageProblem, textAt } from './image-fields.js';
import { findImages } from './images.js';

export interface Manifest {
  readonly objects: readonly ManifestObject[];
  readonly uses: readonly ManifestUse[];
  readonly diagnostics: readonly Diagnostic[];
}

const POLICY_MARKER = /[^\r\n#]*#[^\r\n]*"\$imagepolicy"/y;

/** The images of one YAML file, by document. */
export function readManifest(yaml: SpannedYaml): Manifest {
  const objects = yaml.documents.flatMap((data, document): ManifestObject[] =>
    stringAt(data, ['kind'])?.endsWith('List')
      ? listAt(data, ['items']).map((item, index) => ({ document, path: ['items', index], data: item }))
      : [{ document, path: [], data }],
  );
  const uses: ManifestUse[] = [];
  const diagnostics: Diagnostic[] = [];
  for (const owner of objects) {
    const problems: ImageProblem[] = [];
    for (const found of findImages(owner.data, problems)) {
      const use = useOf(yaml, owner, found);
      uses.push(use);
      diagnostics.push(...warnOfUnquotedTag(use));
    }
    // What SOPS has encrypted is no reference, and no fault.
    for (const { code, message, hint, path } of isEncrypted(owner) ? [] : problems) {
      const place = placeIn(yaml, owner, path);
      diagnostics.push(warning(code, message, { file: yaml.file, ...(place && locationOf(yaml, place.span)), hint }));
    }
  }
  return { objects, uses, diagnostics };
}

/** The scalar that holds a use's version. */
export function versionPlace({ yaml, owner, found }: Pick<ManifestUse, 'yaml' | 'owner' | 'found'>): Place | undefined {
  const { tag, digest, name } = found.fields;
  return placeIn(yaml, owner, [tag, digest].find((path) => textAt(owner.data, path)) ?? name);
}

/** Whether Flux's image automation has claimed a scalar, by a comment on its line. */
export function hasPolicyMarker(yaml: SpannedYaml, place: Place | undefined): boolean {
  return [place?.span, place?.alias?.span].some((span) => {
    if (!span) return false;
    POLICY_MARKER.lastIndex = rangeOf(yaml, span)[1];
    return POLICY_MARKER.test(yaml.text);
  });
}

function placeIn(yaml: SpannedYaml, owner: ManifestObject, path: DataPath): Place | undefined {
  return placeOf(yaml, owner.document, [...owner.path, ...path]);
}

function isEncrypted({ data }: ManifestObject): boolean {
  return valueAt(data, ['sops', 'mac']) !== undefined;
}

function useOf(yaml: SpannedYaml, owner: ManifestObject, found: FoundImage): ManifestUse {
  const { kind, container, image, reference, fields } = found;
  const place = versionPlace({ yaml, owner, found });
  const isMarked =
    yaml.text.includes('$imagepolicy') &&
    [fields.name, fields.tag, fields.digest].some((path) => path && hasPolicyMarker(yaml, placeIn(yaml, owner, path)));
  const heldBy: ListedImage['heldBy'] = isEncrypted(owner) ? 'sops' : isMarked ? 'image-policy' : undefined;
  const line = (place && locationOf(yaml, place.span).line) ?? 1;
  const object = objectName(owner.data);
  const listed = {
    file: yaml.file ?? '',
    line,
    container,
    image,
    kind,
    ...(object && { object }),
    ...(heldBy && { heldBy }),
  } as const;
  const origin = kind === 'chart' ? undefined : ({ type: 'registry', repository: repositoryOf(reference) } as const);
  return { in: 'manifest', listed, reference, origin, yaml, owner, found };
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
  const read = scalarReaders.kubernetes(tag);
  const place = tag !== '' && read !== tag && versionPlace(use);
  if (!place || /["'|>]|!!str/.test(yaml.text.slice(place.span.from, place.span.to).replace(/#.*/g, ''))) return [];
  const isHelmValue = found.fields.name[1] === 'values';
  const printed = typeof read === 'number' || typeof read === 'bigint' ? asGoPrints(Number(read)) : String(read);
  if (isHelmValue && printed === tag) return [];
  const effect = isHelmValue ? `Helm turns it into ${printed}` : 'it is not read as text';
  const details = { ...locationOf(yaml, place.span), hint: `Write "${tag}", with the quotes.` };
  return [warning('unquoted-tag', `the tag ${tag} has no quotes, so ${effect}`, details)];
}

/** Helm holds every number as a float, and a template prints that with Go's `%v`. */
function asGoPrints(number: number): string {
  const size = Math.abs(number);
  if (size === 0 || (size >= 1e-4 && size < 1e6)) return String(number);
  return number.toExponential().replace(/(?<=e[+-])\d$/, '0$&');
}
