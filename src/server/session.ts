import { EventEmitter, once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { remember } from '../base/remember.js';
import { fail } from '../diagnostics/diagnostic.js';
import { type WatchedState, WorkspaceWatcher } from '../graph/watch.js';
import type { Renderer, RenderOptions } from '../render/model.js';
import { openRenderer } from '../render/renderer.js';
import { outsideInputs } from '../render/with-settings.js';
import type { Workspace } from '../workspace/workspace.js';
import type { RevisionView } from './api.js';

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

const LONGEST_WAIT_MS = 25_000;

export function openSession(root: string, options: RenderOptions): Session {
  const events = new EventEmitter().setMaxListeners(0);
  const watcher = new WorkspaceWatcher(root, settle);
  let current: { readonly state: WatchedState; readonly snapshot: Snapshot } | undefined;
  let revision = 1;

  function invalidate(): void {
    current = undefined;
    revision++;
    events.emit('change');
  }

  function settle(): void {
    if (current && watcher.hasChanged(current.state)) invalidate();
  }

  return {
    snapshot() {
      if (!current) {
        const state = watcher.current();
        // Faults in the settings are reported by each view that needs them.
        outsideInputs(state.workspace, options).then(
          (paths) => {
            for (const path of paths) watcher.watchPath(path);
          },
          () => {},
        );
        current = { state, snapshot: snapshotOf(state, options, () => current?.state !== state) };
      }
      return current.snapshot;
    },
    invalidate() {
      watcher.reset();
      invalidate();
    },
    settle,
    async revisionAfter(known) {
      if (known === revision) {
        await once(events, 'change', { signal: AbortSignal.timeout(LONGEST_WAIT_MS) }).catch(() => 'no change');
      }
      return { revision, watching: watcher.isComplete };
    },
    close() {
      watcher.close();
      current = undefined;
    },
  };
}

function snapshotOf({ workspace, graph }: WatchedState, given: RenderOptions, isClosed: () => boolean): Snapshot {
  const options = { ...given, graph };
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
