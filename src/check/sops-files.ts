import { type DataPath, isCollection, isMap, stringAt, valueAt } from '../base/data.js';
import { goPattern } from '../base/go-pattern.js';
import { documentsIn } from '../yaml/parse.js';

/** A value in clear where SOPS expects ciphertext. A dotenv file has lines, and no documents. */
export interface PlainValue {
  readonly document: number;
  readonly path: DataPath;
  readonly line?: number;
}

/** The values that keep SOPS from decrypting a YAML, JSON or dotenv file. Flux skips the MAC, so other edits pass. */
export function plainValuesIn(text: string): PlainValue[] {
  if (/^sops_mac=ENC\[/m.test(text)) return plainLines(text);
  return documentsIn(text).flatMap((data, document) => plainPaths(data).map((path) => ({ document, path })));
}

function plainLines(text: string): PlainValue[] {
  const lines = text.split(/\r?\n/).map((line) => /^([^#=][^=]*)=(.*)/.exec(line) ?? []);
  const isEncrypted = encryptionTest((setting) => lines.find(([, key]) => key === `sops_${setting}`)?.[2]);
  return lines.flatMap(([, key, value], index) =>
    key && !key.startsWith('sops_') && isPlain(value) && isEncrypted([key])
      ? [{ document: 0, path: [key], line: index + 1 }]
      : [],
  );
}

/** The fields of a document with a `sops` block that are in clear, although its rules say to encrypt them. */
export function plainPaths(document: unknown): DataPath[] {
  if (!isMap(document) || !valueAt(document, ['sops', 'mac'])) return [];
  const isEncrypted = encryptionTest((setting) => stringAt(document, ['sops', setting]));
  const below = (value: unknown, path: DataPath): DataPath[] => {
    if (!isCollection(value))
      return isPlain(value) && isEncrypted(path.filter((step) => typeof step === 'string')) ? [path] : [];
    return Object.entries(value).flatMap(([key, child]) =>
      below(child, [...path, Array.isArray(value) ? Number(key) : key]),
    );
  };
  return below({ ...document, sops: null }, []);
}

function isPlain(value: unknown): boolean {
  return value !== null && value !== '' && !String(value).startsWith('ENC[');
}

/** SOPS picks the values to encrypt by the keys on the way to them, or by comments, which are not followed here. */
function encryptionTest(setting: (name: string) => string | undefined): (keys: readonly string[]) => boolean {
  if (setting('encrypted_comment_regex') || setting('unencrypted_comment_regex')) return () => false;
  const picks = (kind: string): ((key: string) => boolean) | undefined => {
    const [expression, suffix] = [setting(`${kind}_regex`), setting(`${kind}_suffix`)];
    const pattern = expression ? goPattern(expression) : undefined;
    if (expression) return (key) => pattern?.test(key) ?? false;
    return suffix ? (key) => key.endsWith(suffix) : undefined;
  };
  const [chosen, spared] = [picks('encrypted'), picks('unencrypted')];
  // SOPS always writes one of its rules, so a block with none is no guide.
  return (keys) => (chosen ? keys.some(chosen) : spared !== undefined && !keys.some(spared));
}
