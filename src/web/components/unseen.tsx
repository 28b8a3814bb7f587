import type { VNode } from 'preact';
import { groupBy } from '../../base/group-by.js';
import { count, printable } from '../../diagnostics/wording.js';
import type { UnseenPart } from '../../server/api.js';
import { Names } from './diagnostics.js';
import { Icon } from './icon.js';

interface Props {
  /** As in "Not checked in full". */
  lead: string;
  parts: readonly UnseenPart[];
  open?: boolean;
}

/** What the verdict beside it does not cover: one line that opens to the reasons. */
export function Unseen({ lead, parts, open }: Props): VNode | null {
  if (parts.length === 0) return null;
  const amounts = groupBy(parts, ({ noun }) => noun).map((group) => {
    const [only, ...others] = new Set(group.flatMap(({ subjects }) => subjects));
    const { noun } = group[0];
    const what = others.length > 0 ? count(others.length + 1, noun) : `the ${noun} ${only?.replace(/^\w+\//, '')}`;
    return noun === 'kind' ? `${what} with no schema` : what;
  });
  return (
    <details class={parts.some(({ isFault }) => isFault) ? 'unseen faulty' : 'unseen'} open={open}>
      <summary>
        <Icon name="unseen" />
        <span>
          <b>{lead}:</b> {printable(amounts.join(', '))}
        </span>
        <Icon name="chevron" />
      </summary>
      <ul>
        {parts.map(({ subjects, noun, reason, remedy }) => (
          <li>
            <div class="place">
              <Names names={subjects} noun={noun} />
            </div>
            <p>
              {printable(reason.replace(/^it\b|^its\b|^the\b/, (word) => word[0]?.toUpperCase() + word.slice(1)))}.{' '}
              <span class="muted">{remedy && printable(remedy)}</span>
            </p>
          </li>
        ))}
      </ul>
    </details>
  );
}
