import { covers, type DataMap, isMap, listAt, mapAt, mergeMaps, stringAt, valueAt } from '../base/data.js';
import type { RenderedObject } from '../cluster/model.js';
import { fail, orNothing } from '../diagnostics/diagnostic.js';
import { parseLenientYaml } from '../yaml/parse.js';
import type { HelmCluster } from './model.js';
import { disguise, withoutSecrets } from './secrets.js';
import { type Assignment, assign, parseAssignments } from './set-value.js';

export interface Values {
  readonly values: DataMap;
  /** The whole numbers that a `targetPath` set. Those of Secrets are left out, since helm takes these as arguments. */
  readonly integers: readonly Assignment[];
  /** The ConfigMaps and Secrets that were read. */
  readonly holders: readonly RenderedObject[];
  /** The entries of `valuesFrom` whose content is not known offline. */
  readonly unknown: readonly UnknownEntry[];
}

interface UnknownEntry {
  readonly index: number;
  readonly name: string;
  /** What is there of it, such as ciphertext. */
  readonly holder?: RenderedObject;
  /** It has no `targetPath`, so it may set any value. */
  readonly isWhole: boolean;
}

export function parseValues(text: string, name: string): DataMap {
  // The parser's own fault would name a line of this text, which is not one of a file.
  const values = orNothing(() => parseLenientYaml(text, undefined) ?? {});
  if (isMap(values)) return values;
  return fail('invalid-helm-values', `${name} is not a YAML map of values`, {
    hint: 'Correct it, or set targetPath if it holds a single value.',
  });
}

const UNKNOWN = Symbol('unknown');

/** The text under a key of a ConfigMap or Secret. */
export function textIn(holder: RenderedObject, key: string, decoy = false): string | undefined | typeof UNKNOWN {
  const secret = holder.object.kind === 'Secret';
  const object = decoy && !secret ? withoutSecrets(holder) : holder.object;
  const field = secret && valueAt(object, ['stringData', key]) !== undefined ? 'stringData' : 'data';
  const value = valueAt(object, [field, key]);
  if (value === undefined || value === null) return undefined;
  // Text with a ${NAME} left in it is still worth reading, unless it is meant to be base64.
  const opaque = holder.encrypted || (secret && field === 'data');
  if (opaque && covers(holder.unknownPaths ?? [], [field, key])) return UNKNOWN;
  return secret && field === 'data' ? Buffer.from(String(value), 'base64').toString() : String(value);
}

/** A release's values, merged as helm-controller does. With `decoy`, all that is secret is replaced. */
export function valuesOf(release: RenderedObject, cluster: Pick<HelmCluster, 'find'>, decoy: boolean): Values {
  const object = decoy ? withoutSecrets(release) : release.object;
  // A targetPath beats an inline value only by changing a map or list that they share, so the sharing is kept.
  const inline = structuredClone(mapAt(object, ['spec', 'values'])) as DataMap;
  const unknown: UnknownEntry[] = [];
  const integers: Assignment[] = [];
  const holders: RenderedObject[] = [];
  let values: DataMap = {};
  for (const [index, entry] of listAt(release.object, ['spec', 'valuesFrom']).entries()) {
    const [kind = '', name = '', valuesKey, targetPath] = ['kind', 'name', 'valuesKey', 'targetPath'].map((field) =>
      stringAt(entry, [field]),
    );
    const key = valuesKey || 'values.yaml';
    const holder = cluster.find(kind, release.object.metadata.namespace ?? '', name);
    const text = holder && textIn(holder, key, decoy);
    if (text === undefined && valueAt(entry, ['optional']) === true) continue;
    if (text === undefined && holder) {
      fail('invalid-helm-values', `${kind}/${name} has no key ${key}`, { hint: 'Set valuesKey, or "optional: true".' });
    }
    const known = typeof text === 'string';
    const shown = <Value>(value: Value): Value => (decoy && known && kind === 'Secret' ? disguise(value) : value);
    if (holder) holders.push(holder);
    if (!known) unknown.push({ index, name: `${kind}/${name}`, holder, isWhole: !targetPath });
    if (targetPath) {
      values = mergeMaps(values, inline);
      const literal = !known || valueAt(entry, ['literal']) === true;
      for (const { path, value } of parseAssignments(targetPath, known ? text : `\${${key}}`, literal)) {
        assign(values, { path, value: shown(value) });
        if (kind !== 'Secret' && !holder?.secretPaths?.length) integers.push(...integersIn({ path, value }));
      }
    } else if (known) values = mergeMaps(values, shown(parseValues(text, `${key} of ${kind}/${name}`)));
  }
  values = mergeMaps(values, inline);
  return { values, integers: integers.filter(({ path, value }) => valueAt(values, path) === value), holders, unknown };
}

function integersIn({ path, value }: Assignment): Assignment[] {
  if (Array.isArray(value)) return value.flatMap((item, at) => integersIn({ path: [...path, at], value: item }));
  return typeof value === 'number' || typeof value === 'bigint' ? [{ path, value }] : [];
}
