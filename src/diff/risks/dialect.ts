import type { SharedProject } from '../../project/model.js';
import type { ClusterChange } from '../cluster.js';

/** A change of dialect, as an update of the Project. It counts however it comes about: written down, or inferred. */
export function dialectChange(
  before: SharedProject | undefined,
  after: SharedProject | undefined,
): ClusterChange | undefined {
  if (!before || !after || before.dialect === after.dialect) return undefined;
  const message = `the project's dialect changes from ${before.dialect} to ${after.dialect}, which changes what templates a cluster deploys, their namespaces and what is preserved`;
  const hint = `Set spec.compatibility: "${before.dialect}" to stay, or check every other change in this report.`;
  return {
    action: 'update',
    apiVersion: after.resource.apiVersion,
    kind: 'Project',
    namespace: '',
    name: after.name,
    risks: [{ code: 'dialect-changed', severity: 'danger', message, hint }],
    file: after.source.file,
    fields: [{ path: 'spec.compatibility', before: before.dialect, after: after.dialect }],
    images: [],
  };
}
