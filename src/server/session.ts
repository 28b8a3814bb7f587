import { EventEmitter, once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { remember } from '../base/remember.js';
import { fail } from '../diagnostics/diagnostic.js';
import type { Renderer, RenderOptions } from '../render/model.js';
import { openRenderer } from '../render/renderer.js';
import { openWorkspace, type Workspace } from '../workspace/workspace.js';
import type { RevisionView } from './api.js';
import { type WatchedWorkspace, watchWorkspace } from './watch.js';

/** The files between two edits. Each result is worked out once, when it is first asked for. */
export interface Snapshot {
  readonly workspace: Workspace;
  readonly options: RenderOptions;
  renderer(): Promise<Renderer>;
  /** Lets other requests be answered during long work, and ends that work if the files have changed meanwhile. */
  pause(): Promise<void>;
  cached<Result>(key: string, make: () => Promise<Result>): Promise<Result>;
}

export interface Session {
  snapshot(): Snapshot;
  /** Drops the snapshot, and tells the pages. */
  invalidate(): void;
  /** Takes in at once any edit that has been seen, without waiting for more. */
  settle(): void;
  /** Answers once the revision is no longer `known`, or after a while. */
  revisionAfter(known: number): Promise<RevisionView>;
  close(): void;
}

/** A checkout or a formatter writes many files; one refresh serves them all. */
const SETTLE_MS = 100;
const LONGEST_WAIT_MS = 25_000;

export function openSession(root: string, options: RenderOptions): Session {
  const events = new EventEmitter().setMaxListeners(0);
  let current: { readonly snapshot: Snapshot; readonly watched: WatchedWorkspace } | undefined;
  let revision = 1;
  let settling: NodeJS.Timeout | undefined;

  function close(): void {
    clearTimeout(settling);
    settling = undefined;
    current?.watched.close();
    current = undefined;
  }

  function invalidate(): void {
    close();
    revision++;
    events.emit('change');
  }

  function onChange(): void {
    clearTimeout(settling);
    settling = setTimeout(invalidate, SETTLE_MS);
  }

  return {
    snapshot() {
      if (!current) {
        const watched = watchWorkspace(openWorkspace(root), onChange);
        current = { watched, snapshot: snapshotOf(watched, options) };
      }
      return current.snapshot;
    },
    invalidate,
    settle: () => settling && invalidate(),
    async revisionAfter(known) {
      if (known === revision) {
        await once(events, 'change', { signal: AbortSignal.timeout(LONGEST_WAIT_MS) }).catch(() => 'no change');
      }
      return { revision, watching: current?.watched.isComplete() ?? true };
    },
    close,
  };
}

function snapshotOf({ workspace, isClosed }: WatchedWorkspace, options: RenderOptions): Snapshot {
  const results = new Map<string, Promise<unknown>>();
  function cached<Result>(key: string, make: () => Promise<Result>): Promise<Result> {
    const result = remember(results, key, make) as Promise<Result>;
    // A failure may come from outside the files, as a missing program does, so it is tried again.
    result.catch(() => results.delete(key));
    return result;
  }
  async function pause(): Promise<void> {
    await setImmediate();
    if (isClosed()) fail('ui-outdated', 'the files changed while this was being worked out', { hint: 'Try again.' });
  }
  return {
    workspace,
    options,
    cached,
    pause,
    renderer: () => cached('renderer', () => openRenderer(workspace, options)),
  };
}
