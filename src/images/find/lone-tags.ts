import { remember } from '../../base/remember.js';
import { formatReference, repositoryKey } from '../../oci/reference.js';
import type { ManifestUse } from '../model.js';
import { textAt } from './image-fields.js';

/**
 * Gives each patch's lone tag the name that the patched object has in `named`, where all objects that it may be for
 * agree. The others are returned as they were.
 */
export function withPatchedNames(loneTags: readonly ManifestUse[], named: readonly ManifestUse[]): ManifestUse[] {
  // An OCIRepository has one artifact, whatever it is called.
  const keyOf = ({ found: { kind, of, slot } }: ManifestUse): string =>
    [of.kind, of.name, kind === 'artifact' ? '' : slot].join('\0');
  const bases = new Map<string, ManifestUse[]>();
  for (const use of named) remember(bases, keyOf(use), () => []).push(use);

  return loneTags.map((use) => {
    const { of, inPatch, kind, fields } = use.found;
    if (!of.name || !(inPatch || kind === 'artifact') || textAt(use.owner.data, fields.registry)) return use;
    const candidates = (bases.get(keyOf(use)) ?? []).filter(
      ({ found }) => !of.namespace || (found.of.namespace ?? of.namespace) === of.namespace,
    );
    const [base] = candidates;
    if (!base || new Set(candidates.map(({ reference }) => repositoryKey(reference))).size > 1) return use;
    const reference = { ...use.reference, host: base.reference.host, path: base.reference.path };
    const image = formatReference(reference);
    const found = { ...use.found, reference, image };
    return { ...use, reference, origin: base.origin, found, listed: { ...use.listed, image } };
  });
}
