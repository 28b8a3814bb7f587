import { setImmediate } from 'node:timers/promises';
import { type WatchedState, WorkspaceWatcher } from '../graph/watch.js';
import { faultsOf, type Outcome, report } from './action.js';

/** Prints the outcome of `run` now, and again after each edit, until the process is stopped. */
export async function watchCommand(
  root: string,
  format: string | undefined,
  run: (state: WatchedState, watcher: WorkspaceWatcher) => Promise<Outcome>,
): Promise<never> {
  let wake = (): void => {};
  const watcher = new WorkspaceWatcher(root, () => wake());
  // The watches themselves do not keep a process alive.
  setInterval(() => {}, 2 ** 30);
  for (;;) {
    const started = performance.now();
    const state = watcher.current();
    const outcome = await run(state, watcher).catch((caught): Outcome => ({ diagnostics: faultsOf(caught) }));
    // Edits that were made meanwhile are waiting to be seen, and would make this answer a mix of two states.
    await setImmediate();
    if (watcher.hasChanged(state)) continue;
    const limit = watcher.isComplete
      ? ''
      : ' The system refused to watch some folders, so edits may be missed: raise fs.inotify.max_user_watches.';
    const status = `Took ${Math.round(performance.now() - started)} ms. Watching for edits; Ctrl-C stops.${limit}`;
    await report(
      { ...outcome, summary: [outcome.summary, status].filter(Boolean).join('\n') },
      format,
      state.workspace,
    );
    while (!watcher.hasChanged(state)) {
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
    }
  }
}
