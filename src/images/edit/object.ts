import { type DataPath, startsWithPath, withValueAt } from '../../base/data.js';
import { fail } from '../../diagnostics/diagnostic.js';
import { listNames, nearest } from '../../diagnostics/wording.js';
import { isSemver, parseRange } from '../../oci/range.js';
import { formatReference, type ImageReference, isTag, parseReference, referenceFault } from '../../oci/reference.js';
import { parseVersion } from '../../oci/version.js';
import { IN_TEXT } from '../find/embedded.js';
import { VALUES } from '../find/helm-values.js';
import { type FoundImage, fieldChanges, isLoneTag, spreadReference } from '../find/image-fields.js';
import { findImages } from '../find/images.js';

/** Dotted paths under a HelmRelease's `spec.values`, as Flux v1's annotations give them. */
export interface ImageMapping {
  readonly registry?: string;
  readonly repository: string;
  readonly tag?: string;
  readonly digest?: string;
}

export interface SetOptions {
  /** Let an image that is pinned to a digest become one that is not. */
  readonly unpin?: boolean;
}

/** A copy of a parsed object in which one container has another image. The shape is kept and no key is added. */
export function withImage<Parsed>(object: Parsed, container: string, image: string, options: SetOptions = {}): Parsed {
  const found = containerOf(object, container);
  if (found.fields.name.includes(IN_TEXT)) {
    fail('image-in-text', `"${container}" is written within a text`, { hint: 'Change it with setImageInText.' });
  }
  const changes = fieldChanges(object, found, replacementFor(found, image, options));
  return changes.reduce((changed: unknown, { path, value }) => withValueAt(changed, path, value), object) as Parsed;
}

/** Where a HelmRelease's values hold the parts of a container's image. */
export function imageMapping(release: unknown, container: string): ImageMapping {
  const { name, registry, tag, digest } = containerOf(release, container).fields;
  if (!startsWithPath(name, VALUES)) {
    fail('not-in-values', `"${container}" is not written in a HelmRelease's values`, {
      hint: 'Only an image under spec.values has a mapping.',
    });
  }
  const dotted = (path: DataPath): string => path.slice(VALUES.length).join('.');
  return {
    ...(registry && { registry: dotted(registry) }),
    repository: dotted(name),
    ...(tag && { tag: dotted(tag) }),
    ...(digest && { digest: dotted(digest) }),
  };
}

/** The `spec.values.PATH` and value pairs that spell `image` under a mapping. */
export function mapImage(mapping: ImageMapping, image: string): Record<string, string> {
  const under = (dotted: string | undefined): DataPath | undefined => (dotted ? [...VALUES, dotted] : undefined);
  const fields = {
    name: [...VALUES, mapping.repository],
    registry: under(mapping.registry),
    tag: under(mapping.tag),
    digest: under(mapping.digest),
  };
  return Object.fromEntries(
    spreadReference(fields, referenceOf(image)).map(({ path, value }) => [path.join('.'), value]),
  );
}

/** Reads the image that is to replace `current`. A chart's version may also be a range. */
export function replacementFor(
  current: Pick<FoundImage, 'kind' | 'reference'>,
  image: string,
  { unpin }: SetOptions,
): ImageReference {
  const old = current.reference;
  const isLone = isLoneTag(current);
  if (!isLone && parseVersion(image) && /^v?\d/.test(image) && image !== old.path) {
    fail('bad-image', `"${image}" is a version, and the whole image is needed`, {
      hint: `Write ${formatReference({ ...old, tag: image, digest: undefined })}.`,
    });
  }
  const [, name = '', range = ''] = (current.kind !== 'image' && /^([^@]+):([^:/@]+)$/.exec(image)) || [];
  // Helm stores a chart's `+` as `_`, since a tag cannot hold it.
  const tag = current.kind === 'artifact' && isTag(old.tag ?? '') && isSemver(range) ? range.replace('+', '_') : range;
  let reference: ImageReference | undefined = parseRange(range) ? { ...referenceOf(name), tag } : undefined;
  reference ??= isLone ? loneTagOf(image) : referenceOf(image);
  if (old.digest && !reference.digest && !unpin) {
    fail(
      'digest-needed',
      `${formatReference({ ...old, digest: undefined })} is pinned to a digest, and ${image} has none`,
      {
        hint: `Write ${image}@sha256:…, or drop the digest with --unpin.`,
      },
    );
  }
  if (reference.digest && reference.digest === old.digest && old.tag && reference.tag && reference.tag !== old.tag) {
    fail('stale-digest', `the tag ${reference.tag} would keep the digest of ${old.tag}`, {
      hint: "The digest decides what runs. Give the new tag's own digest.",
    });
  }
  return reference;
}

export function unknownContainer(container: string, known: readonly string[], file?: string): never {
  const [names, near] = [new Set(known), nearest(container, known)];
  const listed = names.size > 0 ? `the known ones are ${listNames(names, 50)}` : 'no image was found';
  return fail('unknown-container', `there is no container "${container}"; ${listed}`, {
    file,
    hint: near ? `Did you mean "${near}"?` : 'Take the name from "fleetwright images list".',
  });
}

function containerOf(object: unknown, container: string): FoundImage {
  const images = findImages(object);
  const [found, twin] = images.filter((image) => image.container === container);
  if (twin) {
    fail('ambiguous-container', `two images of one object are named "${container}"`, {
      hint: 'Rename one of the two.',
    });
  }
  return (
    found ??
    unknownContainer(
      container,
      images.map((image) => image.container),
    )
  );
}

function loneTagOf(text: string): ImageReference {
  const reference = parseReference(`name:${text.replace(/^:/, '')}`);
  if (reference?.tag) return { ...reference, path: '' };
  return fail('image-does-not-fit', `only a tag is written here, and "${text}" is not one`, {
    hint: 'Give the tag alone, as in 1.2.3.',
  });
}

function referenceOf(image: string): ImageReference {
  return (
    parseReference(image) ??
    fail('bad-image', `"${image}" is not an image reference: ${referenceFault(image)}`, {
      hint: 'Write it as [HOST/]PATH[:TAG][@sha256:HEX].',
    })
  );
}
