import { stringAt } from '../../base/data.js';
import { remember } from '../../base/remember.js';
import { type Diagnostic, diagnosticsOf, error, warning } from '../../diagnostics/diagnostic.js';
import { type Plan, SENSITIVE_TEXT } from '../../terraform/model.js';
import { plannedOutputs } from '../../terraform/outputs.js';
import { certainSecrets, type SecretTest } from '../../terraform/secrets.js';
import { overlayTree } from '../../workspace/tree/memory.js';
import { type Workspace, withTree } from '../../workspace/workspace.js';
import { type ClusterFile, readClusterFiles } from '../read/clusters.js';
import { Report } from '../report.js';
import { selectClusters } from '../select.js';
import { mapOutputs, readStoredValues, storedValuesText } from './mapping.js';

export interface ClusterPlan {
  /** A cluster's name, or a glob. */
  readonly cluster: string;
  readonly plan: Plan;
}

/** A cluster value that will differ from the stored one once the plan is applied and pulled. */
export interface PlannedValue {
  readonly cluster: string;
  readonly name: string;
  /** The output, then the path into it. */
  readonly output: string;
  /** Absent if it has never been pulled. */
  readonly before?: string;
  readonly after: string;
  /** Some or all of `after` reads `(known after apply)`. */
  readonly unknown: boolean;
}

export interface PlanOverlay {
  /** The workspace as it would be after applying the plans and pulling their outputs. */
  readonly workspace: Workspace;
  readonly values: readonly PlannedValue[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Lays each plan's outputs over its clusters' stored Terraform values. Nothing is written. */
export function overlayPlans(workspace: Workspace, plans: readonly ClusterPlan[]): PlanOverlay {
  const report = new Report(workspace.tree);
  const files = new Map<string, string>();
  const values: PlannedValue[] = [];
  const secrets = new Map<Plan, SecretTest>();
  for (const [cluster, plan] of assignPlans(workspace, plans, report)) {
    const isSecret = remember(secrets, plan, () => certainSecrets(plan));
    const { file, stored } = readStoredValues(cluster, report);
    const storedText = (name: string): string | undefined => stringAt(stored?.values, [name]);
    const mapped = mapOutputs(cluster, plannedOutputs(plan), report).map((value) => {
      if (value.text === storedText(value.name) || !isSecret(value.text)) return value;
      report.add(hiddenValue(cluster, value.output));
      return { ...value, text: SENSITIVE_TEXT };
    });
    // A mapping that fails has been reported; the stored values keep the rest of the diff sound.
    if (mapped.length < Object.keys(cluster.resource?.spec.terraform?.values ?? {}).length) continue;
    files.set(file, storedValuesText(cluster.name, mapped));
    for (const { name, output, text, unknown } of mapped) {
      const before = storedText(name);
      if (text !== before) values.push({ cluster: cluster.name, name, output, before, after: text, unknown });
    }
  }
  const tree = overlayTree(workspace.tree, Object.fromEntries(files));
  return { workspace: withTree(workspace, tree), values, diagnostics: report.diagnostics };
}

/** The clusters that take values from Terraform, each with its plan. */
function assignPlans(workspace: Workspace, plans: readonly ClusterPlan[], report: Report): Map<ClusterFile, Plan> {
  const assigned = new Map<ClusterFile, Plan>();
  // A plain Flux repository has no values to lay outputs over.
  if (workspace.kind !== 'project') return assigned;
  const { files } = readClusterFiles(workspace.tree);
  for (const { cluster: pattern, plan } of plans) {
    try {
      const clusters = selectClusters(files, { clusters: [pattern] }).filter(
        ({ resource }) => resource?.spec.terraform,
      );
      if (clusters.length === 0) report.add(notMapped(pattern));
      for (const cluster of clusters) {
        if (assigned.has(cluster)) report.add(twoPlans(cluster));
        else assigned.set(cluster, plan);
      }
    } catch (caught) {
      report.add(...diagnosticsOf(caught));
    }
  }
  return assigned;
}

function notMapped(cluster: string): Diagnostic {
  return warning('terraform-not-mapped', `${cluster} takes no values from Terraform, so the plan changes none`, {
    hint: `Add "terraform", with "dir" and "values", to the cluster's spec.`,
  });
}

function twoPlans({ name }: ClusterFile): Diagnostic {
  return error('terraform-two-plans', `${name} is given more than one plan`, {
    hint: 'A cluster takes its values from one configuration. Give only its plan.',
  });
}

function hiddenValue({ name }: ClusterFile, output: string): Diagnostic {
  return warning('terraform-sensitive-output', `"${output}" holds a value that the plan marks as sensitive elsewhere`, {
    clusters: [name],
    hint: 'It is hidden here, but "terraform pull" would store it in clear. Keep secrets out of mapped outputs.',
  });
}
