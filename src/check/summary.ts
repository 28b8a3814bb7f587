import { groupBy } from '../base/group-by.js';
import { describeGaps } from '../cluster/coverage.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { nameOf } from '../flux/kinds/kustomization.js';
import type { NotEvaluated } from '../kubernetes/schema/fault.js';
import type { Finding } from './findings.js';
import type { Inventory } from './inventory.js';
import type { ObjectType } from './kinds.js';
import type { CheckSummary } from './model.js';

/** What was checked in one cluster. */
export interface Tally extends Pick<CheckSummary, 'kustomizations' | 'objects' | 'notRendered' | 'unseen'> {
  readonly withoutSchema: ReadonlyMap<ObjectType, number>;
  readonly notEvaluated: CheckSummary['notEvaluated'];
}

export function tallyOf({ cluster, members }: Inventory, findings: readonly Finding[]): Tally {
  const notRendered = cluster.kustomizations.filter(({ status }) => status !== 'rendered').map(nameOf);
  const withoutSchema = new Map<ObjectType, number>();
  for (const { info, facts } of members) {
    const isRefused = info.refusal && facts.verdict?.findings.some(({ code }) => code === info.refusal?.code);
    if (!info.schema && !isRefused) withoutSchema.set(facts.type, (withoutSchema.get(facts.type) ?? 0) + 1);
  }
  const kustomizations = cluster.kustomizations.length - notRendered.length;
  const skips = findings.flatMap(({ skipped, at }) => (skipped ? [{ ...skipped, at }] : []));
  const notEvaluated = groupBy(skips, ruleAndReason).map((group) => {
    const [{ rule, reason }] = group;
    return { rule, reason, objects: new Set(group.map(({ at }) => at)).size };
  });
  return {
    kustomizations,
    objects: members.length,
    notRendered,
    unseen: describeGaps(cluster),
    withoutSchema,
    notEvaluated,
  };
}

function ruleAndReason({ rule, reason }: NotEvaluated): string {
  return `${rule} ${reason}`;
}

export function summarise(
  tallies: readonly Tally[],
  diagnostics: readonly Diagnostic[],
  { failedClusters, ignored, old }: Pick<CheckSummary, 'failedClusters' | 'ignored' | 'old'>,
): CheckSummary {
  const total = (field: 'kustomizations' | 'objects'): number => tallies.reduce((sum, tally) => sum + tally[field], 0);
  const union = (field: 'notRendered' | 'unseen'): string[] =>
    [...new Set(tallies.flatMap((tally) => tally[field]))].sort();
  const kinds = groupBy(
    tallies.flatMap(({ withoutSchema }) => [...withoutSchema]),
    ([{ apiVersion, kind }]) => `${apiVersion} ${kind}`,
  );
  const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
  return {
    clusters: tallies.length,
    kustomizations: total('kustomizations'),
    objects: total('objects'),
    failedClusters,
    notRendered: union('notRendered'),
    unseen: union('unseen'),
    kindsWithoutSchema: kinds
      .map((counts) => ({
        apiVersion: counts[0][0].apiVersion,
        kind: counts[0][0].kind,
        objects: counts.reduce((sum, [, objects]) => sum + objects, 0),
      }))
      .sort((left, right) => right.objects - left.objects),
    notEvaluated: groupBy(
      tallies.flatMap(({ notEvaluated }) => notEvaluated),
      ruleAndReason,
    )
      .map((counts) => ({ ...counts[0], objects: counts.reduce((sum, { objects }) => sum + objects, 0) }))
      .sort((left, right) => right.objects - left.objects),
    errors,
    warnings: diagnostics.length - errors,
    ignored,
    old,
  };
}
