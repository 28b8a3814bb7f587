import type * as z from 'zod';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { Cluster } from '../../project/model.js';
import { nameIn, readResource } from '../../project/read/resource.js';
import { Report, reportDuplicates } from '../../project/report.js';
import { type FileTree, walkFiles } from '../../workspace/tree/tree.js';
import { isYamlFile } from '../../yaml/file-name.js';
import { below, type SourceRef } from '../../yaml/locate.js';
import { type AppInstanceResource, appInstanceSchema, type EnvironmentResource, environmentSchema } from '../schema.js';
import type { Setting } from '../setting.js';
import { addressClash } from './subnet.js';

export interface Entry<Resource extends { spec: unknown }> {
  readonly id: string;
  readonly source: SourceRef;
  /** Missing if its file has an error. */
  readonly spec?: Resource['spec'];
}

export type EnvironmentEntry = Entry<EnvironmentResource>;
export type InstanceEntry = Entry<AppInstanceResource>;
export type Sound<Item extends Entry<{ spec: unknown }>> = Item & { readonly spec: NonNullable<Item['spec']> };

/** What a cluster's `environments/` and `apps/` folders hold. */
export interface ClusterApps {
  readonly cluster: Cluster;
  readonly environments: readonly EnvironmentEntry[];
  readonly instances: readonly InstanceEntry[];
  readonly diagnostics: readonly Diagnostic[];
  /** Filled by `settingOf`, by environment. Its instances share one, so that it is written out for `cue` only once. */
  readonly settings: Map<string, Setting>;
}

export function isSound<Item extends Entry<{ spec: unknown }>>(entry: Item): entry is Sound<Item> {
  return entry.spec !== undefined;
}

export function readClusterApps(tree: FileTree, cluster: Cluster): ClusterApps {
  const report = new Report(tree);
  const environments = readEntries(`${cluster.folder}/environments`, 'Environment', environmentSchema, report);
  const instances = readEntries(`${cluster.folder}/apps`, 'AppInstance', appInstanceSchema, report);
  for (const [index, { spec, source }] of environments.entries()) {
    const clash = spec?.network && addressClash(spec.network, environments.slice(0, index));
    if (clash)
      report.error('address-conflict', clash.message, { at: below(source, 'spec', 'network'), hint: clash.hint });
  }
  return { cluster, environments, instances, diagnostics: report.diagnostics, settings: new Map() };
}

function readEntries<Resource extends { spec: unknown }>(
  folder: string,
  kind: string,
  schema: z.ZodType<Resource>,
  report: Report,
): Entry<Resource>[] {
  const { tree } = report;
  const files = tree.kind(folder) === 'directory' ? [...walkFiles(tree, folder)] : [];
  const entries = files.filter(isYamlFile).flatMap((file) => {
    const document = readResource(tree, file, schema);
    const { resource, source, diagnostics } = document;
    if (diagnostics.length > 0 && isForeign(tree, file, kind)) return [];
    report.add(...diagnostics);
    const id = nameIn(document) ?? file.replace(/^.*\/|\.ya?ml$/g, '');
    return [{ id, source, spec: diagnostics.length === 0 ? resource?.spec : undefined }];
  });
  reportDuplicates(
    entries,
    `${kind}s`,
    ({ id, source }) => ({ name: id, at: below(source, 'metadata', 'name') }),
    report,
  );
  return entries;
}

/** A project that began with Kustodian or plain Flux may keep its own manifests in a folder of this name. */
function isForeign(tree: FileTree, file: string, kind: string): boolean {
  const text = Buffer.from(tree.read(file) ?? []).toString();
  return text.includes('apiVersion') && !text.includes('fleetwright/') && !new RegExp(`kind\\W+${kind}\\b`).test(text);
}
