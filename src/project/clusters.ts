import { posix } from 'node:path';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { byName, type FileTree } from '../tree/tree.js';
import { mapAt } from '../yaml/data.js';
import { below } from '../yaml/locate.js';
import { findClusterFiles } from './discover.js';
import { Report, reportDuplicates } from './report.js';
import { nameIn, type ResourceDocument, readResource } from './resource.js';
import { type ClusterResource, clusterSchema } from './schema/cluster.js';

/** A cluster's file, before groups and values are resolved. A broken one can still be named and selected. */
export interface ClusterFile extends ResourceDocument<ClusterResource> {
  readonly name: string;
  readonly labels: Readonly<Record<string, string>>;
  readonly folder: string;
}

/** Every cluster's file, by name. `diagnostics` are about the set; each file carries its own. */
export function readClusterFiles(tree: FileTree): { files: ClusterFile[]; diagnostics: Diagnostic[] } {
  const report = new Report(tree);
  const files = findClusterFiles(report).map((file): ClusterFile => {
    const document = readResource(tree, file, clusterSchema);
    const folder = posix.dirname(file);
    const written = Object.entries(mapAt(document.data, ['metadata', 'labels']));
    const labels = Object.fromEntries(written.map(([key, value]) => [key, String(value)]));
    return { ...document, name: nameIn(document) ?? posix.basename(folder), labels, folder };
  });
  reportDuplicates(files, 'clusters', ({ name, source }) => ({ name, at: below(source, 'metadata', 'name') }), report);
  return { files: files.sort(byName), diagnostics: report.diagnostics };
}
