import type { VNode } from 'preact';
import type { AppsView, InstanceView } from '../../server/api.js';
import { useRemote } from '../client.js';
import { AppAbout } from '../components/app-about.js';
import { AppIcon } from '../components/app-icon.js';
import { Diagnostics, Place } from '../components/diagnostics.js';
import { Icon } from '../components/icon.js';
import { ExternalLink } from '../components/markdown.js';
import { Page } from '../components/page.js';
import { Loaded } from '../components/remote.js';
import { EditForm } from '../form/edit-form.js';
import { useReview } from '../form/review.js';
import { href, navigate, useParameter } from '../router.js';
import { APPS } from './app-install.js';

interface Props {
  apps: AppsView;
  cluster: string;
  id: string;
}

export function InstancePage({ apps, cluster, id }: Props): VNode {
  const instance = useRemote<InstanceView>(href(['apps', cluster, id]));
  const [written, setWritten] = useParameter('written');
  const removal = useReview(() => navigate('/apps'));
  const { data } = instance;
  const app = apps.catalog.find(({ name }) => name === data?.app);
  const environments = apps.targets.find((target) => target.cluster === cluster)?.environments;
  const networks = environments?.find((environment) => environment.id === data?.environment)?.networks ?? [];

  const summary = data && (
    <>
      <span>
        {app?.title ?? data.app} on{' '}
        <a href={href(['clusters', cluster, 'objects'], { q: data.namespace })}>{cluster}</a>
        {data.environment && `, in ${data.environment}`}
      </span>
      {data.url && <ExternalLink url={data.url}>{data.url}</ExternalLink>}
      <Place file={data.file} />
    </>
  );
  const remove = data && (
    <button
      type="button"
      class="button destructive"
      disabled={removal.busy}
      onClick={() => removal.start({ action: 'remove', cluster, id })}
    >
      Remove…
    </button>
  );
  return (
    <Page title={id} parent={APPS} mark={<AppIcon app={app} />} summary={summary} actions={remove}>
      {written && (
        <p class="banner" role="status">
          <Icon name="check" />
          <span>
            Written to your working tree. <a href="/changes">Review the changes</a>, then build and commit them.
          </span>
        </p>
      )}
      <Diagnostics diagnostics={[...removal.faults, ...(data?.diagnostics ?? [])]} />
      {removal.dialog}
      <Loaded remote={instance} waiting="Evaluating the app">
        {({ values, readme, help }) => (
          <div class="columns">
            {app && (
              // An edit to the file starts the form afresh, so that it cannot write older values back.
              <EditForm
                key={JSON.stringify(values)}
                edit={{ action: 'update', cluster, id, values }}
                input={app.input}
                networks={networks}
                onWritten={() => setWritten('1')}
              />
            )}
            <AppAbout readme={readme} help={help} />
          </div>
        )}
      </Loaded>
    </Page>
  );
}
