import { listAt, mapAt, stringAt } from '../../base/data.js';
import { jsonOrNothing } from '../../base/json.js';
import { fail } from '../../diagnostics/diagnostic.js';
import type { KubeObject } from '../../kubernetes/object.js';
import type { Node } from '../../project/schema/node.js';

/** On each Node: who synced it, and the marks that they set. It is written with the marks, in one request. */
const RECORD = 'fleetwright/marks';
const API_VERSION = 'fleetwright/v1';
const MARK_TYPES = ['label', 'annotation', 'taint'] as const;

type MarkType = (typeof MARK_TYPES)[number];
/** Values by key. A taint's key is `KEY:EFFECT`. */
type Marks = Record<MarkType, Map<string, string>>;

export interface MarkChange {
  readonly action: 'set' | 'removed';
  readonly type: MarkType;
  readonly key: string;
  readonly value: string;
}

function taintKey(taint: unknown): string {
  return `${stringAt(taint, ['key'])}:${stringAt(taint, ['effect'])}`;
}

function textMap(map: object = {}): Map<string, string> {
  return new Map(Object.entries(map));
}

function marksOf(maps: Pick<Node, 'labels' | 'annotations'> = {}, taints: readonly unknown[] = []): Marks {
  return {
    label: textMap(maps.labels),
    annotation: textMap(maps.annotations),
    taint: new Map(taints.map((taint) => [taintKey(taint), stringAt(taint, ['value']) ?? ''])),
  };
}

export function markOwner(live: KubeObject): string | undefined {
  return stringAt(jsonOrNothing(live.metadata.annotations?.[RECORD]), ['owner']);
}

function recordOf({ metadata }: KubeObject): unknown {
  const text = metadata.annotations?.[RECORD];
  const record = jsonOrNothing(text);
  if (text === undefined || stringAt(record, ['apiVersion']) === API_VERSION) return record;
  return fail('bad-inventory', `${RECORD} on Node/${metadata.name} is damaged, or from a newer Fleetwright`, {
    hint: 'Upgrade Fleetwright. Or remove that annotation: the marks that it lists then stay on the node.',
  });
}

/**
 * A Node with the marks of `wanted`, and without those that an earlier sync set and nobody has changed since.
 * A mark that was already there with the wanted value stays its setter's. No object is given if nothing changes.
 */
export function markNode(
  live: KubeObject,
  wanted: Node | undefined,
  owner: string,
): { readonly object?: KubeObject; readonly changes: readonly MarkChange[] } {
  const record = recordOf(live);
  const liveTaints = listAt(live, ['spec', 'taints']);
  const marks = marksOf(live.metadata, liveTaints);
  const desired = marksOf(wanted, wanted?.taints);
  const ours = marksOf();
  const changes: MarkChange[] = [];
  for (const type of MARK_TYPES) {
    const earlier = textMap(mapAt(record, [type]));
    for (const [key, value] of earlier) {
      if (desired[type].has(key) || marks[type].get(key) !== value) continue;
      marks[type].delete(key);
      changes.push({ action: 'removed', type, key, value });
    }
    for (const [key, value] of desired[type]) {
      const differs = marks[type].get(key) !== value;
      if (differs) changes.push({ action: 'set', type, key, value });
      if (differs || earlier.has(key)) ours[type].set(key, value);
      marks[type].set(key, value);
    }
  }

  const kept = MARK_TYPES.filter((type) => ours[type].size > 0).map((type) => [type, Object.fromEntries(ours[type])]);
  if (kept.length === 0) marks.annotation.delete(RECORD);
  else marks.annotation.set(RECORD, JSON.stringify({ apiVersion: API_VERSION, owner, ...Object.fromEntries(kept) }));
  if (changes.length === 0 && marks.annotation.get(RECORD) === live.metadata.annotations?.[RECORD]) return { changes };

  // An untouched taint keeps its timeAdded.
  const taints = [...marks.taint.keys()].map((key) => {
    const isSet = changes.some((change) => change.type === 'taint' && change.key === key);
    return (isSet ? wanted?.taints : liveTaints)?.findLast((taint) => taintKey(taint) === key);
  });
  const [labels, annotations] = [Object.fromEntries(marks.label), Object.fromEntries(marks.annotation)];
  const spec = { ...mapAt(live, ['spec']), taints };
  return { object: { ...live, metadata: { ...live.metadata, labels, annotations }, spec }, changes };
}
