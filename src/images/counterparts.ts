import { remember } from '../base/remember.js';
import { type ImageReference, repositoryKey } from '../oci/reference.js';
import { textAt } from './find/image-fields.js';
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

/** What a manifest's image would get from `offered`. `present` is what the clusters that read it run now. */
export function manifestChanges(
  use: ManifestUse,
  offered: readonly NamedImage[],
  present: readonly NamedImage[],
): Change[] {
  // An entry of kustomize's `images` stands for the containers that it changes.
  const isOverride = use.listed.kind === 'image' && use.found.fields.cannot?.includes('tag');
  // An image in a file of values or an inline patch stands for the containers that run the very version it gives.
  const isPart = use.found.of.kind === 'ConfigMap' || use.found.slot !== use.listed.container || !use.listed.object;
  const runsIt = (image: NamedImage): boolean =>
    isSameSubject(image, use) && (isOverride || versionText(image.reference) === versionText(use.reference));
  const containers = isOverride || isPart ? present.filter(runsIt) : [use];
  // A patch may give a chart's version and leave out its name.
  const isNameless = !textAt(use.owner.data, use.found.fields.name);
  const match = soleVersion(
    offered.filter((image) =>
      containers.some((own) => isSameContainer(image, own) && (isNameless || isSameSubject(image, own))),
    ),
  );
  const to = match && { ...use.reference, tag: match.tag, digest: match.digest };
  return to && !isRange(use) && !isRange({ ...use, reference: to }) ? [{ use, to }] : [];
}

/** The version that `offered` runs in the same container, if it runs just one. */
export function counterpartOf(image: NamedImage, offered: readonly NamedImage[]): ImageReference | undefined {
  return soleVersion(offered.filter((other) => isSameContainer(other, image) && isSameSubject(other, image)));
}

function soleVersion(images: readonly Pick<NamedImage, 'reference'>[]): ImageReference | undefined {
  return new Set(images.map(({ reference }) => versionText(reference))).size === 1 ? images[0]?.reference : undefined;
}

function isSameSubject(a: NamedImage, b: NamedImage): boolean {
  return a.listed.kind === b.listed.kind && repositoryKey(a.reference) === repositoryKey(b.reference);
}

/** Namespaces often differ between clusters. Names may too, where overlays rename one base. */
function isSameContainer({ listed: a }: NamedImage, { listed: b }: NamedImage): boolean {
  const kindAndName = (object: string | undefined): string | undefined => object?.replace(/\/.*\//, '/');
  return (
    a.container === b.container &&
    ((a.file === b.file && a.line === b.line) || kindAndName(a.object) === kindAndName(b.object))
  );
}
