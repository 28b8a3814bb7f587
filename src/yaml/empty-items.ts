// After an empty item, js-yaml takes the next dash for one of the same list, even if it belongs to an outer list.
// An empty variable in a list leaves just that. So the outer dash is hidden from the parser until the inner list ends.
import type { Listener } from './listeners.js';

interface Hidden {
  readonly input: string;
  readonly dashes: readonly number[];
  /** The text without the even ones, and without the odd ones: the parser may stand at one while the next is hidden. */
  readonly without: readonly string[];
}

const LONE_DASH = / -[ \t]*(?:[ \t]#.*)?$/m;
/** A line that ends in a lone dash, and then the lines without content and the indentation up to another dash. */
const DASH_AFTER_EMPTY_ITEM = /^( *(?:- +)*)-(?=((?:[ \t]+(?:#.*)?)?\r?\n(?:[ \t]*(?:#.*)?\r?\n)*( *))-\s)/gm;
const NO_CONTENT = /(?:\s|#.*|-(?=\s))*/y;

export function withEmptyItems(text: string, next: Listener): Listener {
  if (!LONE_DASH.test(text) || outerDashesIn(text).length === 0) return next;
  let parsed: Hidden | undefined;
  let ahead = 0;
  return (event, state) => {
    // The parser's own text has other offsets if it had a byte order mark.
    parsed ??= hideOuterDashes(state.input);
    const { input, dashes, without } = parsed;
    state.input = input;
    next?.call(state, event, state);
    while ((dashes[ahead] ?? Infinity) <= state.position) ahead++;
    NO_CONTENT.lastIndex = state.position;
    NO_CONTENT.test(input);
    if (NO_CONTENT.lastIndex > (dashes[ahead] ?? Infinity)) state.input = without[ahead % 2] ?? input;
  };
}

function outerDashesIn(text: string): number[] {
  return [...text.matchAll(DASH_AFTER_EMPTY_ITEM)].flatMap(
    ({ 1: inner = '', 2: between = '', 3: outer = '', index }) =>
      outer.length < inner.length ? index + inner.length + 1 + between.length : [],
  );
}

function hideOuterDashes(input: string): Hidden {
  const dashes = outerDashesIn(input);
  const without = [0, 1].map((parity) => {
    const hidden = dashes.filter((_, index) => index % 2 === parity);
    return [-1, ...hidden].map((after, index) => input.slice(after + 1, hidden[index])).join('x');
  });
  return { input, dashes, without };
}
