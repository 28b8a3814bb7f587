import { type DataPath, listAt, valueAt } from '../base/data.js';
import { EDIT_FIELDS } from '../flux/edits.js';
import type { Provenance } from '../flux/model.js';
import type { Cluster, SettingsBlock } from '../project/model.js';
import { projectPath } from '../project/read/paths.js';
import { blocksOf } from '../project/resolve/settings.js';
import type { FluxSettings } from '../project/schema/flux.js';
import { below, type SourceRef } from '../yaml/locate.js';
import type { CompiledObject } from './model.js';

/** For a Kustomization that has Flux settings: finds the place in the project that gave one of its fields. */
export function settingFinder(cluster: Cluster, { object, instance, part }: CompiledObject): Provenance['writtenAt'] {
  if (!instance || !part || Object.keys(part.flux).length === 0) return undefined;
  return (path) => {
    const [top, field, ...rest] = path;
    const blocks = blocksOf(part.part, instance.written, cluster.fluxBlocks);
    if (top !== 'spec' || field === undefined) return undefined;
    const [index, ...within] = rest;
    const item = valueAt(object, ['spec', field, ...rest.slice(0, 1)]);
    if (field === 'patches') {
      // The patches for preservation and scheduling come first.
      const written = itemsOf(blocks, field);
      const found = written[Number(index) - listAt(object, ['spec', field]).length + written.length];
      const file = valueAt(found?.value, ['path']);
      const isInFile = found && typeof file === 'string' && within[0] !== 'target';
      return isInFile ? { file, document: 0, path: [], tree: found.at.tree } : found && below(found.at, ...within);
    }
    if (field === 'images') {
      const found = itemsOf(blocks, field).findLast(
        ({ value }) => valueAt(value, ['name']) === valueAt(item, ['name']) && valueAt(value, within) !== undefined,
      );
      return found && below(found.at, ...within);
    }
    if (field === 'components') {
      const folderOf = (written: unknown): string => projectPath(part.part.path, String(written));
      return itemsOf(blocks, field).findLast(({ value }) => folderOf(value) === folderOf(item))?.at;
    }
    const setting: DataPath = ['flux', ...(field === 'postBuild' ? rest : [field, ...rest])];
    if (setting[1] === 'substituteFrom') return itemsOf(blocks, 'substituteFrom')[Number(setting[2])]?.at;
    const block =
      field === 'postBuild' ? undefined : blocks.findLast(({ settings }) => valueAt(settings, setting) !== undefined);
    return block && below(block.source, ...setting);
  };
}

/** The items of a list that adds up, lowest first. */
function itemsOf(blocks: readonly SettingsBlock[], field: string): { value: unknown; at: SourceRef }[] {
  return blocks.flatMap(({ settings, source }) =>
    listAt(settings, ['flux', field]).map((value, index) => ({ value, at: below(source, 'flux', field, index) })),
  );
}

const CHANGES_OBJECTS = new Set([...EDIT_FIELDS, 'commonMetadata']);

function edits(flux: FluxSettings | undefined): boolean {
  for (const field in flux) if (CHANGES_OBJECTS.has(field)) return true;
  return false;
}

/**
 * Whether the cluster's own file changes a Kustomization's objects. Another cluster may say the same in its own file,
 * and the field must then still be traced to each one's own line.
 */
export function hasOwnEdits(cluster: Cluster, { instance, part }: CompiledObject): boolean {
  if (!instance || !part || !edits(part.flux)) return false;
  return blocksOf(part.part, instance.written, cluster.fluxBlocks).some(
    ({ source, settings }) => source.file === cluster.source.file && edits(settings.flux),
  );
}
