import pLimit from 'p-limit';
import { type Diagnostic, fail, mergeDiagnostics, warning } from '../diagnostics/diagnostic.js';
import type { Workspace } from '../workspace/workspace.js';
import { findBundles } from './artifact/bundles.js';
import { provenanceOf } from './artifact/revision.js';
import {
  ignoredFileWarnings,
  type PlannedShipment,
  planShipment,
  type Shipment,
  type Uploads,
} from './artifact/shipment.js';
import { type PreparedFleet, prepareFleet, type ShipOptions } from './prepare.js';
import { attempt, DEFAULT_CONCURRENCY } from './target.js';

export interface PushOptions extends ShipOptions {
  readonly dryRun?: boolean;
  /** Push an artifact that holds no file. */
  readonly allowEmpty?: boolean;
}

export interface PushResult {
  /** Those that were pushed or, in a dry run, would be. */
  readonly artifacts: readonly Shipment[];
  readonly diagnostics: readonly Diagnostic[];
}

/** A tag that cannot be pushed has no shipment, and an error that names its clusters. */
export async function planShipments(
  fleet: PreparedFleet,
  options: ShipOptions,
): Promise<{ readonly shipments: readonly PlannedShipment[]; readonly diagnostics: readonly Diagnostic[] }> {
  const { checkout, project } = fleet;
  const bundles = await findBundles(fleet, options);
  const provenance = provenanceOf(checkout, project.name);
  const uploads: Uploads = new Map();
  const outcomes = await pLimit(DEFAULT_CONCURRENCY).map(bundles, (bundle) =>
    attempt(bundle.selected, () => planShipment(checkout, bundle, provenance, uploads, options)),
  );
  return {
    shipments: outcomes.flatMap(({ result }) => result ?? []),
    diagnostics: [...ignoredFileWarnings(checkout, bundles), ...outcomes.flatMap(({ faults }) => faults)],
  };
}

/** Checks the selected clusters, and pushes one Flux artifact for each repository and tag that they read. */
export async function pushFleet(workspace: Workspace, options: PushOptions = {}): Promise<PushResult> {
  const fleet = await prepareFleet(workspace, options);
  const { shipments, diagnostics } = await planShipments(fleet, options);
  const outcomes = await pLimit(DEFAULT_CONCURRENCY).map(shipments, ({ shipment, movesClusters, push }) =>
    attempt(shipment.clusters, async () => {
      if (shipment.files === 0 && movesClusters && !options.allowEmpty) {
        fail('empty-build', `no Kustomization reads a file, so ${shipment.url} would be emptied`, {
          hint: "Check the clusters' templates and labels. To empty it on purpose, add --allow-empty.",
        });
      }
      options.onProgress?.(`Pushing ${shipment.url}`);
      if (!options.dryRun) await push();
      return shipment;
    }),
  );
  const readsGit =
    fleet.clusters.length > 0 && fleet.clusters.every(({ compiled }) => !compiled.cluster.resource.spec.oci);
  const hint = 'A git cluster reads its repository: commit generated/ and run "git push".';
  return {
    artifacts: outcomes.flatMap(({ result }) => result ?? []),
    diagnostics: mergeDiagnostics([
      ...fleet.diagnostics,
      ...diagnostics,
      ...outcomes.flatMap(({ faults }) => faults),
      ...(readsGit ? [warning('nothing-to-push', 'no selected cluster has an "oci" source', { hint })] : []),
    ]),
  };
}
