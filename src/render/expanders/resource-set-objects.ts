import { type DataPath, forEachText, isCollection, stringAt, valueAt, withValueAt } from '../../base/data.js';
import type { RenderedObject } from '../../cluster/model.js';
import { maskObject, redactText } from '../../cluster/redact.js';
import { type Diagnostic, error, warning } from '../../diagnostics/diagnostic.js';
import { specFaults } from '../../flux/kinds/spec-faults.js';
import { locateField } from '../../flux/locate.js';
import { expandResourceSet, OPERATOR_GROUP, ResourceSetError } from '../../flux/resource-set/expand.js';
import { providersOf, UNKNOWN_ID } from '../../flux/resource-set/inputs.js';
import { UnknownResult } from '../../flux/resource-set/template/parse.js';
import type { Graph } from '../../graph/graph.js';
import { describeObject, type KubeObject } from '../../kubernetes/object.js';
import { below } from '../../yaml/locate.js';
import type { ExpandingCluster, Expansion } from './model.js';

const CIPHERTEXT = 'ENC[';
const PAYLOAD = ['data', 'binaryData', 'stringData'];
const REMEDY =
  'Give a copy of each provider from the cluster, with its status, and any missing variables with --assume FILE.';

/** What a set has come to, for each list of providers. Clusters that share it then share its objects too. */
const noResults = (_set: RenderedObject): { providers: RenderedObject[]; objects: RenderedObject[] }[] => [];

/** What the operator makes of a ResourceSet in one cluster. */
export function expandSet(
  set: RenderedObject,
  candidates: readonly RenderedObject[],
  cluster: ExpandingCluster,
  graph: Graph,
): Expansion {
  try {
    const read = providersOf(
      set.object,
      candidates.map(({ object }) => object),
    );
    const providers = read.flatMap((object) => candidates.find((candidate) => candidate.object === object) ?? []);
    const faults = [set, ...providers].flatMap(specFaults);
    if (faults.length > 0) return failed(faults, 'Mend its spec.');
    const results = graph.derive(noResults, set);
    let known = results.find(
      (it) => it.providers.length === providers.length && it.providers.every((one, at) => one === providers[at]),
    );
    if (!known) {
      known = { providers, objects: objectsOf(set, providers) };
      results.push(known);
    }
    return { objects: known.objects.map((made) => withCopiedData(made, cluster)), diagnostics: [] };
  } catch (caught) {
    const subject = describeObject(maskObject(set));
    if (caught instanceof ResourceSetError) {
      const hint = 'The operator applies nothing of a ResourceSet until all its templates work.';
      const faults = [
        error('template-failed', `${subject} does not build: ${caught.message}`, {
          ...locateField(undefined, set, caught.path),
          hint,
        }),
      ];
      return failed(faults, hint);
    }
    if (!(caught instanceof UnknownResult)) throw caught;
    const notice = warning('not-rendered', `${subject} is not expanded: it ${caught.message}`, {
      ...locateField(undefined, set, ['spec']),
      hint: REMEDY,
    });
    return {
      objects: [],
      diagnostics: [notice],
      gap: { kind: 'template', reason: `it ${caught.message}`, remedy: REMEDY },
    };
  }
}

function failed(faults: readonly Diagnostic[], remedy: string): Expansion {
  const reason = 'its templates do not build';
  return { objects: [], diagnostics: faults, gap: { kind: 'template', reason, remedy, faults } };
}

function objectsOf(set: RenderedObject, providers: readonly RenderedObject[]): RenderedObject[] {
  const inputs = [set, ...providers];
  const placeholders = inputs.flatMap(({ object, unknownPaths = [] }) =>
    unknownPaths.flatMap((path) => stringAt(object, path)?.match(/\$\{#?\w+/g) ?? []),
  );
  const isUnknown = (text: string): boolean =>
    [UNKNOWN_ID, CIPHERTEXT, ...placeholders].some((mark) => text.includes(mark));
  const made = expandResourceSet(
    set.object,
    providers.map(({ object }) => object),
    isUnknown,
  );
  const masked = inputs.some(({ secretPaths }) => secretPaths) ? maskedObjects(set, providers) : undefined;
  return made.map(({ object, path }, index) => {
    const unknownPaths: DataPath[] = [];
    const secretPaths: DataPath[] = [];
    forEachText(object, (text, at) => {
      if (isUnknown(text)) unknownPaths.push([...at]);
    });
    if (masked) addDifferences(object, masked[index], [], secretPaths);
    return {
      object,
      source: below(set.source, ...path),
      tree: set.tree,
      madeBy: set,
      ...(unknownPaths.length > 0 && { unknownPaths }),
      ...(unknownPaths.some((at) => stringAt(object, at)?.includes(CIPHERTEXT)) && { encrypted: true as const }),
      ...(secretPaths.length > 0 && {
        secretPaths,
        secretValues: inputs.flatMap(({ secretValues }) => secretValues ?? []),
      }),
    };
  });
}

/** A template can give a secret any shape. Whatever differs once the secrets are changed was made from one. */
function maskedObjects(set: RenderedObject, providers: readonly RenderedObject[]): KubeObject[] {
  const changed = ({ object, secretPaths = [], secretValues = [] }: RenderedObject): KubeObject =>
    secretPaths.reduce((result, path) => {
      const text = String(valueAt(object, path));
      const other = (secret: string): string => (secret.startsWith('a') ? 'b' : 'a');
      const hidden = redactText(text, secretValues, other);
      return withValueAt(result, path, hidden === text ? other(text) : hidden);
    }, object);
  try {
    return expandResourceSet(changed(set), providers.map(changed)).map(({ object }) => object);
  } catch (caught) {
    throw caught instanceof ResourceSetError
      ? new UnknownResult('takes the shape of its objects from a secret')
      : caught;
  }
}

function addDifferences(value: unknown, other: unknown, path: DataPath, paths: DataPath[]): void {
  if (!isCollection(value)) {
    if (value !== other) paths.push(path);
    return;
  }
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    addDifferences(valueAt(value, [key]), valueAt(other, [key]), [...path, key], paths);
  }
}

/** The operator fills a ConfigMap or Secret from the one that its `copyFrom` names, or from a live kubeconfig. */
function withCopiedData(made: RenderedObject, cluster: ExpandingCluster): RenderedObject {
  const { apiVersion, kind } = made.object;
  const from = stringAt(made.object, ['metadata', 'annotations', `${OPERATOR_GROUP}/copyFrom`]);
  const isConverted = stringAt(made.object, ['metadata', 'annotations', `${OPERATOR_GROUP}/convertKubeConfigFrom`]);
  if (isConverted && kind === 'ConfigMap') return { ...made, unknownPaths: [...(made.unknownPaths ?? []), ['data']] };
  if (from === undefined || apiVersion !== 'v1' || (kind !== 'ConfigMap' && kind !== 'Secret')) return made;
  const [namespace = '', name = ''] = from.split('/');
  const original = cluster.find(kind, namespace, name);
  const { unknownPaths = [], secretPaths = [], secretValues = [] } = made;
  if (original?.object.kind !== kind) return { ...made, unknownPaths: [...unknownPaths, ['data']] };

  const fields = PAYLOAD.filter((field) => original.object[field] !== undefined);
  const payload = Object.fromEntries(fields.map((field) => [field, original.object[field]]));
  const inPayload = (paths: readonly DataPath[] = []): DataPath[] =>
    paths.filter(([field]) => PAYLOAD.includes(String(field)));
  const copiedSecrets =
    kind === 'Secret'
      ? fields.flatMap((field) => Object.keys(payload[field] ?? {}).map((key) => [field, key]))
      : inPayload(original.secretPaths);
  return {
    ...made,
    object: {
      ...made.object,
      ...(kind === 'Secret' && { type: made.object.type ?? original.object.type ?? 'Opaque' }),
      ...payload,
    },
    unknownPaths: [...unknownPaths, ...inPayload(original.unknownPaths)],
    secretPaths: [...secretPaths, ...copiedSecrets],
    secretValues: [...secretValues, ...(original.secretValues ?? [])],
    encrypted: original.encrypted,
  };
}
