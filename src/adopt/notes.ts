// What an import leaves for the user to do, although the workloads stay the same.
import { stringAt } from '../base/data.js';
import { allObjects } from '../cluster/model.js';
import { type Diagnostic, warning } from '../diagnostics/diagnostic.js';
import { listNames } from '../diagnostics/wording.js';
import { describeObject } from '../kubernetes/object.js';
import { isWithin, joinPath, readText } from '../workspace/tree/tree.js';
import type { HandOver, Subject } from './hand-over.js';

const SOPS_RULES = '.sops.yaml';

export function notesOn(
  { template, manifests, deadlocks }: HandOver,
  { repository, clusters, occurrences }: Subject,
): Diagnostic[] {
  const { folders, neededBy } = manifests;
  const notes: Diagnostic[] = [...deadlocks];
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
