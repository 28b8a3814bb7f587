// Masking a secret before comparing would hide that it changed. So each is swapped for a token that stands for its
// value, the comparison runs on tokens, and `conceal` turns them all into one mask on the way into the report.
import { createHmac, randomUUID } from 'node:crypto';
import { type DataMap, isMap, mapAt, stringAt, valueAt } from '../base/data.js';
import { planOf } from '../flux/plan.js';
import { covers, INLINE_VARIABLES } from '../flux/variables.js';
import { isFluxKustomization, isHelmRelease, isSecret, type KubeObject, objectKey } from '../kubernetes/object.js';
import { MASK, maskObject } from '../render/mask.js';
import type { RenderedKustomization, RenderedObject } from '../render/model.js';
import { toJson } from '../yaml/json.js';

// Random, so that no manifest can pass its own text off as a secret to keep it from reviewers.
const MARK = randomUUID();
const TOKENS = new RegExp(`${MARK}[0-9a-f]{32}`, 'g');

function tokenFor(value: unknown): string {
  return (
    MARK +
    createHmac('sha256', MARK)
      .update(toJson([value]))
      .digest('hex')
      .slice(0, 32)
  );
}

function mapEntries(
  map: Readonly<DataMap>,
  change: (key: string, value: unknown, index: number) => [string, unknown],
): DataMap {
  return Object.fromEntries(Object.entries(map).map(([key, value], index) => change(key, value, index)));
}

/** A copy of any data, with the mask for every token in it. */
export function conceal<Data>(data: Data): Data {
  if (typeof data === 'string') return data.replace(TOKENS, MASK) as Data;
  if (Array.isArray(data)) return data.map(conceal) as Data;
  return isMap(data) ? (mapEntries(data, (key, value) => [conceal(key), conceal(value)]) as Data) : data;
}

/** `masked`, with tokens for whatever it hides of `clear`. */
function withTokens(masked: unknown, clear: unknown, secrets: readonly string[]): unknown {
  if (masked === clear) return clear;
  if (Array.isArray(masked)) return masked.map((item, index) => withTokens(item, valueAt(clear, [index]), secrets));
  if (isMap(masked) && isMap(clear)) {
    return mapEntries(masked, (key, value, index) => {
      const clearKey = Object.hasOwn(clear, key) ? key : (Object.keys(clear)[index] ?? key);
      return [String(withTokens(key, clearKey, secrets)), withTokens(value, clear[clearKey], secrets)];
    });
  }
  const isPartial = typeof masked === 'string' && masked !== MASK && masked.includes(MASK);
  if (!isPartial) return tokenFor(clear);
  // The text around the secrets may change without them.
  const places = secrets.map((secret) => [String(clear).indexOf(secret), secret] as const).filter(([at]) => at >= 0);
  return masked.replaceAll(MASK, tokenFor(places.sort(([a], [b]) => a - b).map(([, secret]) => secret)));
}

/** The API server stores `stringData` under `data`, so moving a value from one to the other is no change. */
function secretWithTokens({ object, secretValues = [] }: RenderedObject, masked: KubeObject): KubeObject {
  if (!isMap(object.stringData)) return withTokens(masked, object, secretValues) as KubeObject;
  const encoded = mapEntries(object.stringData, (key, text) => [key, Buffer.from(String(text)).toString('base64')]);
  const { stringData, ...rest } = withTokens(masked, { ...object, stringData: encoded }, secretValues) as KubeObject;
  return { ...rest, data: { ...mapAt(rest, ['data']), ...mapAt(stringData, []) } };
}

/** A patch in a Kustomization or HelmRelease can hold a Secret's data as plain text. */
function withoutSecretPatches(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutSecretPatches);
  if (!isMap(value)) return value;
  const patch = stringAt(value, ['patch']) ?? '';
  const isOnSecret = stringAt(value, ['target', 'kind']) === 'Secret' || /\bkind["']?:\s*["']?Secret\b/.test(patch);
  if (/\bstringData\b/.test(patch) || (isOnSecret && /\bdata\b/.test(patch)))
    return { ...value, patch: tokenFor(patch) };
  return mapEntries(value, (key, inner) => [key, withoutSecretPatches(inner)]);
}

export function withSecretTokens(rendered: RenderedObject): KubeObject {
  const masked = maskObject(rendered);
  if (isSecret(rendered.object)) return secretWithTokens(rendered, masked);
  const object = withTokens(masked, rendered.object, rendered.secretValues ?? []) as KubeObject;
  const field = isFluxKustomization(object) ? 'patches' : isHelmRelease(object) ? 'postRenderers' : '';
  const patches = valueAt(object, ['spec', field]);
  return patches ? { ...object, spec: { ...mapAt(object, ['spec']), [field]: withoutSecretPatches(patches) } } : object;
}

/** What is known of a Kustomization: its state on each side. */
type StatesOf = (definition: KubeObject) => readonly (RenderedKustomization | undefined)[];

/** `shown`, a copy of a Kustomization, with tokens for the inline variables that fill a Secret's data, in any of its states. */
export function withoutSecretVariables(shown: KubeObject, definition: KubeObject, statesOf: StatesOf): KubeObject {
  const postBuild = mapAt(shown, ['spec', 'postBuild']);
  if (!isMap(postBuild.substitute)) return shown;
  const fillsSecret = secretVariables(definition, statesOf, new Set());
  if (!Object.keys(postBuild.substitute).some(fillsSecret)) return shown;
  const substitute = mapEntries(postBuild.substitute, (name, value) => [
    name,
    fillsSecret(name) ? tokenFor(value) : value,
  ]);
  return { ...shown, spec: { ...mapAt(shown, ['spec']), postBuild: { ...postBuild, substitute } } };
}

/** Whether a variable reaches a Secret: one of the Kustomization's own, or of a child that it is handed down to. */
function secretVariables(
  definition: KubeObject,
  statesOf: StatesOf,
  above: ReadonlySet<string>,
): (name: string) => boolean {
  const states = statesOf(definition).filter((state) => state !== undefined);
  // If its manifests do not build, any of them might.
  if (states.some(({ build }) => build?.diagnostics.length)) return () => true;
  const own = states
    .flatMap(({ build }) => build?.objects ?? [])
    .filter(({ object }) => isSecret(object))
    .flatMap(({ object }) => planOf(object).slots.filter(({ path }) => path[0] !== 'metadata'));
  const line = new Set(above).add(objectKey(definition));
  const children = states.flatMap(({ objects }) => objects.filter(({ object }) => isFluxKustomization(object)));
  const handedDown = children.flatMap(({ object, substitution }) => {
    const fields = substitution?.fields.filter(({ path }) => covers([INLINE_VARIABLES], path)) ?? [];
    if (fields.length === 0 || line.has(objectKey(object))) return [];
    const fillsSecret = secretVariables(object, statesOf, line);
    return fields.filter(({ path }) => fillsSecret(String(path.at(-1))));
  });
  const found = new Set([...own, ...handedDown].flatMap(({ names }) => names));
  return (name) => found.has(name);
}
