import { conceal, withoutSecretVariables, withSecretTokens } from '../diff/secrets.js';
import { isFluxKustomization, isSecret, type KubeObject, objectKey } from '../kubernetes/object.js';
import { maskObject } from '../render/mask.js';
import type { RenderedCluster, RenderedObject } from '../render/model.js';

/** An object as the page may have it. Beyond what `render` masks, it hides variables and patches that fill a Secret. */
export function shownObject(rendered: RenderedObject, cluster: RenderedCluster): KubeObject {
  const { object } = rendered;
  let shown = isSecret(object) || rendered.encrypted ? maskObject(rendered) : withSecretTokens(rendered);
  if (isFluxKustomization(object)) {
    shown = withoutSecretVariables(shown, object, (wanted) =>
      cluster.kustomizations.filter(({ definition }) => objectKey(definition.object) === objectKey(wanted)),
    );
  }
  return conceal(shown);
}
