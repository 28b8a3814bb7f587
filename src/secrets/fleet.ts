import { compileFleet } from '../compile/fleet.js';
import type { CompiledCluster } from '../compile/model.js';
import { type Diagnostic, errorsOf, FleetwrightError, hasErrors } from '../diagnostics/diagnostic.js';
import type { LoadOptions } from '../project/load.js';
import type { RenderedCluster } from '../render/model.js';
import { openRenderer } from '../render/renderer.js';
import type { Workspace } from '../workspace/workspace.js';
import type { SecretNeed } from './model.js';
import { secretNeeds } from './needs.js';
import { substitutesFrom } from './trial.js';

export interface ClusterSecrets {
  readonly name: string;
  readonly compiled: CompiledCluster;
  readonly needs: readonly SecretNeed[];
  /** At least the Kustomizations that substitute from those Secrets. */
  readonly rendered: RenderedCluster;
}

export interface FleetSecrets {
  readonly project: string;
  /** The selected clusters, also those that need no Secret. */
  readonly clusters: readonly ClusterSecrets[];
  readonly diagnostics: readonly Diagnostic[];
}

/** The Secrets that the selected clusters need. Throws if there is a fault in the project or in what reads them. */
export async function findSecrets(workspace: Workspace, options: LoadOptions): Promise<FleetSecrets> {
  const fleet = await compileFleet(workspace, options);
  if (!fleet.project || hasErrors(fleet.diagnostics)) throw new FleetwrightError(fleet.diagnostics);
  const renderer = await openRenderer(workspace, { fleet });
  const clusters: ClusterSecrets[] = [];
  for (const start of renderer.starts) {
    const { name, compiled } = start;
    if (!compiled) continue;
    const needs = await secretNeeds(workspace, compiled);
    const rendered = await renderer.render(start, (reader) => needs.some((need) => substitutesFrom(reader, need)));
    clusters.push({ name, compiled, needs, rendered });
  }
  const renderFaults = errorsOf(
    clusters.flatMap(({ needs, rendered }) => (needs.length > 0 ? rendered.diagnostics : [])),
  );
  if (renderFaults.length > 0) throw new FleetwrightError([...fleet.diagnostics, ...renderFaults]);
  return { project: fleet.project.name, clusters, diagnostics: fleet.diagnostics };
}
