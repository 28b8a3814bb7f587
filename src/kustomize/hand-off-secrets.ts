/**
 * The real kustomize does not say where a replacement or a var has copied a Secret's value. So the values that they
 * name are looked up here, and then looked for in its output.
 */
import { type DataMap, type DataPath, stringAt, valueAt } from '../base/data.js';
import { orNothing } from '../diagnostics/diagnostic.js';
import { isSecret, type KubeObject } from '../kubernetes/object.js';
import { scalarsOf } from './copied-secrets.js';
import type { Files } from './files.js';
import { runGenerator } from './generators.js';
import type { BuiltResource } from './model.js';
import { looseData } from './node.js';
import type { Reach } from './reach.js';
import type { SecretRead } from './secret-reads.js';

/** The values that a build may have copied. A Secret counts as it went in and as it came out, since it may be left out. */
export function copiedValues(files: Files, { secretReads, sources, layers }: Reach, output: KubeObject[]): string[] {
  if (secretReads.length === 0) return [];
  const generated = [...layers.values()].flatMap((layer) =>
    (layer.kustomization.secretGenerator ?? []).flatMap((given) => {
      const entry = { ...given, behavior: undefined };
      const generator = { kind: 'Secret', entry, layer, source: layer.source(), configuredIn: undefined } as const;
      return orNothing(() => runGenerator(files, [], generator, undefined)) ?? [];
    }),
  );
  const input = [...sources.filter(({ kind }) => kind === 'Secret'), ...generated].map(({ node }) => looseData(node));
  const secrets = [...input, ...output.filter(isSecret)];
  return [...new Set(secretReads.flatMap((read) => secrets.flatMap((secret) => valuesRead(read, secret))))];
}

function valuesRead({ name, key, delimiter, index }: SecretRead, secret: unknown): string[] {
  // Either name may have a prefix, a suffix or a hash that the other lacks.
  const own = stringAt(secret, ['metadata', 'name']) ?? '';
  if (!own.includes(name) && !name.includes(own)) return [];
  return ['data', 'stringData']
    .flatMap((field) => [...scalarsOf(valueAt(secret, key ? [field, key] : [field]), [])])
    .flatMap(([, text]) => (delimiter ? text.split(delimiter)[index] : text) || []);
}

/** The fields of an output object that hold one of `values`, and were not written so in `input`. */
export function marksOfCopies(
  object: KubeObject,
  input: Readonly<DataMap> | undefined,
  values: readonly string[],
): Pick<BuiltResource, 'secretPaths' | 'secretValues'> {
  if (values.length === 0) return {};
  const written = new Set([...scalarsOf(looseData(input), [])].map(([, text]) => text));
  const isIdentity = (path: DataPath): boolean => /^(?:apiVersion|kind|metadata,name(?:space)?)$/.test(path.join());
  const secretPaths = [...scalarsOf(object, [])]
    .filter(([path, text]) => !isIdentity(path) && !written.has(text) && values.some((value) => text.includes(value)))
    .map(([path]) => path);
  return secretPaths.length > 0 ? { secretPaths, secretValues: values } : {};
}
