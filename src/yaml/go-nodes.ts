// Where Go's YAML readers end a node at another character than js-yaml does.
import type { State } from 'js-yaml';
import { endsFlowItem, type Listener, refuseAt, startOfNode } from './listeners.js';

interface NodeState extends State {
  readonly tag: string | null;
  readonly anchor: string | null;
  readonly anchorMap: Record<string, unknown>;
}

/** js-yaml's tag for a text without quotes. */
const PLAIN = '?';
/** In block context a plain scalar would have taken these in, so one that is followed by them is between brackets. */
const BEFORE_FLOW_END = /\s*[,\]}]/y;

/** A listener that reads such a node as Go does, or refuses it as Go does, and then calls `next`. */
export function readingNodesAsGo(file: string | undefined, next: Listener): Listener {
  let from = 0;
  return (event, state) => {
    const { input, position, result, kind, tag, anchor } = state as NodeState;
    if (event === 'open') {
      from = position;
    } else if (anchor !== null && /[^\w-]/.test(anchor)) {
      refuseAt(
        input,
        input.lastIndexOf(`&${anchor}`, position),
        file,
        'an anchor has a symbol in its name',
        'Name it with letters, digits, "-" and "_", or quote the text.',
      );
    } else if (kind === 'scalar') {
      if (input[position] === ':' && endsFlowItem(input, position + 1)) {
        // `[host:]` is a list of one text, and not of a map.
        const written = input.slice(startOfNode(input, from), position + 1);
        if (!/^["']/.test(written)) {
          Object.assign(state, { position: position + 1, tag: PLAIN, result: written });
          if (anchor !== null) (state as NodeState).anchorMap[anchor] = written;
        }
      }
      if (tag === PLAIN && typeof result === 'string' && (result[0] === ':' || result.includes('?'))) {
        BEFORE_FLOW_END.lastIndex = state.position;
        const cause = 'between brackets or braces, a text holds "?" or starts with ":"';
        if (BEFORE_FLOW_END.test(input)) refuseAt(input, startOfNode(input, from), file, cause, 'Quote it.');
      }
    }
    next?.call(state, event, state);
  };
}
