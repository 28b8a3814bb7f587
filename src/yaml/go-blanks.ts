// Go's YAML readers refuse tabs that js-yaml passes over, and end a line at characters that js-yaml takes for letters.
// Whether one of these matters depends on the node that it stands in, so the nodes are noted during the parse.
import type { State } from 'js-yaml';
import { codePointAt, type Listener, refuseAt, startOfNode } from './listeners.js';

/** Up to the first tab among a line's indentation and dashes. */
const LEADING_TAB = /^ *(?:- +)*-?\t/gm;
const OTHER_BREAK = /[\x85\u2028\u2029]/g;
const BLOCK_HEADER = /[|>][+-]?(?:[ \t].*)?[ \r\n]*/y;
const BLANKS = /[ \t\r\n]*/y;

const ANYWHERE = 0;
const NOWHERE = 0xffff;

/** Parses `text` with `load`, unless Go would refuse its blanks, or would see other lines in it. */
export function withGoBlanks<Parsed>(
  text: string,
  file: string | undefined,
  listener: Listener,
  load: (listener: Listener) => Parsed,
): Parsed {
  const tabs = text.includes('\t') ? [...text.matchAll(LEADING_TAB)] : [];
  const breaks = [...text.matchAll(OTHER_BREAK)];
  if (tabs.length + breaks.length === 0) return load(listener);

  // For each offset, the first column in which Go takes such a character for content.
  const contentFrom = commentsIn(text);
  const opened: number[] = [];
  let reached = 0;
  let parsed: Parsed;
  try {
    parsed = load((event, state) => {
      reached = state.position;
      if (event === 'open') opened.push(reached);
      else noteNode(contentFrom, opened.pop() ?? 0, state);
      listener?.call(state, event, state);
    });
    reached = text.length;
  } finally {
    // If the parser stopped at one, it is also the cause of that.
    for (const { index } of breaks) {
      if (index > reached || contentFrom[index] === ANYWHERE) continue;
      refuseAt(
        text,
        index,
        file,
        `an invisible character (${codePointAt(text, index)}) breaks this line`,
        'Delete it. Pasted text often has these.',
      );
    }
  }
  for (const { 0: found, index } of tabs) {
    const column = found.length - 1;
    if (column < (contentFrom[index + column] ?? NOWHERE))
      refuseAt(
        text,
        index + column,
        file,
        'a tab stands where YAML needs spaces',
        'Use spaces, also on blank lines and before comments.',
      );
  }
  return parsed;
}

/** Go passes over whatever ends a comment, and over the blanks between two comments. */
function commentsIn(text: string): Uint16Array {
  const contentFrom = new Uint16Array(text.length).fill(NOWHERE);
  for (const { 0: found, 1: comment = '', index } of text.matchAll(/(#[^\r\n]*)[ \t\r\n]*/g)) {
    const end = index + (text[index + found.length] === '#' ? found : comment).length;
    const rest = comment.search(/[\x85\u2028\u2029](?= *(?:#|$))/);
    contentFrom.fill(ANYWHERE, index + (rest < 0 ? comment.length : rest), end);
  }
  return contentFrom;
}

function noteNode(contentFrom: Uint16Array, from: number, { input, kind, position }: State): void {
  const start = startOfNode(input, from);
  const first = input[start] ?? '';
  const after = (pattern: RegExp, offset: number): number => {
    pattern.lastIndex = offset;
    return offset + (pattern.exec(input)?.[0].length ?? 0);
  };
  if (kind === null || start >= position) return;
  if (kind !== 'scalar') {
    if ('[{'.includes(first)) contentFrom.fill(ANYWHERE, start, position);
  } else if ('"\''.includes(first)) {
    contentFrom.fill(ANYWHERE, start, position);
  } else if ('|>'.includes(first)) {
    // Go learns a block's indentation from its first line, and a tab there could be part of that.
    contentFrom.fill(ANYWHERE, after(BLOCK_HEADER, start) + 1, position);
  } else {
    // A plain scalar may go on in the next line, so the blanks after it are read as its own.
    const end = after(BLANKS, position);
    const endsLine = input.slice(start, end).includes('\n');
    contentFrom.fill(endsLine ? Math.min(ownersColumn(input, start) + 1, NOWHERE) : NOWHERE, start, end);
  }
}

/** The column of the key or dash that comes before a scalar in its line, or 0 if neither does. */
function ownersColumn(input: string, start: number): number {
  const before = input.slice(input.lastIndexOf('\n', start) + 1, start);
  const key = before.search(/[^ -]/);
  return key < 0 ? Math.max(before.lastIndexOf('-'), 0) : key;
}
