import { join, posix } from 'node:path';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { repositoryFiles } from '../flux/ignore.js';
import { GENERATED_FOLDER } from '../project/source.js';
import { joinPath, subtree } from '../workspace/tree/tree.js';
import { PROJECT_FILES, type Workspace } from '../workspace/workspace.js';

/**
 * The errors of the projects below a plain repository's root, such as the one that `import` starts. The repository's
 * clusters read only a project's `generated` folder, so no render would show an edit that has not been built.
 */
export async function innerProjectFaults({ root, prefix, tree, gitRoot }: Workspace): Promise<Diagnostic[]> {
  const faults: Diagnostic[] = [];
  for (const path of repositoryFiles(tree)) {
    if (!PROJECT_FILES.some((name) => path.endsWith(`/${name}`))) continue;
    const folder = posix.dirname(path);
    if (tree.kind(`${folder}/${GENERATED_FOLDER}`) !== 'directory') continue;
    const [{ compileFleet }, { checkCommittedOutput }] = await Promise.all([
      import('../compile/fleet.js'),
      import('../compile/output.js'),
    ]);
    const project: Workspace = {
      kind: 'project',
      root: join(root, folder),
      prefix: joinPath(prefix, folder),
      tree: subtree(tree, folder),
      gitRoot,
    };
    const fleet = await compileFleet(project);
    const found = [...fleet.diagnostics, ...(fleet.project ? checkCommittedOutput(project, fleet) : [])];
    for (const { file, hint = '', ...fault } of found.filter(({ severity }) => severity === 'error')) {
      faults.push({
        ...fault,
        file: file && joinPath(folder, file),
        hint: hint.replace('"fleetwright build"', () => `"fleetwright build -p ${folder}"`),
      });
    }
  }
  return faults;
}
