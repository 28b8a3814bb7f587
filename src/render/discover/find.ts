import { compareText } from '../../base/compare-text.js';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { bootstrappedClusters, isBootstrapFile, isUnlisted } from './bootstrap.js';
import { isHidden } from './layout.js';
import type { Found } from './model.js';
import { operatedClusters } from './operator.js';
import type { Repository } from './repository.js';
import { tenantFolders } from './tenant.js';
import { unbootstrappedClusters } from './unbootstrapped.js';

/** A repository's clusters, from the surest evidence to the weakest. */
export function findClusters(repository: Repository, diagnostics: Diagnostic[]): Found[] {
  const { layout } = repository;
  const bootstrapped = (isOff: boolean): Found[] =>
    layout.files
      .filter((file) => isBootstrapFile(file) && isUnlisted(layout, file) === isOff)
      .flatMap((file) => bootstrappedClusters(repository, file, diagnostics));
  // Moving to the operator often leaves the bootstrap file behind, switched off.
  const all = [...bootstrapped(false), ...operatedClusters(repository, diagnostics), ...bootstrapped(true)];
  // A hidden folder holds an archive, unless all of Flux is in it.
  const hasVisible = [...repository.fluxFiles].some((file) => !isHidden(file));
  const current = all.filter(
    ({ foundIn = '', folder }) => !hasVisible || !isHidden(foundIn) || !isHidden(`${folder}/`),
  );
  const synced = [...new Map(current.toReversed().map((found) => [found.folder, found])).values()];
  const found = [...synced, ...unbootstrappedClusters(repository, synced)];
  return found.length > 0
    ? found.sort((left, right) => compareText(`${left.folder}/`, `${right.folder}/`))
    : tenantFolders(layout);
}
