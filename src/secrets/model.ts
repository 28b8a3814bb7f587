import type { KubeObject } from '../kubernetes/object.js';
import type { SourceRef } from '../yaml/locate.js';

export interface OnePasswordOrigin {
  readonly type: '1password';
  readonly ref: string;
}

export interface DopplerOrigin {
  readonly type: 'doppler';
  readonly project: string;
  readonly config: string;
  readonly secret: string;
}

/** Where a secret value is kept. */
export type SecretOrigin =
  | OnePasswordOrigin
  | DopplerOrigin
  | { readonly type: 'env'; readonly variable: string }
  /** An app's generated key. It has no value on a machine that lacks the key's file. */
  | { readonly type: 'generated'; readonly value?: string };

/** A value, or why there is none. */
export type Lookup = { readonly value: string } | LookupFailure;

export interface LookupFailure {
  readonly reason: string;
  readonly hint: string;
}

export interface SecretInput {
  readonly name: string;
  readonly origin: SecretOrigin;
  /** For a cluster that holds no value yet, should the store fail. */
  readonly fallback?: string;
  readonly source: SourceRef;
}

/** A Secret that a cluster needs. */
export interface SecretNeed {
  readonly name: string;
  readonly namespace: string;
  readonly type: 'Opaque' | 'kubernetes.io/dockerconfigjson';
  readonly annotations?: Readonly<Record<string, string>>;
  readonly inputs: readonly SecretInput[];
  /** Makes its data from all the inputs' values. Without this, each input is the key of its own name. */
  readonly derive?: (
    values: ReadonlyMap<string, string>,
    held?: KubeObject,
  ) => Promise<Readonly<Record<string, string>>>;
}

/** Names an origin in a message. */
export function describeOrigin(origin: SecretOrigin): string {
  switch (origin.type) {
    case '1password':
      return origin.ref;
    case 'doppler':
      return `Doppler ${origin.project}/${origin.config}/${origin.secret}`;
    case 'env':
      return `$${origin.variable}`;
    case 'generated':
      return 'a generated key';
  }
}
