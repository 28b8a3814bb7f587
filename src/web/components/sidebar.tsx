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
  { name: 'apps', title: 'Apps', path: '/apps', key: 'a' },
] as const;

const CONNECTION_TEXT: Record<Connection, string> = {
  live: 'Following edits',
  'not-watching': 'Some edits may be missed',
  offline: 'Not connected',
};

interface Props {
  session?: SessionView;
  findings?: readonly Finding[];
  section?: string;
}

export function Sidebar({ session, findings = [], section = 'fleet' }: Props): VNode {
  const state = useStore(connection);
  const chosen = useStore(theme);
  const current = section === 'clusters' ? 'fleet' : section;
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
      <nav aria-label="Sections">
        {SECTIONS.filter(({ name }) => name !== 'apps' || session?.kind === 'project').map(
          ({ name, title, path, key }) => (
            <a href={path} aria-current={name === current ? 'page' : undefined} title={`${title} (g, then ${key})`}>
              <Icon name={name} />
              {title}
              {name === 'findings' && <FindingCounts findings={findings} />}
            </a>
          ),
        )}
      </nav>
      <footer>
        <span class={`connection muted ${state}`} role="status">
          {CONNECTION_TEXT[state]}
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
