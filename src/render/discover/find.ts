import { compareText } from '../../base/compare-text.js';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { FLUX_NAMESPACE } from '../../flux/kinds/kustomization.js';
import { bootstrappedClusters, isBootstrapFile, isUnlisted } from './bootstrap.js';
import { isInHiddenFolder } from './layout.js';
import type { Found } from './model.js';
import { operatedClusters } from './operator.js';
import type { Repository, WrittenKustomization } from './repository.js';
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
  const hasVisible = [...repository.fluxFiles].some((file) => !isInHiddenFolder(file));
  const current = all.filter(
    ({ foundIn = '', folder }) => !hasVisible || !isInHiddenFolder(foundIn) || !isInHiddenFolder(`${folder}/`),
  );
  const synced = [...new Map(current.toReversed().map((found) => [found.folder, found])).values()];
  const found = [...synced, ...unbootstrappedClusters(repository, synced)];
  if (synced.length === 0 && found.every((cluster) => readsOnlyOthers(repository, cluster))) {
    const isFound = (folder: string): boolean => found.some(({ entries }) => entries.includes(folder));
    found.push(...tenantFolders(layout).filter(({ folder }) => !isFound(folder)));
  }
  return found.sort((left, right) => compareText(`${left.folder}/`, `${right.folder}/`));
}

/** If its Kustomizations only lead elsewhere, something outside must apply the rest of this repository. */
function readsOnlyOthers(repository: Repository, { entries, own }: Found): boolean {
  const definitions = entries.flatMap((entry) => repository.definitions(entry));
  const isOther = (definition: WrittenKustomization): boolean =>
    definition.source !== undefined &&
    definition.source.name !== FLUX_NAMESPACE &&
    repository.gitRepositories(definition.source.name).length > 0 &&
    repository.targetsOf(definition).length === 0;
  return !own?.source && definitions.length > 0 && definitions.every(isOther);
}
