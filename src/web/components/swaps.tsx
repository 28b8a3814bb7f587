// This also draws `diff --format html`, outside a browser, so it uses no hooks and no handlers.
import type { VNode } from 'preact';
import { printable } from '../../diagnostics/wording.js';
import type { Swap, VersionSwap } from '../../server/api.js';
import { Names } from './diagnostics.js';
import { Table } from './table.js';

const LONGEST_VALUE = 200;

interface Props {
  title: string;
  swaps: readonly (Swap & Partial<VersionSwap>)[];
  /** The headings of the two values. */
  sides: readonly [string, string];
  linkTo: (object: string, swap: Swap) => string;
}

/** A table of things that have two values, each with the objects that it is in. */
export function Swaps({ title, swaps, sides, linkTo }: Props): VNode | null {
  if (swaps.length === 0) return null;
  return (
    <section>
      <h2>{title}</h2>
      <Table kind="swaps" headings={['Name', ...sides, 'Where']}>
        {swaps.map((swap) => (
          <tr title={swap.whole && printable(swap.whole)}>
            <td>
              <code>{breakable(printable(swap.name))}</code>{' '}
              {swap.type && swap.type !== 'image' && <span class="badge">{swap.type}</span>}
            </td>
            <td data-side={sides[0]}>
              <Value text={swap.before} />
            </td>
            <td data-side={sides[1]} class="strong">
              <Value text={swap.after} />
            </td>
            <td class="place">
              <Names names={swap.objects} noun="object" most={1} linkTo={(object) => linkTo(object, swap)} />
              {swap.clusters && (
                <div>
                  <Names names={swap.clusters} noun="cluster" most={2} />
                </div>
              )}
            </td>
          </tr>
        ))}
      </Table>
    </section>
  );
}

/** A line may break between the parts of a name or a path, and within one only if it must. */
function breakable(text: string): VNode[] {
  return text.split(/(?<=\/)|(?=@)|(?<=[a-z\]]\.)(?=[a-z])/).map((part) => <span class="part">{part}</span>);
}

function Value({ text }: { text?: string }): VNode {
  if (text === undefined) return <span class="muted">none</span>;
  const [first = '', second] = printable(text).split('\n');
  if (second === undefined && first.length <= LONGEST_VALUE) return <code>{first ? breakable(first) : '""'}</code>;
  return (
    <details>
      <summary>
        <code>{first.slice(0, LONGEST_VALUE / 4)}…</code>
      </summary>
      <pre>{printable(text)}</pre>
    </details>
  );
}
