import { remember } from '../../base/remember.js';
import { compileFleet } from '../../compile/fleet.js';
import type { CompiledCluster } from '../../compile/model.js';
import { diagnosticsOf } from '../../diagnostics/diagnostic.js';
import type { DiffReport } from '../../diff/model.js';
import { openCheckout } from '../artifact/revision.js';
import type { PlannedShipment } from '../artifact/shipment.js';
import type { Allowed } from '../plan/dangers.js';
import type { PreparedFleet, ShipOptions } from '../prepare.js';
import { type Fetched, FetchedFiles, holdsPathOf } from './fetched.js';
import { compareWorkloads, type Transition } from './workloads.js';

/**
 * What a push does to the clusters that follow the tags it moves; nothing if it moves none. No cluster is asked, so
 * their Flux objects are taken to be those of the commit that the old artifact names, else those of today.
 */
export async function compareMovedTags(
  fleet: PreparedFleet,
  shipments: readonly PlannedShipment[],
  options: ShipOptions & Allowed,
): Promise<DiffReport | undefined> {
  const moving = shipments.filter(({ movesClusters }) => movesClusters);
  const digests = new Map(
    moving.flatMap(({ shipment, replaces }) => shipment.clusters.map((name) => [name, replaces])),
  );
  const artifacts = new FetchedFiles(fleet.checkout.workspace, options);
  const builds = new Map<string, Promise<ReadonlyMap<string, CompiledCluster>>>();
  const transitions: Transition[] = [];
  for (const cluster of fleet.clusters) {
    const [digest, { oci }] = [digests.get(cluster.name), cluster.compiled.cluster.resource.spec];
    if (!digest || !oci) continue;
    const fetched = await artifacts.artifact(oci, digest);
    const { commit } = fetched;
    const earlier = commit ? await remember(builds, commit, () => buildAt(fleet, commit, options)) : undefined;
    const compiled = servedBy(fetched, earlier?.get(cluster.name) ?? cluster.compiled);
    transitions.push({
      cluster,
      running: { compiled, files: fetched.files && [fetched.files], missing: fetched.missing },
    });
  }
  if (transitions.length === 0) return undefined;
  return compareWorkloads(fleet, transitions, fleet.clusters.length - transitions.length, options);
}

/** Empty if the clone lacks the commit. */
async function buildAt(
  { checkout }: PreparedFleet,
  commit: string,
  { compatibility }: ShipOptions,
): Promise<ReadonlyMap<string, CompiledCluster>> {
  try {
    const { clusters } = await compileFleet(openCheckout(checkout.working, commit).workspace, { compatibility });
    return new Map(clusters.map((compiled) => [compiled.name, compiled]));
  } catch (caught) {
    diagnosticsOf(caught);
    return new Map();
  }
}

function servedBy({ files }: Fetched, compiled: CompiledCluster): CompiledCluster {
  const objects = compiled.objects.filter(({ object }) => !files || holdsPathOf(files, object));
  return { ...compiled, objects };
}
