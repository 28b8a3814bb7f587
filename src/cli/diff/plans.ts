import { type Diagnostic, diagnosticsOf, FleetwrightError, hasErrors } from '../../diagnostics/diagnostic.js';
import type { DiffSides } from '../../diff/base.js';
import type { ClusterPlanSummary } from '../../diff/model.js';
import { type ClusterPlan, overlayPlans, type PlannedValue } from '../../project/terraform/overlay.js';
import { readPlan } from '../../terraform/plan.js';
import { summarisePlan } from '../../terraform/summary.js';

export interface PlanFile {
  readonly cluster: string;
  readonly file: string;
}

export interface Planned {
  /** The head is as it will be once the plans are applied and their outputs pulled. */
  readonly sides: DiffSides;
  readonly plans: readonly ClusterPlanSummary[];
  readonly values: readonly PlannedValue[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Reads the plans of `--terraform-plan`, and lays their outputs over the head. */
export async function withPlans(
  sides: DiffSides,
  files: readonly PlanFile[],
  allow?: readonly string[],
): Promise<Planned> {
  const faults: Diagnostic[] = [];
  const read: ClusterPlan[] = [];
  for (const { cluster, file } of files) {
    try {
      read.push({ cluster, plan: await readPlan(file) });
    } catch (caught) {
      faults.push(...diagnosticsOf(caught));
    }
  }
  if (hasErrors(faults)) throw new FleetwrightError(faults);

  const { workspace, values, diagnostics } = overlayPlans(sides.head, read);
  const plans = read.map(({ cluster, plan }) => ({ cluster, summary: summarisePlan(plan, { allow }) }));
  return {
    // The outputs are laid over files that git does not know to have changed.
    sides: { ...sides, head: workspace, suspects: sides.suspects && [...sides.suspects, 'clusters'] },
    plans,
    values,
    diagnostics: [...diagnostics, ...plans.flatMap(({ summary }) => summary.diagnostics)],
  };
}
