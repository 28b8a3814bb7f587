import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { markdownBlock, markdownText } from '../../diagnostics/markdown.js';
import { count, printableLine } from '../../diagnostics/wording.js';
import { type PlanRow, planSections } from '../../terraform/format.js';
import type { ClusterPlanSummary, DiffReport } from '../model.js';
import {
  clusterList,
  type Layout,
  type Notice,
  notices,
  planLine,
  type Section,
  sections,
  summaryLines,
} from './present.js';

/** Below GitHub's limit for a comment, 65,536 characters, with room for what a workflow adds. */
export const DEFAULT_MARKDOWN_BYTES = 60_000;
export const MIN_MARKDOWN_BYTES = 500;

export interface MarkdownLayout extends Layout {
  readonly maxBytes?: number;
}

/** A part that is shown whole or cut whole. */
interface Piece {
  /** What it is counted as if it is cut. */
  readonly counts: Notice['kind'] | 'summary line' | 'error' | 'changed object' | 'Terraform section';
  readonly text: string;
}

// Room for the line that says what was cut.
const CUT_NOTE_BYTES = 240;
const MAX_NOTE_LENGTH = 600;
const LABELS = { danger: '🔴 **Danger**', warning: '🟡 **Warning**', 'unseen file': '⚫ **Unseen**' };

/** A report for a pull request. What does not fit the limit is cut from the end, so the risks go last, and is counted. */
export function formatDiffMarkdown(report: DiffReport, layout: MarkdownLayout = {}): string {
  const { maxBytes = DEFAULT_MARKDOWN_BYTES, plans = [] } = layout;
  const planned = plans.flatMap(planPieces);
  const notes = (severity: Diagnostic['severity']): Piece[] =>
    report.diagnostics.filter((diagnostic) => diagnostic.severity === severity).map(diagnosticPiece);
  const all = notices(report, layout);
  const noticesOf = (wanted: Notice['kind']): Piece[] =>
    all.filter(({ kind }) => kind === wanted).map((notice) => noticePiece(notice, layout));
  const pieces: Piece[] = [
    ...summaryLines(report, layout)
      .concat(plans.map(planLine))
      .map((line): Piece => ({ counts: 'summary line', text: `- ${markdownText(line)}\n` })),
    ...notes('error'),
    ...planned.filter(({ counts }) => counts === 'danger'),
    ...noticesOf('danger'),
    ...noticesOf('unseen file'),
    ...noticesOf('warning'),
    ...notes('warning'),
    ...sections(report, layout).map(sectionPiece),
    ...planned.filter(({ counts }) => counts !== 'danger'),
  ];
  let text = '### Fleetwright diff\n\n';
  const whole = text + pieces.map((piece) => piece.text).join('');
  if (Buffer.byteLength(whole) <= maxBytes) return whole;

  const cut = new Map<Piece['counts'], number>();
  let room = maxBytes - CUT_NOTE_BYTES - text.length;
  for (const { counts, text: piece } of pieces) {
    const bytes = Buffer.byteLength(piece);
    // One huge object need not push out those after it, but nothing may take the place of a danger.
    if (bytes <= room && !cut.has('danger') && !(counts === 'changed object' && cut.has('warning'))) {
      text += piece;
      room -= bytes;
    } else {
      cut.set(counts, (cut.get(counts) ?? 0) + 1);
    }
  }
  const counted = [...cut].map(([what, amount]) => count(amount, `more ${what}`)).join(', ');
  return `${text}\n**Cut to fit: ${counted}.** Run \`fleetwright diff\` to see all.\n`;
}

function noticePiece({ kind, names, clusters, message, hint, accepted }: Notice, layout: Layout): Piece {
  const where = clusters.length > 0 ? ` in ${markdownText(clusterList(clusters, layout))}` : '';
  return {
    counts: kind,
    text: `\n${LABELS[kind]}${accepted ? ' (accepted)' : ''}: <code>${markdownText(names)}</code>${where}\n> Reason: ${markdownText(message)}.<br>Remedy: ${markdownText(hint)}\n`,
  };
}

function planPieces({ cluster, summary }: ClusterPlanSummary): Piece[] {
  return planSections(summary).flatMap(({ title, rows }): Piece[] => {
    const describe = ({ kind, address, notes }: PlanRow): string => [`${kind} ${address}`, ...notes].join('; ');
    const dangers = rows.filter(({ risk }) => risk === 'danger');
    const others = rows.filter(({ risk }) => risk !== 'danger').map((row) => printableLine(describe(row)));
    const heading = markdownText(`Terraform, ${cluster}: ${title.toLowerCase()} (${others.length})`);
    return [
      ...dangers.map(
        (row): Piece => ({
          counts: 'danger',
          text: `\n${LABELS.danger}: Terraform, for ${markdownText(cluster)}: <code>${markdownText(describe(row))}</code>\n`,
        }),
      ),
      ...(others.length > 0
        ? [{ counts: 'Terraform section', text: folded(heading, markdownBlock(others.join('\n'))) } as const]
        : []),
    ];
  });
}

function folded(title: string, body: string): string {
  return `\n<details><summary>${title}</summary>\n\n${body}\n</details>\n`;
}

function diagnosticPiece({ severity, message, file, line }: Diagnostic): Piece {
  const label = severity === 'error' ? '❌ **Error**' : '**Note**';
  const place = file === undefined ? '' : ` (<code>${markdownText(line ? `${file}:${line}` : file)}</code>)`;
  return { counts: severity, text: `\n${label}: ${markdownText(message.slice(0, MAX_NOTE_LENGTH))}${place}\n` };
}

function sectionPiece({ action, object, file, clusters, severity, lines }: Section): Piece {
  const mark = severity && { danger: '🔴 ', warning: '🟡 ' }[severity];
  const title = `${mark ?? ''}${action} <code>${markdownText(object)}</code> in ${count(clusters.length, 'cluster')}`;
  const body = [{ sign: '@', text: file } as const, ...lines].map(({ sign, text }) => {
    const shown = printableLine(text);
    return sign === '@' ? `@@ ${shown} @@` : `${sign === '~' ? '!' : sign} ${shown}`;
  });
  const block = markdownBlock(body.join('\n'), 'diff');
  return { counts: 'changed object', text: folded(title, block) };
}
