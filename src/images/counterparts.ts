import { remember } from '../base/remember.js';
import { type ImageReference, repositoryKey } from '../oci/reference.js';
import { isLoneTag, isTagAppended, textAt } from './find/image-fields.js';
import {
  type Change,
  type ManifestUse,
  type NamedImage,
  type ValueReader,
  type ValueUse,
  versionText,
} from './model.js';
import { isRange } from './outdated.js';

/**
 * What a project value's readers would get from the values of another cluster. An instance takes from the one of its
 * name, else from those of its template if they agree.
 */
export function valueChanges(use: ValueUse, offered: readonly ValueUse[]): Change[] {
  const offers = offered
    .filter((other) => other.listed.container === use.listed.container && isSameSubject(other, use))
    .flatMap(({ reference, readers }) => readers.map(({ instance }) => ({ reference, instance })));
  const changes = new Map<string, { to: ImageReference; readers: ValueReader[] }>();
  for (const reader of use.readers) {
    const ofTemplate = offers.filter(({ instance }) => instance.template.name === reader.instance.template.name);
    const namesakes = ofTemplate.filter(({ instance }) => instance.name === reader.instance.name);
    const to = soleVersion(namesakes.length > 0 ? namesakes : ofTemplate);
    if (to) remember(changes, versionText(to), () => ({ to, readers: [] })).readers.push(reader);
  }
  return [...changes.values()].map(({ to, readers }) => {
    const clusters = [...new Set(readers.map(({ cluster }) => cluster.name))].sort();
    return { use: { ...use, readers, listed: { ...use.listed, clusters } }, to };
  });
}

/** What the source of a promotion runs, and what its targets do. */
export interface Running {
  readonly offered: readonly NamedImage[];
  readonly present: readonly NamedImage[];
}

/** What a manifest's image would get. `fed` are the containers that run the version which it gives. */
export function manifestChanges(use: ManifestUse, fed: readonly NamedImage[], { offered, present }: Running): Change[] {
  if (isTagAppended(use.found)) return [];
  // A patch may give a version and leave out the name.
  const isNameless = !textAt(use.owner.data, use.found.fields.name);
  const counterparts = (fed.length > 0 ? fed : [use]).flatMap((own) =>
    counterpartsOf(own, offered, isNameless ? isSameKind : isSameSubject).filter(
      (theirs) => own === use || !belongsToAnother(theirs, own, present),
    ),
  );
  const match = soleVersion(counterparts);
  if (isNameless && !match?.tag) return [];
  const to = match && { ...use.reference, tag: match.tag, digest: match.digest };
  return to && !isRange(use) && !isRange({ ...use, reference: to }) ? [{ use, to }] : [];
}

/** The containers of `offered` that may be the same as `own`. The one of its very name and namespace rules out others. */
export function counterpartsOf(own: NamedImage, offered: readonly NamedImage[], isAlike = mayBeCopy): NamedImage[] {
  const all = offered.filter((other) => isSameContainer(other, own) && isAlike(other, own));
  const exact = all.filter(({ listed }) => listed.object === own.listed.object);
  return exact.length > 0 ? exact : all;
}

/** Many namespaces have a `redis`. If a cluster has the one that is offered, its others are not meant. */
function belongsToAnother(
  { listed: theirs }: NamedImage,
  { listed: own }: NamedImage,
  present: readonly NamedImage[],
): boolean {
  return (
    theirs.object !== own.object &&
    present.some(
      ({ listed }) => listed.object === theirs.object && listed.clusters?.some((name) => own.clusters?.includes(name)),
    )
  );
}

function soleVersion(images: readonly Pick<NamedImage, 'reference'>[]): ImageReference | undefined {
  return new Set(images.map(({ reference }) => versionText(reference))).size === 1 ? images[0]?.reference : undefined;
}

function isSameKind(a: NamedImage, b: NamedImage): boolean {
  return a.listed.kind === b.listed.kind;
}

export function isSameSubject(a: NamedImage, b: NamedImage): boolean {
  return isSameKind(a, b) && repositoryKey(a.reference) === repositoryKey(b.reference);
}

/** Each cluster may pull its copy of an image from a registry of its own. */
function mayBeCopy(a: NamedImage, b: NamedImage): boolean {
  const [left, right] = [a, b].map(({ reference }) => reference.path.split('/').at(-1));
  return isSameKind(a, b) && (left === right || isLoneTag(a) || isLoneTag(b));
}

/** Namespaces often differ between clusters. Names may too, where overlays rename one base. */
function isSameContainer({ listed: a }: NamedImage, { listed: b }: NamedImage): boolean {
  const kindAndName = (object: string | undefined): string | undefined => object?.replace(/\/.*\//, '/');
  return (
    a.container === b.container &&
    ((a.file === b.file && a.line === b.line) || kindAndName(a.object) === kindAndName(b.object))
  );
}
