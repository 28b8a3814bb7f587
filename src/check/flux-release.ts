import { remember } from '../base/remember.js';
import type { RenderedCluster } from '../render/model.js';
import { type FileTree, joinPath } from '../workspace/tree/tree.js';

/** What is known of a cluster's Flux. Equal ones are the same object. */
export interface FluxRelease {
  readonly version: string;
  /** The cluster has bootstrap files, so it stays on some release, but they do not say which. */
  readonly mayBeOlder: boolean;
}

/** `chosen` is the version that the caller asked for, if any. */
export function fluxReleaseFinder(
  tree: FileTree,
  chosen: string | undefined,
): (cluster: RenderedCluster) => FluxRelease {
  const releases = new Map<string, FluxRelease>();
  const isBootstrapped = ({ kustomizations }: RenderedCluster): boolean =>
    kustomizations.some(({ definition: { source, tree: own = tree } }) =>
      ['..', '../flux-system'].some((folder) => own.kind(joinPath(source.file, folder, 'gotk-components.yaml'))),
    );
  return (cluster) => {
    const { version } = cluster.flux;
    // Bootstrap files that do name a release name its patch number too.
    const mayBeOlder = !chosen && !cluster.compiled && version.split('.').length < 3 && isBootstrapped(cluster);
    return remember(releases, `${version} ${mayBeOlder}`, () => ({ version, mayBeOlder }));
  };
}
