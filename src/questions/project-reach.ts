// Which of a project's Flux objects the compiler makes from some of its own files.

import { appAt } from '../apps/definition/catalog.js';
import { readClusterApps } from '../apps/install/cluster-apps.js';
import { listAt, stringAt } from '../base/data.js';
import type { CompiledCluster, CompiledObject } from '../compile/model.js';
import { orNothing } from '../diagnostics/diagnostic.js';
import type { Cluster, Project, Value } from '../project/model.js';
import { nameIn, readResources } from '../project/read/resource.js';
import { nodeProfileSchema } from '../project/schema/node.js';
import { type FileTree, isWithin, joinPath, readText } from '../workspace/tree/tree.js';
import { isYamlFile } from '../yaml/file-name.js';
import type { CompiledReach, FileSet } from './reach.js';

export function projectReach(
  project: Project,
  tree: FileTree,
  { files }: FileSet,
): (compiled: CompiledCluster) => CompiledReach {
  const isGiven = (source: { readonly file: string } | undefined): boolean =>
    source !== undefined && files.has(source.file);
  const setsValue = (value: Value | undefined): boolean =>
    value !== undefined && !value.source.tree && isGiven(value.source);
  // The compiler copies a patch's file into the Kustomization, so only its text leads back there.
  let texts: ReadonlySet<string | undefined> | undefined;
  const isPatch = (patch: unknown): boolean => {
    texts ??= new Set([...files].filter(isYamlFile).flatMap((file) => orNothing(() => readText(tree, file)) ?? []));
    return texts.has(stringAt(patch, ['patch']));
  };
  const apps = new Set([...files].flatMap((file) => appAt(file) ?? []));

  const yamlFilesIn = (path: string): string[] => [...files].filter((file) => isWithin(path, file) && isYamlFile(file));
  const profiles = new Set(
    yamlFilesIn('profiles').flatMap((file) => readResources(tree, file, nodeProfileSchema).map(nameIn)),
  );

  /** Nodes make no Flux object, but a cluster is built only if they are sound and meet its templates' requirements. */
  function describesNodes({ folder, resource, nodes }: Cluster): boolean {
    return (
      (resource.spec.nodes ?? ['nodes']).some((path) => yamlFilesIn(joinPath(folder, path)).length > 0) ||
      nodes.some(({ profile }) => profile !== undefined && profiles.has(profile))
    );
  }

  /** The files of the instances whose app or environment is given. A pinned cluster has the apps of its pin. */
  function instanceFiles(cluster: Cluster): Set<string> {
    const { environments, instances } = readClusterApps(tree, cluster);
    const given = new Set(environments.filter(({ source }) => isGiven(source)).map(({ id }) => id));
    const reached = instances.filter(
      ({ spec }) => spec && ((!cluster.pin && apps.has(spec.app)) || given.has(spec.environment ?? '')),
    );
    return new Set(reached.map(({ source }) => source.file));
  }

  return ({ cluster, objects }) => {
    const blocks = [...cluster.fluxBlocks, ...cluster.sourceBlocks];
    const shapesAll = [project, cluster, ...blocks].some(({ source }) => isGiven(source));
    const instances = objects.some(({ role }) => role === 'app') ? instanceFiles(cluster) : undefined;
    const isMade = ({ object, role, source, instance, part }: CompiledObject): boolean => {
      if (isGiven(source) && (!cluster.pin || !instance)) return true;
      if (role === 'app') return instances?.has(source.file) ?? false;
      return (
        instance?.written.some((entry) => isGiven(entry.source)) ||
        [...(part?.values.values() ?? [])].some(setsValue) ||
        listAt(object, ['spec', 'patches']).some(isPatch)
      );
    };
    return {
      objects: new Set(objects.filter((made) => shapesAll || isMade(made)).map(({ object }) => object)),
      // An entry that turns a template off makes no object, and an edit to it would.
      isRead:
        shapesAll ||
        describesNodes(cluster) ||
        cluster.entries.some(({ written }) => written.some(({ source }) => isGiven(source))),
    };
  };
}
