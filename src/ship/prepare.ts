import { createChecker } from '../check/checker.js';
import type { ClusterResult } from '../check/examine.js';
import { compileFleet } from '../compile/fleet.js';
import type { CompiledCluster } from '../compile/model.js';
import { type Diagnostic, FleetwrightError, hasErrors } from '../diagnostics/diagnostic.js';
import type { Project } from '../project/model.js';
import type { RenderedCluster, RenderOptions } from '../render/model.js';
import { openRenderer } from '../render/renderer.js';
import { withSettings } from '../render/with-settings.js';
import type { Workspace } from '../workspace/workspace.js';
import { type Checkout, openCheckout } from './artifact/revision.js';
import type { FleetOptions } from './target.js';

export interface ShipOptions extends FleetOptions, Pick<RenderOptions, 'assume'> {
  /** Ship the project as it is at this git revision, in place of the working tree. */
  readonly revision?: string;
}

export interface PreparedCluster {
  readonly name: string;
  readonly compiled: CompiledCluster;
  readonly rendered: RenderedCluster;
}

export interface PreparedFleet {
  readonly checkout: Checkout;
  readonly project: Project;
  readonly clusters: readonly PreparedCluster[];
  /** What they were rendered with, the settings included. */
  readonly rendering: RenderOptions;
  /** Warnings only. */
  readonly diagnostics: readonly Diagnostic[];
}

/** Builds and checks the selected clusters. Any error throws, so that a partial build is never read as deletions. */
export async function prepareFleet(working: Workspace, options: ShipOptions): Promise<PreparedFleet> {
  const checkout = openCheckout(working, options.revision);
  const { workspace } = checkout;
  const fleet = await compileFleet(workspace, options);
  const { project } = fleet;
  if (!project) throw new FleetwrightError(fleet.diagnostics);
  const rendering = await withSettings<RenderOptions>(workspace, { assume: options.assume, strictSubstitution: false });
  const renderer = await openRenderer(workspace, { ...rendering, fleet });
  const checker = createChecker(workspace, { ...rendering, project, filter: options.filter });
  const clusters: PreparedCluster[] = [];
  const results: ClusterResult[] = [];
  for (const start of renderer.starts) {
    options.onProgress?.(`Checking ${start.name} (${clusters.length} of ${renderer.starts.length} done)`);
    const rendered = await renderer.render(start);
    results.push(await checker.examine(rendered));
    if (start.compiled) clusters.push({ name: start.name, compiled: start.compiled, rendered });
  }
  const { diagnostics } = checker.finish({ results, earlier: renderer.diagnostics, failed: [] });
  if (hasErrors(diagnostics)) throw new FleetwrightError(diagnostics);
  return { checkout, project, clusters, rendering, diagnostics };
}
