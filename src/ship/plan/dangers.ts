// The guard of an apply: each danger needs an allowance, whether the comparison found it or the cluster's inventory.
import { type Diagnostic, error, inClusters } from '../../diagnostics/diagnostic.js';
import { listNames } from '../../diagnostics/wording.js';
import { Allowances, unusedAllowance } from '../../diff/allow.js';
import { objectName } from '../../diff/format/present.js';
import type { Change, DiffReport } from '../../diff/model.js';
import { describeChange, type ObjectChange } from './changes.js';

export const DATA_LOSS = 'data-loss';

export interface Allowed {
  /** Accept the dangers to these objects, as in `PersistentVolumeClaim/db/data`, or to the objects of these files. */
  readonly allow?: readonly string[];
  /** Accept every danger. */
  readonly allowDataLoss?: boolean;
}

export interface ClusterChanges {
  readonly name: string;
  readonly changes: readonly ObjectChange[];
}

const isDanger = ({ severity }: Change['risks'][number]): boolean => severity === 'danger';

/** The refusals, with what the comparison had to say. */
export function dangerFaults(
  clusters: readonly ClusterChanges[],
  report: DiffReport,
  { allow = [], allowDataLoss }: Allowed,
): Diagnostic[] {
  const dangerous = report.changes.filter(({ risks }) => risks.some(isDanger));
  const isAccepted = ({ risks }: Change): boolean => risks.filter(isDanger).every(({ accepted }) => accepted);
  const accepted = new Set(dangerous.filter(isAccepted).map(objectName));
  const allowances = new Allowances(allow);
  const refusals = clusters.flatMap(({ name, changes }) => {
    const isRefused = (object: string): boolean => !allowances.accepts(object, []) && !accepted.has(object);
    const deletions = changes
      .map((change) => ({ ...change, data: change.data?.filter(isRefused) ?? [] }))
      .filter(({ data }) => data.length > 0);
    const named = new Set(deletions.flatMap(({ data }) => data));
    const others = dangerous.filter(
      (change) => change.clusters.includes(name) && !isAccepted(change) && !named.has(objectName(change)),
    );
    return inClusters([name], [...deletions.map(refusedDeletion), ...others.map(refusedChange)]);
  });
  // An allowance that the comparison had no use for may have been meant for the inventory.
  const used = allow
    .filter((text) => !allowances.unmatched.includes(text))
    .map((text) => unusedAllowance(text).message);
  return [...(allowDataLoss ? [] : refusals), ...report.diagnostics.filter(({ message }) => !used.includes(message))];
}

function remedy(objects: readonly string[]): string {
  return `If that is meant, add ${objects.map((object) => `--allow ${object}`).join(' ')}, or --allow-data-loss for every danger.`;
}

function refusedDeletion(deletion: ObjectChange & { readonly data: readonly string[] }): Diagnostic {
  const name = describeChange(deletion);
  const data = deletion.data.filter((each) => each !== name);
  const loss = data.length > 0 ? listNames(data) : `any data that it holds (${deletion.note})`;
  return error(DATA_LOSS, `without --allow-data-loss, refusing to delete ${name}, and with it ${loss}`, {
    hint: `${remedy(deletion.data)} To keep the data, first apply with "preservation" set.`,
  });
}

function refusedChange(change: Change): Diagnostic {
  const dangers = change.risks.filter(isDanger);
  const name = objectName(change);
  return error(DATA_LOSS, `refusing to ${change.action} ${name}: ${dangers.map(({ message }) => message).join('; ')}`, {
    hint: `${dangers[0]?.hint} ${remedy([name])}`,
  });
}
