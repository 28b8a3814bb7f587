import { listAt } from '../../base/data.js';
import { orNothing } from '../../diagnostics/diagnostic.js';
import { joinPath } from '../../workspace/tree/tree.js';
import { isHidden } from '../fields.js';
import type { ClusterRule } from '../rule.js';

const GIT_REPOSITORY = 'source.toolkit.fluxcd.io/GitRepository';
const FOLDERS = ['spec', 'sparseCheckout'];

/** source-controller makes no artifact at all while one of a sparse checkout's folders is missing. */
export const sparseCheckout: ClusterRule = {
  code: 'missing-sparse-folder',
  severity: 'error',
  scope: 'cluster',
  run({ cluster, members }, report) {
    for (const { rendered } of members.filter(({ facts }) => facts.type.key === GIT_REPOSITORY)) {
      const { kind, metadata } = rendered.object;
      for (const [index, folder] of listAt(rendered.object, FOLDERS).entries()) {
        const artifact = cluster.artifact({ kind, namespace: metadata.namespace ?? '', name: metadata.name });
        const path = [...FOLDERS, index];
        if (!artifact || typeof folder !== 'string' || isHidden(rendered, path)) continue;
        // Ignore rules may keep a folder out of the artifact, but not out of the checkout.
        const isMissing = orNothing(() => artifact.originTree.kind(artifact.origin(joinPath(folder))) === undefined);
        if (!isMissing) continue;
        report({
          at: rendered,
          path,
          problem: `its repository has no ${folder}, so Flux fetches nothing from it`,
          hint: 'Correct the entry of sparseCheckout, or remove it.',
        });
      }
    }
  },
};
