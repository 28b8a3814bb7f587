import type { VNode } from 'preact';
import type { Finding, SessionView } from '../../server/api.js';
import { type Connection, connection } from '../client.js';
import { useStore } from '../store.js';
import { THEMES, theme } from '../theme.js';
import { Icon } from './icon.js';
import { FindingCounts } from './tally.js';

export const SECTIONS = [
  { name: 'fleet', title: 'Fleet', path: '/', key: 'f' },
  { name: 'findings', title: 'Findings', path: '/findings', key: 'i' },
  { name: 'changes', title: 'Changes', path: '/changes', key: 'c' },
  { name: 'compare', title: 'Compare', path: '/compare', key: 'm' },
  { name: 'apps', title: 'Apps', path: '/apps', key: 'a' },
] as const;

const CONNECTION_TEXT: Record<Connection, string> = {
  live: 'Following edits',
  'not-watching': 'Some edits may be missed',
  offline: 'Not connected',
};

interface Props {
  session?: SessionView;
  clusters?: number;
  findings?: readonly Finding[];
  section?: string;
}

export function Sidebar({ session, clusters = 0, findings = [], section = 'fleet' }: Props): VNode {
  const state = useStore(connection);
  const chosen = useStore(theme);
  const current = section === 'clusters' ? 'fleet' : section;
  const applies: Record<string, boolean> = { apps: session?.kind === 'project', compare: clusters > 1 };
  return (
    <aside class="sidebar">
      <div class="brand">
        <img src="/assets/icon.svg" alt="" />
        Fleetwright
      </div>
      {session && (
        <div class="workspace">
          <b title={session.name}>{session.name}</b>
          <span class="muted">
            <Icon name={session.branch ? 'branch' : 'file'} />
            <span>{session.branch ?? (session.kind === 'project' ? 'Project' : 'Flux repository')}</span>
          </span>
        </div>
      )}
      {session?.scope && (
        <p class="only">
          Only <code>{session.scope}</code>
        </p>
      )}
      <nav aria-label="Sections">
        {SECTIONS.filter(({ name }) => applies[name] ?? true).map(({ name, title, path, key }) => (
          <a href={path} aria-current={name === current ? 'page' : undefined} title={`${title} (g, then ${key})`}>
            <Icon name={name} />
            <span>{title}</span>
            {name === 'findings' && <FindingCounts findings={findings} />}
          </a>
        ))}
      </nav>
      <footer>
        <span class={`connection muted ${state}`} role="status">
          <span>{CONNECTION_TEXT[state]}</span>
        </span>
        <div class="segments">
          {THEMES.map((name) => (
            <button
              type="button"
              aria-label={`Use the ${name} theme`}
              title={`Use the ${name} theme`}
              aria-pressed={name === chosen}
              onClick={() => theme.set(name)}
            >
              <Icon name={name} />
            </button>
          ))}
        </div>
      </footer>
    </aside>
  );
}
