import { groupBy } from '../../base/group-by.js';
import { placeText } from '../../diagnostics/diagnostic.js';
import type { Style } from '../../diagnostics/format.js';
import { count, listNames, printableLine } from '../../diagnostics/wording.js';
import { clusterList } from '../../diff/format/present.js';
import type { FieldWrite, WhyAnswer, WhyReport } from '../../questions/model.js';
import { causeText, linkText } from '../../questions/why-wording.js';
import { columns, shortValue } from './layout.js';

/** Writes that only say where the object comes from, which the chain has said. */
const PLAIN = new Set(['resource', 'generator', 'owner', 'chart', 'template']);

export function* whyText({ answers, absent }: WhyReport, hasField: boolean, style: Style): Generator<string> {
  // The error says that nothing sets the field.
  if (answers.every(({ writes }) => writes.length === 0)) return;
  for (const [index, answer] of answers.entries()) {
    const { object, clusters, chain, deletedBy, template } = answer;
    yield `${index > 0 ? '\n' : ''}${style('bold', printableLine(object))} in ${printableLine(clusterList(clusters))}\n`;
    if (clusters.length > 1) yield style('dim', `  The way there in ${printableLine(clusters[0] ?? '')}:\n`);
    const rows = chain.map((link) => [placeText(link), linkText(link)]);
    if (template) rows.push([template, 'is its template']);
    if (deletedBy) rows.push([placeText(deletedBy), 'deletes it']);
    yield columns(rows, style, ['cyan']);
    yield* writesText(answer, hasField, style);
  }
  if (answers.length > 0 && absent.length > 0)
    yield `\n${style('dim', printableLine(`Not in ${clusterList(absent)}.`))}\n`;
}

function* writesText({ writes }: WhyAnswer, hasField: boolean, style: Style): Generator<string> {
  const byField = groupBy(writes, ({ field }) => field);
  const shown = hasField ? byField : byField.filter((all) => all.length > 1 || !PLAIN.has(all[0].by));
  if (hasField && writes.length === 0) yield '\nNothing sets that field.\n';
  for (const all of shown) {
    const last = all.at(-1) as FieldWrite;
    yield `\n${style('bold', printableLine(last.field))}: ${printableLine(valueText(last))}\n`;
    const rows = all.map((write) => [
      placeText(write),
      valueText(write),
      causeText(write, write === last && all.some(({ from }) => from)),
    ]);
    yield columns(rows, style, ['cyan', undefined, 'dim']);
  }
  const rest = byField.length - shown.length;
  if (rest > 0) {
    const files = new Set(writes.filter(({ by }) => PLAIN.has(by) && by !== 'owner').map(({ file = '' }) => file));
    yield `\n${style('dim', printableLine(`${count(rest, shown.length > 0 ? 'other field' : 'field')} set once, in ${listNames(files, 3)} or by Flux.`))}\n`;
  }
}

function valueText({ value, removed, unknown }: FieldWrite): string {
  if (removed) return '(removed)';
  return unknown ? `${value === null ? '' : `${shortValue(value)} `}(unknown offline)` : shortValue(value);
}
