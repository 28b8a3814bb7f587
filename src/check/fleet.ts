import type { RenderedCluster, RenderOptions } from '../render/model.js';
import { openRenderer } from '../render/renderer.js';
import { withSettings } from '../render/with-settings.js';
import type { Workspace } from '../workspace/workspace.js';
import { toJson } from '../yaml/json.js';
import { type CheckResult, createChecker } from './checker.js';
import type { ClusterResult } from './examine.js';
import type { CheckSettings } from './settings.js';

export interface CheckOptions extends RenderOptions, CheckSettings {
  /** Awaited before each cluster. Throwing abandons the check. */
  readonly onProgress?: (cluster: string, done: number, total: number) => void | Promise<void>;
}

/** Renders the selected clusters one at a time, and finds what Flux or the API server would refuse in them. */
export async function checkFleet(workspace: Workspace, given: CheckOptions = {}): Promise<CheckResult> {
  const options = await withSettings(workspace, given);
  // An undefined variable must not hide the other faults of its Kustomization, so the checker is the strict one.
  const renderer = await openRenderer(workspace, { ...options, strictSubstitution: false });
  const { graph } = renderer;
  const checker = createChecker(workspace, { ...options, graph, project: renderer.fleet?.project });
  // Only a caller that brings a graph will check again, and can use what is kept there.
  const shared = options.graph && [
    ...checker.inputs(),
    toJson([options.settings, options.assume?.map(({ object }) => object)]),
  ];

  for (const [index, start] of renderer.starts.entries()) {
    const key = `check ${start.name}`;
    const inputs = shared && [...shared, start.compiled ?? toJson(start)];
    const known = inputs && graph.peek<ClusterResult>(key, inputs);
    if (known) {
      checker.reuse(known);
      continue;
    }
    await options.onProgress?.(start.name, index, renderer.starts.length);
    const cluster = await renderer.render(start);
    const result = checker.add({
      ...cluster,
      flux: { ...cluster.flux, strict: options.strictSubstitution ?? cluster.flux.strict },
    });
    if (!inputs) continue;
    graph.node(key, inputs, () => {
      for (const dependsOn of dependenciesOf(cluster, options.helm)) graph.dependOn(dependsOn);
      return result;
    });
  }
  const { fleet, diagnostics } = renderer;
  const stale = fleet
    ? (await import('../compile/output.js')).checkCommittedOutput(workspace, fleet, options.filter)
    : [];
  return checker.finish([...diagnostics, ...renderer.unapplied(), ...stale], renderer.failed);
}

/** Tests for the paths that a cluster's render depends on, beside those that its start was made from. */
function dependenciesOf(
  { entryBuild, compiled, kustomizations, gaps }: RenderedCluster,
  helm = false,
): ((path: string) => boolean)[] {
  // A chart keeps no account of what it reads, and nor does a source that could not be made.
  const isUnknown = helm || !(entryBuild ?? compiled) || gaps.some(({ kind }) => kind === 'failed');
  return isUnknown
    ? [() => true]
    : [entryBuild, ...kustomizations.map(({ build }) => build)].flatMap((build) => build?.dependsOn ?? []);
}
