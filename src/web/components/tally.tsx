import type { ComponentChildren, VNode } from 'preact';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { count, formatNumber } from '../../diagnostics/wording.js';
import { Icon } from './icon.js';

export function FindingCounts({ findings }: { findings: readonly Diagnostic[] }): VNode {
  return (
    <span class="counts">
      {(['error', 'warning'] as const).map((severity) => {
        const amount = findings.filter((finding) => finding.severity === severity).length;
        return (
          amount > 0 && (
            <span
              class={`count ${severity}`}
              role="img"
              aria-label={count(amount, severity)}
              title={count(amount, severity)}
            >
              <Icon name={severity} />
              {amount}
            </span>
          )
        );
      })}
    </span>
  );
}

interface StatProps {
  label: string;
  /** Absent while it is being worked out. */
  amount?: number;
  /** Colours an amount above zero. */
  tone?: string;
  children?: ComponentChildren;
}

export function Stat({ label, amount, tone, children }: StatProps): VNode {
  return (
    <div class="stat">
      <dt>{label}</dt>
      <dd>
        <b class={amount ? tone : undefined}>{amount === undefined ? '…' : formatNumber(amount)}</b>
        {children && <span class="muted">{children}</span>}
      </dd>
    </div>
  );
}
