import { resolve } from 'node:path';
import pLimit from 'p-limit';
import { stringAt } from '../../base/data.js';
import { remember } from '../../base/remember.js';
import {
  type Diagnostic,
  diagnosticsOf,
  error,
  FleetwrightError,
  fail,
  hasErrors,
} from '../../diagnostics/diagnostic.js';
import { listNames } from '../../diagnostics/wording.js';
import { fetchOutputs, type Outputs, type TerraformProgram } from '../../terraform/outputs.js';
import { changeFiles, type FileChange } from '../../workspace/tree/edit.js';
import type { Workspace } from '../../workspace/workspace.js';
import { below, locate } from '../../yaml/locate.js';
import { type ClusterFile, readClusterFiles } from '../read/clusters.js';
import { noProject } from '../read/project.js';
import { Report } from '../report.js';
import { type ClusterFilter, selectClusters } from '../select.js';
import { type MappedValue, mapOutputs, readStoredValues, storedValuesText } from './mapping.js';
import { reportValueClashes } from './values.js';

export interface PullOptions {
  readonly filter?: ClusterFilter;
  /** Outputs that were read elsewhere. By default each cluster's `dir` is asked. */
  readonly outputs?: Outputs;
  readonly program?: TerraformProgram;
  /** `check` makes a stale file an error. Only `write`, the default, writes. */
  readonly mode?: 'write' | 'dry-run' | 'check';
}

export interface PulledValue {
  readonly name: string;
  /** Absent for a value that is no longer mapped, as is `after`. */
  readonly output?: string;
  readonly before?: string;
  readonly after?: string;
}

export interface PulledCluster {
  readonly name: string;
  readonly file: string;
  readonly status: 'created' | 'updated' | 'unchanged';
  readonly changes: readonly PulledValue[];
}

export interface PullResult {
  readonly clusters: readonly PulledCluster[];
  readonly diagnostics: readonly Diagnostic[];
}

// Each run waits on a remote backend far more than it computes.
const PARALLEL_RUNS = 8;

/** Stores each cluster's mapped Terraform outputs in its `terraform.yaml`. If anything fails, no file is written. */
export async function pullOutputs(workspace: Workspace, options: PullOptions = {}): Promise<PullResult> {
  const { mode = 'write' } = options;
  const report = new Report(workspace.tree);
  const clusters = mappedClusters(workspace, options.filter, report);
  if (options.outputs) refuseSeveralConfigurations(workspace, clusters);
  const outputs = options.outputs
    ? clusters.map(() => options.outputs)
    : await fetchAll(workspace, clusters, options, report);
  const pulled = clusters.flatMap((cluster, index) => {
    reportValueClashes(cluster, report);
    const found = outputs[index];
    return found ? [pullInto(cluster, mapOutputs(cluster, found, report), report)] : [];
  });
  if (hasErrors(report.diagnostics)) return { clusters: [], diagnostics: report.diagnostics };

  const stale = pulled.filter(({ cluster }) => cluster.status !== 'unchanged');
  if (mode === 'check') report.add(...stale.map(({ cluster }) => staleError(cluster)));
  const changes = stale.map(({ change }) => change);
  if (mode === 'write') changeFiles(workspace.root, changes);
  return { clusters: pulled.map(({ cluster }) => cluster), diagnostics: report.diagnostics };
}

function mappedClusters(workspace: Workspace, filter: ClusterFilter | undefined, report: Report): ClusterFile[] {
  if (workspace.kind !== 'project') throw new FleetwrightError([noProject(workspace)]);
  const { files, diagnostics } = readClusterFiles(workspace.tree);
  const selected = selectClusters(files, filter);
  report.add(...diagnostics, ...selected.flatMap((cluster) => cluster.diagnostics));
  const mapped = selected.filter(({ resource }) => resource?.spec.terraform);
  if (mapped.length === 0 && !filter?.shard && !hasErrors(report.diagnostics)) {
    fail('terraform-not-mapped', 'no selected cluster takes values from Terraform', {
      hint: `Add "terraform", with "dir" and "values", to a cluster's spec.`,
    });
  }
  return mapped;
}

function configurationFolder({ root }: Workspace, { folder, resource }: ClusterFile): string | undefined {
  const dir = resource?.spec.terraform?.dir;
  return dir === undefined ? undefined : resolve(root, folder, dir);
}

/** One configuration's outputs must not land in the clusters of another, whose outputs have the same names. */
function refuseSeveralConfigurations(workspace: Workspace, clusters: readonly ClusterFile[]): void {
  if (new Set(clusters.map((cluster) => configurationFolder(workspace, cluster))).size < 2) return;
  const names = listNames(clusters.map(({ name }) => name));
  fail('terraform-several-dirs', `one set of outputs was given, but the clusters differ in "dir": ${names}`, {
    hint: 'Name the cluster that the outputs belong to with --cluster.',
  });
}

/** Asks each configuration once, however many clusters share it. */
function fetchAll(
  workspace: Workspace,
  clusters: readonly ClusterFile[],
  { program }: PullOptions,
  report: Report,
): Promise<(Outputs | undefined)[]> {
  const limit = pLimit(PARALLEL_RUNS);
  const runs = new Map<string, Promise<Outputs>>();
  const outputsOf = async (cluster: ClusterFile): Promise<Outputs | undefined> => {
    const folder = configurationFolder(workspace, cluster);
    const at = below(cluster.source, 'spec', 'terraform', 'dir');
    if (folder === undefined) {
      const hint = 'Add "dir", or give the outputs with --from FILE.';
      report.error('terraform-no-dir', `${cluster.name} names no Terraform configuration`, { at, hint });
      return undefined;
    }
    try {
      return await remember(runs, folder, () => limit(fetchOutputs, folder, program));
    } catch (caught) {
      const place = (code: string): object => (code === 'program-missing' ? {} : locate(workspace.tree, at));
      report.add(
        ...diagnosticsOf(caught).map((fault) => ({ ...fault, ...place(fault.code), clusters: [cluster.name] })),
      );
      return undefined;
    }
  };
  return Promise.all(clusters.map(outputsOf));
}

function pullInto(
  cluster: ClusterFile,
  values: readonly MappedValue[],
  report: Report,
): { cluster: PulledCluster; change: FileChange } {
  const { file, stored } = readStoredValues(cluster, report);
  const changed = values
    .map(({ name, output, text }) => ({ name, output, before: stringAt(stored?.values, [name]), after: text }))
    .filter(
      ({ name, output, before, after }) => before !== after || (stringAt(stored?.outputs, [name]) ?? output) !== output,
    );
  const dropped = Object.entries(stored?.values ?? {})
    .filter(([name]) => !values.some((value) => value.name === name))
    .map(([name, before]) => ({ name, before }));
  const changes = [...changed, ...dropped];
  const status = !report.tree.kind(file) ? 'created' : stored && changes.length === 0 ? 'unchanged' : 'updated';
  const change = { file, before: report.tree.read(file), after: storedValuesText(cluster.name, values) };
  return { cluster: { name: cluster.name, file, status, changes }, change };
}

function staleError({ name, file, status, changes }: PulledCluster): Diagnostic {
  const names = listNames(changes.map((change) => change.name));
  return error('terraform-stale', status === 'created' ? `${file} is missing` : `${file} is stale: ${names}`, {
    file,
    hint: `Run "fleetwright terraform pull -c ${name}" and commit the file.`,
  });
}
