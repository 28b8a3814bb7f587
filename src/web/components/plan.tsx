// This also draws `diff --format html`, outside a browser, so it uses no hooks and no handlers.
import type { VNode } from 'preact';
import { printable } from '../../diagnostics/wording.js';
import type { PlanView } from '../../server/api.js';

export function Plan({ plan: { cluster, totals, sections } }: { plan: PlanView }): VNode {
  return (
    <section>
      <h2>
        Terraform for {cluster} <span class="muted">{totals}</span>
      </h2>
      {sections.length > 0 && (
        <div class="card">
          <table class="table plan">
            {sections.map(({ title, rows }) => (
              <tbody>
                <tr>
                  <th colspan={2}>{title}</th>
                </tr>
                {rows.map(({ kind, risk, address, notes }) => (
                  <tr>
                    <td class="narrow">
                      <span class={`badge ${risk ?? kind}`}>{kind}</span>
                    </td>
                    <td>
                      <code class="strong">{printable(address)}</code>{' '}
                      <span class="muted">{printable(notes.join('; '))}</span>
                    </td>
                  </tr>
                ))}
              </tbody>
            ))}
          </table>
        </div>
      )}
    </section>
  );
}
