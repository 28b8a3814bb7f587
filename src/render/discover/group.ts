import { posix } from 'node:path';
import { groupsByKey } from '../../base/group-by.js';
import { isKustomizationFile } from '../../kustomize/kustomization-file.js';
import { isWithin, joinPath } from '../../workspace/tree/tree.js';
import type { Repository } from './repository.js';
import { CLUSTER_FOLDER, type Root } from './roots.js';

/** The roots of one cluster. `folder` is what it is named after. */
export interface Group {
  readonly folder: string;
  readonly roots: readonly Root[];
}

/** Parts roots into clusters: folder by folder from the top, for as long as they cannot all be in one. */
export function groupRoots(repository: Repository, roots: readonly Root[]): Group[] {
  const byConvention = groupsByKey(roots, ({ file }) => CLUSTER_FOLDER.exec(file)?.[0] ?? '.');
  return [...byConvention].flatMap(([folder, own]) =>
    areRivals(repository, own) ? split(repository, own, folder) : { folder, roots: own },
  );
}

function split(repository: Repository, roots: readonly Root[], folder: string): Group[] {
  if (!areRivals(repository, roots)) return [{ folder: commonFolder(roots), roots }];
  const byFolder = groupsByKey(roots, ({ file }) => {
    const [step = '', ...deeper] = posix.relative(folder, file).split('/');
    return deeper.length > 0 ? joinPath(folder, step) : folder;
  });
  return [...byFolder].flatMap(([inner, own]) => {
    if (inner !== folder) return split(repository, own, inner);
    if (!areRivals(repository, own)) return { folder, roots: own };
    return own.map((root) => ({ folder: root.path.replace(/\.ya?ml$/, ''), roots: [root] }));
  });
}

function commonFolder(roots: readonly Root[]): string {
  let folder = posix.dirname(roots[0]?.file ?? '.');
  while (!roots.every(({ file }) => isWithin(folder, file))) folder = posix.dirname(folder);
  return folder;
}

/** Whether two of the roots cannot be in one cluster, because both claim the same thing. */
export function areRivals(repository: Repository, roots: readonly Root[]): boolean {
  const claims = roots.flatMap((root) => [...new Set(claimsOf(repository, root))]);
  return new Set(claims).size < claims.length;
}

/** The names of its Kustomizations, and each base that they reach through an overlay that is named after the root. */
function claimsOf(repository: Repository, { path, file }: Root): string[] {
  const name = posix.basename(posix.dirname(file));
  return repository.definitions(path).flatMap((definition) => {
    const overlay = definition.path;
    if (posix.basename(overlay) !== name) return definition.key;
    const bases = repository
      .filesOf(definition)
      .filter((read) => !isWithin(overlay, read) && isKustomizationFile(read));
    const whole = bases.filter((base) => !repository.layout.isComponent(posix.dirname(base)));
    return [definition.key, ...whole.map((base) => `${base} under ${posix.dirname(overlay)}`)];
  });
}
