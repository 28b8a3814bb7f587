import * as z from 'zod';
import { hasErrors } from '../../diagnostics/diagnostic.js';
import { below, type SourceRef } from '../../yaml/locate.js';
import type { Cluster, SettingsBlock } from '../model.js';
import type { Group } from '../read/groups.js';
import { schemaFaults } from '../read/issues.js';
import type { Report } from '../report.js';
import type { ClusterDocument } from '../schema/cluster.js';
import { hasSource, NO_SOURCE, namesRepository, type PartialSource, wholeSource } from '../schema/source.js';
import { placeOfSource } from '../source.js';
import { reportGroupConflicts } from './settings.js';

const wholeSchema = z.object({ spec: z.object(wholeSource).refine(hasSource, NO_SOURCE) });

/** A cluster's `git` and `oci` over those of its groups. Nothing, if they do not come to a whole source. */
export function resolveSource(
  document: ClusterDocument,
  source: SourceRef,
  groups: readonly Group[],
  report: Report,
): Pick<Cluster, 'resource' | 'sourceBlocks'> | undefined {
  const settingsOf = ({ git, oci }: PartialSource): PartialSource => ({ git, oci });
  const blocks: SettingsBlock[] = [
    ...groups.map(
      (group): SettingsBlock => ({ layer: 'group', settings: settingsOf(group.spec), source: group.source, group }),
    ),
    { layer: 'cluster', settings: settingsOf(document.spec), source: below(source, 'spec') },
  ];
  const cluster = { source, sourceBlocks: blocks.filter(({ settings }) => hasSource(settings)) };
  // A faulty field has been dropped, and is not to be missed as well.
  const isFaulty = hasErrors(report.diagnostics);
  reportGroupConflicts(cluster.sourceBlocks, 'the cluster', report);
  let { git, oci } = cluster.sourceBlocks.map(({ settings }) => settings).reduce(mergeSource, {});

  // One group may hold clusters of both kinds, and what it says of the other kind does not make this one so.
  const isOnlyFromGroups = (kind: 'git' | 'oci'): boolean => document.spec[kind] === undefined;
  if (oci && git && isOnlyFromGroups('oci') && oci.registry === undefined && oci.repository === undefined)
    oci = undefined;
  const pin = (['tag', 'commit'] as const).find((field) => git?.[field] !== undefined);
  if (oci && pin) {
    report.warning('pin-ignored', `git.${pin} pins nothing in a cluster that reads an OCI artifact`, {
      at: placeOfSource(cluster, 'git', pin),
      hint: 'Such a cluster moves when it is applied. To ship an older commit, give --revision to "fleetwright apply".',
    });
  }
  if (oci && git && isOnlyFromGroups('git') && !namesRepository(git)) git = undefined;

  const merged = { spec: { ...(git && { git }), ...(oci && { oci }) } };
  const { data } = wholeSchema.safeParse(merged, { jitless: true });
  if (data) {
    const { git: _git, oci: _oci, ...rest } = document.spec;
    return { resource: { ...document, spec: { ...data.spec, ...rest } }, sourceBlocks: cluster.sourceBlocks };
  }
  for (const { code, message, hint, path } of isFaulty ? [] : schemaFaults(wholeSchema, merged)) {
    const at = path.length > 1 ? placeOfSource(cluster, ...path.slice(1)) : below(source, 'spec');
    report.error(code, message, { at, hint });
  }
  return undefined;
}

/** Field by field, except that one way of naming the revision or the repository replaces the other. */
function mergeSource(lower: PartialSource, higher: PartialSource): PartialSource {
  const git = { ...lower.git };
  if (higher.git?.tag !== undefined) delete git.commit;
  if (higher.git?.commit !== undefined) delete git.tag;
  if (higher.git?.repository !== undefined) delete git.url;
  return {
    git: (lower.git || higher.git) && { ...git, ...higher.git },
    oci: (lower.oci || higher.oci) && { ...lower.oci, ...higher.oci },
  };
}
