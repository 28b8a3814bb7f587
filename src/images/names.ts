import picomatch from 'picomatch';
import { error, FleetwrightError } from '../diagnostics/diagnostic.js';
import { suggest } from '../diagnostics/wording.js';
import { imageName } from '../oci/reference.js';
import type { NamedImage } from './model.js';

/** With no globs, everything matches. */
export function nameMatcher(globs: readonly string[] = []): (image: NamedImage) => boolean {
  if (globs.length === 0) return () => true;
  const matches = picomatch(globs.filter(Boolean), { bash: true, dot: true });
  return (image) => namesOf(image).some((name) => matches(name));
}

/** A glob that matches nothing is an error. */
export function selectByName<Image extends NamedImage>(
  images: readonly Image[],
  globs: readonly string[] = [],
): Image[] {
  const faults = globs
    .filter((glob) => !images.some(nameMatcher([glob])))
    .map((glob) =>
      error('no-match', `no image matches "${glob}"`, {
        hint: suggest(glob, new Set(images.flatMap(namesOf)), 'names'),
      }),
    );
  if (faults.length > 0) throw new FleetwrightError(faults);
  return images.filter(nameMatcher(globs));
}

function namesOf({ listed, reference }: NamedImage): string[] {
  const last = (path: string | undefined): string | undefined => path?.split('/').at(-1);
  const names = [imageName(reference), reference.path, last(reference.path), listed.container, last(listed.object)];
  return names.filter((name) => name !== undefined);
}
