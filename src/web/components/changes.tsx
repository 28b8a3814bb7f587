// These components also draw `diff --format html`, outside a browser, so they use no hooks and no handlers.
import type { ComponentChildren, VNode } from 'preact';
import { errorsOf } from '../../diagnostics/diagnostic.js';
import { count, formatNumber, printable } from '../../diagnostics/wording.js';
import type { RiskGroup, Section, UnseenGroup } from '../../diff/format/present.js';
import type { DiffSummary } from '../../diff/model.js';
import type { ChangesView } from '../../server/api.js';
import { Diagnostics, Names, Notice, Place } from './diagnostics.js';
import { Empty } from './empty.js';
import { Icon } from './icon.js';
import { Lines } from './lines.js';
import { Plan } from './plan.js';
import { Swaps } from './swaps.js';
import { Stat } from './tally.js';

const LONGEST_OPEN = 40;

export const sectionId = (object: string): string => `object:${object}`;

interface Props {
  view: ChangesView;
  /** They go beside the heading of the objects. */
  tools?: VNode;
  /** The files that an edit writes. They follow the risks. */
  files?: ComponentChildren;
  /** Stands in for the note that nothing changes. */
  idle?: VNode;
  /** Whether a long section starts open. */
  isOpen?: (section: Section) => boolean;
  /** Where a risk or an image leads: by default, to the section of its object. */
  linkTo?: (object: string) => string;
  /** Where a section leads, to its object as it is rendered. */
  renderedAt?: (section: Section) => string | undefined;
}

export function Changes({ view, tools, files, idle, isOpen, renderedAt, ...props }: Props): VNode {
  const { linkTo = (object) => `#${encodeURIComponent(sectionId(object))}` } = props;
  const { summary, risks, unseen, versions, sections, plans, diagnostics } = view;
  const errors = errorsOf(diagnostics);
  const isWhole = errors.length + summary.incomplete.length + unseen.length === 0;
  const isIdle = summary.reached.length + summary.added.length + summary.removed.length + sections.length === 0;
  return (
    <div class="changes">
      {!isWhole && (
        <section>
          <h2>This comparison is incomplete</h2>
          {errors.length > 0 && <Diagnostics diagnostics={errors} />}
          {unseen.length > 0 && <UnseenFiles groups={unseen} />}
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
      {risks.length > 0 && <Risks risks={risks} linkTo={linkTo} />}
      {files}
      {plans.map((plan) => (
        <Plan plan={plan} />
      ))}
      {isIdle &&
        isWhole &&
        summary.notCompared.length === 0 &&
        (idle ?? (
          <Empty icon="check" title={plans.length > 0 ? 'No Kubernetes changes' : 'No changes'}>
            Flux would apply the same objects to {count(summary.clusters, 'cluster')}.
          </Empty>
        ))}
      <Swaps title="Images and charts" swaps={versions} sides={['Before', 'After']} linkTo={linkTo} />
      {(sections.length > 0 || tools) && (
        <section>
          <header>
            <h2>Objects</h2>
            {tools}
          </header>
          {sections.map((section) => (
            <ObjectChange
              key={section.action + section.object}
              section={section}
              open={isOpen?.(section)}
              to={renderedAt?.(section)}
            />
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

function UnseenFiles({ groups }: { groups: readonly UnseenGroup[] }): VNode {
  return (
    <ul class="card notices">
      {groups.map(({ files, reason, remedy, clusters, accepted }) => (
        <Notice
          severity="danger"
          message={`Not seen, because ${printable(reason)}`}
          hint={remedy}
          tag={accepted ? 'accepted unseen' : 'unseen'}
        >
          <div class="place">
            <Names names={files} noun="file" />
          </div>
          <Names names={clusters} noun="cluster" />
        </Notice>
      ))}
    </ul>
  );
}

function Risks({ risks, linkTo }: { risks: readonly RiskGroup[]; linkTo: (object: string) => string }): VNode {
  return (
    <section>
      <h2>Risks</h2>
      <ul class="card notices">
        {risks.map(({ severity, code, message, hint, objects, clusters, accepted }) => (
          <Notice
            severity={severity}
            message={printable(message)}
            hint={hint}
            tag={accepted ? `accepted ${code}` : code}
          >
            <div class="place">
              <Names names={objects} noun="object" linkTo={linkTo} />
            </div>
            <Names names={clusters} noun="cluster" />
          </Notice>
        ))}
      </ul>
    </section>
  );
}

function ObjectChange({ section, open = false, to }: { section: Section; open?: boolean; to?: string }): VNode {
  const { action, object, file, clusters, severity, lines } = section;
  return (
    <Lines id={sectionId(object)} lines={lines} open={open || severity !== undefined || lines.length <= LONGEST_OPEN}>
      <span class={`badge ${action}`}>{action}</span>
      <code class="strong">{printable(object)}</code>
      {severity && <span class={`badge ${severity}`}>{severity}</span>}
      <Place file={file} />
      <span class="muted">{count(clusters.length, 'cluster')}</span>
      {to && (
        <a href={to} aria-label={`See ${object} in ${clusters[0]}`} title={`See it in ${clusters[0]}`}>
          <Icon name="external" />
        </a>
      )}
    </Lines>
  );
}
