import type { RenderOptions } from '../render/model.js';
import { openRenderer } from '../render/renderer.js';
import type { Workspace } from '../workspace/workspace.js';
import { type CheckResult, createChecker } from './checker.js';
import type { CheckSettings } from './settings.js';

export interface CheckOptions extends RenderOptions, CheckSettings {
  /** Awaited before each cluster. Throwing abandons the check. */
  readonly onProgress?: (cluster: string, done: number, total: number) => void | Promise<void>;
}

/** Renders the selected clusters one at a time, and finds what Flux or the API server would refuse in them. */
export async function checkFleet(workspace: Workspace, options: CheckOptions = {}): Promise<CheckResult> {
  // An undefined variable must not hide the other faults of its Kustomization, so the checker is the strict one.
  const renderer = await openRenderer(workspace, { ...options, strictSubstitution: false });
  const checker = createChecker(workspace, { ...options, project: renderer.fleet?.project });
  for (const [index, start] of renderer.starts.entries()) {
    await options.onProgress?.(start.name, index, renderer.starts.length);
    const cluster = await renderer.render(start);
    checker.add({ ...cluster, flux: { ...cluster.flux, strict: options.strictSubstitution ?? cluster.flux.strict } });
  }
  const { fleet, diagnostics } = renderer;
  const stale = fleet
    ? (await import('../compile/output.js')).checkCommittedOutput(workspace, fleet, options.filter)
    : [];
  return checker.finish([...diagnostics, ...stale], renderer.failed);
}
