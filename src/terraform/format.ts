import { type Paint, plainStyle, type Style } from '../diagnostics/format.js';
import { markdownText } from '../diagnostics/markdown.js';
import { count, printableLine } from '../diagnostics/wording.js';
import { toJson } from '../yaml/json.js';
import type { AttributeChange } from './attributes.js';
import { CHANGE_KINDS, type ChangeKind, SENSITIVE_TEXT, UNKNOWN_TEXT } from './model.js';
import type { ChangeSummary, OutputSummary, PlanSummary } from './summary.js';

/** One line of a plan's summary, for any format to lay out. Its text is the user's, and is not yet escaped. */
export interface PlanRow {
  readonly kind: ChangeKind | 'invoke';
  readonly address: string;
  readonly risk?: 'danger' | 'warning';
  readonly notes: readonly string[];
  readonly attributes?: readonly AttributeChange[];
}

export interface PlanSection {
  readonly title: string;
  readonly rows: readonly PlanRow[];
}

const REASONS = new Map([
  ['replace_because_tainted', 'tainted'],
  ['replace_by_request', 'asked for with -replace'],
  ['replace_by_triggers', 'triggered by replace_triggered_by'],
  ['delete_because_no_resource_config', 'no longer in the configuration'],
  ['delete_because_no_module', 'its module is no longer in the configuration'],
  ['delete_because_wrong_repetition', 'count or for_each was added or removed'],
  ['delete_because_count_index', 'its index is past count'],
  ['delete_because_each_key', 'its key is no longer in for_each'],
  ['delete_because_no_move_target', 'moved to an address that is not in the configuration'],
]);

function changeRow(change: ChangeSummary): PlanRow {
  const { kind, address, risk, actions, deposed, previousAddress, replacePaths, reason } = change;
  const notes: string[] = [];
  if (change.allowed) notes.push('allowed');
  if (kind === 'unknown') notes.push(`actions: ${actions.join(', ') || 'none'}`);
  if (kind === 'replace') notes.push(actions[0] === 'create' ? 'creates, then deletes' : 'deletes, then creates');
  if (kind === 'forget') notes.push('leaves the state, and is not destroyed');
  if (replacePaths?.length) notes.push(`forced by ${replacePaths.join(', ')}`);
  const because = reason && REASONS.get(reason);
  if (because) notes.push(because);
  if (deposed) notes.push(`deposed object ${deposed}`);
  if (previousAddress) notes.push(`moved from ${previousAddress}`);
  if (change.importing && kind !== 'import') notes.push('imported');
  return { kind, address, risk: change.allowed ? undefined : risk, notes, attributes: change.attributes };
}

function outputRow({ kind, name, sensitive, unknown, attributes }: OutputSummary): PlanRow {
  const notes = [...(sensitive ? ['sensitive'] : []), ...(unknown ? ['known after apply'] : [])];
  return { kind, address: name, notes, attributes };
}

/** A summary's rows under headings, the destructive ones first. No-ops are left to `planTotals`. */
export function planSections(summary: PlanSummary): PlanSection[] {
  const byKind = new Map<ChangeKind, PlanRow[]>(CHANGE_KINDS.map((kind) => [kind, []]));
  // A filter that picks only no-ops asks to see them.
  const showsNoOps = summary.filteredOut > 0 && summary.changes.every(({ kind }) => kind === 'no-op');
  for (const change of summary.changes) {
    if (change.kind !== 'no-op' || showsNoOps) byKind.get(change.kind)?.push(changeRow(change));
  }
  const rowsOf = (kinds: readonly ChangeKind[]): PlanRow[] =>
    ([] as PlanRow[]).concat(...kinds.map((kind) => byKind.get(kind) ?? []));
  const firstHarmless = CHANGE_KINDS.indexOf('forget');
  const sections: PlanSection[] = [
    { title: 'Destructive changes', rows: rowsOf(CHANGE_KINDS.slice(0, firstHarmless)) },
    { title: 'Changes', rows: rowsOf(CHANGE_KINDS.slice(firstHarmless)) },
    { title: 'Actions', rows: summary.invocations.map((address) => ({ kind: 'invoke', address, notes: [] })) },
    { title: 'Outputs', rows: summary.outputs.filter(({ kind }) => kind !== 'no-op').map(outputRow) },
    { title: 'Changed outside Terraform', rows: summary.drift.map(changeRow) },
  ];
  return sections.filter(({ rows }) => rows.length > 0);
}

/** The counts that Terraform's own last line gives, where a replacement both adds and destroys. */
export function planTotals({ changes, outputs, invocations, filteredOut }: PlanSummary): string {
  const kinds = new Map<ChangeKind, number>();
  let imports = 0;
  for (const { kind, importing } of changes) {
    kinds.set(kind, (kinds.get(kind) ?? 0) + 1);
    if (importing) imports++;
  }
  const total = (...wanted: ChangeKind[]): number => wanted.reduce((sum, kind) => sum + (kinds.get(kind) ?? 0), 0);
  const ifAny = (amount: number, words: string): string[] => (amount > 0 ? [`${amount} ${words}`] : []);
  const changedOutputs = outputs.filter(({ kind }) => kind !== 'no-op').length;
  const planned = [
    ...ifAny(imports, 'to import'),
    `${total('create', 'replace')} to add`,
    `${total('update')} to change`,
    `${total('delete', 'replace')} to destroy`,
    ...ifAny(total('forget'), 'to forget'),
    ...ifAny(total('move'), 'to move'),
    ...ifAny(total('read'), 'to read'),
    ...ifAny(invocations.length, 'to invoke'),
    ...ifAny(total('unknown'), 'with unknown actions'),
  ];
  const isIdle = changes.length === total('no-op') && changedOutputs + invocations.length === 0;
  const idle = filteredOut > 0 ? 'No change matches the filter.' : 'No changes.';
  return [
    isIdle ? idle : `Plan: ${planned.join(', ')}.`,
    ...(changedOutputs > 0 ? [`${count(changedOutputs, 'output changes', 'outputs change')}.`] : []),
    ...ifAny(total('no-op'), 'unchanged.'),
    ...ifAny(filteredOut, 'left out by the filter.'),
  ].join(' ');
}

/** A value on one line, as JSON. */
export function formatValue(value: unknown): string {
  return value === UNKNOWN_TEXT || value === SENSITIVE_TEXT ? value : printableLine(toJson(value));
}

function formatAttribute({ path, before, after }: AttributeChange): string {
  const sign = before === undefined ? '+' : after === undefined ? '-' : '~';
  const values = [before, after].filter((value) => value !== undefined).map(formatValue);
  return `${sign} ${path && `${printableLine(path)} = `}${values.join(' -> ')}`;
}

const MARKS: Record<PlanRow['kind'], readonly [sign: string, paint: Paint]> = {
  delete: ['-', 'red'],
  replace: ['±', 'red'],
  unknown: ['?', 'red'],
  forget: ['.', 'yellow'],
  update: ['~', 'yellow'],
  create: ['+', 'green'],
  import: ['<', 'cyan'],
  move: ['>', 'cyan'],
  read: ['=', 'cyan'],
  invoke: ['!', 'magenta'],
  'no-op': [' ', 'dim'],
};

export function formatPlanText(summary: PlanSummary, style: Style = plainStyle): string {
  const labels = new Map(
    Object.entries(MARKS).map(([kind, [sign, paint]]) => [kind, `  ${style(paint, `${sign} ${kind.padEnd(7)}`)}  `]),
  );
  const lines: string[] = [];
  for (const { title, rows } of planSections(summary)) {
    lines.push(style('bold', title));
    for (const { kind, address, notes, attributes = [] } of rows) {
      const remarks = notes.length > 0 ? `  ${style('dim', `(${printableLine(notes.join('; '))})`)}` : '';
      lines.push(`${labels.get(kind)}${printableLine(address)}${remarks}`);
      for (const attribute of attributes) lines.push(`      ${formatAttribute(attribute)}`);
    }
    lines.push('');
  }
  return `${[...lines, planTotals(summary)].join('\n')}\n`;
}

/** A code span keeps an ordinary address readable in the source too. It cannot hold every character in a table. */
function addressCell(address: string): string {
  return /^[\w."[\]/:-]+$/.test(address) ? `\`${address}\`` : `<code>${markdownText(address)}</code>`;
}

/** For a pull request comment. Each section lists at most `maxRows` rows, and says how many more there are. */
export function formatPlanMarkdown(summary: PlanSummary, maxRows = Infinity): string {
  const sections = planSections(summary).map(({ title, rows }) => {
    const lines = rows.slice(0, maxRows).map(({ kind, risk, address, notes, attributes = [] }) => {
      const details = [...notes, ...attributes.map(formatAttribute)].map(markdownText).join('<br>');
      return `| ${risk === 'danger' ? `**${kind}**` : kind} | ${addressCell(address)} | ${details} |\n`;
    });
    const more = rows.length > maxRows ? `\n… and ${count(rows.length - maxRows, 'more', 'more')}.\n` : '';
    return `\n#### ${title}\n\n| Change | Address | Details |\n|---|---|---|\n${lines.join('')}${more}`;
  });
  return `**${planTotals(summary)}**\n${sections.join('')}`;
}
