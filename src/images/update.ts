import { type Diagnostic, warning } from '../diagnostics/diagnostic.js';
import { isFiltered } from '../project/select.js';
import { type FileTree, readText, walkFiles } from '../workspace/tree/tree.js';
import type { Workspace } from '../workspace/workspace.js';
import { isYamlFile } from '../yaml/file-name.js';
import { isOverridable } from './copies.js';
import { type ImagePlan, planEdits, warnOfHeld } from './edit/plan.js';
import { canPin } from './find/image-fields.js';
import { takeInventory } from './inventory.js';
import { type ImageUse, missingTag, placeOfUse, type ValueUse, versionText } from './model.js';
import { failureAt, isRange, judge, type OutdatedOptions, oncePerFault } from './outdated.js';
import { type Decision, overrideTest } from './overrides.js';
import { createLookup, type Lookup } from './versions/lookup.js';

export interface UpdateOptions extends OutdatedOptions {
  /** Add a digest to each image that has none. */
  readonly pin?: boolean;
  /** Look up the digest of a pinned tag even if the tag stays, since it may have been pushed again. */
  readonly refresh?: boolean;
}

/** Plans the move of each image to its newest allowed version. One whose registry fails stays, with an error. */
export async function planUpdate(workspace: Workspace, options: UpdateOptions = {}): Promise<ImagePlan> {
  const inventory = await takeInventory(workspace, options, true);
  const lookup = createLookup(options);
  const ours = inventory.uses.filter((use) => use.listed.heldBy !== 'image-policy' && !isRange(use));
  const decisions = await Promise.all(ours.map((use) => decide(use, lookup, workspace.tree, options)));
  const wanted = decisions.flatMap(({ change }) => change ?? []);
  const tested = wanted.length > 0 ? await Promise.all(wanted.map(overrideTest(inventory.objects(), lookup))) : [];
  const changes = tested.flatMap(({ change }) => change ?? []);
  const plan = await planEdits(workspace, changes, { ...options, reach: inventory.reach });
  const found = oncePerFault(decisions.flatMap(({ diagnostics }) => diagnostics));
  const left = tested.flatMap(({ diagnostics }) => diagnostics);
  return { ...plan, diagnostics: [...inventory.diagnostics, ...found, ...left, ...plan.diagnostics] };
}

async function decide(use: ImageUse, lookup: Lookup, tree: FileTree, options: UpdateOptions): Promise<Decision> {
  const { reference, origin, listed } = use;
  const { verdict, ...judged } = await judge(use, lookup, options.step);
  const diagnostics = [...judged.diagnostics];
  const tag = verdict.status === 'outdated' ? verdict.allowed : reference.tag;
  if (verdict.status === 'failed') return { diagnostics };
  const lacksPin = options.pin && !reference.digest && listed.kind === 'image';
  if (tag === undefined) return { diagnostics: lacksPin ? [cannotPin(use)] : [] };
  const isHeld = listed.heldBy && !(isOverridable(use) && isFiltered(options.filter));
  if (isHeld || listed.revision)
    return { diagnostics: tag === reference.tag ? [] : [warnOfHeld({ use, to: { ...reference, tag } })] };

  let needsDigest = reference.digest !== undefined && (tag !== reference.tag || options.refresh);
  if (lacksPin) {
    needsDigest = use.in === 'manifest' ? canPin(use.found) : isOnlyUsedAsTag(tree, use);
    if (!needsDigest) diagnostics.push(cannotPin(use));
  }
  try {
    const digest =
      needsDigest && origin?.type === 'registry' ? await lookup.digest(origin.repository, tag) : reference.digest;
    const to = { ...reference, tag, digest };
    return versionText(to) === versionText(reference) ? { diagnostics } : { change: { use, to }, diagnostics };
  } catch (caught) {
    return { diagnostics: [...diagnostics, ...failureAt(use, caught)] };
  }
}

/** A version that also fills a label or a name cannot take `@sha256:…` along. */
function isOnlyUsedAsTag(tree: FileTree, { folders, listed }: ValueUse): boolean {
  const mention = new RegExp(String.raw`^[^#\n]*\$\{${listed.container}\b.*`, 'gm');
  const asTag = new RegExp(String.raw`\b(?:image|tag|newTag)["']?: .*\$\{${listed.container}\}["']?\s*(?:[,}#]|$)`);
  const files = [...folders].flatMap((folder) => [...walkFiles(tree, folder)]).filter(isYamlFile);
  return files.every((file) => (readText(tree, file)?.match(mention) ?? []).every((line) => asTag.test(line)));
}

function cannotPin(use: ImageUse): Diagnostic {
  const because = (cause: string, hint: string): Diagnostic =>
    warning('cannot-pin', `"${use.listed.container}" gets no digest: ${cause}`, { ...placeOfUse(use), hint });
  const { tagSetBy } = use.listed;
  if (tagSetBy) return because(`its tag is ${missingTag(tagSetBy)}`, 'Write that tag here first.');
  if (use.reference.tag === undefined) return because('it has no tag', 'Give it one, even if that is "latest".');
  return use.in === 'value'
    ? because('the value is used for more than a tag', 'Give the other uses a value of their own.')
    : because('it has no field for a digest', 'Add that field, with the current digest.');
}
