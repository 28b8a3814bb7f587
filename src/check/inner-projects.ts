import { join, posix } from 'node:path';
import { type Diagnostic, errorsOf } from '../diagnostics/diagnostic.js';
import { repositoryFiles } from '../flux/ignore.js';
import type { Graph } from '../graph/graph.js';
import { GENERATED_FOLDER } from '../project/source.js';
import { joinPath, subtree } from '../workspace/tree/tree.js';
import { PROJECT_FILES, type Workspace } from '../workspace/workspace.js';

/**
 * The errors of the projects below a plain repository's root, such as the one that `import` starts. The repository's
 * clusters read only a project's `generated` folder, so no render would show an edit that has not been built.
 */
export async function innerProjectFaults(repository: Workspace, graph: Graph): Promise<Diagnostic[]> {
  const { tree } = repository;
  const faults: Diagnostic[] = [];
  for (const path of repositoryFiles(tree)) {
    if (!PROJECT_FILES.some((name) => path.endsWith(`/${name}`))) continue;
    const folder = posix.dirname(path);
    if (tree.kind(`${folder}/${GENERATED_FOLDER}`) !== 'directory') continue;
    for (const { file, hint = '', ...fault } of errorsOf(await projectFaults(repository, folder, graph))) {
      faults.push({
        ...fault,
        file: file && joinPath(folder, file),
        hint: hint.replace('"fleetwright build"', () => `"fleetwright build -p ${folder}"`),
      });
    }
  }
  return faults;
}

async function projectFaults(
  { root, prefix, tree, gitRoot }: Workspace,
  folder: string,
  graph: Graph,
): Promise<readonly Diagnostic[]> {
  const { compileFleet } = await import('../compile/fleet.js');
  const { committedFaults, committedFiles } = await import('../compile/committed.js');
  const { goneClusters } = await import('../compile/output.js');
  const place = { kind: 'project', root: join(root, folder), prefix: joinPath(prefix, folder), gitRoot } as const;
  const project = { ...place, tree: subtree(tree, folder) };
  const fleet = await graph.task(`project in ${folder}`, (files) =>
    compileFleet({ ...place, tree: subtree(files, folder) }),
  );
  if (!fleet.project) return fleet.diagnostics;
  const files = fleet.clusters.flatMap(committedFiles(project.tree));
  return [...fleet.diagnostics, ...committedFaults(project, files, goneClusters(fleet))];
}
