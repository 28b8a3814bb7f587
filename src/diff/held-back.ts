// The base stands in for the cluster, but what a suspended object applies is still as it was when the suspension began.
// When a change resumes it, Flux catches up, so those objects are compared with that earlier commit instead.

import { remember } from '../base/remember.js';
import { identityOf, type Member, type Sides } from '../cluster/index.js';
import { diagnosticsOf } from '../diagnostics/diagnostic.js';
import { commitsChanging } from '../workspace/git/revisions.js';
import type { Workspace } from '../workspace/workspace.js';
import { sidesFromGit } from './base.js';
import type { ClusterChange } from './cluster.js';
import { type DiffOptions, type OpenDiff, openDiff } from './open.js';
import { isResumed, withCaughtUp } from './risks/resumed.js';

/** Changes of one cluster, and the two states that they lie between. */
export interface Compared {
  readonly changes: readonly ClusterChange[];
  readonly sides: Sides;
}

/** From an earlier commit to the head. */
interface SinceCommit extends Compared {
  readonly commit: string;
  readonly incomplete: boolean;
  readonly byKey: ReadonlyMap<string, ClusterChange>;
}

type Since = (commit: string) => Promise<SinceCommit | undefined>;

const SUSPENDING_LINE = 'suspend|controlplane\\.io/reconcile';
const MAX_COMMITS = 1000;
/** Each commit that may have begun the suspension costs a comparison. */
const MAX_TRIES = 20;

const keyOf = ({ apiVersion, kind, namespace, name }: ClusterChange): string =>
  identityOf({ apiVersion, kind, metadata: { namespace, name } });

export class HeldBack {
  private readonly opened = new Map<string, Promise<OpenDiff | undefined>>();
  private readonly candidates: ReturnType<typeof commitsChanging>;

  constructor(
    private readonly head: Workspace,
    private readonly options: DiffOptions,
    gitRoot: string,
    base: string,
  ) {
    this.candidates = commitsChanging(gitRoot, base, SUSPENDING_LINE, { within: MAX_COMMITS, most: MAX_TRIES });
  }

  /** A cluster's changes, in parts that each have their own sides. Where history does not tell, a warning remains. */
  async catchUp(cluster: string, found: Compared): Promise<Compared[]> {
    const compared = new Map<string, ReturnType<Since>>();
    const since: Since = (commit) => remember(compared, commit, () => this.compare(cluster, commit));
    // A suspended source holds changes back too, but their dangers were not put off.
    const kinds = ['Kustomization', 'ResourceSet', ...(this.options.helm ? ['HelmRelease'] : [])];
    const starts = new Map<string, SinceCommit>();
    for (const change of found.changes) {
      const start = isResumed(change) && kinds.includes(change.kind) && (await this.startOf(keyOf(change), since));
      if (start) starts.set(keyOf(change), start);
    }
    return merged(found, starts);
  }

  /** The comparison with the commit that suspended the object of this key. */
  private async startOf(key: string, since: Since): Promise<SinceCommit | undefined> {
    for (const { commit, parent } of this.candidates) {
      const before = parent === undefined ? undefined : await since(parent);
      const change = before?.byKey.get(key);
      if (change && isResumed(change)) continue;
      // What was made suspended has applied nothing.
      if (!before || before.incomplete || change?.action === 'create') return undefined;
      const start = await since(commit);
      const resumed = start?.byKey.get(key);
      return start && !start.incomplete && resumed && isResumed(resumed) && isRendered(key, start.sides)
        ? start
        : undefined;
    }
    return undefined;
  }

  private async compare(cluster: string, commit: string): ReturnType<Since> {
    const opened = await remember(this.opened, commit, () =>
      this.open(commit).catch((caught) => void diagnosticsOf(caught)),
    );
    const pair = opened?.pairs.find(({ name }) => name === cluster);
    if (!opened || !pair) return undefined;
    const { changes, sides, incomplete } = await opened.comparer.compare(opened.comparer.compile(pair));
    for (const { compiler } of [opened.before, opened.after]) compiler?.forget(cluster);
    return sides && { commit, changes, sides, incomplete, byKey: new Map(changes.map((one) => [keyOf(one), one])) };
  }

  private async open(commit: string): Promise<OpenDiff> {
    const { base, suspects } = await sidesFromGit(this.head, commit);
    return openDiff(base, this.head, { ...this.options, suspects });
  }
}

function isRendered(key: string, { base, head }: Sides): boolean {
  return [base, head].every((side) => side.objects.get(key)?.every(({ object }) => side.gapsOf(object).length === 0));
}

/** `starts` has, by the key of each resumed object, the comparison that stands for what it applies. */
function merged(found: Compared, starts: ReadonlyMap<string, SinceCommit>): Compared[] {
  const startFor = (change: ClusterChange, sides: Sides): SinceCommit | undefined =>
    appliersOf(change, sides)
      .map((key) => starts.get(key))
      .find(Boolean);
  // Someone may have resumed it by hand meanwhile, so a danger against the base itself stays. So does a move, for
  // which the other Kustomization does not wait.
  const stays = (change: ClusterChange): boolean =>
    starts.has(keyOf(change)) ||
    Boolean(change.movedFrom) ||
    change.risks.some(({ severity }) => severity === 'danger');
  const staying = new Set(found.changes.filter(stays).map(keyOf));
  const earlier = [...new Set(starts.values())].map((start) => ({
    sides: start.sides,
    changes: start.changes.filter(
      (change) => !change.movedFrom && !staying.has(keyOf(change)) && startFor(change, start.sides) === start,
    ),
  }));
  const replaced = new Set(earlier.flatMap(({ changes }) => changes.map(keyOf)));
  const own = found.changes.flatMap((change) => {
    const key = keyOf(change);
    const start = starts.get(key);
    if (staying.has(key)) return start ? { ...change, risks: withCaughtUp(change.risks, start.commit) } : change;
    // With no change since the suspension began, this one only undoes another that was held back.
    const isUndone = startFor(change, found.sides)?.byKey.has(key) === false;
    return isUndone || replaced.has(key) ? [] : change;
  });
  return [{ ...found, changes: own }, ...earlier];
}

/** The keys of what applies the changed object, and of what creates or prunes that along with it. */
function appliersOf(change: ClusterChange, { base, head }: Sides): string[] {
  const [side, other] = change.action === 'delete' ? [base, head] : [head, base];
  const applierOf = ({ maker, owner }: Member): string[] => {
    const applier = maker ?? owner?.definition;
    return applier ? [identityOf(applier.object)] : [];
  };
  const above = (key: string): string[] => side.objects.get(key)?.flatMap(applierOf) ?? [];
  // A set's loop also visits what is added during it.
  const appliers = new Set(above(keyOf(change)));
  for (const key of appliers) if (!other.objects.has(key)) for (const next of above(key)) appliers.add(next);
  return [...appliers];
}
