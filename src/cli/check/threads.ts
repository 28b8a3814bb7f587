import { Threads } from '../../base/threads.js';
import type { CheckThreads } from '../../check/threads.js';
import { startShipped } from '../../tools/assets.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { CheckFlags } from './options.js';

/** What a thread needs to open the same files with the same options. */
export interface ThreadData {
  readonly root: string;
  readonly mergesInto?: readonly string[];
  readonly flags: CheckFlags;
}

/** Each thread is this program again, with the hidden command `check-thread`. */
export function checkThreads({ root, mergesInto }: Workspace, flags: CheckFlags): CheckThreads['pool'] {
  let workerData: ThreadData | undefined;
  return new Threads(() => {
    // It asks git, so once for all threads, and only if there is one.
    workerData ??= { root, mergesInto: mergesInto?.(), flags };
    return startShipped('dist/cli/main.js', { argv: ['check-thread'], workerData });
  });
}
