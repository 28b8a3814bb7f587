import type { DataPath } from '../base/data.js';
import { forEachText, isMap, mapAt, stringAt, valueAt, withValueAt } from '../base/data.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { writtenIn } from '../flux/locate.js';
import { withoutSopsMetadata } from '../flux/sops.js';
import type { Derive } from '../graph/derive.js';
import type { KubeObject } from '../kubernetes/object.js';
import { isSecret, objectKey } from '../kubernetes/object.js';
import { looksRandom, withoutCredentials, withoutUrlCredentials } from './clear-credentials.js';
import { embeddedSecrets, withoutSecretLines } from './embedded-secrets.js';
import type { ClusterContent, RenderedObject } from './model.js';
import { allObjects } from './model.js';
import type { SecretFlow } from './secret-flow.js';
import { looksLikeSecret, secretFlow, secretPatches } from './secret-flow.js';

export const MASK = '**MASKED**';
const SOPS_MASK = '**SOPS**';

/** Any other field of a Secret holds its values, even one whose name is misspelt. */
const PUBLIC_FIELDS = new Set(['apiVersion', 'kind', 'metadata', 'type', 'immutable', 'sops']);
// A Secret that was exported from a cluster has all its data again in an annotation. One slip of indentation puts the
// data itself among the metadata.
const DATA_IN_METADATA = [
  ['metadata', 'annotations', 'kubectl.kubernetes.io/last-applied-configuration'],
  ['metadata', 'data'],
  ['metadata', 'stringData'],
];
/** The first only describes fields, and the second holds only ciphertext. */
const HAS_NO_CREDENTIALS = ['CustomResourceDefinition', 'SealedSecret'];
// `${NAME^^}`, `${NAME:0:4}` and the like leave a part or a variant of the value, which no search would find.
const RESHAPES = /\$\{(?:#|\w+(?:[,^/#%]|:[^=?+-]))/;

/** `text` with a mask wherever it holds one of `secrets`. */
export function redactText(text: string, secrets: Iterable<string>, mask = (_clear: string): string => MASK): string {
  const found = [...secrets].filter((secret) => secret !== '' && text.includes(secret));
  if (found.length === 0) return text;
  // In one pass and the longest first, so that neither a part of a secret nor a mask is taken for another.
  const patterns = found.sort((a, b) => b.length - a.length).map((secret) => secret.replace(/[^\w\s]/g, '\\$&'));
  return text.replace(new RegExp(patterns.join('|'), 'g'), (clear) => mask(clear));
}

/** `text` without the values of these Secrets, whether it has them encoded, in clear, escaped or line by line. */
export function redactSecretData(text: string, objects: readonly KubeObject[]): string {
  const stored = objects.filter(isSecret).flatMap((secret) => Object.values(mapAt(secret, ['data'])).map(String));
  const forms = stored.flatMap((encoded) => {
    const clear = Buffer.from(encoded, 'base64').toString();
    return [encoded, clear, JSON.stringify(clear).slice(1, -1), ...clear.split('\n')];
  });
  return redactText(
    text,
    forms.filter((form) => form.trim() !== ''),
  );
}

/** For a message that may quote a secret whose value is not known, as CUE's do. */
export function redactQuoted(message: string): string {
  return message.replace(/(["']).*\1/s, '"…"');
}

/** For a text that was made twice, with other secrets each time: the first, less each word that the second lacks. */
export function redactDifferences(first: string, second: string): string {
  const shared = new Set(second.match(/[\w+/=-]+/g));
  return first === second ? first : first.replace(/[\w+/=-]+/g, (word) => (shared.has(word) ? word : '<secret>'));
}

/**
 * The keys of a Secret that are really parts of a value. An env file has no values of several lines, so each further
 * line of a PEM key becomes a key of its own.
 */
export function leakedKeys(secret: KubeObject): string[] {
  const data = { ...mapAt(secret, ['data']), ...mapAt(secret, ['stringData']) };
  const isInvalid = (key: string): boolean => !/^[\w.${}:=-]+$/.test(key);
  // At most the padding of a base64 line is left for the value.
  const isBare = (key: string): boolean => /^(?:=|PQ==)?$/.test(String(data[key] ?? ''));
  const keys = Object.keys(data);
  const isBroken = keys.some((key) => isInvalid(key) && isBare(key));
  return keys.filter(
    (key) => isBare(key) && (isBroken || (key.length >= 20 && /^(?=.*[a-z])(?=.*\d)[a-zA-Z\d]+$/.test(key))),
  );
}

/** Hides Secrets' values: in the Secrets, wherever they went, and wherever they came from; and stray passwords. */
export class Redactor {
  private knownFlow: SecretFlow | undefined;

  /** `mask` gives what stands in for a value, where the caller must still be able to tell two values apart. */
  constructor(
    private readonly clusters: readonly ClusterContent[],
    private readonly mask?: (clear: unknown) => string,
    /** Redactors that share this search an object once, however many clusters hold it. */
    private readonly derive: Derive = (from, input) => from(input),
  ) {}

  private get flow(): SecretFlow {
    this.knownFlow ??= secretFlow(this.clusters);
    return this.knownFlow;
  }

  private readonly hide = (clear: unknown): string => this.mask?.(clear) ?? MASK;

  /** An object as it may be shown. One with nothing to hide is given back as it is. */
  object(rendered: RenderedObject): KubeObject {
    const { object } = rendered;
    const { values, fields } = this.flow;
    let shown: unknown = object;
    const isHolder = looksLikeSecret(object);
    const own = this.derive(secretsIn, object);
    const filling = (fields.size > 0 && fields.get(objectKey(object))) || [];
    const whole = [...own.values, ...filling];
    if (values.size > 0) shown = this.withoutCopies(shown);
    shown = this.withoutSubstituted(shown, rendered);
    for (const path of own.texts) {
      const hidden = withoutSecretLines(String(valueAt(shown, path)), this.hide);
      if (hidden !== valueAt(shown, path)) shown = replaceAt(shown, path, () => hidden);
    }
    for (const path of whole) shown = replaceAt(shown, path, () => this.hide(valueAt(object, path)));
    if (isHolder) shown = this.withoutData(shown as KubeObject, rendered);
    else if (own.hasCredentials) shown = withoutCredentials(shown, this.hide);
    return (rendered.encrypted ? this.withoutCiphertext(shown, rendered) : shown) as KubeObject;
  }

  /** Faults as they may be shown. The lines of a file that fills a Secret are not quoted. */
  diagnostics(diagnostics: readonly Diagnostic[]): readonly Diagnostic[] {
    if (diagnostics.length === 0 || this.flow.values.size + this.flow.fields.size === 0) return diagnostics;
    const files = new Set(
      this.clusters
        .flatMap(allObjects)
        .filter((rendered) => this.holdsSecrets(rendered))
        .flatMap(writtenIn),
    );
    return diagnostics.map((fault) => ({
      ...fault,
      message: this.text(fault.message),
      ...(fault.hint && { hint: this.text(fault.hint) }),
      ...(fault.file && files.has(fault.file) && { sensitive: true }),
    }));
  }

  /** Whether a secret is written in clear in the files that this object comes from. */
  holdsSecrets(rendered: RenderedObject): boolean {
    const written = {
      ...rendered,
      object: rendered.substitution?.before ?? rendered.object,
      secretPaths: undefined,
      encrypted: undefined,
    };
    return this.object(written) !== written.object;
  }

  text(text: string): string {
    return withoutUrlCredentials(redactText(text, this.flow.values, this.hide), this.hide);
  }

  /** Replacements, patches and charts copy a value as it is, so it is found by its text. */
  private withoutCopies(value: unknown): unknown {
    let shown = value;
    forEachText(value, (text, at, inKey) => {
      const isIdentity = at.length === 1 || (at.length === 2 && at[0] === 'metadata');
      const hidden = inKey || isIdentity ? text : this.text(text);
      if (hidden !== text) shown = replaceAt(shown, at, () => hidden);
    });
    return shown;
  }

  private withoutSubstituted(
    start: unknown,
    { object, substitution, secretPaths = [], secretValues = [] }: RenderedObject,
  ): unknown {
    let shown = start;
    // The deepest first, since masking a key changes the paths below it.
    for (const path of secretPaths.toSorted((left, right) => right.length - left.length)) {
      const fields = substitution?.fields.filter((field) => field.path.join('\0') === path.join('\0')) ?? [];
      const hide = (value: unknown): string => {
        if (typeof value !== 'string' || fields.some(({ text }) => RESHAPES.test(text))) return this.hide(value);
        const hidden = redactText(value, secretValues, this.hide);
        return hidden === value ? this.hide(value) : this.text(hidden);
      };
      if (fields.length === 0 || !fields.every(({ inKey }) => inKey)) {
        shown = replaceAt(shown, path, () => hide(valueAt(object, path)));
      }
      if (fields.some(({ inKey }) => inKey)) {
        shown = replaceAt(shown, path.slice(0, -1), (map) =>
          mapKeys(map, (key) => (key === path.at(-1) ? hide(key) : key)),
        );
      }
    }
    return shown;
  }

  private withoutData(shown: KubeObject, { object }: RenderedObject): unknown {
    const leaked = leakedKeys(object);
    const hideField = (field: string): unknown => {
      const data = shown[field];
      if (!isMap(data)) return data === null ? null : this.hide(object[field]);
      const values = Object.values(mapAt(object, [field]));
      // The API server stores `stringData` as base64 under `data`, so the same value gets the same mask in both.
      const stored = (value: unknown): unknown =>
        field === 'stringData' ? Buffer.from(String(value)).toString('base64') : value;
      // In `{key: a,b}`, the rest of the value is a key that has none.
      const isCutOff = (key: string): boolean =>
        (data[key] ?? '') === '' && /^[a-z\d]+$/i.test(key) && looksRandom(key);
      const entries = Object.keys(data).map((key, at) => [
        leaked.includes(key) || isCutOff(key) ? this.hide(key) : key,
        this.hide(stored(valueAt(object, [field, key]) ?? values[at])),
      ]);
      return Object.fromEntries(entries);
    };
    const fields = Object.keys(shown).map((field) => [
      field,
      PUBLIC_FIELDS.has(field) ? shown[field] : hideField(field),
    ]);
    return DATA_IN_METADATA.reduce<unknown>(
      (secret, path) => replaceAt(secret, path, this.hide),
      Object.fromEntries(fields),
    );
  }

  private withoutCiphertext(start: unknown, { object, unknownPaths = [] }: RenderedObject): unknown {
    let shown = start;
    for (const path of unknownPaths) {
      if (/\$\{|\*\*GENERATED\*\*/.test(stringAt(object, path) ?? '')) continue;
      // As the flux command prints it.
      const text = isSecret(object) && path[0] === 'data' ? Buffer.from(SOPS_MASK).toString('base64') : SOPS_MASK;
      shown = replaceAt(shown, path, () => this.mask?.(valueAt(object, path)) ?? text);
    }
    return withoutSopsMetadata(shown as KubeObject);
  }
}

/** What can be told from an object alone: the fields that are secret, the texts that hold a Secret, and stray passwords. */
function secretsIn(object: KubeObject): { values: DataPath[]; texts: readonly DataPath[]; hasCredentials: boolean } {
  const { values, texts } = embeddedSecrets(object);
  const hasCredentials = !HAS_NO_CREDENTIALS.includes(object.kind) && withoutCredentials(object, () => MASK) !== object;
  return { values: [...secretPatches(object), ...values], texts, hasCredentials };
}

/** For an object apart from its cluster. It cannot know which of the object's fields go into a Secret. */
export function maskObject(rendered: RenderedObject): KubeObject {
  return new Redactor([]).object(rendered);
}

function mapKeys(map: unknown, rename: (key: string) => string): unknown {
  return isMap(map) ? Object.fromEntries(Object.entries(map).map(([key, value]) => [rename(key), value])) : map;
}

/** A copy with the value at `path` replaced, if there is one. */
function replaceAt(value: unknown, path: DataPath, replace: (value: unknown) => unknown): unknown {
  const old = valueAt(value, path);
  return old === undefined ? value : withValueAt(value, path, replace(old));
}
