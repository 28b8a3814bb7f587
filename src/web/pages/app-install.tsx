import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { AppsView, CatalogApp, InstallTarget } from '../../server/api.js';
import { AppAbout } from '../components/app-about.js';
import { AppIcon } from '../components/app-icon.js';
import { Diagnostics } from '../components/diagnostics.js';
import { Empty } from '../components/empty.js';
import { Page } from '../components/page.js';
import { EditForm } from '../form/edit-form.js';
import { Labelled } from '../form/labelled.js';
import { href, navigate } from '../router.js';

export const APPS = { title: 'Apps', path: '/apps' };

export function InstallPage({ apps, name }: { apps: AppsView; name: string }): VNode {
  const app = apps.catalog.find((each) => each.name === name);
  if (!app) {
    return (
      <Page title={name} parent={APPS}>
        <Diagnostics diagnostics={apps.diagnostics} />
        <Empty icon="apps" title="The catalog has no such app" />
      </Page>
    );
  }
  const targets = apps.targets.filter(({ environments }) => app.type === 'infra' || environments.length > 0);
  return (
    <Page title={app.title} parent={APPS} mark={<AppIcon app={app} />} summary={app.description}>
      <div class="columns">
        {targets[0] ? (
          <InstallForm app={app} first={targets[0]} targets={targets} />
        ) : (
          <Empty icon="server" title="There is nowhere to install it yet">
            It needs a cluster
            {app.type === 'env' && (
              <>
                {' '}
                with an environment: see <code>fleetwright env create</code>
              </>
            )}
            .
          </Empty>
        )}
        <AppAbout readme={app.readme} help={app.help} />
      </div>
    </Page>
  );
}

interface Props {
  app: CatalogApp;
  first: InstallTarget;
  targets: readonly InstallTarget[];
}

function InstallForm({ app, first, targets }: Props): VNode {
  const [choice, setChoice] = useState({ cluster: '', environment: '', id: '' });
  const { cluster, environments } = targets.find((target) => target.cluster === choice.cluster) ?? first;
  const environment =
    app.type === 'env' ? (environments.find(({ id }) => id === choice.environment) ?? environments[0]) : undefined;
  const select = (key: 'cluster' | 'environment', label: string, value: string, options: readonly string[]): VNode => (
    <Labelled label={label}>
      {(control) => (
        <select
          {...control}
          value={value}
          onChange={(event) => setChoice({ ...choice, [key]: event.currentTarget.value })}
        >
          {options.map((option) => (
            <option value={option}>{option}</option>
          ))}
        </select>
      )}
    </Labelled>
  );
  return (
    <EditForm
      edit={{
        action: 'install',
        app: app.name,
        cluster,
        environment: environment?.id,
        id: choice.id.trim() || undefined,
      }}
      input={app.input}
      networks={environment?.networks ?? []}
      onWritten={(id) => navigate(href(['apps', 'installed', cluster, id], { written: '1' }))}
    >
      <section class="panel">
        <h2>Where</h2>
        <div class="field-row">
          {select(
            'cluster',
            'Cluster',
            cluster,
            targets.map((target) => target.cluster),
          )}
          {environment &&
            select(
              'environment',
              'Environment',
              environment.id,
              environments.map(({ id }) => id),
            )}
          <Labelled label="Instance name" optional>
            {(control) => (
              <input
                {...control}
                placeholder="Chosen for you"
                spellcheck={false}
                value={choice.id}
                onInput={(event) => setChoice({ ...choice, id: event.currentTarget.value })}
              />
            )}
          </Labelled>
        </div>
      </section>
    </EditForm>
  );
}
