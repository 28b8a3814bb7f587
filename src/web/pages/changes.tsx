import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { BasesView, ComparisonView } from '../../server/api.js';
import { useRemote } from '../client.js';
import { Changes } from '../components/changes.js';
import { Search, ShowMore, searchFor, Toggle } from '../components/controls.js';
import { Empty } from '../components/empty.js';
import { Icon } from '../components/icon.js';
import { Page } from '../components/page.js';
import { Loaded } from '../components/remote.js';
import { href, navigate, useParameter } from '../router.js';

const PAGE_SIZE = 100;

export function ChangesPage(): VNode {
  const [base] = useParameter('base');
  const [full, setFull] = useParameter('full');
  const [query, setQuery] = useParameter('q');
  const [limit, setLimit] = useState(PAGE_SIZE);
  const comparison = useRemote<ComparisonView>(href(['changes'], { base, full }));
  const summary = `The working tree against ${comparison.data?.base ?? (base || 'its base')}, over every cluster.`;

  return (
    <Page title="Changes" summary={summary} actions={<BaseChoice base={base} />}>
      <Loaded remote={comparison} waiting="Comparing both sides">
        {(view) => {
          const matches = searchFor(query);
          const sections = view.sections.filter(({ object, file, clusters }) =>
            matches(object, file, clusters.join(' ')),
          );
          const tools = (
            <div class="toolbar">
              <Toggle label="Show every line" on={Boolean(full)} onChange={(on) => setFull(on ? '1' : '')} />
              <Search label="Filter objects" value={query} onChange={setQuery} />
            </div>
          );
          return (
            <>
              <Changes
                view={{ ...view, sections: sections.slice(0, limit) }}
                tools={view.sections.length > 0 ? tools : undefined}
              />
              {query && sections.length === 0 && <Empty icon="search" title="No changed object matches" />}
              <ShowMore left={sections.length - limit} onClick={() => setLimit(limit + PAGE_SIZE)} />
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}

function BaseChoice({ base }: { base: string }): VNode {
  const bases = useRemote<BasesView>('/bases').data?.bases ?? [];
  const [typed, setTyped] = useState(base);
  useEffect(() => setTyped(base), [base]);
  const compare = (event: Event): void => {
    event.preventDefault();
    navigate(href(['changes'], { base: typed.trim() }));
  };
  return (
    <form class="actions" onSubmit={compare}>
      <label class="search">
        <Icon name="branch" />
        <input
          aria-label="Base revision"
          placeholder="Base: branch, tag or commit"
          list="bases"
          spellcheck={false}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </label>
      <datalist id="bases">
        {bases.map((name) => (
          <option value={name} />
        ))}
      </datalist>
      <button type="submit" class="button">
        Compare
      </button>
    </form>
  );
}
