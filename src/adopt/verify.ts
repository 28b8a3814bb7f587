// An import is written only if it changes nothing but who applies the Kustomization, and from where.
import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../base/group-by.js';
import { error, errorsOf, FleetwrightError } from '../diagnostics/diagnostic.js';
import { listNames } from '../diagnostics/wording.js';
import { diffFleet } from '../diff/fleet.js';
import { objectName } from '../diff/format/present.js';
import type { Change } from '../diff/model.js';
import { describeObject, type KubeObject } from '../kubernetes/object.js';
import { ROOT_KUSTOMIZATION } from '../project/source.js';
import type { RenderOptions } from '../render/model.js';
import { ignoredByGit } from '../workspace/git/working-tree.js';
import { isWithin } from '../workspace/tree/tree.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Draft } from './draft.js';
import { cannotImport, type Importable } from './survey.js';
import { settingsOf } from './template.js';

/** The project's own settings for all its Kustomizations must not reach this one unasked. */
export function requireSameSettings(occurrence: Importable, made: KubeObject): void {
  const [before, after] = [settingsOf(occurrence.object), settingsOf(made)];
  // A project always sets these two. Where they were unset, they only decide how soon Flux tries again.
  const isDefault = (field: string): boolean => ['timeout', 'retryInterval'].includes(field) && !(field in before);
  const fields = Object.keys({ ...before, ...after }).filter(
    (field) => !isDefault(field) && !isDeepStrictEqual(before[field], after[field]),
  );
  if (fields.length === 0) return;
  const hint = 'A "flux" or "scheduling" block of the project, a group or the cluster sets that. Narrow it first.';
  cannotImport(occurrence, `the project would change its ${listNames(fields)}`, hint);
}

export interface Step {
  readonly repository: Workspace;
  /** The project's folder. */
  readonly project: string;
  readonly before: Draft;
  readonly after: Draft;
  readonly occurrences: readonly [Importable, ...Importable[]];
}

/** Renders both sides as `diff` does, and throws unless the workloads are identical and nothing would be pruned. */
export async function requireSameWorkloads(
  { repository, project, before, after, occurrences }: Step,
  options: RenderOptions,
): Promise<void> {
  const name = describeObject(occurrences[0].object);
  const { summary, changes, diagnostics } = await diffFleet(
    { ...repository, tree: before.tree },
    { ...repository, tree: after.tree },
    { ...options, suspects: after.changes.map(({ file }) => file) },
  );
  const isExpected = (change: Change): boolean =>
    change.action === 'update'
      ? objectName(change) === name
      : change.action === 'create' && change.kind === 'Kustomization' && change.name === ROOT_KUSTOMIZATION;
  const errors = errorsOf(diagnostics);
  // diff suspects any file that Flux does not read of feeding an outside artifact. We know what these are for.
  const written = new Set(after.changes.flatMap((change) => (change.after === null ? [] : change.file)));
  const hasGap = occurrences.some(({ cluster, kustomization }) =>
    cluster.gaps.some(({ object }) => object === undefined || object === kustomization.definition),
  );
  const unseen = summary.unseen.filter(({ file }) => hasGap || !(isWithin(project, file) && written.has(file)));
  const causes = [
    ...errors.map(({ message, file }) => `the result would not render: ${message}${file ? ` (${file})` : ''}`),
    ...changes.filter((change) => !isExpected(change)).map(describeChange),
    ...changes.flatMap((change) =>
      change.risks
        .filter(({ severity }) => severity === 'danger')
        .map(({ message }) => `${objectName(change)}: ${message}`),
    ),
    ...groupBy(unseen, ({ reason }) => reason).map(
      ([{ file, reason }]) => `the effect of ${file} cannot be seen: ${reason}`,
    ),
    ...[...summary.added, ...summary.removed].map((cluster) => `the cluster ${cluster} would come or go`),
    ...(errors.length > 0 ? [] : summary.incomplete).map((cluster) => `a part of ${cluster} cannot be compared`),
  ];
  if (causes.length === 0) return;
  const remedy =
    unseen[0]?.remedy ??
    'If the project exists, its generated/ must be up to date, and the "ignore" and "sparseCheckout" of the source must let it through.';
  const hint = `Nothing was written. ${remedy}`;
  throw new FleetwrightError([
    error('cannot-import', `${name} cannot be imported: ${causes.slice(0, 5).join('; ')}`, { hint }),
  ]);
}

function describeChange(change: Change): string {
  const fields =
    change.fields.length > 0
      ? ` (${listNames(
          change.fields.map(({ path }) => path),
          3,
        )})`
      : '';
  return `it would ${change.action} ${objectName(change)}${fields} in ${listNames(change.clusters, 3)}`;
}

/** A new file that git ignores would not be committed, and Flux would prune what it holds. */
export function requireCommittable({ repository, after, occurrences }: Step): void {
  const created = after.changes.filter(({ before }) => before === undefined).map(({ file }) => file);
  const ignored = ignoredByGit(repository.root, created);
  if (ignored.length === 0) return;
  cannotImport(
    occurrences[0],
    `git would ignore ${listNames(ignored, 3)}`,
    'Change .gitignore so that these are committed.',
  );
}
