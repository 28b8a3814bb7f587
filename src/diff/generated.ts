// A project is compared as it compiles, but a git cluster runs what `build` wrote to `generated/`.
import { groupsByKey } from '../base/group-by.js';
import { GENERATED_FOLDER, gitSource } from '../project/source.js';
import type { OnDemand } from '../render/model.js';
import type { Unseen } from './model.js';

/** The changed files of `generated/`, by cluster. */
export function changedOutputs(changed: readonly string[]): ReadonlyMap<string, readonly string[]> {
  const outputs = changed.filter((file) => file.startsWith(`${GENERATED_FOLDER}/`));
  return groupsByKey(outputs, (file) => file.split('/')[1] ?? '');
}

/** Those of one cluster that are not what the head compiles to. */
export async function staleOutput(
  { compiler, workspace }: OnDemand,
  cluster: string,
  outputs: ReadonlyMap<string, readonly string[]>,
): Promise<Unseen[]> {
  const changed = outputs.get(cluster);
  const compiled =
    changed && compiler?.clusters.some(({ name }) => name === cluster) && compiler.compile(cluster).compiled;
  if (!compiled || !gitSource(compiled.cluster)) return [];
  const { committedFiles } = await import('../compile/committed.js');
  return committedFiles(workspace.tree)(compiled).flatMap(({ path, action }) => {
    const file = `${GENERATED_FOLDER}/${path}`;
    if (action === 'unchanged' || !changed.includes(file)) return [];
    const reason = 'Flux applies it, and it is not what the project compiles to';
    return { file, reason, remedy: 'Run "fleetwright build" and commit the result.' };
  });
}
