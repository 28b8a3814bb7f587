import type { DataPath } from '../../base/data.js';
import type { InputField } from '../model.js';

/** A secret that is kept in a store. */
export type SecretReference =
  | { readonly type: '1password'; readonly ref: string }
  | { readonly type: 'doppler'; readonly project: string; readonly config: string; readonly secret: string };

/** An input whose value is not in git. */
export interface SecretInput {
  readonly path: DataPath;
  readonly field: Partial<InputField>;
  readonly origin: SecretReference | { readonly type: 'generated'; readonly publicKey: string };
}

export const REFERENCE_FORMS = 'op://VAULT/ITEM/FIELD or doppler://PROJECT/CONFIG/SECRET';

export function looksLikeReference(text: string): boolean {
  return /^(?:op|doppler):\/\//.test(text);
}

export function parseReference(text: string): SecretReference | undefined {
  if (/^op:\/(?:\/[^/\n]+){3,4}$/.test(text)) return { type: '1password', ref: text };
  const [, project, config, secret] = /^doppler:\/\/([^/\s]+)\/([^/\s]+)\/([^/\s]+)$/.exec(text) ?? [];
  return project && config && secret ? { type: 'doppler', project, config, secret } : undefined;
}
