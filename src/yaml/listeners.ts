// Corrections to js-yaml, each made from its listener so that the text and its offsets stay as they are.
import type { LoadOptions, State } from 'js-yaml';
import { fail } from '../diagnostics/diagnostic.js';

export type Listener = LoadOptions['listener'];

interface ParserState extends State {
  readonly anchorMap: Record<string, unknown>;
  lineStart: number;
}

export const NO_BREAK_SPACE = /[\u00a0\u2007\u202f]/;
const ALIAS_AS_KEY = /\*([\w-]+):(?=\s)/y;
/** Blanks and comments, then a no-break space where a node starts, or right after its dash or its key's colon. */
const SPACE_IN_SYNTAX = /((?:[ \t\r\n]|#[^\r\n]*[\r\n])*)(?:-|[\w./-]+:)?[\u00a0\u2007\u202f]/y;

// Spaces, comments, anchors and tags.
const LEAD = /(?:\s|#.*|[&!][^\s,[\]{}]*)*/y;

/** The offset of a node's first own character, given where the parser began to look for it. */
export function startOfNode(text: string, from: number): number {
  LEAD.lastIndex = from;
  return LEAD.test(text) ? LEAD.lastIndex : from;
}

/** `listener`, behind the corrections that this text needs. Most texts need none, and so pay for none. */
export function correctedListener(text: string, file: string | undefined, listener: Listener): Listener {
  let corrected = text.endsWith('\n') ? listener : withoutFinalBreak(text, listener);
  if (text.includes('&') && /\*[\w-]+:/.test(text)) corrected = withAliasesAsKeys(corrected);
  if (/-[,\]}]/.test(text)) corrected = withLoneDashes(corrected);
  // Text from no file, such as an object during substitution, was not pasted by anyone, and is read as Go reads it.
  return file !== undefined && NO_BREAK_SPACE.test(text) ? refusingNoBreakSpaces(file, corrected) : corrected;
}

/** js-yaml adds a line break to text that lacks a final one. Go does not, which shows in a block scalar at the end. */
function withoutFinalBreak(text: string, next: Listener): Listener {
  let pending = text.slice(text.lastIndexOf('\n') + 1).trim() !== '';
  return (event, state) => {
    // The parser's input ends with the added break and a NUL.
    if (pending && event === 'close' && state.position === state.input.length - 1 && state.kind === 'scalar') {
      pending = false;
      if (typeof state.result === 'string') state.result = state.result.replace(/\n$/, '');
    }
    next?.call(state, event, state);
  };
}

export function endsFlowItem(text: string, offset: number): boolean {
  const character = text[offset];
  return character === ',' || character === ']' || character === '}';
}

/** Go reads the last item of `[apply, -f, -]` as a text. js-yaml finds no node there, so it is given one. */
function withLoneDashes(next: Listener): Listener {
  return (event, state) => {
    const { input, position, kind } = state;
    if (event === 'close' && kind === null && input[position] === '-' && endsFlowItem(input, position + 1))
      Object.assign(state, { position: position + 1, kind: 'scalar', tag: '?', result: '-' });
    next?.call(state, event, state);
  };
}

/** In `*name: value` Go ends the alias at the colon. js-yaml reads past it, so it is led back there afterwards. */
function withAliasesAsKeys(next: Listener): Listener {
  let colon: Pick<ParserState, 'position' | 'line' | 'lineStart' | 'lineIndent'> | undefined;
  return (event, state) => {
    const { anchorMap, input, position, line, lineStart, lineIndent } = state as ParserState;
    if (event === 'close') Object.assign(state, colon);
    ALIAS_AS_KEY.lastIndex = position;
    const name = event === 'open' ? ALIAS_AS_KEY.exec(input)?.[1] : undefined;
    colon = undefined;
    if (name !== undefined && Object.hasOwn(anchorMap, name)) {
      anchorMap[`${name}:`] = anchorMap[name];
      colon = { position: position + name.length + 1, line, lineStart, lineIndent };
    }
    next?.call(state, event, state);
  };
}

/**
 * Text pasted from a web page has these in its indentation, or after a key's colon or a list's dash. YAML takes them
 * for letters, so the file either fails on a later line or silently gets another shape.
 */
function refusingNoBreakSpaces(file: string, next: Listener): Listener {
  return (event, state) => {
    const { input, position } = state;
    SPACE_IN_SYNTAX.lastIndex = position;
    const [found, lead = ''] = (event === 'open' && SPACE_IN_SYNTAX.exec(input)) || [];
    const isValueAfterKey = input[position - 1] === ':' && !/[\r\n]/.test(lead);
    if (found && !isValueAfterKey) {
      const lines = input.slice(0, position + found.length).split(/\r\n?|\n/);
      refuseNoBreakSpace(file, lines.length, lines.at(-1) ?? '');
    }
    next?.call(state, event, state);
  };
}

/** Whether a file in which this text stands unquoted could be refused for a no-break space. */
export function readsAsPastedSyntax(text: string): boolean {
  SPACE_IN_SYNTAX.lastIndex = 0;
  return SPACE_IN_SYNTAX.test(text);
}

/** Such as `U+00A0`, for a character that a reader cannot see. */
export function codePointAt(text: string, index: number): string {
  return `U+${text.charCodeAt(index).toString(16).toUpperCase().padStart(4, '0')}`;
}

/** Names the first no-break space in the text of a line. */
export function refuseNoBreakSpace(file: string | undefined, line: number, text: string): never {
  const index = text.search(NO_BREAK_SPACE);
  const code = codePointAt(text, index);
  return fail('yaml-syntax', `not valid YAML: a no-break space (${code}) stands where YAML needs a plain space`, {
    file,
    line,
    column: index + 1,
    hint: 'Type the space again; text copied from a web page often has these. If it is part of a value, quote the value.',
  });
}

/** For what js-yaml reads, and the Go programs that Flux is made of do not. */
export function refuseAt(text: string, offset: number, file: string | undefined, cause: string, hint: string): never {
  const lines = text.slice(0, offset).split('\n');
  const column = (lines.at(-1) ?? '').length + 1;
  return fail('yaml-syntax', `not valid YAML for Flux: ${cause}`, { file, line: lines.length, column, hint });
}
