import type { DataPath } from '../base/data.js';
import { bindings, LazyMap } from '../kubernetes/cel/lazy-map.js';
import { Unknown } from '../kubernetes/cel/run.js';
import { withUnknowns } from '../kubernetes/cel/view.js';
import { groupOf, type KubeObject } from '../kubernetes/object.js';
import type { Schema } from '../kubernetes/schema/schema.js';
import { storedView } from './stored.js';

/** Flux creates an object once, and updates it from then on. */
export const OPERATIONS = ['CREATE', 'UPDATE'] as const;
export type Operation = (typeof OPERATIONS)[number];

export interface ObjectFacts {
  readonly schema?: Schema;
  /** The plural name in its CRD. Without it, the name is guessed from the kind. */
  readonly resource?: string;
  /** If it is left out, an object with no namespace is taken to need none. */
  readonly clusterScoped?: boolean;
  readonly unknownPaths?: readonly DataPath[];
  /** No message may be made from its values. */
  readonly holdsSecrets?: boolean;
}

const USER = new Unknown('the user who applies the object');
const REQUEST = new Unknown('details of the live request');

/** An object on its way to the API server. */
export class AdmissionRequest {
  readonly group: string;
  readonly version: string;
  readonly resource: string;
  /** Undefined for a cluster-scoped object. */
  readonly namespace: string | undefined;
  /** The same for all objects that a policy's resource rules cannot tell apart, except by name. */
  readonly kindAndScope: string;
  #view: unknown;

  constructor(
    readonly object: KubeObject,
    readonly facts: ObjectFacts,
  ) {
    this.group = groupOf(object.apiVersion);
    this.version = object.apiVersion.slice(object.apiVersion.indexOf('/') + 1);
    this.resource = facts.resource ?? pluralOf(object.kind);
    this.namespace = facts.clusterScoped ? undefined : object.metadata.namespace;
    this.kindAndScope = `${object.apiVersion} ${this.resource} ${this.namespace === undefined}`;
  }

  get isNamespace(): boolean {
    return this.resource === 'namespaces' && this.group === '';
  }

  /** The object with its unknown fields marked. */
  get known(): KubeObject {
    const { namespace, ...metadata } = this.object.metadata;
    // The server clears the namespace of a cluster-scoped object.
    const object = namespace === this.namespace ? this.object : { ...this.object, metadata };
    return withUnknowns(object, this.facts.unknownPaths);
  }

  /** The object as an expression sees it. */
  get view(): unknown {
    this.#view ??= storedView(this.known, this.facts.schema);
    return this.#view;
  }

  /** Whether any expression has read this field so far. */
  wasRead(path: readonly string[]): boolean {
    return this.#view instanceof LazyMap && this.#view.hasGiven(path);
  }

  /** The `request` of an expression. */
  describe(operation: Operation): unknown {
    const { group, version, object } = this;
    const kind = { group, version, kind: object.kind };
    const resource = { group, version, resource: this.resource };
    const { name } = object.metadata;
    const namespace = this.isNamespace ? name : this.namespace;
    return bindings({
      ...{ kind, resource, requestKind: kind, requestResource: resource, name, operation },
      ...(namespace && { namespace }),
      ...{ userInfo: USER, uid: REQUEST, dryRun: REQUEST, options: REQUEST },
    });
  }
}

function pluralOf(kind: string): string {
  const name = kind.toLowerCase();
  if (name === 'endpoints') return name;
  return /[^aeiou]y$/.test(name) ? `${name.slice(0, -1)}ies` : `${name}${/(?:s|x|ch|sh)$/.test(name) ? 'es' : 's'}`;
}
