import { type Diagnostic, FleetwrightError, fail, hasErrors, warning } from '../diagnostics/diagnostic.js';
import { listNames } from '../diagnostics/wording.js';
import { imageName, repositoryKey } from '../oci/reference.js';
import { versionStep } from '../oci/version.js';
import { openRenderer } from '../render/renderer.js';
import type { Workspace } from '../workspace/workspace.js';
import { isOverridable } from './copies.js';
import { counterpartsOf, isSameSubject, manifestChanges, valueChanges } from './counterparts.js';
import { emptyPlan, type ImagePlan, planEdits, warnOfHeld } from './edit/plan.js';
import { withEdits } from './files.js';
import { valueUses } from './find/values.js';
import { type ImageScope, takeInventory } from './inventory.js';
import { type Change, type ManifestUse, type NamedImage, placeOfUse, type ValueUse, versionText } from './model.js';
import { nameMatcher } from './names.js';
import { containersFedBy } from './probe.js';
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
  const [offered, present] = [await allRunning(workspace, from), await allRunning(workspace, to)];
  const { uses, loneTags, reach, ...inventory } = await takeInventory(workspace, to);
  const diagnostics = [...offered.diagnostics, ...present.diagnostics, ...inventory.diagnostics];
  if (hasErrors(diagnostics)) return emptyPlan(diagnostics);

  const values = await valuesOf(workspace, from);
  const own = [...uses, ...loneTags].filter(
    (use): use is ManifestUse => use.in === 'manifest' && !reach?.otherReaders(use.listed.file).length,
  );
  const fed = await containersFedBy(workspace, own, to);
  const running = { offered: offered.running, present: present.running };
  const isOwn = new Set(own);
  const candidates = [...uses, ...loneTags].flatMap((use) => {
    if (use.in === 'value') return valueChanges(use, values);
    return isOwn.has(use) ? manifestChanges(use, fed.get(use) ?? [], running) : [];
  });
  const changes: Change[] = [];
  const turnedDown: Change[] = [];
  for (const change of candidates.filter(({ use, to }) => versionText(to) !== versionText(use.reference))) {
    const obstacle = obstacleTo(change, options);
    if (obstacle) {
      diagnostics.push(obstacle);
      turnedDown.push(change);
    } else {
      changes.push(change);
    }
  }
  const plan = await planEdits(workspace, changes, to);
  diagnostics.push(...plan.diagnostics);

  const after = plan.edits.length > 0 ? await allRunning(withEdits(workspace, plan.edits), to) : present;
  if (hasErrors(after.diagnostics)) return emptyPlan([...diagnostics, ...after.diagnostics]);
  const unexplained = after.running
    .filter(nameMatcher(options.names))
    .filter((image) => !turnedDown.some((change) => explains(change, image)));
  return {
    ...plan,
    diagnostics: [...diagnostics, ...unexplained.flatMap((image) => warnIfBehind(image, offered.running, source))],
  };
}

/** With the tags whose image a chart names, which are often all that a cluster sets. */
async function allRunning(
  workspace: Workspace,
  scope: ImageScope,
): Promise<{ running: NamedImage[]; diagnostics: Diagnostic[] }> {
  const { running, loneTags, diagnostics } = await runningImages(workspace, scope);
  return { running: [...running, ...loneTags], diagnostics };
}

/** Whether the warning of a change that was turned down says why an image stays. A value may be only part of a tag. */
function explains({ use }: Change, { reference }: NamedImage): boolean {
  return (
    repositoryKey(use.reference) === repositoryKey(reference) &&
    (use.in === 'value' || versionText(use.reference) === versionText(reference))
  );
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
  const theirs = counterpartsOf(image, offered);
  const version = versionText(image.reference);
  if (theirs.length === 0 || theirs.some(({ reference }) => versionText(reference) === version)) return [];
  const versions = theirs.map((other) => {
    const name = !isSameSubject(other, image) && imageName(other.reference);
    return `${versionText(other.reference) || 'its default version'}${name ? ` of ${name}` : ''}`;
  });
  const { file, line, clusters, container, object } = image.listed;
  const message = `"${container}" of ${object} stays at ${version || 'its default version'}, while ${source} runs ${listNames(new Set(versions))}`;
  const hint =
    'Only a single version of the same image and object, in a version or helm substitution or in a file of these clusters alone, is promoted.';
  return [warning('not-promoted', message, { file, line, clusters, hint })];
}
