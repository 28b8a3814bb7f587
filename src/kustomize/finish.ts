import { remember } from '../base/remember.js';
import type { KubeObject } from '../kubernetes/object.js';
import type { Accumulation } from './accumulate.js';
import { secretMarks } from './copied-secrets.js';
import { refuseDuplicates } from './duplicates.js';
import { eachReporting, type Files } from './files.js';
import type { BuiltResource } from './model.js';
import { addNameHash } from './name-hash.js';
import { updateNameReferences } from './name-references.js';
import { field, mapValues, toData } from './node.js';
import { ORIGIN_ANNOTATION } from './origin.js';
import { metadataPairs, type Resource, requireKindAndName, withMetadataPairs } from './resource.js';
import type { Step } from './step.js';
import { recorded } from './trace.js';

const LOCAL_CONFIG = 'config.kubernetes.io/local-config';

/** What kustomize takes for its own bookkeeping and removes, whoever wrote it. */
const BOOKKEEPING =
  /^(?:(?:internal\.)?config\.kubernetes\.io\/(?:path|index)|config\.k8s\.io\/id|internal\.config\.kubernetes\.io\/(?:id|seqindent)|alpha\.config\.kubernetes\.io\/transformations)$/;

export interface Finished extends BuiltResource {
  readonly lastStep?: Step;
}

/** The steps that run once, on the whole of a build. */
export function finish(files: Files, gathered: Accumulation, keepsOrigins: boolean): Finished[] {
  const hashed = gathered.resources.map((resource) =>
    recorded(
      files.at(resource.source, () => addNameHash(resource)),
      { kind: 'hash', source: resource.source },
    ),
  );
  refuseDuplicates(files, hashed);
  const built: Finished[] = [];
  eachReporting(updateNameReferences(files, hashed, gathered.configuration.nameReference), (resource) => {
    const { source, patches, unknownPaths, secrets } = resource;
    const { lastStep } = recorded(resource, { kind: 'reference', source });
    const object = files.at(source, () => finalObject(files, resource, keepsOrigins));
    if (object)
      built.push({
        object,
        source,
        patches,
        ...(unknownPaths?.length && { unknownPaths }),
        ...(secrets && secretMarks(object, secrets)),
        ...(lastStep && { lastStep }),
      });
  });
  return built;
}

function finalObject(files: Files, { node }: Resource, keepsOrigins: boolean): KubeObject | undefined {
  requireKindAndName(node);
  const annotations = metadataPairs(node, 'annotations');
  if ((annotations[LOCAL_CONFIG] ?? 'false') !== 'false') return undefined;
  return shared(files, node, () => {
    const kept = Object.entries(annotations).filter(([key]) =>
      key === ORIGIN_ANNOTATION ? keepsOrigins : !BOOKKEEPING.test(key),
    );
    const annotated = field(node.metadata, 'annotations') !== undefined;
    const cleaned = annotated ? withMetadataPairs(node, 'annotations', Object.fromEntries(kept)) : node;
    const data = mapValues(cleaned, (value) => shared(files, value, () => toData(value)));
    return typeof data.apiVersion === 'string' ? data : { ...data, apiVersion: '' };
  }) as KubeObject;
}

function shared({ session }: Files, node: unknown, convert: () => unknown): unknown {
  return typeof node === 'object' && node !== null ? remember(session.dataByNode, node, convert) : convert();
}
