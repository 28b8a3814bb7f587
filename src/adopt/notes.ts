// What an import leaves for the user to do, although the workloads stay the same.
import { stringAt } from '../base/data.js';
import { allObjects } from '../cluster/model.js';
import { type Diagnostic, warning } from '../diagnostics/diagnostic.js';
import { listNames } from '../diagnostics/wording.js';
import { markedScalars } from '../images/find/markers.js';
import { describeObject } from '../kubernetes/object.js';
import { type FileTree, isWithin, joinPath, readText } from '../workspace/tree/tree.js';
import { parseSpans } from '../yaml/spans.js';
import type { Draft } from './draft.js';
import type { HandOver, Subject } from './hand-over.js';

const SOPS_RULES = '.sops.yaml';

export function notesOn(
  { template, manifests, deadlocks }: HandOver,
  { repository, clusters, occurrences }: Subject,
  draft: Draft,
): Diagnostic[] {
  const { folders, neededBy } = manifests;
  const notes: Diagnostic[] = [...deadlocks, ...lostMarkers(draft, repository.tree, folders, template)];
  if (neededBy !== undefined) {
    const message = `${neededBy} still needs ${listNames(folders)}, so the template has a copy`;
    const hint = `From now on, edit the files in ${template}. Delete the old ones in a later change, once nothing names them.`;
    notes.push(warning('manifests-copied', message, { hint }));
  }
  const substituted = occurrences.flatMap(({ kustomization }) => kustomization.definition.substitution?.fields ?? []);
  if (substituted.length > 0) {
    const names = listNames(new Set(substituted.flatMap((field) => field.names)));
    const message = `its parent substituted ${names} into it, and the project holds today's values instead`;
    notes.push(warning('values-copied', message, { hint: 'When one of those changes, change it in the project too.' }));
  }
  const isEncrypted = occurrences.some(({ kustomization }) => kustomization.objects.some(({ encrypted }) => encrypted));
  if (isEncrypted && readText(repository.tree, SOPS_RULES)?.includes('path_regex')) {
    const hint = `See that a path_regex covers ${template}, or sops will find no key for new files there.`;
    notes.push(warning('moved-out-of-reach', 'encrypted files have a new path', { file: SOPS_RULES, hint }));
  }
  for (const { object, source } of clusters.flatMap(allObjects)) {
    if (object.kind !== 'ImageUpdateAutomation') continue;
    const path = joinPath(stringAt(object, ['spec', 'update', 'path']) ?? '.');
    if (isWithin(path, template) || !folders.some((folder) => isWithin(path, folder) || isWithin(folder, path)))
      continue;
    const message = `${describeObject(object)} updates images in ${path}, and the manifests are now in ${template}`;
    notes.push(warning('moved-out-of-reach', message, { file: source.file, hint: 'Widen its spec.update.path.' }));
  }
  return notes;
}

/** The project takes the Kustomization's values and not its comments, so Flux would stop updating a marked one. */
function lostMarkers(draft: Draft, before: FileTree, moved: readonly string[], template: string): Diagnostic[] {
  const policiesIn = (file: string, text = ''): string[] =>
    text.includes('$imagepolicy')
      ? markedScalars(parseSpans(text, file)).map(({ marker }) => `${marker.namespace}:${marker.name}`)
      : [];
  return draft.changes.flatMap(({ file }) => {
    if (!before.kind(file) || moved.some((folder) => isWithin(folder, file))) return [];
    const [had, has] = [policiesIn(file, readText(before, file)), policiesIn(file, draft.text(file))];
    const times = (policies: string[], policy: string): number => policies.filter((each) => each === policy).length;
    const lost = new Set(had.filter((policy) => times(has, policy) < times(had, policy)));
    if (lost.size === 0) return [];
    const message = `the $imagepolicy marker of ${listNames(lost)} is not carried over, so Flux will no longer update that value`;
    const hint = `Write the version, with its marker, in a manifest in ${template}, and take it out of the project's files.`;
    return warning('moved-out-of-reach', message, { file, hint });
  });
}
