import { BoundedMap } from '../base/bounded-map.js';
import { remember } from '../base/remember.js';
import type { KubeObject } from '../kubernetes/object.js';
import { emitYaml } from '../yaml/emit.js';
import type { Kustomization } from './kustomization.js';
import type { CompiledCluster } from './model.js';

interface KustomizationTexts {
  readonly withoutPostBuild: string;
  /** Whole texts, by `postBuild`. */
  readonly variants: BoundedMap<unknown, string>;
}

/** Kustomizations that differ only in their values share one `metadata`, which stands for their common text. */
type KnownTexts = Map<KubeObject['metadata'], KustomizationTexts>;

function emitKustomization(object: Kustomization, known: KnownTexts): string {
  const { postBuild } = object.spec;
  const { withoutPostBuild, variants } = remember(known, object.metadata, () => ({
    withoutPostBuild: flattened(`---\n${emitYaml({ ...object, spec: { ...object.spec, postBuild: undefined } })}`),
    variants: new BoundedMap<unknown, string>(32),
  }));
  if (!postBuild) return withoutPostBuild;
  return remember(
    variants,
    postBuild,
    () => withoutPostBuild + emitYaml({ spec: { postBuild } }).slice('spec:\n'.length),
  );
}

/** Joined strings are kept as a tree of their pieces, which would be walked again for every cluster. */
function flattened(text: string): string {
  return Buffer.from(text).toString();
}

/** Gives a cluster's objects as one YAML stream. What the clusters have in common is written only once. */
export function clusterEmitter(): (cluster: CompiledCluster) => string {
  const known: KnownTexts = new Map();
  return ({ objects }) => {
    let text = '';
    for (const { object, role } of objects) {
      text += role === 'kustomization' ? emitKustomization(object as Kustomization, known) : `---\n${emitYaml(object)}`;
    }
    return text;
  };
}
