import type { VNode } from 'preact';
import { count } from '../../diagnostics/wording.js';
import type { AppsView, CatalogApp } from '../../server/api.js';
import { useLast, useRemote } from '../client.js';
import { AppIcon } from '../components/app-icon.js';
import { Banner } from '../components/banner.js';
import { Search } from '../components/controls.js';
import { Diagnostics } from '../components/diagnostics.js';
import { Empty } from '../components/empty.js';
import { ExternalLink } from '../components/markdown.js';
import { Page } from '../components/page.js';
import { Loaded } from '../components/remote.js';
import { Table } from '../components/table.js';
import { href, useParameter } from '../router.js';
import { searchFor } from '../search.js';
import { InstallPage } from './app-install.js';
import { InstancePage } from './app-instance.js';

export function AppsPages({ segments: [view, first, second] }: { segments: readonly string[] }): VNode {
  const apps = useRemote<AppsView>('/apps');
  // A project that is broken for a moment must not take a form, and what was typed into it, off the page.
  const data = useLast(apps.data);
  const [removed] = useParameter('removed');
  if (data && view === 'catalog' && first)
    return <InstallPage key={first} apps={data} name={first} failure={apps.failure} />;
  if (data && view === 'installed' && first && second) {
    return <InstancePage key={`${first}/${second}`} apps={data} cluster={first} id={second} />;
  }
  return (
    <Page title="Apps" summary="Installing an app edits your working tree. Nothing is committed or applied.">
      {removed && apps.data && (
        <Banner tone="good">
          <p>
            <b>{removed}</b> is removed from your working tree. Once that is built and shipped, Flux uninstalls its
            releases. The namespace stays.
          </p>
        </Banner>
      )}
      <Loaded remote={apps} waiting="Reading the catalog">
        {(all) => <Overview apps={all} />}
      </Loaded>
    </Page>
  );
}

function Overview({ apps }: { apps: AppsView }): VNode {
  const [query, setQuery] = useParameter('q');
  const matches = searchFor(query);
  const catalog = apps.catalog.filter(({ name, title, description }) => matches(name, title, description));
  const installed = apps.installed.filter(({ id, app, cluster, environment, url }) =>
    matches(id, app, cluster, environment, url),
  );
  const isBare = apps.catalog.length + apps.installed.length + apps.diagnostics.length === 0;
  if (isBare) {
    return (
      <Empty icon="apps" title="The catalog is empty">
        Write an app as <code>apps/NAME.cue</code>, and it will appear here with a form for its inputs.
      </Empty>
    );
  }
  return (
    <>
      <Diagnostics diagnostics={apps.diagnostics} />
      <div class="toolbar">
        <Search label="Search apps" value={query} onChange={setQuery} />
      </div>
      {query && catalog.length + installed.length === 0 && <Empty icon="search" title="No app matches" />}
      {catalog.length > 0 && (
        <section class="stack">
          <h2>Catalog</h2>
          <div class="catalog">
            {catalog.map((app) => (
              <Tile app={app} installs={apps.installed.filter((instance) => instance.app === app.name).length} />
            ))}
          </div>
        </section>
      )}
      {installed.length > 0 && <Installed apps={{ ...apps, installed }} />}
    </>
  );
}

function Tile({ app, installs }: { app: CatalogApp; installs: number }): VNode {
  return (
    <a class="card tile" href={href(['apps', 'catalog', app.name])}>
      <AppIcon app={app} />
      <b class="name">{app.title}</b>
      <p class="muted">{app.description}</p>
      <span class="labels">
        <span class="tag">{app.type === 'infra' ? 'Runs on a cluster' : 'Runs in an environment'}</span>
        {installs > 0 && <span class="badge create">{count(installs, 'instance')}</span>}
      </span>
    </a>
  );
}

function Installed({ apps }: { apps: AppsView }): VNode {
  return (
    <section class="stack">
      <h2>Installed</h2>
      <Table kind="installed stacks" headings={['Instance', 'App', 'Cluster', 'Environment', 'Namespace', 'URL']}>
        {apps.installed.map(({ id, app, cluster, environment, namespace, url, hasErrors }) => (
          <tr>
            <td>
              <a class="strong" href={href(['apps', 'installed', cluster, id])}>
                <AppIcon app={apps.catalog.find(({ name }) => name === app)} />
                {id}
              </a>
            </td>
            <td>{app}</td>
            <td>{cluster}</td>
            <td>{environment ?? <span class="muted">none</span>}</td>
            <td>
              <code>{namespace}</code>
            </td>
            <td>
              {hasErrors ? <span class="badge danger">has errors</span> : <ExternalLink url={url}>{url}</ExternalLink>}
            </td>
          </tr>
        ))}
      </Table>
    </section>
  );
}
