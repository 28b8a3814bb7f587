// A repository that none of its own Flux Kustomizations reads is a tenant's: something else points Flux at its folders.
import { posix } from 'node:path';
import { type Diagnostic, warning } from '../../diagnostics/diagnostic.js';
import { listNames } from '../../diagnostics/wording.js';
import { isWithin } from '../../workspace/tree/tree.js';
import { isInHiddenFolder, type Layout } from './layout.js';
import type { Found } from './model.js';

/** The outermost kustomize folders. */
export function tenantFolders(layout: Layout): Found[] {
  return layout.folders
    .filter((folder) => layout.isTop(folder) && !isInHiddenFolder(`${folder}/`))
    .map((folder) => ({ entries: [folder], foundIn: layout.kustomizationIn(folder), folder, tenant: true }));
}

/** The manifests outside every kustomize folder and chart. Flux may be pointed at any folder above them, or at none. */
export function looseManifests(layout: Layout): string[] {
  const closed = layout.folders.filter(
    (folder) => layout.kustomizationIn(folder) || layout.list(folder).some((file) => /(?:^|\/)Chart\.yaml$/.test(file)),
  );
  return layout.files.filter(
    (file) =>
      !isInHiddenFolder(file) &&
      !closed.some((folder) => isWithin(folder, file)) &&
      layout.includersOf(file).length === 0 &&
      !layout.isPatch(file) &&
      [/^apiVersion:(?! *["']?(?:skaffold|backstage|fleetwright))/m, /^kind:/m, /^metadata:/m].every((key) =>
        key.test(layout.text(file)),
      ),
  );
}

export function tenantWarnings(layout: Layout): Diagnostic[] {
  const loose = looseManifests(layout);
  const folders = listNames(new Set(loose.map((file) => `${posix.dirname(file)}/`)), 5);
  const notice = warning(
    'no-kustomizations',
    'no Flux Kustomization here reads this repository, so each outermost kustomize folder is rendered by itself',
    {
      hint: "Its variables and namespace, and what it refers to, are not known. To have those checked, run in the fleet's repository with --source.",
    },
  );
  const omission = warning('not-rendered', `no kustomize folder includes the manifests in ${folders}`, {
    file: loose[0],
    hint: 'List the folders that Flux is pointed at as the entries of fleetwright.yaml, or give them with --entry PATH.',
  });
  return loose.length > 0 ? [notice, omission] : [notice];
}
