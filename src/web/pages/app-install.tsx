import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { errorsOf } from '../../diagnostics/diagnostic.js';
import type { AppsView, CatalogApp, Failure, InstallTarget } from '../../server/api.js';
import { useLast } from '../client.js';
import { AppAbout } from '../components/app-about.js';
import { AppIcon } from '../components/app-icon.js';
import { Banner } from '../components/banner.js';
import { Diagnostics } from '../components/diagnostics.js';
import { Empty } from '../components/empty.js';
import { Page } from '../components/page.js';
import { EditForm } from '../form/edit-form.js';
import { Labelled } from '../form/labelled.js';
import { href, navigate } from '../router.js';

export const APPS = { title: 'Apps', path: '/apps' };

export function KeptNote(): VNode {
  return (
    <Banner tone="warning">
      <p>The form shows the files as they could last be read. What you have typed is kept.</p>
    </Banner>
  );
}

export function InstallPage({ apps, name, failure }: { apps: AppsView; name: string; failure?: Failure }): VNode {
  const current = apps.catalog.find((each) => each.name === name);
  const app = useLast(current);
  const targets = apps.targets.filter(({ environments }) => app?.type === 'infra' || environments.length > 0);
  const first = useLast(targets[0]);
  if (!app) {
    return (
      <Page title={name} parent={APPS}>
        <Diagnostics diagnostics={apps.diagnostics} />
        <Empty icon="apps" title="The catalog has no such app" />
      </Page>
    );
  }
  const faults = failure?.diagnostics ?? errorsOf(apps.diagnostics);
  return (
    <Page title={app.title} parent={APPS} mark={<AppIcon app={app} />} summary={app.description}>
      {first && (failure || !current || !targets[0]) && <KeptNote />}
      <Diagnostics diagnostics={faults} />
      <div class="columns">
        {first ? (
          <InstallForm app={app} first={first} targets={targets} />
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
  const placeIn = ({ cluster, environments }: InstallTarget): { cluster: string; environment?: string } => ({
    cluster,
    environment: app.type === 'env' ? environments[0]?.id : undefined,
  });
  // A cluster or environment that breaks stays chosen. To fall back on another would install the app there.
  const [{ cluster, environment }, setPlace] = useState(placeIn(first));
  const [id, setId] = useState('');
  const environments = targets.find((target) => target.cluster === cluster)?.environments ?? [];
  const networks = useLast(environments.find((each) => each.id === environment)?.networks);
  const chooseCluster = (name: string): void =>
    setPlace(placeIn(targets.find((target) => target.cluster === name) ?? first));
  return (
    <EditForm
      edit={{ action: 'install', app: app.name, cluster, environment, id: id.trim() || undefined }}
      input={app.input}
      networks={networks ?? []}
      onWritten={(written) => navigate(href(['apps', 'installed', cluster, written], { written: '1' }))}
    >
      {(nameFaults) => (
        <section class="panel">
          <h2>Where</h2>
          <div class="field-row">
            <Choice
              label="Cluster"
              value={cluster}
              options={targets.map((target) => target.cluster)}
              onChange={chooseCluster}
            />
            {environment !== undefined && (
              <Choice
                label="Environment"
                value={environment}
                options={environments.map((each) => each.id)}
                onChange={(chosen) => setPlace({ cluster, environment: chosen })}
              />
            )}
            <Labelled label="Instance name" optional faults={nameFaults}>
              {(control) => (
                <input
                  {...control}
                  placeholder="Chosen for you"
                  spellcheck={false}
                  value={id}
                  onInput={(event) => setId(event.currentTarget.value)}
                />
              )}
            </Labelled>
          </div>
        </section>
      )}
    </EditForm>
  );
}

interface ChoiceProps {
  label: string;
  value: string;
  options: readonly string[];
  onChange: (value: string) => void;
}

function Choice({ label, value, options, onChange }: ChoiceProps): VNode {
  return (
    <Labelled label={label}>
      {(control) => (
        <select {...control} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
          {[...new Set([...options, value])].map((option) => (
            <option value={option}>{option}</option>
          ))}
        </select>
      )}
    </Labelled>
  );
}
