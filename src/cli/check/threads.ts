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
  return new Threads(() => {
    const workerData: ThreadData = { root, mergesInto: mergesInto?.(), flags };
    return startShipped('dist/cli/main.js', { argv: ['check-thread'], workerData });
  });
}
