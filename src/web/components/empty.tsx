import type { ComponentChildren, VNode } from 'preact';
import { Icon, type IconName } from './icon.js';

interface Props {
  icon: IconName;
  title: string;
  children?: ComponentChildren;
}

export function Empty({ icon, title, children }: Props): VNode {
  return (
    <div class="empty">
      <span class="empty-mark">
        <Icon name={icon} />
      </span>
      <h2>{title}</h2>
      {children && <p class="muted">{children}</p>}
    </div>
  );
}
