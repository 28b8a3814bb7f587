import { type EventType, type State, Type } from 'js-yaml';
import { type DataMap, setKey } from '../base/data.js';
import { fail } from '../diagnostics/diagnostic.js';
import { startOfNode } from './listeners.js';
import { loadAsGo, schemaFor } from './parse.js';
import { readGoTimestamp, scalarReaders } from './scalars.js';

/** Starts a map key that YAML reads as a number, boolean, null or time. */
export const NON_STRING_KEY = '\0';

/**
 * A scalar whose spelling shows in kustomize's output: one that is not a string (`plain`), or a string in quotes or
 * in a block. A plain string stays a string, and a value left out (`key:`) is `null`.
 */
export class StyledScalar {
  readonly text: string;
  readonly style: 'plain' | 'quoted' | 'folded';
  readonly value: unknown;

  constructor(text: string, style: StyledScalar['style'], value: unknown = text) {
    this.text = text;
    this.style = style;
    this.value = value;
  }

  // js-yaml calls toString on a map key, unless the key looks like a plain object.
  get [Symbol.toStringTag](): string {
    return 'StyledScalar';
  }

  toString(): string {
    return this.style === 'plain' ? NON_STRING_KEY + this.text : this.text;
  }
}

export function readPlainScalar(text: string): string | StyledScalar {
  const timestamp = readGoTimestamp(text);
  const value = timestamp ?? scalarReaders.kustomize(text);
  return value === text && timestamp === undefined ? text : new StyledScalar(text, 'plain', value);
}

// Go ignores a tag that it does not know.
const schema = schemaFor(readPlainScalar).extend(
  (['scalar', 'mapping', 'sequence'] as const).map(
    (kind) => new Type('!', { kind, multi: true, construct: (data) => data ?? '' }),
  ),
);

/** A value left out between braces. It counts as null, but Go prints it as `''`. */
export const BLANK_IN_FLOW = new StyledScalar('', 'plain', null);

/** Between braces or brackets Go cannot print every scalar bare. A time that it quotes stays as it is spelled. */
function restyleFlowItems(collection: DataMap): void {
  for (const key of Object.keys(collection)) {
    const item = collection[key];
    if (item === null) setKey<unknown>(collection, key, BLANK_IN_FLOW);
    else if (item instanceof StyledScalar && item.style === 'plain' && item.text.includes(':')) {
      setKey<unknown>(collection, key, new StyledScalar(item.text, 'quoted'));
    }
  }
}

interface LoaderState extends State {
  readonly tag: string | null;
  readonly anchor: string | null;
  readonly anchorMap: Record<string, unknown>;
}

/** YAML that js-yaml reads and kustomize does not, with what is wrong and the remedy. */
const GO_REFUSES = [
  [/\n---[ \t]*[^\s#].*\n/, 'a document starts on the line of its "---"', 'Start it on the next line.'],
  [/^%YAML /, 'the file starts with a directive', 'Remove the line.'],
  [/\n\.{3}\s+(?:#.*\n\s*)*(?!---)[^\s#]/, 'what follows "..." is dropped', 'Write "---" between documents.'],
] as const;

function refuse(cause: string, hint: string, file: string | undefined, line: number): never {
  return fail('yaml-syntax', `not valid YAML for kustomize: ${cause}`, { file, line, hint });
}

/** Like `parseYaml`, with StyledScalars, and as strict as kustomize. */
export function parseStyledYaml(text: string, file: string | undefined): unknown[] {
  for (const [pattern, cause, hint] of text.startsWith('{') ? [] : GO_REFUSES) {
    const at = text.search(pattern);
    if (at >= 0) refuse(cause, hint, file, text.slice(0, at + 1).split('\n').length);
  }
  const escapesSlash = text.includes('\\/');
  let start = 0;
  // For each open node, whether it has a merge key. js-yaml takes any number of them.
  const merges: boolean[] | undefined = text.includes('<<:') ? [] : undefined;

  const styleString = (state: LoaderState): void => {
    const first = state.input[startOfNode(state.input, start)];
    if (escapesSlash && first === '"' && /(?<!\\)(?:\\\\)*\\\//.test(state.input.slice(start, state.position))) {
      refuse('"\\/" is not an escape', 'Write "/" alone, or use single quotes.', file, state.line + 1);
    }
    state.result = new StyledScalar(state.result, first === '>' ? 'folded' : 'quoted');
    if (state.anchor !== null) state.anchorMap[state.anchor] = state.result;
  };
  const countMerges = (event: EventType, { tag, input, position, line }: LoaderState, open: boolean[]): void => {
    if (event === 'open') return void open.push(false);
    open.pop();
    if (tag !== 'tag:yaml.org,2002:merge' || input[position] !== ':') return;
    if (open.pop()) refuse('a map has "<<" twice', 'Write one, as in "<<: [*first, *second]".', file, line + 1);
    open.push(true);
  };
  const listener = (event: EventType, loader: State): void => {
    const state = loader as LoaderState;
    if (merges) countMerges(event, state, merges);
    if (event === 'open') start = state.position;
    else if (state.kind === 'scalar') {
      if (state.tag !== '?' && typeof state.result === 'string') styleString(state);
    } else if (state.kind !== null) {
      const last = state.input[state.position - 1];
      if (last === '}' || last === ']') restyleFlowItems(state.result);
    }
  };
  return loadAsGo(text, file, { schema, listener });
}
