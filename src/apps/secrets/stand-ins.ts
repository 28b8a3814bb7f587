import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { type DataMap, type DataPath, formatPath, valueAt, withValueAt } from '../../base/data.js';
import { remember } from '../../base/remember.js';
import { fail } from '../../diagnostics/diagnostic.js';
import type { EvaluatedApp, HelmRelease } from '../model.js';
import { differingPaths } from '../values.js';
import type { SecretInput } from './references.js';

// The two rounds share no character and differ in length, so whatever an app computes from a secret differs too.
const ROUNDS = [
  { alphabet: 'abc01234', length: 32 },
  { alphabet: 'def56789', length: 45 },
] as const;

/** A value to evaluate with in place of a secret, made to pass the common constraints: a length and a prefix. */
export function standIn({ path, field }: SecretInput, round: 0 | 1): string {
  const given = field.standIns?.[round];
  if (given !== undefined) return given;
  const constraint = field.constraint ?? '';
  const bound = (pattern: RegExp): number | undefined => Number(pattern.exec(constraint)?.[1]) || undefined;
  const prefix = /=~ ?"\^([\w-]+)(?![?*{\w-])/.exec(constraint)?.[1] ?? '';
  const least = bound(/MinRunes\((\d+)\)/) ?? prefix.length + (bound(/\{(\d+)(?:,\d*)?\}\$/) ?? 0);
  const most = bound(/MaxRunes\((\d+)\)/) ?? prefix.length + (bound(/[{,](\d+)\}\$/) ?? Infinity);
  const { alphabet, length } = ROUNDS[round];
  const wanted = Math.min(Math.max(length, least + round), most) - prefix.length;
  const bytes = createHash('shake256', { outputLength: Math.max(wanted, 1) })
    .update(formatPath(path))
    .digest();
  return prefix + [...bytes].map((byte, index) => alphabet[index === 0 ? 0 : byte % alphabet.length]).join('');
}

export function withSecrets(
  input: DataMap,
  secrets: readonly SecretInput[],
  textFor: (secret: SecretInput) => string,
): DataMap {
  return secrets.reduce((filled, secret) => withValueAt(filled, secret.path, textFor(secret)), input);
}

/** The places in each release's values that depend on a secret, by release name. */
export type SecretPaths = ReadonlyMap<string, readonly DataPath[]>;

/** Compares an app's two evaluations with stand-ins. Only Helm values can be moved into a Secret. */
export function findSecretPaths(first: EvaluatedApp, second: EvaluatedApp): SecretPaths {
  const deployed = ({ output, ingress, portForward, namespace }: EvaluatedApp): object => ({
    output,
    ingress,
    portForward,
    namespace,
  });
  const paths = new Map<string, DataPath[]>();
  for (const path of differingPaths(deployed(first), deployed(second))) {
    const [top, release, spec, values, ...rest] = path;
    if (top !== 'output' || spec !== 'spec' || values !== 'values') {
      fail(
        'secret-outside-values',
        `${formatPath(path)} depends on a secret input, and only Helm values can be kept secret`,
        {
          hint: 'Give that input as plain text, or change the app to use it only within helm.KEY.values.',
        },
      );
    }
    remember(paths, String(release), () => []).push(rest);
  }
  return paths;
}

export function publicValues({ spec }: HelmRelease, paths: readonly DataPath[]): DataMap {
  return paths.reduce((values, path) => withValueAt(values, path, undefined), spec.values);
}

export function secretValues({ spec }: HelmRelease, paths: readonly DataPath[]): DataMap {
  const present = paths.filter((path) => valueAt(spec.values, path) !== undefined);
  return present.reduce<DataMap>((values, path) => withValueAt(values, path, valueAt(spec.values, path)), {});
}

/** Whether the real secrets change nothing but the places that the stand-ins found. */
export function agreesOutside(paths: SecretPaths, built: EvaluatedApp, real: EvaluatedApp): boolean {
  const publicPart = ({ output }: EvaluatedApp): object[] =>
    Object.entries(output).map(([name, release]) =>
      withValueAt(release, ['spec', 'values'], publicValues(release, paths.get(name) ?? [])),
    );
  return isDeepStrictEqual(publicPart(built), publicPart(real));
}
