import { structuredPatch } from 'diff';
import { compareValues, formatSteps, MAX_EDITS } from './compare.js';
import type { FieldChange } from './model.js';

const CONTEXT_LINES = 2;

/** The differences between two objects, with a line diff for text of several lines. */
export function fieldChanges(from: unknown, to: unknown): FieldChange[] {
  return compareValues(from, to).map(({ path, before, after }) => {
    const isText = typeof before === 'string' && typeof after === 'string' && (before + after).includes('\n');
    const lines = isText ? lineDiff(before, after) : undefined;
    return lines ? { path: formatSteps(path), lines } : { path: formatSteps(path), before, after };
  });
}

function lineDiff(before: string, after: string): string[] | undefined {
  const patch = structuredPatch('', '', before, after, '', '', { context: CONTEXT_LINES, maxEditLength: MAX_EDITS });
  const onlyAtEnd = before.endsWith('\n') !== after.endsWith('\n');
  return patch?.hunks.flatMap(({ lines }, index) => [
    ...(index > 0 ? ['@…'] : []),
    ...lines.flatMap((line) => (!line.startsWith('\\') ? line : onlyAtEnd ? '@(no line break at the end)' : [])),
  ]);
}

/** The edit itself, without the lines around it, which may hold each cluster's own values. */
export function withoutContext(field: FieldChange): FieldChange {
  return field.lines ? { ...field, lines: field.lines.filter((line) => line[0] === '+' || line[0] === '-') } : field;
}
