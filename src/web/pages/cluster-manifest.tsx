import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { printable } from '../../diagnostics/wording.js';
import { causeText, linkText } from '../../questions/why-wording.js';
import type { ObjectRow, ObjectView, WhyView } from '../../server/api.js';
import { useRemote } from '../client.js';
import { Diagnostics, Place } from '../components/diagnostics.js';
import { Icon } from '../components/icon.js';
import { Loaded } from '../components/remote.js';
import { href, objectHref, setParameters, useParameter } from '../router.js';

const YAML_KEY = /^(\s*(?:- )*)([\w./"-]+:)( .*|)$/;

export const nameOf = ({ kind, namespace, name }: ObjectRow): string =>
  [kind, namespace, name].filter(Boolean).join('/');

export function Manifest({ cluster, row }: { cluster: string; row: ObjectRow }): VNode {
  const object = useRemote<ObjectView>(href(['clusters', cluster, 'object'], { id: row.id }));
  const [field] = useParameter('field');
  // The object may be on show only as the first of the list, and the address must not lead to another's field.
  const setField = (chosen: string): void => setParameters({ object: row.id, field: chosen });
  return (
    <section class="manifest" aria-label="Manifest">
      <header>
        <code class="strong">{printable(nameOf(row))}</code>
        {row.madeBy ? (
          <a class="place" href={objectHref(cluster, row.madeBy)}>
            made by {printable(row.madeBy)}
          </a>
        ) : (
          <Place file={row.file} />
        )}
      </header>
      <Loaded remote={object}>{(view) => <Yaml view={view} chosen={field} choose={setField} />}</Loaded>
      {field ? (
        <Why cluster={cluster} id={row.id} field={field} onClose={() => setField('')} />
      ) : (
        <p class="legend muted">Choose a line to see why it has its value.</p>
      )}
    </section>
  );
}

interface YamlProps {
  view: ObjectView;
  chosen: string;
  choose: (field: string) => void;
}

function Yaml({ view: { yaml, fields }, chosen, choose }: YamlProps): VNode {
  const text = useRef<HTMLDivElement>(null);
  const lines = useMemo(() => printable(yaml).trimEnd().split('\n').map(highlighted), [yaml]);
  const all = Object.values(fields);
  // The text is one tab stop, within which the arrow keys move.
  const stop = all.includes(chosen) ? chosen : all[0];
  useLayoutEffect(() => {
    text.current?.querySelector('[aria-pressed=true]')?.scrollIntoView({ block: 'nearest' });
  }, [chosen]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const buttons = [...(text.current?.querySelectorAll('button') ?? [])];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    buttons[buttons.indexOf(event.currentTarget as HTMLButtonElement) + step]?.focus();
  };
  return (
    <div class="yaml" ref={text}>
      {lines.map((line, index) => {
        const field = fields[index + 1];
        if (field === undefined) return <div>{line}</div>;
        // A label takes the click for its button, and still lets its text be selected.
        return (
          <label>
            <button
              type="button"
              aria-label={`Why ${field}`}
              aria-pressed={field === chosen}
              tabIndex={field === stop ? 0 : -1}
              onClick={() => choose(field === chosen ? '' : field)}
              onKeyDown={onKeyDown}
            />
            {line}
          </label>
        );
      })}
    </div>
  );
}

function highlighted(line: string): VNode {
  const [, indent, key, rest = line] = YAML_KEY.exec(line) ?? [];
  return (
    <span>
      {indent}
      {key && <i>{key}</i>}
      {rest}
    </span>
  );
}

interface WhyProps {
  cluster: string;
  id: string;
  field: string;
  onClose: () => void;
}

function Why({ cluster, id, field, onClose }: WhyProps): VNode {
  const why = useRemote<WhyView>(href(['clusters', cluster, 'why'], { id, field }));
  return (
    <aside class="why" aria-label="Why it has this value">
      <header>
        <code class="strong">{printable(field)}</code>
        <button type="button" class="plain" aria-label="Close" onClick={onClose}>
          <Icon name="close" />
        </button>
      </header>
      <div>
        <Loaded remote={why} waiting="Tracing">
          {({ answers, diagnostics }) => (
            <>
              <Diagnostics diagnostics={diagnostics} />
              {answers.map((answer) => (
                <Answer answer={answer} field={field} />
              ))}
            </>
          )}
        </Loaded>
      </div>
    </aside>
  );
}

function Answer({
  answer: { writes, chain, template },
  field,
}: {
  answer: WhyView['answers'][number];
  field: string;
}): VNode {
  return (
    <>
      {writes.length > 0 && (
        <h3>{writes.length > 1 ? 'Written in this order; the last one counts' : 'Written once'}</h3>
      )}
      <ol class="writes">
        {writes.map((write) => (
          <li class={write === writes.findLast((other) => other.field === write.field) ? 'final' : undefined}>
            <code>
              {write.field !== field && `${printable(write.field)}: `}
              {write.removed ? '(removed)' : printable(write.text)}
              {write.unknown && ' (unknown offline)'}
            </code>
            <span>{printable(causeText(write, false))}</span>
            <Place {...write} />
          </li>
        ))}
      </ol>
      <h3>How the cluster comes to it</h3>
      <ol class="writes">
        {chain.map((link) => (
          <li>
            <span>{printable(linkText(link))}</span>
            <Place {...link} />
          </li>
        ))}
        {template && (
          <li>
            <span>is its template</span>
            <Place file={template} />
          </li>
        )}
      </ol>
    </>
  );
}
