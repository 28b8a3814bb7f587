import type { VNode } from 'preact';
import { printable } from '../../diagnostics/wording.js';
import type { CellGap, FleetColumn, FleetVariant, Version } from '../../server/api.js';
import { Icon } from '../components/icon.js';
import { lacksMajority } from '../fleet-filter.js';
import { href } from '../router.js';

const DRIFT_TEXT = { ahead: 'newer than', behind: 'older than', differs: 'different from' };
const GAP_TEXT = { failed: 'Does not render', unseen: 'Not seen', partial: 'Seen in part' };

/** A cell leads to its objects, or to why it has none. */
export function cellHref(cluster: string, column?: FleetColumn, variant?: FleetVariant): string {
  if (variant?.gap?.kind === 'failed') return href(['clusters', cluster, 'findings'], { errors: '1' });
  return href(['clusters', cluster, 'objects'], { of: column?.id });
}

function describe(version: Version): string {
  const { name, text, drift, usual } = version;
  if (!drift) return `${name}: ${text}`;
  return `${name}: ${text} (${usual ? `${DRIFT_TEXT[drift]} ${usual}, which most clusters run` : 'no version has a majority'})`;
}

export function GapMark({ gap: { kind, reason } }: { gap: CellGap }): VNode {
  return (
    <span class={`version ${kind}`} title={printable(reason)}>
      <Icon name={kind === 'failed' ? 'error' : 'unseen'} />
      <span class="name">{GAP_TEXT[kind]}</span>
    </span>
  );
}

export function Cell({
  variant,
  isSought,
}: {
  variant?: FleetVariant;
  isSought?: (version: Version) => boolean;
}): VNode {
  if (!variant) return <span class="absent" role="img" aria-label="not deployed" title="Not deployed" />;
  const { versions, gap } = variant;
  const shown = (isSought && versions.find(isSought)) ?? versions[0];
  if (gap && (gap.kind !== 'partial' || !shown)) return <GapMark gap={gap} />;
  if (!shown) {
    return (
      <span class="version good" role="img" aria-label="deployed" title="Deployed, with no version of its own">
        <Icon name="check" />
      </span>
    );
  }
  const title = [...versions.map(describe), ...(gap ? [`${GAP_TEXT.partial}: ${gap.reason}`] : [])].join('\n');
  const mark = lacksMajority(shown) ? undefined : shown.drift;
  return (
    <span class={`version ${lacksMajority(shown) ? 'undecided' : (mark ?? '')}`} title={printable(title)}>
      {mark && <Icon name={mark} />}
      <code>{printable(shown.text)}</code>
      {versions.length > 1 && <small>+{versions.length - 1}</small>}
      {gap && <Icon name="unseen" />}
    </span>
  );
}
