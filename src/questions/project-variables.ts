import type { Surroundings } from '../cluster/provenance.js';
import type { CompiledCluster } from '../compile/model.js';
import { explainCluster } from '../project/explain.js';
import type { Dialect } from '../project/model.js';
import type { FileTree } from '../workspace/tree/tree.js';

/** A project's Flux Kustomizations are compiled, so their variables are traced to the project's own values. */
export function projectVariables(
  tree: FileTree,
  { cluster, objects }: CompiledCluster,
  dialect: Dialect,
): Surroundings['variableOf'] {
  return (definition, name) => {
    const { instance, part } = objects.find(({ object }) => object === definition.object) ?? {};
    if (!instance || !part) return undefined;
    const values = explainCluster(tree, { ...cluster, instances: [{ ...instance, parts: [part] }] }, dialect);
    const { layer, via, file, line, revision, column } = values.find((value) => value.name === name) ?? {};
    return layer && { from: via ? `${layer} ${via}` : layer, place: { file, line, revision, column } };
  };
}
