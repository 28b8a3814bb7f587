import { type Diagnostic, errorsOf, FleetwrightError, fail } from '../../diagnostics/diagnostic.js';
import { listNames } from '../../diagnostics/wording.js';
import { type LoadOptions, loadProject } from '../../project/load.js';
import type { Dialect } from '../../project/model.js';
import type { Workspace } from '../../workspace/workspace.js';
import { type ClusterApps, readClusterApps } from '../install/cluster-apps.js';

export interface ClusterChoice {
  /** May be left out where only one cluster fits. */
  readonly cluster?: string;
  readonly compatibility?: Dialect;
}

export interface OpenClusters {
  readonly clusters: readonly ClusterApps[];
  /** Whether a selected cluster could not be read, so that its environments and instances are unknown. */
  readonly incomplete: boolean;
  /** The project's errors. Those in environments and instances are each cluster's own. */
  readonly errors: readonly Diagnostic[];
}

export function openClusters(workspace: Workspace, options: LoadOptions): OpenClusters {
  const { project, diagnostics } = loadProject(workspace, options);
  if (!project) throw new FleetwrightError(diagnostics);
  return {
    clusters: project.clusters.map((cluster) => readClusterApps(workspace.tree, cluster)),
    incomplete: project.failed.length > 0,
    errors: errorsOf(diagnostics),
  };
}

/** The one cluster that an edit is for: the named one, else the only one, else the only one that `fits`. */
export function chooseCluster(
  workspace: Workspace,
  { cluster, compatibility }: ClusterChoice,
  fits: (apps: ClusterApps) => boolean = () => true,
): ClusterApps {
  const filter = cluster === undefined ? undefined : { clusters: [cluster] };
  const { clusters, incomplete, errors } = openClusters(workspace, { filter, compatibility });
  if (incomplete) throw new FleetwrightError(errors);
  const fitting = clusters.filter(fits);
  const candidates = fitting.length > 0 ? fitting : clusters;
  const [only, other] = candidates;
  if (!only) fail('no-match', 'the project has no cluster', { hint: 'Add one as clusters/NAME/cluster.yaml.' });
  if (other) {
    const names = listNames(candidates.map((apps) => apps.cluster.name));
    const cause =
      fitting.length > 0
        ? `this could be meant for any of the clusters ${names}`
        : `none of the clusters ${names} has that instance or environment`;
    fail('ambiguous-cluster', cause, {
      hint: 'Name one with --cluster. "fleetwright app list" and "env list" show what each has.',
    });
  }
  return only;
}

/** The errors in one file of a cluster's apps. */
export function errorsIn({ diagnostics }: ClusterApps, file: string): Diagnostic[] {
  return diagnostics.filter((diagnostic) => diagnostic.file === file);
}
