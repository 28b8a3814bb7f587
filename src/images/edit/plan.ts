import { groupBy } from '../../base/group-by.js';
import { remember } from '../../base/remember.js';
import { type Diagnostic, diagnosticsOf, orNothing, warning } from '../../diagnostics/diagnostic.js';
import { listNames } from '../../diagnostics/wording.js';
import { formatReference } from '../../oci/reference.js';
import { type Step, versionStep } from '../../oci/version.js';
import type { LoadOptions } from '../../project/load.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { SpannedYaml } from '../../yaml/spans.js';
import { versionPlace } from '../find/manifest.js';
import { type Change, type FileEdit, type ListedImage, type ManifestUse, placeOfUse, type ValueUse } from '../model.js';
import type { Reach } from '../reach.js';
import { type EditedText, editManifest, withoutAliasConflicts } from './manifest.js';

/** One image that changes. `image` is what it was. */
export interface ImageUpdate extends ListedImage {
  readonly newImage: string;
  /** Missing where only the digest or the name changes, or a tag has no order. */
  readonly step?: Step | 'downgrade';
  /** The value at `file` and `line` stays, and `clusters` get one of their own. */
  readonly override?: true;
}

/** Changes that are worked out and checked. `writeEdits` makes them. */
export interface ImagePlan {
  readonly updates: readonly ImageUpdate[];
  readonly edits: readonly FileEdit[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Turns changes into edits. A change that its file cannot take gets an error, and the others are made. */
export async function planEdits(
  workspace: Workspace,
  changes: readonly Change[],
  options: LoadOptions & { readonly reach?: Reach },
): Promise<ImagePlan> {
  const diagnostics: Diagnostic[] = [];
  const edits: FileEdit[] = [];
  const made = new Map<Change, ImageUpdate>();
  const attempt = (edit: () => void): void => {
    try {
      edit();
    } catch (caught) {
      diagnostics.push(...diagnosticsOf(caught));
    }
  };

  const byFile = new Map<SpannedYaml, Change<ManifestUse>[]>();
  for (const change of changes.filter((one): one is Change<ManifestUse> => one.use.in === 'manifest')) {
    const others = options.reach?.otherReaders(change.use.listed.file) ?? [];
    if (others.length > 0) diagnostics.push(sharedFile(change, others));
    else remember(byFile, change.use.yaml, () => []).push(change);
  }
  for (const [yaml, asked] of byFile) {
    attempt(() => {
      const [edited, possible] = editWhatCan(yaml, withoutAliasConflicts(yaml, asked, diagnostics), diagnostics);
      if (possible.length === 0) return;
      edits.push({ file: yaml.file ?? '', before: yaml.text, after: edited.text });
      diagnostics.push(...edited.diagnostics);
      for (const change of possible) made.set(change, updateOf(change));
    });
  }

  const values = changes.filter((one): one is Change<ValueUse> => one.use.in === 'value');
  if (values.length > 0) {
    const { editValues } = await import('./values.js');
    attempt(() => {
      const edited = editValues(workspace, values, options);
      edits.push(...edited.edits);
      diagnostics.push(...edited.diagnostics);
      for (const change of values)
        made.set(change, { ...updateOf(change), ...(edited.overridden.has(change) && { override: true }) });
    });
  }
  return { updates: changes.flatMap((change) => made.get(change) ?? []), edits, diagnostics };
}

/** Changes that share an anchor stand or fall together. */
function editWhatCan(
  yaml: SpannedYaml,
  changes: readonly Change<ManifestUse>[],
  diagnostics: Diagnostic[],
): [EditedText, readonly Change<ManifestUse>[]] {
  const whole = orNothing(() => editManifest(yaml, changes));
  if (whole) return [whole, changes];
  const possible = groupBy(changes, ({ use }) => String(versionPlace(use)?.offset)).flatMap((group) => {
    try {
      editManifest(yaml, group);
      return group;
    } catch (caught) {
      diagnostics.push(...diagnosticsOf(caught));
      return [];
    }
  });
  return [editManifest(yaml, possible), possible];
}

export function emptyPlan(diagnostics: readonly Diagnostic[] = []): ImagePlan {
  return { updates: [], edits: [], diagnostics };
}

export function updateOf({ use, to }: Change): ImageUpdate {
  return { ...use.listed, newImage: formatReference(to), step: versionStep(use.reference.tag ?? '', to.tag ?? '') };
}

/** The warning for a change that is not made because something else writes that value. */
export function warnOfHeld({ use, to }: Change): Diagnostic {
  const { container, heldBy = 'pin', revision, clusters } = use.listed;
  const [cause, hint] = {
    'image-policy': [
      "Flux's image automation writes it",
      'Change its ImagePolicy, or remove the $imagepolicy comment.',
    ],
    pin: [`its clusters are pinned to ${revision}`, 'Move the pin, or use "fleetwright images promote".'],
    sops: ['SOPS has sealed its file', 'Change it with "sops edit".'],
    'template-source': [
      'its file is a copy of a shared template, which "fleetwright sources fetch" replaces',
      use.in === 'value'
        ? 'Give a cluster or a group its own value, as "images update -c CLUSTER" does, or fetch a newer release of the source.'
        : "Change it in the source and fetch that again, or patch it in a cluster's entry.",
    ],
    terraform: ['it comes from Terraform', 'Change the output there, then run "fleetwright terraform pull".'],
  }[heldBy];
  return warning('held', `"${container}" is not set to ${to.tag}: ${cause}`, { ...placeOfUse(use), clusters, hint });
}

function sharedFile({ use, to }: Change, others: readonly string[]): Diagnostic {
  return warning(
    'shared-file',
    `"${use.listed.container}" is not set to ${to.tag}: its file also reaches ${listNames(others, 3)}`,
    {
      ...placeOfUse(use),
      hint: "Select those clusters too, or give the version its own place: a substitution, or an overlay's images.",
    },
  );
}
