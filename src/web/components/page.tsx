import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { Icon } from './icon.js';

interface Props {
  title: string;
  parent?: { readonly title: string; readonly path: string };
  mark?: ComponentChildren;
  summary?: ComponentChildren;
  actions?: ComponentChildren;
  /** The content takes the window's height and scrolls by itself. */
  fills?: boolean;
  children: ComponentChildren;
}

export function Page({ title, parent, mark, summary, actions, fills, children }: Props): VNode {
  useEffect(() => {
    document.title = `${title} · Fleetwright`;
  }, [title]);
  return (
    <div class={fills ? 'page fills' : 'page'}>
      <header class="page-header">
        {mark}
        <div class="page-title">
          <div class="trail">
            {parent && (
              <>
                <a href={parent.path}>{parent.title}</a>
                <Icon name="chevron" />
              </>
            )}
            <h1>{title}</h1>
          </div>
          {summary && <div class="page-summary muted">{summary}</div>}
        </div>
        {actions && <div class="actions">{actions}</div>}
      </header>
      {children}
    </div>
  );
}
