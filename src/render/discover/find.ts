import { compareText } from '../../base/compare-text.js';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { bootstrappedClusters, isBootstrapFile } from './bootstrap.js';
import { isHidden } from './layout.js';
import type { Found } from './model.js';
import { operatedClusters } from './operator.js';
import type { Repository } from './repository.js';
import { unbootstrappedClusters } from './unbootstrapped.js';

/** A repository's clusters, from the surest evidence to the weakest. */
export function findClusters(repository: Repository, diagnostics: Diagnostic[]): Found[] {
  const { layout } = repository;
  const all = [
    ...layout.files.filter(isBootstrapFile).flatMap((file) => bootstrappedClusters(repository, file)),
    ...operatedClusters(repository, diagnostics),
  ];
  // A hidden folder holds an archive, unless all of Flux is in it.
  const hasVisible = [...repository.fluxFiles].some((file) => !isHidden(file));
  const current = all.filter(
    ({ foundIn = '', folder }) => !hasVisible || !isHidden(foundIn) || !isHidden(`${folder}/`),
  );
  const synced = [...new Map(current.toReversed().map((found) => [found.folder, found])).values()];
  const found = [...synced, ...unbootstrappedClusters(repository, synced)];
  return found.length > 0
    ? found.sort((left, right) => compareText(`${left.folder}/`, `${right.folder}/`))
    : tenantFolders(repository);
}

/** A repository with no Flux Kustomization is a tenant's. Flux is pointed at its outermost kustomize folders. */
function tenantFolders({ layout }: Repository): Found[] {
  return layout.folders
    .filter((folder) => layout.isTop(folder) && !isHidden(`${folder}/`))
    .map((folder) => ({ entries: [folder], foundIn: layout.kustomizationIn(folder), folder, tenant: true }));
}
