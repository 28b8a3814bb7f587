import type { EventType, State } from 'js-yaml';
import { loadDocuments, schemaFor } from './parse.js';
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

const schema = schemaFor(readPlainScalar);

/** Skips blanks, comments, an anchor and a tag, up to a scalar's first character. */
const FIRST_CHARACTER = /(?:\s|#.*|[&!]\S*)*(.)/y;

interface LoaderState extends State {
  readonly tag: string | null;
  readonly anchor: string | null;
  readonly anchorMap: Record<string, unknown>;
}

/** Like `parseYaml`, with StyledScalars. */
export function parseStyledYaml(text: string, file: string | undefined): unknown[] {
  let start = 0;
  const listener = (event: EventType, loader: State): void => {
    const state = loader as LoaderState;
    if (event === 'open') start = state.position;
    else if (state.tag !== '?' && state.kind === 'scalar' && typeof state.result === 'string') {
      FIRST_CHARACTER.lastIndex = start;
      const folded = FIRST_CHARACTER.exec(state.input)?.[1] === '>';
      state.result = new StyledScalar(state.result, folded ? 'folded' : 'quoted');
      if (state.anchor !== null) state.anchorMap[state.anchor] = state.result;
    }
  };
  return loadDocuments(text, file, { schema, listener });
}
