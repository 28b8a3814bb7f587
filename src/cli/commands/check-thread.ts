import { parentPort, workerData } from 'node:worker_threads';
import type { Command } from 'commander';
import { takeJobs } from '../../base/threads.js';
import { jobChecker } from '../../check/threads.js';
import { withSettings } from '../../render/with-settings.js';
import { openWorkspace } from '../../workspace/workspace.js';
import { checkOptions } from '../check/options.js';
import type { ThreadData } from '../check/threads.js';

/** What the other threads of `check` run. It prints nothing: what it throws reaches the first thread. */
export function define(command: Command): void {
  command.action(async () => {
    if (!parentPort) return command.error("error: unknown command 'check-thread'");
    const { root, mergesInto, flags } = workerData as ThreadData;
    const workspace = { ...openWorkspace(root), mergesInto: mergesInto && (() => mergesInto) };
    const options = await withSettings(workspace, checkOptions(flags, workspace));
    await takeJobs(parentPort, await jobChecker(workspace, options));
  });
}
