import { diagnosticsOf } from '../diagnostics/diagnostic.js';
import { confinedPath, type FileTree } from '../workspace/tree/tree.js';
import { accumulate } from './accumulate.js';
import { Files, NeedsKustomize } from './files.js';
import { finish } from './finish.js';
import { handOff } from './hand-off.js';
import { givenLayer, type Layer, readLayer } from './kustomization-file.js';
import type { BuildResult, BuiltResource, KustomizeOptions, Kustomizer } from './model.js';

/** kustomize as Flux calls it: any file of the tree may be read, order is kept, and only built-in plugins run. */
export function createKustomizer(tree: FileTree, options: KustomizeOptions = {}): Kustomizer {
  const cache = new Files(tree);
  return {
    build(path, given = {}): BuildResult {
      const files = new Files(tree, cache);
      const { inputs } = files;
      let handedOff: string | undefined;
      try {
        const folder = confinedPath(path);
        const layer = given.kustomization ? givenLayer(files, folder, given) : readLayer(files, folder);
        const built = options.engine === 'kustomize' ? '--engine kustomize' : buildInProcess(files, layer);
        if (typeof built !== 'string') return { resources: built, diagnostics: [], inputs };
        handedOff = built;
        const resources = handOff(files, layer, built, options.allowRemote ?? false);
        return { resources, diagnostics: [], inputs, handedOff };
      } catch (caught) {
        return { resources: [], diagnostics: diagnosticsOf(caught), inputs, handedOff };
      }
    },
  };
}

/** The objects, or the reason why only the real kustomize can build them. */
function buildInProcess(files: Files, layer: Layer): BuiltResource[] | string {
  const { buildMetadata = [], sortOptions } = layer.kustomization;
  if (buildMetadata.some((option) => option !== 'originAnnotations')) return `buildMetadata in ${layer.file}`;
  if (sortOptions && (sortOptions.order !== 'fifo' || sortOptions.legacySortOptions)) {
    return `sortOptions in ${layer.file}`;
  }
  const keepsOrigins = buildMetadata.length > 0;
  try {
    const trail = { folders: [layer.folder], origin: keepsOrigins ? '.' : undefined };
    return finish(files, accumulate(files, layer, trail), keepsOrigins);
  } catch (caught) {
    if (caught instanceof NeedsKustomize) return caught.message;
    throw caught;
  }
}
