import type { ComponentChildren, VNode } from 'preact';
import { Icon } from './icon.js';

export function Banner({ tone, children }: { tone: 'good' | 'warning'; children: ComponentChildren }): VNode {
  return (
    <div class={`banner ${tone}`} role="status">
      <Icon name={tone === 'good' ? 'check' : 'warning'} />
      <div>{children}</div>
    </div>
  );
}
