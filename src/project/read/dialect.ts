import { valueAt } from '../../base/data.js';
import { error, warning } from '../../diagnostics/diagnostic.js';
import { listNames } from '../../diagnostics/wording.js';
import type { SourceRef } from '../../yaml/locate.js';
import type { Dialect } from '../model.js';
import type { Report } from '../report.js';
import type { ProjectResource } from '../schema/project.js';
import type { ClusterFile } from './clusters.js';

export interface DialectEvidence {
  readonly project: ProjectResource;
  readonly source: SourceRef;
  readonly clusters: readonly ClusterFile[];
  /** The templates that a cluster does not list. */
  readonly unlisted: (cluster: ClusterFile) => readonly { readonly name: string }[];
}

/** Works out the dialect of a project that does not state it. Where a wrong guess would prune, it is an error. */
export function inferDialect(
  { project, source: { file }, clusters, unlisted }: DialectEvidence,
  report: Report,
): Dialect {
  const withDomain = clusters.filter(({ data }) => valueAt(data, ['spec', 'domain']) !== undefined);
  if (withDomain.length === 0) return '1.15';

  const readable = clusters.filter(({ data }) => data !== undefined);
  const dialect = withDomain.length === readable.length && !project.spec?.defaults ? '1.0' : '1.15';
  // One more cluster, without a domain, would tip this guess, and a file that does not parse could be that one.
  if (dialect === '1.0')
    for (const { data, diagnostics } of clusters) if (data === undefined) report.add(...diagnostics);
  const doubtful =
    dialect === '1.15' ? clusters.find((cluster) => cluster.resource && unlisted(cluster).length > 0) : undefined;
  if (doubtful) {
    const stake = `1.0 deploys ${listNames(
      unlisted(doubtful).map(({ name }) => name),
      3,
    )} to the cluster "${doubtful.name}", and 1.15 would not`;
    report.add(
      error(
        'dialect-ambiguous',
        `spec.compatibility is needed: the project has signs of both Kustodian dialects. ${stake}`,
        {
          file,
          line: 1,
          hint: 'Set spec.compatibility to "1.0" or "1.15", whichever Kustodian release built these clusters.',
        },
      ),
    );
  } else {
    report.add(
      warning(
        'dialect-inferred',
        `a cluster has spec.domain, and the project was read in the Kustodian ${dialect} dialect`,
        {
          file,
          line: 1,
          hint: `Pin it with spec.compatibility: "${dialect}", so that a later edit cannot change it.`,
        },
      ),
    );
  }
  return dialect;
}
