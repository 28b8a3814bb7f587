import { stringAt } from '../base/data.js';
import { fail } from '../diagnostics/diagnostic.js';
import { imageName, repositoryKey } from '../oci/reference.js';
import type { LoadOptions } from '../project/load.js';
import type { Workspace } from '../workspace/workspace.js';
import { withCopiesHeld } from './copies.js';
import { editManifest } from './edit/manifest.js';
import { emptyPlan, type ImagePlan, planEdits, updateOf, warnOfHeld } from './edit/plan.js';
import { parseFile, readManifests } from './files.js';
import { withPatchedNames } from './find/lone-tags.js';
import { readManifest } from './find/manifest.js';
import { valueUses } from './find/values.js';
import { type Change, placeOfUse } from './model.js';
import { requestedChange, type SetRequest, warnOfChange } from './text.js';

const PROJECT_KINDS = new Set(['Template', 'Cluster', 'ClusterGroup', 'TerraformOutputs']);

type FileSetRequest = SetRequest & Pick<LoadOptions, 'compatibility'>;

/** Plans a new image for one container of a manifest, or for one `version` or `helm` value of a project file. */
export async function planSet(workspace: Workspace, file: string, request: FileSetRequest): Promise<ImagePlan> {
  const yaml = parseFile(workspace.tree, file);
  const manifest = readManifest(yaml);
  // A patch's lone tag has its name in another file.
  const isLone = manifest.loneTags.some(({ listed }) => listed.container === request.container);
  const named = isLone ? readManifests(workspace, ['.'], []).flatMap((other) => other.uses) : [];
  const uses = [...manifest.uses, ...withPatchedNames(manifest.loneTags, named)];
  const isProjectFile = yaml.documents.some((data) => PROJECT_KINDS.has(stringAt(data, ['kind']) ?? ''));
  if (workspace.kind === 'project' && isProjectFile && uses.length === 0) return planSetValue(workspace, file, request);

  const change = requestedChange(withCopiesHeld(workspace, uses), request, file);
  if (change.use.listed.heldBy === 'template-source') return refusal(change);
  const edited = editManifest(yaml, [change]);
  if (edited.text === yaml.text) return emptyPlan();
  return {
    updates: [updateOf(change)],
    edits: [{ file, before: yaml.text, after: edited.text }],
    diagnostics: [...warnOfChange(change), ...edited.diagnostics],
  };
}

async function planSetValue(workspace: Workspace, file: string, request: FileSetRequest): Promise<ImagePlan> {
  const options = { compatibility: request.compatibility };
  const { project, diagnostics } = (await import('../project/load.js')).loadProject(workspace, options);
  if (!project || project.failed.length > 0) return emptyPlan(diagnostics);
  const uses = valueUses(workspace.tree, project, true).filter(
    ({ listed }) => listed.file === file && !listed.revision,
  );
  const change = requestedChange(withCopiesHeld(workspace, uses), request, file);
  const { use, to } = change;
  if (use.listed.heldBy === 'terraform' || use.listed.heldBy === 'template-source') return refusal(change);
  if (!to.tag || repositoryKey(to) !== repositoryKey(use.reference)) {
    fail('image-does-not-fit', `the value "${use.listed.container}" holds only a version`, {
      ...placeOfUse(use),
      hint: `Write ${imageName(use.reference)}:TAG.`,
    });
  }
  const plan = await planEdits(workspace, [change], options);
  const edits = plan.edits.filter(({ before, after }) => before !== after);
  return {
    updates: edits.length > 0 ? plan.updates : [],
    edits,
    diagnostics: [...warnOfChange(change), ...plan.diagnostics],
  };
}

function refusal(change: Change): ImagePlan {
  return emptyPlan([{ ...warnOfHeld(change), severity: 'error' }]);
}
