import type { ComponentChildren, VNode } from 'preact';
import type { HelpDocument } from '../../apps/model.js';
import { Icon } from './icon.js';
import { Markdown } from './markdown.js';

interface Props {
  readme: string;
  help: readonly HelpDocument[];
  /** Cards that come first. */
  children?: ComponentChildren;
}

export function AppAbout({ readme, help, children }: Props): VNode {
  return (
    <aside class="stack about">
      {children}
      <section class="card panel">
        <h2>Readme</h2>
        {readme.trim() ? <Markdown text={readme} /> : <p class="muted">This app has no readme.</p>}
      </section>
      {help.length > 0 && (
        <section class="card panel">
          <h2>Help</h2>
          <Help documents={help} />
        </section>
      )}
    </aside>
  );
}

function Help({ documents }: { documents: readonly HelpDocument[] }): VNode {
  return (
    <div>
      {documents.map(({ title, contents, children }) => (
        <details class="help" open={documents.length === 1}>
          <summary>
            <Icon name="chevron" />
            {title}
          </summary>
          <Markdown text={contents} />
          <Help documents={children} />
        </details>
      ))}
    </div>
  );
}
