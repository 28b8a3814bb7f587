import { groupBy } from '../../base/group-by.js';
import type { Style } from '../../diagnostics/format.js';
import { count, formatNumber, listNames, printableLine } from '../../diagnostics/wording.js';
import { foldUrls } from '../../questions/gaps.js';
import type { CompareReport, OwnObjects, SettingDifference } from '../../questions/model.js';
import { limited, shortValue } from './layout.js';

/** The rows of each section. Together they fit two screens. */
const LIMITS = { own: 12, versions: 16, variables: 10, settings: 26, unseen: 5 };
const VALUE_WIDTH = 36;
const DIGEST_TAIL = /(?<=sha\d+:[0-9a-f]{8})[0-9a-f]+/g;

export function* compareText(
  { from, to, summary, changes, diagnostics }: CompareReport,
  full: boolean,
  style: Style,
): Generator<string> {
  const { equal, onlyInFrom, onlyInTo, versions, variables, settings, unseen } = summary;
  const section = (title: string, rows: string[][], limit: number): string =>
    rows.length === 0
      ? ''
      : `\n${style('bold', printableLine(title))}\n${limited(rows, full ? Infinity : limit, style, [undefined, undefined, 'dim'])}`;
  const where = (objects: readonly string[]): string =>
    full || objects.length === 1 ? objects.join(', ') : count(objects.length, 'object');
  const swap = (before: unknown, after: unknown): string =>
    (full ? [before, after] : whereTheyPart(before, after))
      .map((value) => (value === undefined ? '(none)' : shortValue(value, full ? Infinity : VALUE_WIDTH)))
      .join(' → ');
  const total = (groups: readonly OwnObjects[]): number => groups.reduce((sum, { objects }) => sum + objects.length, 0);

  const differing = changes.filter(({ action, replaces }) => action === 'update' || replaces).length;
  const seen = unseen.length + diagnostics.length > 0 ? ' in what was rendered' : '';
  const counts = [
    `${formatNumber(equal)} the same`,
    `${formatNumber(differing)} different`,
    `${formatNumber(total(onlyInFrom))} only in ${from}`,
    `${formatNumber(total(onlyInTo))} only in ${to}`,
  ];
  const headline =
    changes.length === 0 ? `no differences${seen} (${count(equal, 'object')})` : `objects${seen}: ${counts.join(', ')}`;
  yield `${style('bold', printableLine(`${from} → ${to}`))}, ${printableLine(headline)}\n`;

  yield section(`Only in ${from}`, ownRows(onlyInFrom, full), LIMITS.own);
  yield section(`Only in ${to}`, ownRows(onlyInTo, full), LIMITS.own);
  const versionRows = versions.map(({ type, name, before, after, objects }) => {
    const bare = (text: string): string =>
      (text.startsWith(`${name}:`) ? text.slice(name.length + 1) : text).replace(DIGEST_TAIL, '');
    return [`${type} ${name}`, `${bare(before)} → ${bare(after)}`, where(objects)];
  });
  yield section('Versions', versionRows, LIMITS.versions);
  const variableRows = variables.map(({ name, before, after, fields, objects }) => [
    `\${${name}}`,
    swap(before, after),
    `${count(fields, 'field')} of ${where(objects)}`,
  ]);
  yield section('Variables', variableRows, LIMITS.variables);
  const isFolded = !full && settings.length > LIMITS.settings;
  const settingRows = (isFolded ? byField(settings) : settings.map((setting) => [setting])).map((group) => {
    const [{ field, before, after }] = group as [SettingDifference];
    const objects = [...new Set(group.flatMap((setting) => setting.objects))];
    return [
      field,
      swap(before, after),
      where(objects) + (group.length > 1 ? `, ${count(group.length, 'pair')} of values` : ''),
    ];
  });
  yield section('Settings', settingRows, LIMITS.settings);
  const parts = full ? unseen : foldUrls(unseen, ({ clusters }) => clusters.join());
  const unseenRows = parts.map(({ reason, clusters }) => [clusters.length > 1 ? 'both' : clusters.join(), reason]);
  yield section('Not compared', unseenRows, LIMITS.unseen);
}

/** Long texts are cut short, so they start a little before their first difference. */
function whereTheyPart(before: unknown, after: unknown): unknown[] {
  if (typeof before !== 'string' || typeof after !== 'string') return [before, after];
  if (Math.max(before.length, after.length) <= VALUE_WIDTH) return [before, after];
  let shared = 0;
  while (shared < before.length && before[shared] === after[shared]) shared++;
  const start = Math.max(shared - 12, before.lastIndexOf('\n', shared - 1) + 1, 0);
  return [before, after].map((text) => (start > 1 ? `…${text.slice(start)}` : text).replace(/\n.+/s, '…').trimEnd());
}

/** The differences in one field, whatever their values. The field of the most objects comes first. */
function byField(settings: readonly SettingDifference[]): SettingDifference[][] {
  const size = (group: readonly SettingDifference[]): number =>
    group.reduce((sum, { objects }) => sum + objects.length, 0);
  return groupBy(settings, ({ field }) => field).sort((left, right) => size(right) - size(left));
}

function ownRows(groups: readonly OwnObjects[], full: boolean): string[][] {
  const sorted = groups.toSorted(
    (a, b) => Number(b.isWhole) - Number(a.isWhole) || b.objects.length - a.objects.length,
  );
  return sorted.map(({ kustomization, isWhole, objects }) => {
    // What runs says more than the accounts and policies around it.
    const runs = (object: string): boolean =>
      /^(?:HelmRelease|Deployment|StatefulSet|DaemonSet|CronJob)\//.test(object);
    const names = [...objects.filter(runs), ...objects.filter((object) => !runs(object))];
    const owner = kustomization ? `${isWhole ? 'all of' : 'in'} ${kustomization}` : 'where Flux starts';
    return [owner, listNames(names, full ? Infinity : 2)];
  });
}
