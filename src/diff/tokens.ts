import { isMap } from '../base/data.js';
import { remember } from '../base/remember.js';
import type { Sides } from '../cluster/index.js';
import { ClusterIndex } from '../cluster/index.js';
import type { ClusterContent } from '../cluster/model.js';
import { MASK, Redactor } from '../cluster/redact.js';
import { newDerive } from '../graph/derive.js';
import { toJson } from '../yaml/json.js';

// Masking a secret before comparing would hide that it changed. So each is swapped for a token that stands for its
// value, the comparison runs on tokens, and `conceal` turns them all into one mask on the way into the report.

// Random, so that no manifest can pass its own text off as a secret to keep it from reviewers.
const MARK = `secret${Math.random().toString(36).slice(2)}${Math.random().toString(36).slice(2)}`;
const TOKENS = new RegExp(`${MARK}\\d+x`, 'g');
const isToken = (value: unknown): value is string => typeof value === 'string' && value.match(TOKENS)?.[0] === value;

/** Indexes two states of a cluster, in which equal secrets get equal tokens. */
export function indexSides(
  base: readonly ClusterContent[],
  head: readonly ClusterContent[],
  dataKinds?: readonly string[],
  derive = newDerive(),
): Sides {
  const tokens = new Map<string, string>();
  // A token looks like a credential itself, and may be masked again on one side only.
  const tokenFor = (clear: unknown): string =>
    isToken(clear) ? clear : remember(tokens, toJson([clear]), () => `${MARK}${tokens.size}x`);
  const redactor = new Redactor([...base, ...head], tokenFor, derive);
  return { base: new ClusterIndex(base, redactor, derive), head: new ClusterIndex(head, redactor, derive), dataKinds };
}

/** A copy of any data, with the mask for every token in it. */
export function conceal<Data>(data: Data): Data {
  if (typeof data === 'string') return data.replace(TOKENS, MASK) as Data;
  if (Array.isArray(data)) return data.map(conceal) as Data;
  if (!isMap(data)) return data;
  return Object.fromEntries(Object.entries(data).map(([key, value]) => [conceal(key), conceal(value)])) as Data;
}
