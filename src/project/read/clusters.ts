import { posix } from 'node:path';
import { mapAt } from '../../base/data.js';
import { remember } from '../../base/remember.js';
import { type Diagnostic, warning } from '../../diagnostics/diagnostic.js';
import { byName, type FileTree } from '../../workspace/tree/tree.js';
import { below } from '../../yaml/locate.js';
import { Report, reportDuplicates } from '../report.js';
import { type ClusterResource, clusterSchema } from '../schema/cluster.js';
import { findClusterFiles } from './discover.js';
import { readPatchFiles } from './patch-files.js';
import { nameIn, type ResourceDocument, readResource } from './resource.js';

/** A cluster's file, before groups and values are resolved. A broken one can still be named and selected. */
export interface ClusterFile extends ResourceDocument<ClusterResource> {
  readonly name: string;
  readonly labels: Readonly<Record<string, string>>;
  readonly folder: string;
}

export interface ClusterFiles {
  /** By name. */
  readonly files: readonly ClusterFile[];
  /** About the set; each file carries its own. */
  readonly diagnostics: readonly Diagnostic[];
}

const filesByTree = new WeakMap<FileTree, ClusterFiles>();

/** Every cluster's file, read once for each tree. */
export function readClusterFiles(tree: FileTree): ClusterFiles {
  return remember(filesByTree, tree, () => read(tree));
}

function read(tree: FileTree): ClusterFiles {
  const report = new Report(tree);
  const files = findClusterFiles(report).map((file): ClusterFile => {
    const document = readResource(tree, file, clusterSchema);
    const own = new Report(tree);
    own.add(...document.diagnostics);
    if (document.resource) readPatchFiles(document.resource.spec, below(document.source, 'spec'), own);
    const folder = posix.dirname(file);
    const written = Object.entries(mapAt(document.data, ['metadata', 'labels']));
    const labels = Object.fromEntries(written.map(([key, value]) => [key, String(value)]));
    return {
      ...document,
      diagnostics: own.diagnostics,
      name: nameIn(document) ?? posix.basename(folder),
      labels,
      folder,
    };
  });
  if (files.length === 0) {
    report.add(warning('no-clusters', 'the project has no cluster', { hint: 'Add clusters/NAME/cluster.yaml.' }));
  }
  reportDuplicates(files, 'clusters', ({ name, source }) => ({ name, at: below(source, 'metadata', 'name') }), report);
  return { files: files.sort(byName), diagnostics: report.diagnostics };
}
