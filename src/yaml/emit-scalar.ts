import { readsAsPastedSyntax } from './listeners.js';
import { isYamlWord, scalarReaders } from './scalars.js';

/** Go's emitter breaks a line at the first space past this column. */
const FOLD_WIDTH = 80;

// Characters that Go writes only as escapes. Tabs and everything above U+FFFF are among them.
const NEEDS_ESCAPE = /[^\n\x20-\x7e\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd]/;
const ESCAPED = /["\\]|[^\x20-\x7e\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd]/gu;
const SHORT_ESCAPES = new Map(
  [...'\0\x07\b\t\n\v\f\r\x1b"\\\x85\u2028\u2029'].map((character, index) => [character, '0abtnvfre"\\NLP'[index]]),
);

const HAS_SYNTAX = /^(?:[ #,[\]{}&*!|>'"%@`]|---|\.\.\.|[?-](?: |$))|:(?: |$)| #| $/;
const DATE_OR_BASE_60 =
  /^(?:\d{4}-\d\d?-\d\d?(?:[Tt ]+\d\d?:\d\d?:\d[\d.,:Z+-]*)?|[-+]?\d[\d_]*(?::[0-5]?\d)+(?:\.[\d_]*)?)$/;
// Go's parser also takes a sign after the prefix of a binary number.
const SIGNED_BINARY = /^0_*b_*[-+][01_]+$/;
// Most text is a word or a name, and longer than any word that YAML gives a meaning.
// The upper bound keeps a huge word from overflowing the stack of the regular expression.
const SURELY_PLAIN = /^[A-Za-z/][\w./-]{5,250}$/;

/** A word of ASCII letters that needs no quotes, as nearly every key is. A loop finds that sooner than a pattern. */
export function isPlainWord(text: string): boolean {
  for (let at = 0; at < text.length; at++) {
    const lowerCase = text.charCodeAt(at) | 0x20;
    if (lowerCase < 0x61 || lowerCase > 0x7a) return false;
  }
  return !isYamlWord(text);
}

export type ScalarStyle = 'plain' | 'single' | 'double' | 'literal';

/**
 * The style in which Go's YAML library writes a string. Unless `likeGo`, text that our own reader of files would take
 * for a slip with a no-break space is quoted too.
 */
export function scalarStyle(text: string, likeGo = false): ScalarStyle {
  if (isPlainWord(text) || SURELY_PLAIN.test(text)) return 'plain';
  if (NEEDS_ESCAPE.test(text)) return 'double';
  if (text.includes('\n')) return text.endsWith(' ') || text.includes(' \n') ? 'double' : 'literal';
  if (scalarReaders.kubernetes(text) !== text || text === '<<') return 'double';
  if (DATE_OR_BASE_60.test(text) || SIGNED_BINARY.test(text)) return 'double';
  if (breaksPlainScalar(text)) return 'single';
  return !likeGo && readsAsPastedSyntax(text) ? 'double' : 'plain';
}

/** Whether a line of printable text would, unquoted, be read as something other than one scalar. */
export function breaksPlainScalar(text: string): boolean {
  return HAS_SYNTAX.test(text);
}

/**
 * A string, number, boolean or null as it stands after `key: ` or `- `, with no final line break.
 * `indent` is that of its further lines: the column of its key or dash, plus 2.
 * With `column`, where it starts on its line, the text is Go's to the letter, and long text is folded.
 */
export function emitScalar(value: unknown, indent: number, column?: number): string {
  if (typeof value !== 'string') return emitNonString(value);
  const style = scalarStyle(value, column !== undefined);
  if (style === 'literal') return literalBlock(value, indent);
  const line = oneLine(value, style);
  return column === undefined || column + line.length <= FOLD_WIDTH ? line : fold(line, style, indent, column);
}

/** A string on one line, as a key must be. */
export function emitInline(text: string, likeGo = false): string {
  return oneLine(text, scalarStyle(text, likeGo));
}

function emitNonString(value: unknown): string {
  if (typeof value !== 'number' || Number.isFinite(value)) return String(value ?? null);
  if (Number.isNaN(value)) return '.nan';
  return value > 0 ? '.inf' : '-.inf';
}

function oneLine(text: string, style: ScalarStyle): string {
  if (style === 'plain') return text;
  return style === 'single' ? `'${text.replaceAll("'", "''")}'` : `"${text.replace(ESCAPED, escapeCharacter)}"`;
}

function escapeCharacter(character: string): string {
  const short = SHORT_ESCAPES.get(character);
  if (short !== undefined) return `\\${short}`;
  const code = character.codePointAt(0) ?? 0;
  // Half of a surrogate pair is no character, and Go refuses its escape.
  if (code >= 0xd800 && code <= 0xdfff) return '\ufffd';
  const hex = code.toString(16).toUpperCase();
  if (code <= 0xff) return `\\x${hex.padStart(2, '0')}`;
  return code <= 0xffff ? `\\u${hex.padStart(4, '0')}` : `\\U${hex.padStart(8, '0')}`;
}

function literalBlock(text: string, indent: number): string {
  const indentHint = text[0] === ' ' || text[0] === '\n' ? '2' : '';
  const endsLine = text.endsWith('\n');
  const keep = text === '\n' || text.endsWith('\n\n') ? '+' : '';
  const body = `\n${endsLine ? text.slice(0, -1) : text}`.replace(/\n(?=[^\n])/g, `\n${' '.repeat(indent)}`);
  return `|${indentHint}${endsLine ? keep : '-'}${body}`;
}

function fold(line: string, style: ScalarStyle, indent: number, column: number): string {
  const quote = style === 'plain' ? 0 : 1;
  let folded = '';
  let start = 0;
  let startColumn = column;
  for (let at = line.indexOf(' ', quote + 1); at >= 0 && at < line.length - quote - 1; at = line.indexOf(' ', at + 1)) {
    const beforeSpace = line[at + 1] === ' ';
    if (startColumn + at - start <= FOLD_WIDTH || line[at - 1] === ' ' || (beforeSpace && style !== 'double')) continue;
    folded += `${line.slice(start, at)}\n${' '.repeat(indent)}${beforeSpace ? '\\' : ''}`;
    start = at + 1;
    startColumn = indent + (beforeSpace ? 1 : 0);
  }
  return folded + line.slice(start);
}
