// This also draws `diff --format html`, outside a browser, so it uses no hooks and no handlers.
import type { ComponentChildren, VNode } from 'preact';
import { printable } from '../../diagnostics/wording.js';

interface Props {
  /** Its classes beside `table`. */
  kind: string;
  headings?: readonly string[];
  /** Its rows. */
  children: ComponentChildren;
}

export function Table({ kind, headings, children }: Props): VNode {
  return (
    <div class="card">
      <table class={`table ${kind}`}>
        {headings && (
          <thead>
            <tr>
              {headings.map((heading) => (
                <th scope="col">{printable(heading)}</th>
              ))}
            </tr>
          </thead>
        )}
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
