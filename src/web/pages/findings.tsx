import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Finding } from '../../server/api.js';
import { Search, ShowMore, searchFor, Toggle } from '../components/controls.js';
import { Diagnostics } from '../components/diagnostics.js';
import { Empty } from '../components/empty.js';
import { Page } from '../components/page.js';
import { Loaded } from '../components/remote.js';
import { useParameter } from '../router.js';
import type { Shared } from '../shared.js';

const PAGE_SIZE = 100;

export function FindingsPage({ findings }: Shared): VNode {
  return (
    <Page title="Findings" summary="The faults that Flux or the API server would meet, each listed once.">
      <Loaded remote={findings} waiting="Checking every cluster">
        {(data) => <FindingList findings={data.findings} />}
      </Loaded>
    </Page>
  );
}

export function FindingList({ findings }: { findings: readonly Finding[] }): VNode {
  const [query, setQuery] = useParameter('q');
  const [errorsOnly, setErrorsOnly] = useParameter('errors');
  const [limit, setLimit] = useState(PAGE_SIZE);
  if (findings.length === 0) {
    return (
      <Empty icon="check" title="No findings">
        Everything renders, and passes its schemas and rules.
      </Empty>
    );
  }
  const matches = searchFor(query);
  const shown = findings.filter(
    ({ severity, code, message, file, clusters = [] }) =>
      (!errorsOnly || severity === 'error') && matches(code, message, file, clusters.join(' ')),
  );
  return (
    <>
      <div class="toolbar">
        <Search label="Search findings" value={query} onChange={setQuery} />
        <Toggle label="Errors only" on={Boolean(errorsOnly)} onChange={(on) => setErrorsOnly(on ? '1' : '')} />
      </div>
      {shown.length === 0 && <Empty icon="search" title="No finding matches" />}
      <Diagnostics diagnostics={shown.slice(0, limit)} />
      <ShowMore left={shown.length - limit} onClick={() => setLimit(limit + PAGE_SIZE)} />
    </>
  );
}
