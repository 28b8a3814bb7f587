import { type Diagnostic, FleetwrightError, fail, hasErrors, warning } from '../diagnostics/diagnostic.js';
import { listNames } from '../diagnostics/wording.js';
import { textAt } from '../oci/image-fields.js';
import { type ImageReference, repositoryKey } from '../oci/reference.js';
import { versionStep } from '../oci/version.js';
import { type Workspace, withTree } from '../project/workspace.js';
import { openRenderer } from '../render/renderer.js';
import { remember } from '../tools/remember.js';
import { overlayTree } from '../tree/memory.js';
import { type ImageScope, type Inventory, takeInventory } from './inventory.js';
import {
  type Change,
  type ImageUse,
  type ManifestUse,
  placeOfUse,
  type ValueReader,
  type ValueUse,
  versionText,
} from './model.js';
import { nameMatcher } from './names.js';
import { isRange } from './outdated.js';
import { type ImagePlan, planEdits, warnOfHeld } from './plan.js';
import { type RunningImage, runningImages } from './rendered.js';
import { valueUses } from './values.js';

export interface PromoteOptions extends Omit<ImageScope, 'filter' | 'paths' | 'fleet'> {
  readonly from: string;
  /** Names or globs. */
  readonly to: readonly string[];
  /** Also give a cluster a version that is older than its own. */
  readonly allowDowngrade?: boolean;
}

type Named = Pick<ImageUse, 'listed' | 'reference'>;

/** Plans to give clusters the versions that another one runs. No other cluster changes, and no registry is asked. */
export async function planPromotion(workspace: Workspace, options: PromoteOptions): Promise<ImagePlan> {
  const { source, targets } = await clustersOf(workspace, options);
  const from = { ...options, names: undefined, filter: { clusters: [source] } };
  const to = { ...options, filter: { clusters: targets } };
  const [offered, present] = [await runningImages(workspace, from), await runningImages(workspace, to)];
  const inventory = await takeInventory(workspace, to);
  const diagnostics = [...offered.diagnostics, ...present.diagnostics, ...inventory.diagnostics];
  if (hasErrors(diagnostics)) return { updates: [], edits: [], diagnostics };

  const candidates = [
    ...valueChanges(inventory, await valuesOf(workspace, from)),
    ...manifestChanges(inventory, offered.running, present.running),
  ].filter(({ use, to: wanted }) => versionText(wanted) !== versionText(use.reference));
  const changes = candidates.filter((change) => {
    const obstacle = obstacleTo(change, options);
    if (obstacle) diagnostics.push(obstacle);
    return !obstacle;
  });
  const plan = await planEdits(workspace, changes, { ...to, reach: inventory.reach });
  diagnostics.push(...plan.diagnostics);

  const tree = overlayTree(workspace.tree, Object.fromEntries(plan.edits.map(({ file, after }) => [file, after])));
  const after = plan.edits.length > 0 ? await runningImages(withTree(workspace, tree), to) : present;
  if (hasErrors(after.diagnostics))
    return { updates: [], edits: [], diagnostics: [...diagnostics, ...after.diagnostics] };
  // An image whose change was turned down has had its warning.
  const explained = new Set(
    candidates.filter((change) => !changes.includes(change)).map(({ use }) => repositoryKey(use.reference)),
  );
  const isNamed = nameMatcher(options.names);
  const left = after.running.filter((image) => isNamed(image) && !explained.has(repositoryKey(image.reference)));
  return {
    ...plan,
    diagnostics: [...diagnostics, ...left.flatMap((image) => warnIfBehind(image, offered.running, source))],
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

/** An instance takes from the one of its name, else from those of its template if they agree. */
function valueChanges({ uses }: Inventory, offered: readonly ValueUse[]): Change[] {
  return uses.flatMap((use): Change[] => {
    if (use.in !== 'value') return [];
    const offers = offered
      .filter((other) => other.listed.container === use.listed.container && isSameSubject(other, use))
      .flatMap(({ reference, readers }) => readers.map(({ instance }) => ({ reference, instance })));
    const changes = new Map<string, { to: ImageReference; readers: ValueReader[] }>();
    for (const reader of use.readers) {
      const ofTemplate = offers.filter(({ instance }) => instance.template.name === reader.instance.template.name);
      const namesakes = ofTemplate.filter(({ instance }) => instance.name === reader.instance.name);
      const to = soleVersion(namesakes.length > 0 ? namesakes : ofTemplate);
      if (to) remember(changes, versionText(to), () => ({ to, readers: [] })).readers.push(reader);
    }
    return [...changes.values()].map(({ to, readers }) => {
      const clusters = [...new Set(readers.map(({ cluster }) => cluster.name))].sort();
      return { use: { ...use, readers, listed: { ...use.listed, clusters } }, to };
    });
  });
}

/** Only files that the targets have to themselves can change. What is left over is reported afterwards. */
function manifestChanges(
  { uses, reach }: Inventory,
  offered: readonly RunningImage[],
  present: readonly RunningImage[],
): Change[] {
  return uses.flatMap((use): Change[] => {
    if (use.in !== 'manifest' || isRange(use) || reach?.otherReaders(use.listed.file).length) return [];
    // An overlay's `images` entry, or an object that kustomize renames, is matched if neither side leaves a doubt.
    const anywhere = (images: readonly RunningImage[]): ImageReference | undefined =>
      soleVersion(images.filter((image) => isSameSubject(image, use)));
    const isOverride = use.found.fields.cannot?.includes('tag') && use.listed.kind === 'image';
    const isRenamed = !present.some((image) => isSameContainer(image, use));
    const match =
      soleVersion(offered.filter((image) => isSameContainer(image, use))) ??
      ((isOverride || isRenamed) && anywhere(present) ? anywhere(offered) : undefined);
    const to = match && { ...use.reference, tag: match.tag, digest: match.digest };
    return to && !isRange({ ...use, reference: to }) ? [{ use, to }] : [];
  });
}

function obstacleTo(change: Change, { allowDowngrade, from }: PromoteOptions): Diagnostic | undefined {
  const { use, to } = change;
  const stays = (code: string, cause: string, hint: string): Diagnostic =>
    warning(code, `"${use.listed.container}" stays at ${use.reference.tag}: ${cause}`, {
      ...placeOfUse(use),
      clusters: use.listed.clusters,
      hint,
    });
  if (use.listed.heldBy) return warnOfHeld(change);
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

function warnIfBehind(image: RunningImage, offered: readonly RunningImage[], source: string): Diagnostic[] {
  const theirs = soleVersion(offered.filter((other) => isSameContainer(other, image)));
  if (!theirs || versionText(theirs) === versionText(image.reference)) return [];
  const { file, line, clusters, container, object } = image.listed;
  const message = `"${container}" of ${object} stays at ${versionText(image.reference)}, while ${source} runs ${versionText(theirs)}`;
  const hint =
    'Only a single version in a version or helm substitution, or in a file of these clusters alone, is promoted.';
  return [warning('not-promoted', message, { file, line, clusters, hint })];
}

function soleVersion(images: readonly Pick<ImageUse, 'reference'>[]): ImageReference | undefined {
  return new Set(images.map(({ reference }) => versionText(reference))).size === 1 ? images[0]?.reference : undefined;
}

function isSameSubject(a: Named, b: Named): boolean {
  return a.listed.kind === b.listed.kind && repositoryKey(a.reference) === repositoryKey(b.reference);
}

/** Namespaces often differ between clusters, and a patch may leave out its chart's name. */
function isSameContainer(a: Named, b: RunningImage | ManifestUse): boolean {
  const kindAndName = ({ listed }: Named): string | undefined => listed.object?.replace(/\/.*\//, '/');
  const isNameless = 'found' in b && !textAt(b.owner.data, b.found.fields.name);
  return (
    a.listed.container === b.listed.container &&
    kindAndName(a) === kindAndName(b) &&
    (isNameless || isSameSubject(a, b))
  );
}
