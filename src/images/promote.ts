import { type Diagnostic, FleetwrightError, fail, hasErrors, warning } from '../diagnostics/diagnostic.js';
import { listNames } from '../diagnostics/wording.js';
import { repositoryKey } from '../oci/reference.js';
import { versionStep } from '../oci/version.js';
import { openRenderer } from '../render/renderer.js';
import type { Workspace } from '../workspace/workspace.js';
import { isOverridable } from './copies.js';
import { counterpartOf, manifestChanges, valueChanges } from './counterparts.js';
import { emptyPlan, type ImagePlan, planEdits, warnOfHeld } from './edit/plan.js';
import { withEdits } from './files.js';
import { valueUses } from './find/values.js';
import { type ImageScope, takeInventory } from './inventory.js';
import { type Change, type NamedImage, placeOfUse, type ValueUse, versionText } from './model.js';
import { nameMatcher } from './names.js';
import { runningImages } from './rendered.js';

export interface PromoteOptions extends Omit<ImageScope, 'filter' | 'paths' | 'fleet'> {
  readonly from: string;
  /** Names or globs. */
  readonly to: readonly string[];
  /** Also give a cluster a version that is older than its own. */
  readonly allowDowngrade?: boolean;
}

/** Plans to give clusters the versions that another one runs. No other cluster changes, and no registry is asked. */
export async function planPromotion(workspace: Workspace, options: PromoteOptions): Promise<ImagePlan> {
  const { source, targets } = await clustersOf(workspace, options);
  const from = { ...options, filter: { clusters: [source] } };
  const to = { ...options, filter: { clusters: targets } };
  const [offered, present] = [await runningImages(workspace, from), await runningImages(workspace, to)];
  const { uses, reach, ...inventory } = await takeInventory(workspace, to);
  const diagnostics = [...offered.diagnostics, ...present.diagnostics, ...inventory.diagnostics];
  if (hasErrors(diagnostics)) return emptyPlan(diagnostics);

  const values = await valuesOf(workspace, from);
  const candidates = uses.flatMap((use) => {
    if (use.in === 'value') return valueChanges(use, values);
    return reach?.otherReaders(use.listed.file).length ? [] : manifestChanges(use, offered.running, present.running);
  });
  const changes: Change[] = [];
  const turnedDown = new Set<string>();
  for (const change of candidates.filter(({ use, to }) => versionText(to) !== versionText(use.reference))) {
    const obstacle = obstacleTo(change, options);
    if (obstacle) {
      diagnostics.push(obstacle);
      turnedDown.add(repositoryKey(change.use.reference));
    } else {
      changes.push(change);
    }
  }
  const plan = await planEdits(workspace, changes, to);
  diagnostics.push(...plan.diagnostics);

  const after = plan.edits.length > 0 ? await runningImages(withEdits(workspace, plan.edits), to) : present;
  if (hasErrors(after.diagnostics)) return emptyPlan([...diagnostics, ...after.diagnostics]);
  const unexplained = after.running
    .filter(nameMatcher(options.names))
    .filter(({ reference }) => !turnedDown.has(repositoryKey(reference)));
  return {
    ...plan,
    diagnostics: [...diagnostics, ...unexplained.flatMap((image) => warnIfBehind(image, offered.running, source))],
  };
}

async function clustersOf(
  workspace: Workspace,
  options: PromoteOptions,
): Promise<{ source: string; targets: string[] }> {
  const namesOf = async (clusters: readonly string[]): Promise<string[]> => {
    const { starts, diagnostics } = await openRenderer(workspace, { ...options, filter: { clusters } });
    if (hasErrors(diagnostics)) throw new FleetwrightError(diagnostics);
    return starts.map(({ name }) => name);
  };
  const [source = options.from, ...rivals] = await namesOf([options.from]);
  if (rivals.length > 0) {
    fail('ambiguous-cluster', `"${options.from}" matches ${listNames([source, ...rivals])}`, {
      hint: 'Promote from one cluster.',
    });
  }
  const targets = (await namesOf(options.to)).filter((name) => name !== source);
  if (options.to.length === 0 || targets.length === 0) {
    fail('no-match', `there is no cluster to promote to beside ${source} itself`, { hint: 'Name another cluster.' });
  }
  return { source, targets };
}

async function valuesOf(workspace: Workspace, scope: ImageScope): Promise<ValueUse[]> {
  if (workspace.kind !== 'project') return [];
  const { project } = (await import('../project/load.js')).loadProject(workspace, scope);
  return project ? valueUses(workspace.tree, project, false) : [];
}

function obstacleTo(change: Change, { allowDowngrade, from }: PromoteOptions): Diagnostic | undefined {
  const { use, to } = change;
  const stays = (code: string, cause: string, hint: string): Diagnostic =>
    warning(code, `"${use.listed.container}" stays at ${use.reference.tag}: ${cause}`, {
      ...placeOfUse(use),
      clusters: use.listed.clusters,
      hint,
    });
  if (use.listed.heldBy && !isOverridable(use)) return warnOfHeld(change);
  if (!allowDowngrade && versionStep(use.reference.tag ?? '', to.tag ?? '') === 'downgrade') {
    return stays('downgrade', `${from} runs the older ${to.tag}`, 'Add --allow-downgrade to go back.');
  }
  if (use.reference.digest && !to.digest) {
    return stays(
      'digest-needed',
      `it is pinned, and ${from} runs ${to.tag} with no digest`,
      `Run "fleetwright images update --pin -c ${from}" first.`,
    );
  }
  return undefined;
}

function warnIfBehind(image: NamedImage, offered: readonly NamedImage[], source: string): Diagnostic[] {
  const theirs = counterpartOf(image, offered);
  if (!theirs || versionText(theirs) === versionText(image.reference)) return [];
  const { file, line, clusters, container, object } = image.listed;
  const message = `"${container}" of ${object} stays at ${versionText(image.reference)}, while ${source} runs ${versionText(theirs)}`;
  const hint =
    'Only a single version in a version or helm substitution, or in a file of these clusters alone, is promoted.';
  return [warning('not-promoted', message, { file, line, clusters, hint })];
}
