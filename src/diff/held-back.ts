// The base stands in for the cluster, but what a suspended object applies is still as it was when the suspension began.
// When a change resumes it, Flux catches up, so those objects are compared with that earlier commit instead.

import { remember } from '../base/remember.js';
import type { Sides } from '../cluster/index.js';
import { diagnosticsOf } from '../diagnostics/diagnostic.js';
import { lastCommitChanging } from '../workspace/git/revisions.js';
import type { Workspace } from '../workspace/workspace.js';
import { sidesFromGit } from './base.js';
import { appliersOf, type Compared, isDanger, keyOf, merged, type SinceCommit } from './caught-up.js';
import type { ClusterChange } from './cluster.js';
import type { Risk } from './model.js';
import { type DiffOptions, type OpenDiff, openDiff } from './open.js';
import { isResumed, withCaughtUp } from './risks/resumed.js';

interface Suspension {
  /** From the commit that began it, and from the one before. */
  readonly start: SinceCommit;
  readonly before: SinceCommit;
}

type Since = (commit: string) => Promise<SinceCommit | undefined>;

/** A suspended source holds changes back too, but their dangers were not put off. */
const APPLIERS = ['Kustomization', 'ResourceSet', 'HelmRelease'];
const SUSPENDING_LINE = 'suspend|controlplane\\.io/reconcile';
const MAX_COMMITS = 1000;
/** Each commit that may have begun the suspension costs a comparison. */
const MAX_TRIES = 20;

const isReinstall = (risk: Risk): boolean => risk.code === 'release-reinstalled' && isDanger(risk);

export class HeldBack {
  private readonly opened = new Map<string, Promise<OpenDiff | undefined>>();
  /** By the commit that the search went back from. One at a time, since a partial clone downloads all that is searched. */
  private readonly candidates = new Map<string, ReturnType<typeof lastCommitChanging>>();

  constructor(
    private readonly head: Workspace,
    private readonly options: DiffOptions,
    private readonly gitRoot: string,
    private readonly base: string,
  ) {}

  /** A cluster's changes, in parts that each have their own sides. Where history does not tell, a warning remains. */
  async catchUp(cluster: string, found: Compared): Promise<Compared[]> {
    const compared = new Map<string, ReturnType<Since>>();
    const since: Since = (commit) =>
      remember(compared, commit, () => this.compare(cluster, commit).catch((caught) => void diagnosticsOf(caught)));
    const starts = new Map<string, SinceCommit>();
    const reinstalls = new Map<string, readonly Risk[]>();
    const follow = async (changes: readonly ClusterChange[], from: string): Promise<void> => {
      for (const change of changes.filter((one) => isResumed(one) && APPLIERS.includes(one.kind))) {
        const key = keyOf(change);
        const suspension = starts.has(key) ? undefined : await this.suspensionOf(key, since, from);
        if (!suspension) continue;
        const { before, start } = suspension;
        // A release that is renamed and suspended in one commit has not been reinstalled either.
        reinstalls.set(key, before.byKey.get(key)?.risks.filter(isReinstall) ?? []);
        if ((change.kind === 'HelmRelease' && !this.options.helm) || !isRendered(key, start.sides)) continue;
        starts.set(key, start);
        // To resume another object may be among the things that were held back.
        const held = start.changes.filter((one) => isResumed(one) && appliersOf(one, start.sides).includes(key));
        await follow(held, start.commit);
      }
    };
    await follow(found.changes, this.base);

    const withHistory = (change: ClusterChange): ClusterChange => {
      const [start, dangers] = [starts.get(keyOf(change)), reinstalls.get(keyOf(change))];
      const risks = start ? withCaughtUp(change.risks, start.commit) : change.risks;
      return dangers ? { ...change, risks: risks.some(isReinstall) ? risks : [...dangers, ...risks] } : change;
    };
    return merged(found, starts).map((part) => ({ ...part, changes: part.changes.map(withHistory) }));
  }

  /** Looks for the commit that suspended the object of this key, from the commit `from` backwards. */
  private async suspensionOf(key: string, since: Since, from: string): Promise<Suspension | undefined> {
    const first = `${this.base}~${MAX_COMMITS}`;
    for (let tries = 0, last = from; tries < MAX_TRIES; tries++) {
      const { commit, parent } = remember(this.candidates, last, () =>
        lastCommitChanging(this.gitRoot, SUSPENDING_LINE, { first, last }),
      );
      if (!commit || !parent) return undefined;
      last = parent;
      const before = await since(parent);
      const change = before?.byKey.get(key);
      if (change && isResumed(change)) continue;
      // What was made suspended has applied nothing.
      if (!before || before.incomplete || change?.action === 'create') return undefined;
      const start = await since(commit);
      const resumed = start?.byKey.get(key);
      return start && !start.incomplete && resumed && isResumed(resumed) ? { before, start } : undefined;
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
