import type { KubeObject } from '../kubernetes/object.js';
import { remember } from '../tools/remember.js';
import { emitYaml } from '../yaml/emit.js';
import type { Kustomization } from './kustomization.js';
import type { CompiledCluster } from './model.js';

// Kustomizations that differ only in their values share one `metadata`, which stands for their common text.
const frameTexts = new WeakMap<KubeObject['metadata'], string>();

function emitKustomization(object: Kustomization): string {
  const { postBuild } = object.spec;
  const frame = remember(frameTexts, object.metadata, () =>
    emitYaml({ ...object, spec: { ...object.spec, postBuild: undefined } }),
  );
  return postBuild ? frame + emitYaml({ spec: { postBuild } }).slice('spec:\n'.length) : frame;
}

/** A cluster's objects as one YAML stream. */
export function emitCluster({ objects }: CompiledCluster): string {
  let text = '';
  for (const { object, role } of objects) {
    text += `---\n${role === 'kustomization' ? emitKustomization(object as Kustomization) : emitYaml(object)}`;
  }
  return text;
}
