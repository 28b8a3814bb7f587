// A project is compared as it compiles, but a git cluster runs what `build` wrote to `generated/`.
import { groupsByKey } from '../base/group-by.js';
import { orNothing } from '../diagnostics/diagnostic.js';
import { GENERATED_FOLDER, gitSource } from '../project/source.js';
import type { OnDemand } from '../render/on-demand.js';
import { readText } from '../workspace/tree/tree.js';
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
  const { committedFiles } = await import('../compile/output.js');
  return committedFiles(compiled).flatMap(([path, text]) => {
    const file = `${GENERATED_FOLDER}/${path}`;
    if (!changed.includes(file) || orNothing(() => readText(workspace.tree, file))?.replaceAll('\r\n', '\n') === text)
      return [];
    const reason = 'Flux applies it, and it is not what the project compiles to';
    return { file, reason, remedy: 'Run "fleetwright build" and commit the result.' };
  });
}
