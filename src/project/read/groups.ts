import { valueAt } from '../../base/data.js';
import { diagnosticsOf } from '../../diagnostics/diagnostic.js';
import { type LabelMatcher, parseSelector } from '../../kubernetes/selector.js';
import { byName } from '../../workspace/tree/tree.js';
import { below, locate, type SourceRef } from '../../yaml/locate.js';
import type { GroupRank } from '../model.js';
import { type Report, reportDuplicates } from '../report.js';
import { type ClusterGroupResource, clusterGroupSchema, type LabelSelector } from '../schema/group.js';
import { findGroupFiles } from './discover.js';
import { readPatchFiles } from './patch-files.js';
import { readResources } from './resource.js';

export interface Group extends GroupRank {
  readonly spec: ClusterGroupResource['spec'];
  /** The place of `spec`. */
  readonly source: SourceRef;
  readonly matches: LabelMatcher;
}

/** The groups, by rising priority and then by name: that is the order in which their lists add up. */
export function readGroups(report: Report): Group[] {
  const groups: Group[] = [];
  for (const file of findGroupFiles(report)) {
    for (const { resource, source: root, diagnostics } of readResources(report.tree, file, clusterGroupSchema)) {
      report.add(...diagnostics);
      if (!resource) continue;
      const { metadata, spec } = resource;
      const source = below(root, 'spec');
      readPatchFiles(spec, source, report);
      try {
        groups.push({
          name: metadata.name,
          priority: spec.priority ?? 0,
          spec,
          source,
          matches: matcherFor(spec.selector),
        });
      } catch (caught) {
        const place = locate(report.tree, below(source, 'selector'));
        report.add(...diagnosticsOf(caught).map((diagnostic) => ({ ...diagnostic, ...place })));
      }
    }
  }
  const named = ({ name, source }: Group) => ({ name, at: { ...source, path: ['metadata', 'name'] } });
  reportDuplicates(groups, 'groups', named, report);
  return groups.sort((left, right) => left.priority - right.priority || byName(left, right));
}

function matcherFor(selector: Group['spec']['selector']): LabelMatcher {
  if (typeof selector === 'string') return parseSelector(selector);
  const isKubernetesForm = Object.values(selector).some((value) => typeof value === 'object');
  const { matchLabels = {}, matchExpressions = [] } = (
    isKubernetesForm ? selector : { matchLabels: selector }
  ) as LabelSelector;
  return (labels) =>
    Object.entries(matchLabels).every(([key, value]) => valueAt(labels, [key]) === value) &&
    matchExpressions.every(({ key, operator, values = [] }) => {
      const value = valueAt(labels, [key]);
      const holds = operator.endsWith('In') ? values.includes(value as string) : value !== undefined;
      return holds === (operator === 'In' || operator === 'Exists');
    });
}
