import { isDeepStrictEqual } from 'node:util';
import { type DataPath, formatPath, isMap, stringAt, valueAt } from '../../base/data.js';
import { below, type SourceRef } from '../../yaml/locate.js';
import type { GroupRank, SettingsBlock, TemplatePart, WrittenEntry } from '../model.js';
import type { Report } from '../report.js';
import type { Entry } from '../schema/entry.js';

export type Override = NonNullable<Entry['kustomizations']>[string];

/** What an entry says under `kustomizations.NAME`. */
export function overrideIn({ entry }: WrittenEntry, part: TemplatePart): Override | undefined {
  return entry.kustomizations && (valueAt(entry.kustomizations, [part.name]) as Override | undefined);
}

/** Every place that may give settings to one kustomization of an instance, lowest first. */
export function blocksOf(
  part: TemplatePart,
  written: readonly WrittenEntry[],
  ofCluster: readonly SettingsBlock[],
): SettingsBlock[] {
  const block = ({ group }: WrittenEntry, settings: SettingsBlock['settings'], source: SourceRef): SettingsBlock => ({
    settings,
    source,
    layer: group ? 'group-entry' : 'entry',
    group,
  });
  const { flux, enabled, path } = part.spec;
  return [
    ...ofCluster,
    { settings: { flux, enabled, path }, source: part.source, layer: 'template' },
    ...written.map((layer) => block(layer, { flux: layer.entry.flux }, layer.source)),
    ...written.map((layer) => {
      const { flux, enabled, path } = overrideIn(layer, part) ?? {};
      return block(layer, { flux, enabled, path }, below(layer.source, 'kustomizations', part.name));
    }),
  ];
}

/** The smallest part of a block that a higher block can replace, or one item of a list that adds up. */
export interface Setting {
  /** The same in every block that gives it, as in `flux.images.nginx.newTag`. */
  readonly name: string;
  /** Where it is within its block. */
  readonly path: DataPath;
  readonly value: unknown;
  readonly addsUp?: boolean;
}

const ADDS_UP = new Set<unknown>(['patches', 'substituteFrom', 'components']);
// One of these replaces another whole, so two that differ in any part disagree.
const NOT_MERGED = new Set<unknown>(['decryption', 'affinity']);

export function settingsIn(value: unknown, path: DataPath = [], named: DataPath = path): Setting[] {
  const key = path.at(-1);
  // Values are judged where they are used, and `controllers` has no effect.
  if (value === undefined || (path.length === 1 && key === 'values') || named.join() === 'flux,controllers') return [];
  if (Array.isArray(value) && ADDS_UP.has(key)) {
    return value.map((item, index) => ({ name: formatPath(named), path: [...path, index], value: item, addsUp: true }));
  }
  if (Array.isArray(value) && key === 'images') {
    return value.flatMap((image, index) =>
      settingsIn({ ...image, name: undefined }, [...path, index], [...named, stringAt(image, ['name']) ?? '']),
    );
  }
  if (!isMap(value) || NOT_MERGED.has(key)) return [{ name: formatPath(named), path, value }];
  return Object.keys(value).flatMap((field) => settingsIn(value[field], [...path, field], [...named, field]));
}

/** The same for settings of which only one can hold. */
export function slotOf({ name }: Setting): string {
  return name === 'git.commit' ? 'git.tag' : name;
}

/** The same block of settings, as a group or the cluster itself gives it. */
export interface Given {
  readonly settings: unknown;
  readonly source: SourceRef;
  readonly group?: GroupRank;
}

/** Groups of one priority may not differ on a setting, unless a higher group or the cluster settles it. */
export function reportGroupConflicts(lowestFirst: readonly Given[], subject: string, report: Report): void {
  if (lowestFirst.filter(({ group, settings }) => group && settings).length < 2) return;
  const winners = new Map<string, { readonly setting: Setting; readonly given: Given }>();
  for (const given of lowestFirst.toReversed()) {
    for (const setting of settingsIn(given.settings)) {
      if (setting.addsUp) continue;
      const winner = winners.get(slotOf(setting));
      if (!winner) winners.set(slotOf(setting), { setting, given });
      const [lower, higher] = [given.group, winner?.given.group];
      if (!winner || !lower || lower === higher || lower.priority !== higher?.priority) continue;
      if (isDeepStrictEqual(setting.value, winner.setting.value)) continue;
      const at = below(winner.given.source, ...winner.setting.path);
      reportDisagreement(`${setting.name} of ${subject}`, [lower.name, higher.name], at, report);
    }
  }
}

export function reportDisagreement(setting: string, groups: readonly unknown[], at: SourceRef, report: Report): void {
  report.error('group-conflict', `the groups "${groups[0]}" and "${groups[1]}" disagree on ${setting}`, {
    at,
    hint: "Give one a higher spec.priority, make them agree, or settle it in the cluster's own file.",
  });
}
