import { isDeepStrictEqual } from 'node:util';
import { type DataPath, formatPath, isMap, valueAt } from '../../base/data.js';
import { diagnosticsOf } from '../../diagnostics/diagnostic.js';
import { type LabelMatcher, parseSelector } from '../../kubernetes/selector.js';
import { byName } from '../../workspace/tree/tree.js';
import { below, locate, type SourceRef } from '../../yaml/locate.js';
import { type Report, reportDuplicates } from '../report.js';
import { type ClusterGroupResource, clusterGroupSchema, type LabelSelector } from '../schema/group.js';
import { findGroupFiles } from './discover.js';
import { readResources } from './resource.js';

export interface Group {
  readonly name: string;
  readonly spec: ClusterGroupResource['spec'];
  /** The place of `spec`. */
  readonly source: SourceRef;
  readonly matches: LabelMatcher;
}

/** The groups, by name: that is the order in which their lists add up. */
export function readGroups(report: Report): Group[] {
  const groups: Group[] = [];
  for (const file of findGroupFiles(report)) {
    for (const { resource, source: root, diagnostics } of readResources(report.tree, file, clusterGroupSchema)) {
      report.add(...diagnostics);
      if (!resource) continue;
      const { metadata, spec } = resource;
      const source = below(root, 'spec');
      try {
        groups.push({ name: metadata.name, spec, source, matches: matcherFor(spec.selector) });
      } catch (caught) {
        const place = locate(report.tree, below(source, 'selector'));
        report.add(...diagnosticsOf(caught).map((diagnostic) => ({ ...diagnostic, ...place })));
      }
    }
  }
  const named = ({ name, source }: Group) => ({ name, at: { ...source, path: ['metadata', 'name'] } });
  reportDuplicates(groups, 'groups', named, report);
  return groups.sort(byName);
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

/** The same block of settings, as one group gives it. */
export interface GroupSettings {
  readonly group: string;
  readonly settings: unknown;
  readonly source: SourceRef;
}

// These add up, or in the case of values are judged where they are used.
const NEVER_IN_CONFLICT = new Set(['patches', 'substituteFrom', 'values']);
// One of these replaces another whole, so two that differ in any part disagree.
const NOT_MERGED = new Set<unknown>(['decryption', 'affinity']);

function leafPaths(value: unknown, path: DataPath = []): DataPath[] {
  if (!isMap(value) || NOT_MERGED.has(path.at(-1))) return value === undefined ? [] : [path];
  return Object.keys(value).flatMap((key) => (NEVER_IN_CONFLICT.has(key) ? [] : leafPaths(value[key], [...path, key])));
}

/** Groups have no order of rank, so two may not differ on a setting that the cluster leaves open. */
export function reportGroupConflicts(
  given: readonly GroupSettings[],
  own: unknown,
  subject: string,
  report: Report,
): void {
  for (const [index, later] of given.entries()) {
    for (const path of index === 0 ? [] : leafPaths(later.settings)) {
      const valueIn = ({ settings }: GroupSettings): unknown => valueAt(settings, path);
      const earlier = given
        .slice(0, index)
        .find((other) => valueIn(other) !== undefined && !isDeepStrictEqual(valueIn(other), valueIn(later)));
      if (!earlier || valueAt(own, path) !== undefined) continue;
      const setting = `${formatPath(path)} of ${subject}`;
      reportDisagreement(setting, [earlier.group, later.group], below(later.source, ...path), report);
    }
  }
}

export function reportDisagreement(setting: string, groups: readonly unknown[], at: SourceRef, report: Report): void {
  report.error('group-conflict', `the groups "${groups[0]}" and "${groups[1]}" disagree on ${setting}`, {
    at,
    hint: "Make them agree, narrow a selector, or settle it in the cluster's own file.",
  });
}
