import pLimit from 'p-limit';
import { type Diagnostic, error, fail, mergeDiagnostics, warning } from '../diagnostics/diagnostic.js';
import { listNames } from '../diagnostics/wording.js';
import { type Gate, gateVerdict } from '../diff/gate.js';
import type { DiffReport } from '../diff/model.js';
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
import { compareMovedTags } from './compare/moved-tags.js';
import type { Workloads } from './compare/workloads.js';
import type { Allowed } from './plan/dangers.js';
import { type PreparedFleet, prepareFleet, type ShipOptions } from './prepare.js';
import { attempt, DEFAULT_CONCURRENCY } from './target.js';

export interface PushOptions extends ShipOptions, Pick<Allowed, 'allow'> {
  readonly dryRun?: boolean;
  /** Push an artifact that holds no file. */
  readonly allowEmpty?: boolean;
  /** Push nothing if moving a tag is a danger, or any change, to its clusters. */
  readonly failOn?: Gate;
}

export interface PushResult {
  /** Those that were pushed or, in a dry run, would be. */
  readonly artifacts: readonly Shipment[];
  /** What changes in the clusters whose tags move, as `diff` reports it. */
  readonly workloads?: Workloads;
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
  const report = await compareMovedTags(fleet, shipments, options);
  const refusals = report && options.failOn ? gateFaults(options.failOn, report) : [];
  const wanted = refusals.length > 0 ? [] : shipments;
  const outcomes = await pLimit(DEFAULT_CONCURRENCY).map(wanted, ({ shipment, movesClusters, push }) =>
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
    workloads: report && { summary: report.summary, changes: report.changes },
    diagnostics: mergeDiagnostics([
      ...fleet.diagnostics,
      ...diagnostics,
      ...(report?.diagnostics ?? []),
      ...refusals,
      ...outcomes.flatMap(({ faults }) => faults),
      ...(readsGit ? [warning('nothing-to-push', 'no selected cluster has an "oci" source', { hint })] : []),
    ]),
  };
}

function gateFaults(gate: Gate, report: DiffReport): Diagnostic[] {
  // --allow names objects, so it cannot accept a cluster that was not compared. That fails the gate too.
  const { incomplete } = report.summary;
  const unseen = incomplete.length > 0 && `--fail-on ${gate} could not compare all of ${listNames(incomplete)}.`;
  const verdict = gateVerdict(gate, report) ?? unseen;
  const hint = 'Accept a danger that is meant with --allow OBJECT, or push without --fail-on.';
  return verdict ? [error('push-refused', `nothing was pushed: ${verdict}`, { hint })] : [];
}
