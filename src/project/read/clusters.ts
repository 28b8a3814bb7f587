import { posix } from 'node:path';
import { mapAt } from '../../base/data.js';
import { type Diagnostic, warning } from '../../diagnostics/diagnostic.js';
import { Graph } from '../../graph/graph.js';
import { byName, type FileTree } from '../../workspace/tree/tree.js';
import { below } from '../../yaml/locate.js';
import type { EntryStack, SettingsBlock } from '../model.js';
import { Report, withDuplicateFaults } from '../report.js';
import { stackEntries } from '../resolve/entries.js';
import { resolveSource } from '../resolve/source.js';
import { type ClusterDocument, type ClusterResource, clusterFileSchema } from '../schema/cluster.js';
import { findClusterFile } from './discover.js';
import { type Group, readGroups } from './groups.js';
import { readPatchFiles } from './patch-files.js';
import { nameIn, type ResourceDocument, readResource } from './resource.js';

interface Identity {
  readonly name: string;
  readonly labels: Readonly<Record<string, string>>;
  readonly folder: string;
  /** Its folder holds CUE apps or their environments. */
  readonly hasApps: boolean;
}

/**
 * A cluster's file and its groups, before templates and values are resolved. A broken one can still be named and
 * selected. Its diagnostics include those of its groups, and it has no `resource` if one of them is broken.
 */
export interface ClusterFile extends ResourceDocument<ClusterResource>, Identity {
  readonly groups: readonly Group[];
  readonly sourceBlocks: readonly SettingsBlock[];
  readonly stacks: readonly EntryStack[];
}

export interface ClusterFiles {
  /** By name. */
  readonly files: readonly ClusterFile[];
  /** About the set; each file carries its own. */
  readonly diagnostics: readonly Diagnostic[];
}

interface ClusterFolder {
  readonly document?: ResourceDocument<ClusterDocument> & Identity;
  /** About files that are passed over. */
  readonly diagnostics: readonly Diagnostic[];
}

export function readClusterFiles(
  tree: FileTree,
  graph = new Graph(tree),
  folders: readonly string[] = tree.list('clusters').map(({ name }) => `clusters/${name}`),
): ClusterFiles {
  const { groups } = readGroups(graph);
  const diagnostics: Diagnostic[] = [];
  const files = folders.flatMap((folder) => {
    const { document, ...found } = graph.node(`cluster file ${folder}`, [], (tree) => readFolder(tree, folder));
    diagnostics.push(...found.diagnostics);
    if (!document) return [];
    const its = groups.filter(({ matches }) => matches(document.labels));
    return graph.node(`cluster groups ${folder}`, [document, ...its], () => withGroups(document, its, tree));
  });
  if (files.length === 0) {
    diagnostics.push(warning('no-clusters', 'the project has no cluster', { hint: 'Add clusters/NAME/cluster.yaml.' }));
  }
  return { files: withDuplicateFaults(files, 'clusters', tree).sort(byName), diagnostics };
}

function readFolder(tree: FileTree, folder: string): ClusterFolder {
  const report = new Report(tree);
  const file = findClusterFile(folder, report);
  if (file === undefined) return { diagnostics: report.diagnostics };
  const document = readResource(tree, file, clusterFileSchema);
  report.add(...document.diagnostics);
  if (document.resource) readPatchFiles(document.resource.spec, below(document.source, 'spec'), report);
  const written = Object.entries(mapAt(document.data, ['metadata', 'labels']));
  const identity: Identity = {
    name: nameIn(document) ?? posix.basename(folder),
    labels: Object.fromEntries(written.map(([key, value]) => [key, String(value)])),
    folder,
    hasApps: tree.list(folder).some(({ name }) => name === 'apps' || name === 'environments'),
  };
  return { document: { ...document, ...identity, diagnostics: report.diagnostics }, diagnostics: [] };
}

function withGroups(
  document: ResourceDocument<ClusterDocument> & Identity,
  groups: readonly Group[],
  tree: FileTree,
): ClusterFile {
  const { resource, source } = document;
  const report = new Report(tree);
  const ofGroups = groups.flatMap(({ diagnostics }) => diagnostics);
  // Without its labels, there is no telling which groups are its own.
  report.add(...document.diagnostics, ...(document.data === undefined ? [] : ofGroups));
  const whole = resource && ofGroups.length === 0 ? resolveSource(resource, source, groups, report) : undefined;
  return {
    ...document,
    resource: whole?.resource,
    sourceBlocks: whole?.sourceBlocks ?? [],
    groups,
    stacks: stackEntries(resource?.spec.templates, below(source, 'spec'), groups),
    diagnostics: report.diagnostics,
  };
}
