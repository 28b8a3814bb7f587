import { type Diagnostic, placeText } from '../../diagnostics/diagnostic.js';
import type { Style } from '../../diagnostics/format.js';
import { markdownText } from '../../diagnostics/markdown.js';
import { count, listNames } from '../../diagnostics/wording.js';
import type { ListedImage } from '../../images/model.js';
import { tally } from '../tally.js';
import { table } from '../terminal.js';

export type Column<Row> = readonly [heading: string, cell: (row: Row) => string | undefined];

export const WHERE: Column<ListedImage> = ['FILE', placeText];
export const CLUSTERS: Column<Pick<ListedImage, 'clusters'>> = [
  'CLUSTERS',
  ({ clusters = [] }) => listNames(clusters, 3),
];

/** A table for a terminal or for Markdown, without the columns that are empty throughout. */
export function columns<Row>(rows: readonly Row[], all: readonly Column<Row>[], style: Style | 'markdown'): string {
  const shown = all.filter(([, cell]) => rows.some(cell));
  if (shown.length === 0) return '';
  const headings = shown.map(([heading]) => heading);
  const cells = rows.map((row) => shown.map(([, cell]) => cell(row) ?? ''));
  if (style !== 'markdown') return table(headings, cells, style);
  const titles = headings.map((heading) => heading[0] + heading.slice(1).toLowerCase());
  const lines = [titles, titles.map(() => '---'), ...cells.map((row) => row.map(markdownText))];
  return lines.map((line) => `| ${line.join(' | ')} |\n`).join('');
}

/** A pull request's reader sees no standard error, so the faults go into its text. */
export function markdownReport(
  title: string,
  summary: string,
  body: string,
  diagnostics: readonly Diagnostic[],
): string {
  const notes = diagnostics.map(({ severity, message, file, line }) => {
    const place = file === undefined ? '' : ` (${placeText({ file, line })})`;
    return `- **${severity}**: ${markdownText(message + place)}\n`;
  });
  return [`### ${title}\n`, `${markdownText(summary)}\n`, body, notes.join('')].filter(Boolean).join('\n');
}

/** Twelve digits tell digests apart. JSON has them whole. */
export function shortDigest(image: string): string {
  return image.replace(/(@\w+:[a-f\d]{12})[a-f\d]+$/, '$1…');
}

export function nameOf({ image }: ListedImage): string {
  return image.replace(/(?::[^:/@]*)?(?:@.*)?$/, '');
}

export function countKinds(images: readonly Pick<ListedImage, 'kind'>[]): string {
  const kinds = images.map(({ kind }) => kind);
  return tally(kinds, ['image', 'chart', 'artifact'], count) || 'No images';
}
