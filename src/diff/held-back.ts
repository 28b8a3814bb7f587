// The base stands in for the cluster, but what a suspended object applies is still as it was when the suspension began.
// When a change resumes it, Flux catches up, so those objects are compared with that earlier commit instead.

import { remember } from '../base/remember.js';
import { identityOf, type Member, type Sides } from '../cluster/index.js';
import { diagnosticsOf } from '../diagnostics/diagnostic.js';
import { commitsChanging } from '../workspace/git/revisions.js';
import type { Workspace } from '../workspace/workspace.js';
import { sidesFromGit } from './base.js';
import type { ClusterChange } from './cluster.js';
import type { ClusterDiff } from './comparer.js';
import { type DiffOptions, type OpenDiff, openDiff } from './open.js';
import { caughtUpRisk, isResumed } from './risks/resumed.js';

export type Compared = Required<Pick<ClusterDiff, 'changes' | 'sides'>>;

const SUSPENDING_LINE = 'suspend|controlplane\\.io/reconcile';
const MAX_COMMITS = 1000;
/** Each commit that may have begun the suspension costs a comparison. */
const MAX_TRIES = 20;
/** A suspended source holds changes back too, but their dangers were not put off. */
const APPLIERS = new Set(['Kustomization', 'HelmRelease', 'ResourceSet']);

const keyOf = ({ apiVersion, kind, namespace, name }: ClusterChange): string =>
  identityOf({ apiVersion, kind, metadata: { namespace, name } });

export class HeldBack {
  private readonly opened = new Map<string, Promise<OpenDiff | undefined>>();
  private readonly candidates: ReturnType<typeof commitsChanging>;

  constructor(
    private readonly head: Workspace,
    private readonly options: DiffOptions,
    gitRoot: string,
    private readonly commit: string,
  ) {
    this.candidates = commitsChanging(gitRoot, commit, SUSPENDING_LINE, { within: MAX_COMMITS, most: MAX_TRIES });
  }

  /** A cluster's changes, in parts that each have their own sides. Where history does not tell, a warning remains. */
  async catchUp(cluster: string, found: Compared): Promise<Compared[]> {
    const compared = new Map<string, Promise<Compared | undefined>>();
    const since = (commit: string): Promise<Compared | undefined> =>
      remember(compared, commit, async () => (commit === this.commit ? found : this.compare(cluster, commit)));
    // Someone may have resumed it by hand meanwhile, so a danger against the base itself stays.
    const dangerous = new Set(
      found.changes.filter(({ risks }) => risks.some(({ severity }) => severity === 'danger')).map(keyOf),
    );
    let own = found.changes;
    const earlier: Compared[] = [];
    for (const resumed of found.changes.filter((change) => isResumed(change) && APPLIERS.has(change.kind))) {
      const key = keyOf(resumed);
      const start = await this.startOfSuspension(key, since);
      const whole = start === undefined ? undefined : await since(start);
      if (!start || !whole?.changes.some((change) => isResumed(change) && keyOf(change) === key)) continue;
      if (!isRendered(key, whole.sides)) continue;
      const waiting = whole.changes.filter(
        (change) => !dangerous.has(keyOf(change)) && waitsFor(key, change, whole.sides),
      );
      earlier.push({ ...whole, changes: waiting });
      const replaced = new Set(waiting.map(keyOf));
      const moved = new Set(whole.changes.filter(({ movedFrom }) => movedFrom).map(keyOf));
      const risks = resumed.risks.map((risk) => (risk.code === 'resumed' ? caughtUpRisk(start) : risk));
      own = own.flatMap((change) => {
        const changed = keyOf(change);
        if (change === resumed) return { ...change, risks };
        if (dangerous.has(changed) || moved.has(changed)) return change;
        return replaced.has(changed) || waitsFor(key, change, found.sides) ? [] : change;
      });
    }
    return [{ ...found, changes: own }, ...earlier];
  }

  private async startOfSuspension(
    key: string,
    since: (commit: string) => Promise<Compared | undefined>,
  ): Promise<string | undefined> {
    for (const { commit, parent } of this.candidates) {
      const whole = parent && (await since(parent));
      if (!whole) return undefined;
      const change = whole.changes.find((one) => keyOf(one) === key);
      // What was made suspended has applied nothing.
      if (change?.action === 'create') return undefined;
      if (!change || !isResumed(change)) return commit;
    }
    return undefined;
  }

  private async compare(cluster: string, commit: string): Promise<Compared | undefined> {
    const opened = await remember(this.opened, commit, () =>
      this.open(commit).catch((caught) => void diagnosticsOf(caught)),
    );
    const pair = opened?.pairs.find(({ name }) => name === cluster);
    if (!opened || !pair) return undefined;
    const result = await opened.comparer.compare(opened.comparer.compile(pair));
    for (const { compiler } of [opened.before, opened.after]) compiler?.forget(cluster);
    return result.sides && !result.incomplete ? { changes: result.changes, sides: result.sides } : undefined;
  }

  private async open(commit: string): Promise<OpenDiff> {
    const { base, suspects } = await sidesFromGit(this.head, commit);
    return openDiff(base, this.head, { ...this.options, suspects });
  }
}

function isRendered(key: string, { base, head }: Sides): boolean {
  return [base, head].every((side) => side.objects.get(key)?.every(({ object }) => side.gapsOf(object).length === 0));
}

/**
 * Whether the object of this key applies the changed one, itself or through what it creates or prunes. A move is
 * judged as it is made, since the other Kustomization does not wait.
 */
function waitsFor(key: string, change: ClusterChange, { base, head }: Sides): boolean {
  const [side, other] = change.action === 'delete' ? [base, head] : [head, base];
  const applierOf = ({ maker, owner }: Member): string[] => {
    const applier = maker ?? owner?.definition;
    return applier ? [identityOf(applier.object)] : [];
  };
  // A set's loop also visits what is added during it.
  const chain = new Set(change.movedFrom || keyOf(change) === key ? [] : [keyOf(change)]);
  for (const link of chain) {
    for (const applier of side.objects.get(link)?.flatMap(applierOf) ?? []) {
      if (applier === key) return true;
      if (!other.objects.has(applier)) chain.add(applier);
    }
  }
  return false;
}
