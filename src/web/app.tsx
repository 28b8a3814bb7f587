import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import type { FindingsView, FleetView, SessionView } from '../server/api.js';
import { useLast, useRemote } from './client.js';
import { Empty } from './components/empty.js';
import { Page } from './components/page.js';
import { Loaded } from './components/remote.js';
import { SECTIONS, Sidebar } from './components/sidebar.js';
import { AppsPages } from './pages/apps.js';
import { ChangesPage } from './pages/changes.js';
import { ClusterPage } from './pages/cluster.js';
import { ComparePage } from './pages/compare.js';
import { FindingsPage } from './pages/findings.js';
import { FleetPage } from './pages/fleet.js';
import { restorePlace } from './place.js';
import { navigate, useSegments, visit } from './router.js';
import type { Shared } from './shared.js';
import { useStore } from './store.js';

export function App(): VNode {
  const session = useRemote<SessionView>('/session');
  const fleet = useRemote<FleetView>('/fleet');
  // Checking takes longest, so it waits until the fleet is on the screen.
  const findings = useRemote<FindingsView>(fleet.data || fleet.failure ? '/findings' : undefined);
  const segments = useSegments();
  const main = useRef<HTMLElement>(null);
  useShortcuts();
  // A new page starts at its top, with the focus on it. A cluster's tabs are one page.
  const pageKey = (segments[0] === 'clusters' ? segments.slice(0, 2) : segments).join('/');
  useLayoutEffect(() => {
    main.current?.focus();
    main.current?.scrollTo(0, 0);
  }, [pageKey]);
  const step = useStore(visit);
  useLayoutEffect(() => step.place && restorePlace(step.place), [step]);
  // A project that cannot be opened for a moment must not take a form off the page.
  const known = useLast(session.data);

  return (
    <div class="shell">
      <button type="button" class="skip button" onClick={() => main.current?.focus()}>
        Skip to content
      </button>
      <Sidebar
        session={known}
        clusters={useLast(fleet.data)?.rows.length}
        findings={findings.data?.findings}
        section={segments[0]}
      />
      <main ref={main} tabIndex={-1} data-scroll="main">
        <Loaded remote={known ? { data: known } : session}>
          {(data) => pageAt(segments, { session: data, fleet, findings })}
        </Loaded>
      </main>
    </div>
  );
}

function pageAt([section, ...rest]: readonly string[], shared: Shared): VNode {
  if (section === undefined) return <FleetPage {...shared} />;
  if (section === 'clusters' && rest[0]) return <ClusterPage key={rest[0]} name={rest[0]} tab={rest[1]} {...shared} />;
  if (section === 'findings') return <FindingsPage {...shared} />;
  if (section === 'changes') return <ChangesPage {...shared} />;
  if (section === 'compare') return <ComparePage {...shared} />;
  if (section === 'apps' && shared.session.kind === 'project') return <AppsPages segments={rest} />;
  return (
    <Page title="Not found">
      <Empty icon="search" title="There is no page at this address">
        <a href="/">Go to the fleet</a>
      </Empty>
    </Page>
  );
}

/** `/` goes to the page's search box, and `g` then a section's letter to that section. */
function useShortcuts(): void {
  useEffect(() => {
    let previous = '';
    const onKey = (event: KeyboardEvent): void => {
      const isTyping = (event.target as Element).matches('input, textarea, select');
      if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
      const search = document.querySelector<HTMLElement>('input[type=search]');
      if (event.key === '/' && search) {
        event.preventDefault();
        search.focus();
      }
      const section = SECTIONS.find(({ key }) => previous === 'g' && key === event.key);
      if (section) navigate(section.path);
      previous = event.key;
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
}
