import { posix } from 'node:path';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { orNothing, warning } from '../diagnostics/diagnostic.js';
import type { FileTree } from '../workspace/tree/tree.js';
import { isWithin, joinPath, readText } from '../workspace/tree/tree.js';
import type { Omission } from './model.js';

/** How source-controller checks a GitRepository out. */
export interface Checkout {
  /** If this is not known, submodules count as they are on disk. */
  readonly recurseSubmodules?: boolean;
  readonly sparseCheckout?: readonly string[];
}

/** The folders of a repository's submodules. */
export function submodulesOf(tree: FileTree): string[] {
  const text = orNothing(() => readText(tree, '.gitmodules')) ?? '';
  return [...text.matchAll(/^\s*path\s*=\s*"?(.*?)"?\s*$/gm)].map(([, path = '']) => joinPath(path));
}

/**
 * `tree` as Flux checks it out and archives it: with no symbolic links, no submodules unless the source asks for them,
 * and only the sparse folders. The links and submodules that are met are noted in `omitted`.
 */
export function asArchived(tree: FileTree, checkout: Checkout, omitted: Map<string, Omission>): FileTree {
  // go-git compares the start of each file's path, so `apps/web` also brings `apps/web-two`.
  const sparse = (checkout.sparseCheckout ?? []).map((folder) => folder.replace(/^\.\//, ''));
  const submodules = submodulesOf(tree);
  for (const folder of submodules) {
    const isEmpty = !orNothing(() => tree.list(folder).length);
    if (checkout.recurseSubmodules === false) omitted.set(folder, 'submodule');
    else if (isEmpty) omitted.set(folder, 'missing-submodule');
  }

  function isKept(path: string): boolean {
    if (tree.isLinked?.(path)) {
      if (!tree.isLinked(posix.dirname(path))) omitted.set(path, 'link');
      return false;
    }
    if (checkout.recurseSubmodules === false && submodules.some((folder) => path.startsWith(`${folder}/`)))
      return false;
    return (
      sparse.length === 0 || path === '.' || sparse.some((start) => path.startsWith(start) || isWithin(path, start))
    );
  }

  return {
    ...tree,
    kind: (path) => (isKept(path) ? tree.kind(path) : undefined),
    read: (path) => (isKept(path) ? tree.read(path) : undefined),
    list: (folder) =>
      isKept(folder) ? tree.list(folder).filter(({ name }) => isKept(folder === '.' ? name : `${folder}/${name}`)) : [],
  };
}

const OMISSIONS: Record<Omission, readonly [code: string, cause: string, hint: string]> = {
  link: [
    'link-ignored',
    'is a symbolic link, which Flux leaves out of its source',
    'Name the real file in a kustomization.yaml, or copy it.',
  ],
  submodule: [
    'submodule-ignored',
    'is a submodule, which Flux does not fetch',
    'Set recurseSubmodules: true on the GitRepository.',
  ],
  'missing-submodule': [
    'not-rendered',
    'is a submodule that is not checked out, so what it holds is not rendered',
    'Run: git submodule update --init --recursive',
  ],
};

export function omissionWarning(file: string, omission: Omission): Diagnostic {
  const [code, cause, hint] = OMISSIONS[omission];
  return warning(code, `${file} ${cause}`, { file, hint });
}
