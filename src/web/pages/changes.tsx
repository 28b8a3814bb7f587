import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { Section } from '../../diff/format/present.js';
import type { BasesView, ComparisonView } from '../../server/api.js';
import { useRemote } from '../client.js';
import { Changes, sectionId } from '../components/changes.js';
import { Search, ShowMore, Toggle, useLimit } from '../components/controls.js';
import { Empty } from '../components/empty.js';
import { Icon } from '../components/icon.js';
import { Page } from '../components/page.js';
import { Loaded } from '../components/remote.js';
import { href, navigate, objectHref, setParameters, useParameter, visit } from '../router.js';
import { searchFor } from '../search.js';
import type { Shared } from '../shared.js';
import { useStore } from '../store.js';

export function ChangesPage({ session: { scope } }: Shared): VNode {
  const [[base], [full], [query]] = [useParameter('base'), useParameter('full'), useParameter('q')];
  // The filter must also find a value in the lines that are otherwise left out.
  const comparison = useRemote<ComparisonView>(href(['changes'], { base, full: (full || query) && '1' }), base);
  const summary = (
    <span>
      The working tree against {comparison.data?.base ?? (base || 'its base')},{' '}
      {scope ? ['only for ', <code>{scope}</code>] : 'over every cluster'}.
    </span>
  );
  return (
    <Page title="Changes" summary={summary} actions={<BaseChoice base={base} />}>
      <Loaded remote={comparison} waiting="Comparing both sides">
        {(view) => <Comparison view={view} />}
      </Loaded>
    </Page>
  );
}

function Comparison({ view }: { view: ComparisonView }): VNode {
  const [[base], [query], [chosen]] = [useParameter('base'), useParameter('q'), useParameter('object')];
  const [full, setFull] = useParameter('full');
  const [wanted, showMore] = useLimit();
  const step = useStore(visit);
  useLayoutEffect(() => {
    const section = chosen && !step.place ? document.getElementById(sectionId(chosen)) : undefined;
    section?.setAttribute('open', '');
    section?.scrollIntoView();
    section?.querySelector('summary')?.focus();
  }, [step]);

  const matches = searchFor(query);
  const isMatch = ({ action, object, file, clusters, lines }: Section): boolean => {
    const risks = view.risks.filter(({ objects }) => objects.includes(object));
    const words = risks.flatMap(({ severity, code, message }) => [severity, code, message]);
    return matches(action, object, file, clusters.join(' '), ...words, lines.map(({ text }) => text).join('\n'));
  };
  const sections = query ? view.sections.filter(isMatch) : view.sections;
  const shown = sections.filter(({ object }, index) => index < wanted || object === chosen);
  const tools = (
    <div class="toolbar">
      <Toggle label="Show every line" on={Boolean(full)} onChange={(on) => setFull(on ? '1' : '')} />
      <Search label="Object, action, risk or value" value={query} onChange={(q) => setParameters({ q, object: '' })} />
    </div>
  );
  return (
    <>
      <Changes
        view={{ ...view, sections: shown }}
        tools={view.sections.length > 0 ? tools : undefined}
        isOpen={() => Boolean(full || query)}
        linkTo={(object) => href(['changes'], { base, full, object })}
        renderedAt={({ action, object, clusters: [cluster] }) =>
          action !== 'delete' && cluster ? objectHref(cluster, object) : undefined
        }
      />
      {view.sections.length > 0 && shown.length === 0 && <Empty icon="search" title="No changed object matches" />}
      <ShowMore left={sections.length - shown.length} onClick={showMore} />
    </>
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
