import { type DataMap, isMap, listAt, mapAt, stringAt, valueAt } from '../../base/data.js';
import type { KubeObject } from '../../kubernetes/object.js';
import { matchesLabelSelector } from '../../kubernetes/selector.js';
import { adler32 } from './template/functions.js';
import { TemplateError, UnknownResult } from './template/parse.js';

/** A static provider's `id` comes from its UID, which only the cluster knows. */
export const UNKNOWN_ID = '${inputs.id}';
const MAX_PERMUTATIONS = 10_000;

/** The providers that a ResourceSet reads, in the operator's order. Of two `candidates` with one name, the first counts. */
export function providersOf(set: KubeObject, candidates: readonly KubeObject[]): KubeObject[] {
  const near = candidates.filter(
    ({ metadata }) => (metadata.namespace ?? set.metadata.namespace) === set.metadata.namespace,
  );
  const byName = new Map(near.toReversed().map((provider) => [provider.metadata.name, provider]));
  const chosen = listAt(set, ['spec', 'inputsFrom']).flatMap((reference) => {
    const name = stringAt(reference, ['name']);
    const selector = valueAt(reference, ['selector']);
    if (!name)
      return [...byName.values()].filter((it) => matchesLabelSelector(selector, mapAt(it, ['metadata', 'labels'])));
    const named = byName.get(name);
    if (!named) throw new UnknownResult(`reads the provider ${name}, which is not among the rendered objects`);
    return named;
  });
  return [...new Set(chosen)].sort((left, right) => (left.metadata.name < right.metadata.name ? -1 : 1));
}

/** Each set of values that the templates are run with. */
export function combinedInputs(set: KubeObject, providers: readonly KubeObject[]): DataMap[] {
  const all = [set, ...providers].map((object) => {
    const { apiVersion, kind, metadata } = object;
    const provider = { apiVersion, kind, name: metadata.name, namespace: set.metadata.namespace ?? '' };
    const inputs = object === set ? listAt(set, ['spec', 'inputs']) : exportedBy(object);
    return { name: metadata.name, inputs: inputs.map((input): DataMap => ({ ...mapAt(input, []), provider })) };
  });
  const strategy = mapAt(set, ['spec', 'inputStrategy']);
  if (strategy.name !== 'Permute') return all.flatMap(({ inputs }) => inputs);

  const factors = all.filter(({ inputs }) => inputs.length > 0 || strategy.includeEmptyProviders === true);
  let permutations = factors.length > 0 ? [{ values: {}, steps: [] as string[] }] : [];
  for (const { name, inputs } of factors) {
    if (permutations.length * inputs.length > MAX_PERMUTATIONS) {
      throw new TemplateError(`its inputs have more than the operator's limit of ${MAX_PERMUTATIONS} permutations`);
    }
    const key = name.replace(/[-.]+/g, '_');
    permutations = permutations.flatMap(({ values, steps }) =>
      inputs.map((input, index) => ({ values: { ...values, [key]: input }, steps: [...steps, `${key}=${index}`] })),
    );
  }
  return permutations.map(({ values, steps }) => ({ ...values, id: adler32(steps.join('/')) }));
}

function exportedBy(provider: KubeObject): readonly unknown[] {
  // Only a copy from a live cluster has a status.
  if (isMap(provider.status)) return listAt(provider, ['status', 'exportedInputs']);
  if (stringAt(provider, ['spec', 'type']) !== 'Static') {
    throw new UnknownResult(`takes inputs that the provider ${provider.metadata.name} fetches in the cluster`);
  }
  const uid = stringAt(provider, ['metadata', 'uid']);
  return [{ ...mapAt(provider, ['spec', 'defaultValues']), id: uid ? adler32(uid) : UNKNOWN_ID }];
}
