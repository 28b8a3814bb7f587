import { type DataPath, forEachText, mapAt, stringAt, valueAt } from '../base/data.js';
import { isSecret, type KubeObject } from '../kubernetes/object.js';

/** How each value that SOPS has encrypted starts. */
export const CIPHERTEXT = 'ENC[AES256_GCM,';

/** The fields that hold SOPS ciphertext, and the `sops` block that goes with them. None if there is no ciphertext. */
export function encryptedPaths(object: KubeObject): DataPath[] {
  const paths: DataPath[] = [];
  if (valueAt(object, ['sops', 'mac']) !== undefined) {
    paths.push(['sops']);
    forEachText(object, (text, path) => {
      if (text.startsWith('ENC[') && path[0] !== 'sops') paths.push([...path]);
    });
  } else if (isSecret(object) || object.kind === 'ConfigMap') {
    // A generator's input files may be encrypted, and so may a whole file that is one value of a Secret.
    const encoding = isSecret(object) ? 'base64' : 'utf8';
    for (const [key, value] of Object.entries(mapAt(object, ['data']))) {
      if (typeof value === 'string' && Buffer.from(value, encoding).includes(CIPHERTEXT)) paths.push(['data', key]);
    }
  }
  return paths;
}

/** The object less what decryption removes: its `sops` block, or the keys that stand for that in an env file. */
export function withoutSopsMetadata({ sops: _sops, ...object }: KubeObject): KubeObject {
  const data = mapAt(object, ['data']);
  if (!isSecret(object) || data.sops_mac === undefined) return object;
  return { ...object, data: Object.fromEntries(Object.entries(data).filter(([key]) => !key.startsWith('sops_'))) };
}

/** Unlike its other settings, Flux takes this one only from an annotation. */
export function optsOutOfDecryption({ metadata }: KubeObject): boolean {
  return stringAt(metadata, ['annotations', 'kustomize.toolkit.fluxcd.io/decrypt'])?.toLowerCase() === 'disabled';
}

/** Undecrypted, a Secret is refused for its `data`, or gets the ciphertext of its `stringData`. */
export function needsDecryption(object: KubeObject): boolean {
  return isSecret(object) && Object.hasOwn(object, 'sops') && !optsOutOfDecryption(object);
}
