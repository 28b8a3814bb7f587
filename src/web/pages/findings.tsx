import type { VNode } from 'preact';
import type { CheckedView, Finding } from '../../server/api.js';
import { Search, ShowMore, Toggle, useLimit } from '../components/controls.js';
import { Diagnostics } from '../components/diagnostics.js';
import { Empty } from '../components/empty.js';
import { Page } from '../components/page.js';
import { Loaded } from '../components/remote.js';
import { Unseen } from '../components/unseen.js';
import { objectHref, useParameter } from '../router.js';
import { searchFor } from '../search.js';
import type { Shared } from '../shared.js';

export function FindingsPage({ findings }: Shared): VNode {
  return (
    <Page title="Findings" summary="The faults that Flux or the API server would meet, each listed once.">
      <Loaded remote={findings} waiting="Checking every cluster">
        {(data) => <FindingList findings={data.findings} coverage={data} />}
      </Loaded>
    </Page>
  );
}

interface Props {
  findings: readonly Finding[];
  coverage: CheckedView;
  /** Where the links lead. By default that is the first cluster of each finding. */
  cluster?: string;
}

export function FindingList({ findings, coverage: { checked, unseen }, cluster }: Props): VNode {
  const [query, setQuery] = useParameter('q');
  const [errorsOnly, setErrorsOnly] = useParameter('errors');
  const [limit, showMore] = useLimit();
  if (findings.length === 0) {
    const isWhole = unseen.length === 0;
    return (
      <>
        <Unseen lead="Not checked in full" parts={unseen} open />
        <Empty icon={isWhole ? 'check' : 'unseen'} title={isWhole ? 'No findings' : 'No findings in what was checked'}>
          {checked}
        </Empty>
      </>
    );
  }
  const matches = searchFor(query);
  const shown = findings.filter(
    ({ severity, code, message, hint, file, clusters = [] }) =>
      (!errorsOnly || severity === 'error') && matches(severity, code, message, hint, file, clusters.join(' ')),
  );
  const linkTo = ({ object, clusters: [first] = [] }: Finding): { text: string; to: string } | undefined =>
    object && first ? { text: object, to: objectHref(cluster ?? first, object) } : undefined;
  return (
    <>
      <Unseen lead="Not checked in full" parts={unseen} />
      <div class="toolbar">
        <Search label="Search findings" value={query} onChange={setQuery} />
        <Toggle label="Errors only" on={Boolean(errorsOnly)} onChange={(on) => setErrorsOnly(on ? '1' : '')} />
        <span class="muted end">{checked}</span>
      </div>
      {shown.length === 0 && <Empty icon="search" title="No finding matches" />}
      <Diagnostics diagnostics={shown.slice(0, limit)} linkTo={linkTo} />
      <ShowMore left={shown.length - limit} onClick={showMore} />
    </>
  );
}
