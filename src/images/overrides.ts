// An entry of kustomize's `images` may depend on the tag of an image that is written elsewhere.

import { listAt, stringAt, valueAt } from '../base/data.js';
import { groupsByKey } from '../base/group-by.js';
import { type Diagnostic, diagnosticsOf, warning } from '../diagnostics/diagnostic.js';
import { formatReference, type ImageReference, imageName, parseReference, repositoryOf } from '../oci/reference.js';
import { kustomizeBlocks } from './find/embedded.js';
import { type Change, placeOfUse } from './model.js';
import type { Lookup } from './versions/lookup.js';

export interface Decision {
  readonly change?: Change;
  readonly diagnostics: readonly Diagnostic[];
}

/** Gives the test of a change against the entries in `objects`. A change that would break one is left out. */
export function overrideTest(objects: readonly unknown[], lookup: Lookup): (change: Change) => Promise<Decision> {
  const entries = objects.flatMap((object) =>
    kustomizeBlocks(object).flatMap((block) => listAt(object, [...block, 'images'])),
  );
  const byName = groupsByKey(entries, (entry) => stringAt(entry, ['name']) ?? '');
  return async (change) => {
    const { use, to } = change;
    const { container, image, kind } = use.listed;
    const held = (cause: string, hint: string): Decision => ({
      diagnostics: [warning('held', `"${container}" is not set to ${to.tag}: ${cause}`, { ...placeOfUse(use), hint })],
    });
    if (/:[^/]*$/.test(image) && byName.has(image))
      return held(`an entry of "images" picks it as ${image}`, "Take the tag out of that entry's name.");

    // Entries in two overlays are most often for different clusters, so one says nothing of the other.
    const isEntry = use.in === 'manifest' && use.found.fields.cannot?.includes('tag');
    const mirrors = kind === 'image' && !isEntry ? byName.get(imageName(use.reference))?.flatMap(mirrorOf) : undefined;
    const diagnostics: Diagnostic[] = [];
    for (const mirror of mirrors ?? []) {
      const has = ({ tag, digest }: ImageReference): Promise<unknown> =>
        lookup.image(repositoryOf(mirror), digest ?? tag ?? 'latest');
      const renamed = `an entry of "images" makes it ${formatReference({ ...to, ...mirror, host: mirror.host })}`;
      try {
        // If the present version is not there either, the entry is for another container.
        if (!(await has(to)) && (await has(use.reference)))
          return held(`${renamed}, which does not exist`, 'Copy the image there, or give that entry a newTag.');
      } catch (caught) {
        for (const { code, message, hint } of diagnosticsOf(caught))
          diagnostics.push(
            warning(code, `${renamed}, which is not verified: ${message}`, { ...placeOfUse(use), hint }),
          );
      }
    }
    return { change, diagnostics };
  };
}

/** The new name of an entry that keeps the image's own version. */
function mirrorOf(entry: unknown): ImageReference[] {
  const name = parseReference(stringAt(entry, ['newName']) ?? '');
  const setsVersion = ['newTag', 'digest', 'tagSuffix'].some((field) => valueAt(entry, [field]));
  return name && !setsVersion && !name.tag && !name.digest ? [name] : [];
}
