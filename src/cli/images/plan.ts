import { structuredPatch } from 'diff';
import { hasErrors, mergeDiagnostics } from '../../diagnostics/diagnostic.js';
import type { Paint, Style } from '../../diagnostics/format.js';
import { count, printableLine } from '../../diagnostics/wording.js';
import type { ImagePlan, ImageUpdate } from '../../images/edit/plan.js';
import { writeEdits } from '../../images/files.js';
import type { FileEdit } from '../../images/model.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Context, Outcome } from '../action.js';
import { CLUSTERS, type Column, columns, markdownReport, nameOf, shortDigest } from './format.js';

const COLUMNS: readonly Column<ImageUpdate>[] = [
  ['NAME', (update) => nameOf(update) || '(named elsewhere)'],
  ['FROM', (update) => versionOf(update, update.image)],
  ['TO', (update) => versionOf(update, update.newImage)],
  ['STEP', ({ step }) => step],
  ['FILE', ({ file, line, override }) => `${override ? 'overrides ' : ''}${file}:${line}`],
  CLUSTERS,
];
const PAINTS: Readonly<Record<string, Paint>> = { '-': 'red', '+': 'green' };

/** Writes a plan's edits, unless this is a dry run, and reports them. */
export function carryOut(
  plan: ImagePlan,
  workspace: Workspace,
  { options, style }: Context<{ dryRun?: boolean }>,
): Outcome {
  const { updates, edits } = plan;
  const diagnostics = mergeDiagnostics(plan.diagnostics);
  const dryRun = options.dryRun === true;
  if (!dryRun) writeEdits(workspace, edits);

  const changed = `${dryRun ? 'Would change' : 'Changed'} ${count(updates.length, 'version')} in ${count(edits.length, 'file')}`;
  const summary = `${updates.length > 0 ? changed : 'Nothing changed'}${hasErrors(diagnostics) ? ', with errors' : ''}.`;
  return {
    json: () => ({
      dryRun,
      updates,
      files: edits.map((edit) => ({ file: edit.file, diff: `${diffLines(edit).join('\n')}\n` })),
    }),
    text: () =>
      options.format === 'markdown'
        ? markdownReport('Image updates', summary, columns(updates, COLUMNS, 'markdown'), diagnostics)
        : [columns(updates, COLUMNS, style), ...(dryRun ? edits.map((edit) => `\n${paintDiff(edit, style)}`) : [])],
    diagnostics,
    summary,
  };
}

/** The whole image, if it has another name. */
function versionOf(update: ImageUpdate, image: string): string {
  const prefix = `${nameOf(update)}:`;
  return shortDigest(image.startsWith(prefix) ? image.slice(prefix.length) : image);
}

/** With no context, since the lines around an image may hold a password. */
function diffLines({ file, before, after }: FileEdit): string[] {
  const { hunks } = structuredPatch(file, file, before, after, '', '', { context: 0 });
  return [
    `--- ${file}`,
    `+++ ${file}`,
    ...hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${oldLines === 0 ? oldStart - 1 : oldStart},${oldLines} +${newStart},${newLines} @@`,
      ...lines.map((line) => line.replace(/\r$/, '')),
    ]),
  ];
}

function paintDiff(edit: FileEdit, style: Style): string {
  const paint = (line: string, index: number): string =>
    `${style(index < 2 ? 'bold' : (PAINTS[line.charAt(0)] ?? 'dim'), printableLine(line))}\n`;
  return diffLines(edit).map(paint).join('');
}
