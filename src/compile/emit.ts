import { remember } from '../base/remember.js';
import type { KubeObject } from '../kubernetes/object.js';
import { emitYaml } from '../yaml/emit.js';
import type { Kustomization } from './kustomization.js';
import type { CompiledCluster } from './model.js';

interface FrameText {
  readonly frame: string;
  /** Whole texts, by `postBuild`. */
  readonly variants: Map<unknown, string>;
}

/** Kustomizations that differ only in their values share one `metadata`, which stands for their common text. */
type FrameTexts = Map<KubeObject['metadata'], FrameText>;

/** A Kustomization with more variants than this most likely differs in every cluster. */
const MAX_VARIANTS = 32;

function emitKustomization(object: Kustomization, frameTexts: FrameTexts): string {
  const { postBuild } = object.spec;
  const { frame, variants } = remember(frameTexts, object.metadata, () => ({
    frame: flattened(`---\n${emitYaml({ ...object, spec: { ...object.spec, postBuild: undefined } })}`),
    variants: new Map(),
  }));
  let text = postBuild ? variants.get(postBuild) : frame;
  if (text === undefined) {
    text = frame + emitYaml({ spec: { postBuild } }).slice('spec:\n'.length);
    if (variants.size < MAX_VARIANTS) variants.set(postBuild, text);
  }
  return text;
}

/** Joined strings are kept as a tree of their pieces, which would be walked again for every cluster. */
function flattened(text: string): string {
  return Buffer.from(text).toString();
}

/** Gives a cluster's objects as one YAML stream. What the clusters have in common is written only once. */
export function clusterEmitter(): (cluster: CompiledCluster) => string {
  const frameTexts: FrameTexts = new Map();
  return ({ objects }) => {
    let text = '';
    for (const { object, role } of objects) {
      text +=
        role === 'kustomization' ? emitKustomization(object as Kustomization, frameTexts) : `---\n${emitYaml(object)}`;
    }
    return text;
  };
}
