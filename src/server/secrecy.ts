import { conceal, withoutSecretVariables, withSecretTokens } from '../diff/secrets.js';
import { isFluxKustomization, isSecret, type KubeObject, objectKey } from '../kubernetes/object.js';
import { isSecretSubstitution } from '../project/schema/substitution.js';
import { MASK, maskObject } from '../render/mask.js';
import type { RenderedCluster, RenderedObject } from '../render/model.js';
import { isMap } from '../yaml/data.js';

/** An object as the page may have it. It hides all that `diff` hides, and literals given for declared secrets. */
export function shownObject(rendered: RenderedObject, cluster: RenderedCluster): KubeObject {
  const { object } = rendered;
  let shown = isSecret(object) || rendered.encrypted ? maskObject(rendered) : withSecretTokens(rendered);
  if (isFluxKustomization(object)) {
    const key = objectKey(object);
    shown = withoutSecretVariables(
      shown,
      cluster.kustomizations.filter(({ definition }) => objectKey(definition.object) === key),
    );
  }
  return withoutTexts(conceal(shown), secretLiterals(cluster)) as KubeObject;
}

function secretLiterals({ compiled }: RenderedCluster): string[] {
  const parts = compiled?.cluster.instances.flatMap((instance) => instance.parts) ?? [];
  return parts.flatMap(({ part, values }) =>
    [...part.declarations.values()]
      .filter(({ substitution }) => isSecretSubstitution(substitution))
      .flatMap(({ name }) => values.get(name)?.text || []),
  );
}

function withoutTexts(value: unknown, secrets: readonly string[]): unknown {
  if (secrets.length === 0) return value;
  if (Array.isArray(value)) return value.map((item) => withoutTexts(item, secrets));
  if (!isMap(value)) return secrets.some((secret) => String(value).includes(secret)) ? MASK : value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withoutTexts(item, secrets)]));
}
