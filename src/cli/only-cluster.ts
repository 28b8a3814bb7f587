import { fail } from '../diagnostics/diagnostic.js';
import { listNames } from '../diagnostics/wording.js';
import type { Cluster, Project } from '../project/model.js';

/** For a command that works on one cluster. None if that cluster has errors, which the loader has reported. */
export function onlyCluster(project: Project | undefined): Cluster | undefined {
  if (!project) return undefined;
  const names = [...project.clusters.map(({ name }) => name), ...project.failed];
  if (names.length === 1) return project.clusters[0];
  return fail('one-cluster-needed', `this command works on one cluster, and ${names.length} are selected`, {
    hint: names.length > 0 ? `Name one of: ${listNames(names)}.` : 'Add clusters/NAME/cluster.yaml to the project.',
  });
}
