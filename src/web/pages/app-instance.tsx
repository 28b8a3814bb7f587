import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { AppsView, InstanceView } from '../../server/api.js';
import { useLast, useRemote } from '../client.js';
import { AppAbout } from '../components/app-about.js';
import { AppIcon } from '../components/app-icon.js';
import { Banner } from '../components/banner.js';
import { Diagnostics, Place } from '../components/diagnostics.js';
import { ExternalLink } from '../components/markdown.js';
import { Page } from '../components/page.js';
import { Loaded } from '../components/remote.js';
import { EditForm } from '../form/edit-form.js';
import { useReview } from '../form/review.js';
import { href, navigate, useParameter } from '../router.js';
import { APPS, KeptNote } from './app-install.js';

interface Props {
  apps: AppsView;
  cluster: string;
  id: string;
}

export function InstancePage({ apps, cluster, id }: Props): VNode {
  const instance = useRemote<InstanceView>(href(['apps', cluster, id]));
  const [written, setWritten] = useParameter('written');
  const removal = useReview(() => navigate(href(['apps'], { removed: id })));
  // A file that is broken for a moment must not take the form, and what was typed into it, off the page.
  const data = useLast(instance.data);
  const editable = useLast(instance.data?.input && instance.data);
  const app = apps.catalog.find(({ name }) => name === data?.app);
  const environments = apps.targets.find((target) => target.cluster === cluster)?.environments;
  const networks = useLast(environments?.find((environment) => environment.id === data?.environment)?.networks);
  const faults = instance.failure?.diagnostics ?? data?.diagnostics ?? [];
  const isGone = faults.some(({ code }) => code === 'unknown-instance');
  useLayoutEffect(() => {
    if (written) document.querySelector('main')?.scrollTo(0, 0);
  }, [written]);

  const summary = data && (
    <>
      <span>
        {app?.title ?? data.app} on <a href={href(['clusters', cluster, 'objects'], { q: data.file })}>{cluster}</a>
        {data.environment && `, in ${data.environment}`}
      </span>
      {data.url && <ExternalLink url={data.url}>{data.url}</ExternalLink>}
      <Place file={data.file} />
    </>
  );
  const remove = (): void => {
    setWritten('');
    removal.start({ action: 'remove', cluster, id });
  };
  const actions = (data ?? instance.failure) && !isGone && (
    <button type="button" class="button destructive" disabled={removal.busy} onClick={remove}>
      Remove…
    </button>
  );
  return (
    <Page title={id} parent={APPS} mark={<AppIcon app={app} />} summary={summary} actions={actions}>
      {written && instance.data && <NextSteps instance={instance.data} />}
      {editable && editable !== instance.data && <KeptNote />}
      <Diagnostics diagnostics={[...removal.faults, ...(data ? faults : [])]} />
      {removal.dialog}
      <Loaded remote={data ? { data } : instance} waiting="Evaluating the app">
        {(shown) => (
          <div class="columns">
            {editable?.input && (
              <EditForm
                edit={{ action: 'update', cluster, id, values: editable.values }}
                input={editable.input}
                networks={networks ?? []}
                onStart={() => setWritten('')}
                onWritten={() => setWritten('1')}
              />
            )}
            <AppAbout readme={shown.readme} help={shown.help}>
              <Reach instance={shown} />
            </AppAbout>
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function NextSteps({ instance: { cluster, needsSecrets, ports } }: { instance: InstanceView }): VNode {
  return (
    <Banner tone="good">
      <b>Written to your working tree. Next:</b>
      <ol>
        <li>
          <a href="/changes">Review the changes</a>, then run <code>fleetwright build</code> and commit.
        </li>
        {needsSecrets && (
          <li>
            Run <code>fleetwright secrets sync -c {cluster}</code>. Its releases wait for that.
          </li>
        )}
        {ports.length > 0 && (
          <li>
            Open {ports.map(({ sourcePort, protocol }) => `${sourcePort}/${protocol}`).join(', ')} on the ingress
            controller. <code>fleetwright app ports -c {cluster} --for CONTROLLER</code> prints the values.
          </li>
        )}
      </ol>
    </Banner>
  );
}

function Reach({ instance: { hosts, ports, needsSecrets } }: { instance: InstanceView }): VNode | null {
  if (hosts.length + ports.length === 0 && !needsSecrets) return null;
  return (
    <section class="card panel">
      <h2>What it needs</h2>
      <ul class="needs">
        {hosts.map((host) => (
          <li>
            The host name <code>{host}</code>
          </li>
        ))}
        {ports.map(({ network, sourcePort, protocol, targetService, targetPort }) => (
          <li>
            Port <code>{`${sourcePort}/${protocol}`}</code> of {network}, to{' '}
            <code>{`${targetService}:${targetPort}`}</code>
          </li>
        ))}
        {needsSecrets && (
          <li>
            Its secrets, from <code>fleetwright secrets sync</code>
          </li>
        )}
      </ul>
    </section>
  );
}
