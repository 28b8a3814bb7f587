// Overlays, patches and files of values all decide which containers a written version ends up in. Instead of working
// that out again here, each version is given a mark of its own, in memory, and the clusters are rendered.
import { groupBy, groupsByKey } from '../base/group-by.js';
import type { ImageReference } from '../oci/reference.js';
import type { RenderOptions } from '../render/model.js';
import type { Workspace } from '../workspace/workspace.js';
import { planEdits } from './edit/plan.js';
import { withEdits } from './files.js';
import { versionPlace } from './find/manifest.js';
import type { ManifestUse, NamedImage } from './model.js';
import { runningImages } from './rendered.js';

/** The containers that run the version of each use. It has none if something later overwrites it. */
export async function containersFedBy(
  workspace: Workspace,
  uses: readonly ManifestUse[],
  options: RenderOptions,
): Promise<Map<ManifestUse, readonly NamedImage[]>> {
  // Uses that share an anchor can only move together.
  const places = groupBy(uses, (use) => `${use.listed.file}:${versionPlace(use)?.offset}`);
  const probes = places.flatMap((sharers, index) => sharers.map((use) => ({ use, to: marked(use.reference, index) })));
  const { edits } = await planEdits(workspace, probes, options);
  if (edits.length === 0) return new Map();
  const { running, loneTags } = await runningImages(withEdits(workspace, edits), options);
  const byMark = groupsByKey([...running, ...loneTags], ({ reference }) => markOf(reference));
  return new Map(probes.map(({ use, to }) => [use, byMark.get(markOf(to)) ?? []]));
}

function marked(reference: ImageReference, index: number): ImageReference {
  return reference.digest && !reference.tag
    ? { ...reference, digest: `sha256:${String(index).padStart(64, '0')}` }
    : { ...reference, tag: `0.0.${index}-probe` };
}

const markOf = ({ tag, digest }: ImageReference): string => tag ?? digest ?? '';
