// These components also draw `diff --format html`, outside a browser, so they use no hooks and no handlers.
import type { VNode } from 'preact';
import { count, formatNumber, printable } from '../../diagnostics/wording.js';
import type { Line, RiskGroup, Section, UnseenGroup } from '../../diff/format/present.js';
import type { DiffSummary } from '../../diff/model.js';
import type { ChangesView, PlanView } from '../../server/api.js';
import { Diagnostics, Names, Place } from './diagnostics.js';
import { Empty } from './empty.js';
import { Icon } from './icon.js';
import { Stat } from './tally.js';

const LINE_CLASSES: Record<Line['sign'], string> = {
  '+': 'added',
  '-': 'removed',
  '~': 'changed',
  '@': 'remark',
  ' ': '',
};
const LONGEST_OPEN = 40;

/** `tools` go beside the heading of the objects. */
export function Changes({ view, tools }: { view: ChangesView; tools?: VNode }): VNode {
  const { summary, risks, unseen, sections, plans, diagnostics } = view;
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  const isWhole = errors.length + summary.incomplete.length + unseen.length === 0;
  const isIdle = summary.reached.length + summary.added.length + summary.removed.length + sections.length === 0;
  return (
    <div class="changes">
      {!isWhole && (
        <section>
          <h2>This comparison is incomplete</h2>
          {errors.length > 0 && <Diagnostics diagnostics={errors} />}
          {unseen.length > 0 && <Unseen groups={unseen} />}
        </section>
      )}
      {!isIdle && <Totals summary={summary} />}
      <Scope summary={summary} />
      {summary.notCompared.length > 0 && (
        <div class="scope">
          <b>Not compared</b>
          <Names names={summary.notCompared.map(({ what }) => what)} noun="part" />
        </div>
      )}
      {risks.length > 0 && <Risks risks={risks} />}
      {plans.map((plan) => (
        <Plan plan={plan} />
      ))}
      {isIdle && isWhole && summary.notCompared.length === 0 && (
        <Empty icon="check" title={plans.length > 0 ? 'No Kubernetes changes' : 'No changes'}>
          Flux would apply the same objects to {count(summary.clusters, 'cluster')}.
        </Empty>
      )}
      {summary.images.length > 0 && <Versions images={summary.images} />}
      {(sections.length > 0 || tools) && (
        <section>
          <header>
            <h2>Objects</h2>
            {tools}
          </header>
          {sections.map((section) => (
            <ObjectChange key={section.action + section.object} section={section} />
          ))}
        </section>
      )}
      {diagnostics.length > errors.length && (
        <section>
          <h2>Warnings</h2>
          <Diagnostics diagnostics={diagnostics.filter(({ severity }) => severity === 'warning')} />
        </section>
      )}
    </div>
  );
}

function Totals({ summary }: { summary: DiffSummary }): VNode {
  return (
    <dl class="card stats">
      <Stat label="Clusters reached" amount={summary.reached.length}>
        of {formatNumber(summary.clusters)}
      </Stat>
      <Stat label="Created" amount={summary.created} tone="good" />
      <Stat label="Updated" amount={summary.updated} tone="accent" />
      <Stat label="Deleted" amount={summary.deleted} tone="error">
        {summary.leftBehind > 0 && `+${summary.leftBehind} left behind`}
      </Stat>
      <Stat label="Dangers" amount={summary.dangers} tone="error" />
      <Stat label="Warnings" amount={summary.warnings} tone="warning" />
    </dl>
  );
}

function Scope({ summary: { added, removed, incomplete } }: { summary: DiffSummary }): VNode {
  const lists = Object.entries({
    'Clusters added': added,
    'Clusters removed': removed,
    'Not fully compared': incomplete,
  });
  return (
    <>
      {lists
        .filter(([, clusters]) => clusters.length > 0)
        .map(([label, clusters]) => (
          <div class="scope">
            <b>{label}</b>
            <Names names={clusters} noun="cluster" />
          </div>
        ))}
    </>
  );
}

function Unseen({ groups }: { groups: readonly UnseenGroup[] }): VNode {
  return (
    <ul class="card notices">
      {groups.map(({ files, reason, remedy, clusters, accepted }) => (
        <li class="notice danger">
          <Icon name="error" />
          <div>
            <p class="notice-message">Not seen, because {printable(reason)}</p>
            <p class="muted">{printable(remedy)}</p>
            <div class="notice-facts">
              <div class="place">
                <Names names={files} noun="file" />
              </div>
              <Names names={clusters} noun="cluster" />
            </div>
          </div>
          <code class="tag">{accepted ? 'accepted unseen' : 'unseen'}</code>
        </li>
      ))}
    </ul>
  );
}

function Risks({ risks }: { risks: readonly RiskGroup[] }): VNode {
  return (
    <section>
      <h2>Risks</h2>
      <ul class="card notices">
        {risks.map(({ severity, code, message, hint, objects, clusters, accepted }) => (
          <li class={`notice ${severity}`}>
            <Icon name={severity === 'danger' ? 'error' : 'warning'} />
            <div>
              <p class="notice-message">
                <span class="visually-hidden">{severity}: </span>
                {printable(message)}
              </p>
              <p class="muted">{printable(hint)}</p>
              <div class="notice-facts">
                <div class="place">
                  <Names names={objects} noun="object" />
                </div>
                <Names names={clusters} noun="cluster" />
              </div>
            </div>
            <code class="tag">{accepted ? `accepted ${code}` : code}</code>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Plan({ plan: { cluster, totals, sections } }: { plan: PlanView }): VNode {
  return (
    <section>
      <h2>
        Terraform for {cluster} <span class="muted">{totals}</span>
      </h2>
      {sections.length > 0 && (
        <div class="card">
          <table class="table">
            {sections.map(({ title, rows }) => (
              <tbody>
                <tr>
                  <th colspan={3}>{title}</th>
                </tr>
                {rows.map(({ kind, risk, address, notes }) => (
                  <tr>
                    <td class="narrow">
                      <span class={`badge ${risk ?? kind}`}>{kind}</span>
                    </td>
                    <td>
                      <code>{printable(address)}</code>
                    </td>
                    <td class="muted">{printable(notes.join('; '))}</td>
                  </tr>
                ))}
              </tbody>
            ))}
          </table>
        </div>
      )}
    </section>
  );
}

function Versions({ images }: { images: DiffSummary['images'] }): VNode {
  return (
    <section>
      <h2>Images and charts</h2>
      <div class="card">
        <table class="table">
          <tbody>
            {images.map(({ type, name, before, after, clusters }) => (
              <tr>
                <td class="narrow">
                  <span class="badge">{type}</span>
                </td>
                <td>
                  <code>{printable(name)}</code>
                </td>
                <td>
                  <code class="muted">{printable(before.replace(`${name}:`, ''))} → </code>
                  <code class="strong">{printable(after.replace(`${name}:`, ''))}</code>
                </td>
                <td class="end">
                  <Names names={clusters} noun="cluster" />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}

function ObjectChange({ section }: { section: Section }): VNode {
  const { action, object, file, clusters, severity, lines } = section;
  return (
    <details class="card object-change" open={severity !== undefined || lines.length <= LONGEST_OPEN}>
      <summary>
        <Icon name="chevron" />
        <span class={`badge ${action}`}>{action}</span>
        <code class="strong">{printable(object)}</code>
        {severity && <span class={`badge ${severity}`}>{severity}</span>}
        <Place file={file} />
        <span class="muted">{count(clusters.length, 'cluster')}</span>
      </summary>
      <div class="lines">
        {lines.map(({ sign, text }) => (
          <div class={`line ${LINE_CLASSES[sign]}`}>
            <span class="sign">{sign === '@' ? '' : sign}</span>
            <span>{sign === '~' ? swap(printable(text)) : printable(text)}</span>
          </div>
        ))}
      </div>
    </details>
  );
}

/** Colours the two sides of `path: old → new`, where the line reads in only one way. */
function swap(text: string): VNode | string {
  const [lead = '', after, ambiguous] = text.split(' → ');
  const [path, before, more] = lead.split(': ');
  if (before === undefined || after === undefined || (ambiguous ?? more) !== undefined) return text;
  return (
    <>
      {path}: <del>{before}</del> → <ins>{after}</ins>
    </>
  );
}
