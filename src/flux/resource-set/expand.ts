import { type DataMap, type DataPath, isMap, listAt, mapAt, stringAt, valueAt } from '../../base/data.js';
import { diagnosticsOf } from '../../diagnostics/diagnostic.js';
import { type KubeObject, objectKey } from '../../kubernetes/object.js';
import { emitYaml } from '../../yaml/emit.js';
import { parseLenientYaml } from '../../yaml/parse.js';
import { combinedInputs } from './inputs.js';
import { Evaluator } from './template/evaluate.js';
import { parseTemplate, TemplateError } from './template/parse.js';

export const OPERATOR_GROUP = 'fluxcd.controlplane.io';

export interface TemplatedObject {
  readonly object: KubeObject;
  /** The field of the ResourceSet that holds its template. */
  readonly path: DataPath;
}

/** A fault in one of a ResourceSet's templates. */
export class ResourceSetError extends Error {
  constructor(
    message: string,
    readonly path: DataPath,
  ) {
    super(message);
  }
}

/**
 * The objects that the Flux Operator makes from a ResourceSet and its providers, before it copies data into them.
 * Throws a ResourceSetError where the operator would fail, and an UnknownResult where only the cluster can tell.
 */
export function expandResourceSet(
  set: KubeObject,
  providers: readonly KubeObject[],
  isUnknown: (text: string) => boolean = () => false,
): TemplatedObject[] {
  const inputs = at(['spec', 'inputStrategy'], () => combinedInputs(set, providers));
  if (inputs.length === 0 && listAt(set, ['spec', 'inputsFrom']).length > 0) return [];
  const evaluator = new Evaluator(isUnknown);
  const steps = listAt(set, ['spec', 'steps']).map((_, index): DataPath => ['spec', 'steps', index]);
  const made = new Map<string, TemplatedObject>();
  for (const step of steps.length > 0 ? steps : [['spec']]) {
    for (const [key, templated] of objectsOfStep(set, step, inputs, evaluator)) {
      if (made.has(key)) throw new ResourceSetError(`two steps make the same ${templated.object.kind}`, templated.path);
      made.set(key, { ...templated, object: withSetMetadata(templated.object, set) });
    }
  }
  return [...made.values()];
}

/** Of the objects that have one name, the first counts. */
function objectsOfStep(
  set: KubeObject,
  step: DataPath,
  inputs: readonly DataMap[],
  evaluator: Evaluator,
): Map<string, TemplatedObject> {
  const objects = new Map<string, TemplatedObject>();
  const resources = listAt(set, [...step, 'resources']).map((_, index): DataPath => [...step, 'resources', index]);
  for (const path of [...resources, [...step, 'resourcesTemplate']]) {
    const written = valueAt(set, path) ?? '';
    const isText = typeof written === 'string';
    const template = at(path, () => parseTemplate(isText ? written : emitYaml(written, { likeGo: true })));
    for (const input of inputs.length > 0 ? inputs : [{}]) {
      for (const object of at(path, () => objectsIn(evaluator.render(template, input)))) {
        const isOff = stringAt(object, ['metadata', 'annotations', `${OPERATOR_GROUP}/reconcile`]) === 'disabled';
        const isSkipped = (isOff && (isText || inputs.length > 0)) || objects.has(objectKey(object));
        if (!isSkipped) objects.set(objectKey(object), { object, path });
      }
    }
  }
  return objects;
}

function objectsIn(text: string): KubeObject[] {
  return text.split(/^---[ \t]*(?:#.*)?$/m).flatMap((part) => {
    let document: unknown;
    try {
      document = parseLenientYaml(part, undefined);
    } catch (caught) {
      throw new TemplateError(`what it writes is ${diagnosticsOf(caught)[0]?.message}`);
    }
    if (document === null) return [];
    if (!stringAt(document, ['kind'])) throw new TemplateError('it writes a document that has no kind');
    const items = valueAt(document, ['items']);
    return (Array.isArray(items) ? items : [document]).filter(isObject);
  });
}

/** The operator drops any other document without a word. */
function isObject(document: unknown): document is KubeObject {
  const apiVersion = stringAt(document, ['apiVersion']);
  const isNamed = isMap(document) && Boolean(stringAt(document, ['metadata', 'name']));
  return isNamed && apiVersion !== undefined && !apiVersion.startsWith('kustomize.config.k8s.io/');
}

function withSetMetadata(object: KubeObject, set: KubeObject): KubeObject {
  const owner = {
    [`resourceset.${OPERATOR_GROUP}/name`]: set.metadata.name,
    [`resourceset.${OPERATOR_GROUP}/namespace`]: set.metadata.namespace ?? '',
  };
  const [own, common] = [object.metadata, mapAt(set, ['spec', 'commonMetadata'])];
  const labels = { ...mapAt(own, ['labels']), ...owner, ...mapAt(common, ['labels']) };
  const annotations = { ...mapAt(own, ['annotations']), ...mapAt(common, ['annotations']) };
  const metadata = { ...own, labels, ...(Object.keys(annotations).length > 0 && { annotations }) };
  return { ...object, metadata } as KubeObject;
}

function at<Result>(path: DataPath, run: () => Result): Result {
  try {
    return run();
  } catch (caught) {
    throw caught instanceof TemplateError ? new ResourceSetError(caught.message, path) : caught;
  }
}
