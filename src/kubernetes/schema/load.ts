import type { DataMap } from '../../base/data.js';
import { remember } from '../../base/remember.js';
import { readShipped } from '../../tools/assets.js';
import { Schema } from './schema.js';

interface KubernetesSchemas {
  readonly version: string;
  /** By `apiVersion/Kind`. */
  readonly kinds: Readonly<Record<string, { readonly definition: string; readonly namespaced: boolean }>>;
  readonly definitions: Readonly<Record<string, DataMap>>;
}

interface FluxSchemas {
  readonly version: string;
  /** The spec of each CRD. */
  readonly crds: Readonly<Record<string, DataMap>>;
}

/** A file that scripts/kubernetes-schemas.mjs wrote, read when first needed. */
function asset<Content>(name: string): () => Content {
  let content: Content | undefined;
  return () => {
    content ??= JSON.parse(readShipped(`assets/schemas/${name}.json`)) as Content;
    return content;
  };
}

export const kubernetesSchemas = asset<KubernetesSchemas>('kubernetes');
/** By release. A cluster that runs an older Flux than these is judged by the first. */
export const FLUX_SCHEMAS = { '2.8': asset<FluxSchemas>('flux-2.8'), '2.9': asset<FluxSchemas>('flux-2.9') };

/** Made from the shipped schemas alone, each when it is first needed. */
const definitions = new Map<string, Schema>();

export function builtInDefinition(name: string): Schema {
  return remember(
    definitions,
    name,
    () => new Schema(kubernetesSchemas().definitions[name] ?? {}, builtInDefinition, name),
  );
}
