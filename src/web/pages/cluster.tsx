import type { VNode } from 'preact';
import type { CheckedView, ClusterView, Finding, NodeRow } from '../../server/api.js';
import { useRemote } from '../client.js';
import { Labels } from '../components/controls.js';
import { Place } from '../components/diagnostics.js';
import { Empty } from '../components/empty.js';
import { Page } from '../components/page.js';
import { Loaded } from '../components/remote.js';
import { Table } from '../components/table.js';
import { Unseen } from '../components/unseen.js';
import { href } from '../router.js';
import type { Shared } from '../shared.js';
import { Graph } from './cluster-graph.js';
import { Objects } from './cluster-objects.js';
import { Values } from './cluster-values.js';
import { FindingList } from './findings.js';

interface Props extends Shared {
  name: string;
  tab?: string;
}

export function ClusterPage({ name, tab = 'graph', session, fleet, findings }: Props): VNode {
  const cluster = useRemote<ClusterView>(href(['clusters', name]));
  const checked = useRemote<CheckedView>(
    tab === 'findings' && findings.data ? href(['clusters', name, 'checked']) : undefined,
  );
  const { data } = cluster;
  const own = (all: readonly Finding[]): Finding[] => all.filter(({ clusters }) => clusters?.includes(name) ?? true);
  const tabs = [
    { id: 'graph', title: 'Dependencies', amount: data?.graph.length },
    ...(session.kind === 'project'
      ? [
          { id: 'values', title: 'Values' },
          { id: 'nodes', title: 'Nodes', amount: data?.nodes.length },
        ]
      : []),
    { id: 'objects', title: 'Objects', amount: data?.objects.length },
    { id: 'findings', title: 'Findings', amount: data && findings.data && own(findings.data.findings).length },
  ];

  function content(view: ClusterView): VNode {
    if (!tabs.some(({ id }) => id === tab)) return <Empty icon="search" title="A cluster has no such view" />;
    if (tab === 'graph') return <Graph cluster={view} />;
    if (tab === 'values') return <Values cluster={name} />;
    if (tab === 'objects') return <Objects cluster={view} />;
    return <Nodes nodes={view.nodes} />;
  }

  const findingList = (
    <Loaded remote={findings} waiting="Checking">
      {(all) => (
        <Loaded remote={checked} waiting="Checking">
          {(coverage) => <FindingList findings={own(all.findings)} coverage={coverage} cluster={name} />}
        </Loaded>
      )}
    </Loaded>
  );
  const compare = (fleet.data?.rows.length ?? 0) > 1 && (
    <a class="button" href={href(['compare'], { from: name })}>
      Compare with…
    </a>
  );
  const summary = data && (
    <>
      {data.description && <span>{data.description}</span>}
      <Labels labels={data.labels} />
      <Place file={data.file} />
    </>
  );
  return (
    <Page
      title={name}
      parent={{ title: 'Fleet', path: '/' }}
      summary={summary}
      actions={compare}
      fills={tab === 'graph' || tab === 'objects'}
    >
      <nav class="tabs" aria-label="Views of the cluster">
        {tabs.map(({ id, title, amount }) => (
          <a href={href(['clusters', name, id])} aria-current={id === tab ? 'page' : undefined}>
            {title}
            {amount !== undefined && <span class="tag">{amount}</span>}
          </a>
        ))}
      </nav>
      {data && tab !== 'findings' && <Unseen lead="Not seen in full" parts={data.unseen} />}
      {tab === 'findings' && data ? (
        findingList
      ) : (
        <Loaded remote={cluster} waiting="Rendering the cluster">
          {content}
        </Loaded>
      )}
    </Page>
  );
}

function Nodes({ nodes }: { nodes: readonly NodeRow[] }): VNode {
  if (nodes.length === 0) {
    return (
      <Empty icon="server" title="No nodes are described">
        Add Node files to the cluster's <code>nodes/</code> folder to keep their labels and taints in git.
      </Empty>
    );
  }
  return (
    <Table kind="stacks" headings={['Node', 'Role', 'Address', 'Profile', 'Labels and taints']}>
      {nodes.map(({ name, role, address, profile, labels, taints }) => (
        <tr>
          <td class="strong narrow">{name}</td>
          <td class="narrow">
            <span class={role === 'worker' ? 'badge' : 'badge update'}>{role}</span>
          </td>
          <td class="narrow">
            <code>{address}</code>
          </td>
          <td class="narrow">{profile}</td>
          <td>
            <Labels labels={labels}>
              {taints.map((taint) => (
                <span class="badge warning">{taint}</span>
              ))}
            </Labels>
          </td>
        </tr>
      ))}
    </Table>
  );
}
