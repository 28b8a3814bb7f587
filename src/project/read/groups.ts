import { posix } from 'node:path';
import { mapAt, valueAt } from '../../base/data.js';
import { type Diagnostic, diagnosticsOf, orNothing } from '../../diagnostics/diagnostic.js';
import type { Graph } from '../../graph/graph.js';
import { type LabelMatcher, matchesLabelSelector, parseSelector } from '../../kubernetes/selector.js';
import { byName, type FileTree, readText } from '../../workspace/tree/tree.js';
import { below, locate, type SourceRef } from '../../yaml/locate.js';
import { parseYaml } from '../../yaml/parse.js';
import type { GroupRank } from '../model.js';
import { Report, withDuplicateFaults } from '../report.js';
import { checkEntryNames } from '../resolve/check-entries.js';
import type { ValueSet } from '../resolve/values.js';
import { type ClusterGroupResource, clusterGroupSchema, selectorSchema } from '../schema/group.js';
import { findGroupFiles } from './discover.js';
import { readPatchFiles } from './patch-files.js';
import { nameIn, type ResourceDocument, readResources } from './resource.js';

const MAX_LINES_BACK = 10;

export interface Group extends GroupRank {
  /** Of a group with faults, as much as can be read. */
  readonly spec: ClusterGroupResource['spec'];
  /** The place of `spec`. */
  readonly source: SourceRef;
  /** True for every cluster if the selector cannot be read, since it could be any cluster's group. */
  readonly matches: LabelMatcher;
  /** Its errors, which fail the clusters that it selects. */
  readonly diagnostics: readonly Diagnostic[];
}

export interface Groups {
  /** By rising priority and then by name: that is the order in which their lists add up. */
  readonly groups: readonly Group[];
  /** About files that are passed over. */
  readonly diagnostics: readonly Diagnostic[];
}

export function readGroups(graph: Graph): Groups {
  return graph.node('groups', [], (tree) => {
    const report = new Report(tree);
    const read = findGroupFiles(report).flatMap((file) =>
      graph.node(`groups in ${file}`, [], (tree) =>
        readResources(tree, file, clusterGroupSchema).map((document) => groupOf(tree, document)),
      ),
    );
    const groups = withDuplicateFaults(read, 'groups', tree);
    groups.sort((left, right) => left.priority - right.priority || byName(left, right));
    return { groups, diagnostics: report.diagnostics };
  });
}

export function groupValues({ name, priority, spec: { values }, source }: Group): ValueSet[] {
  return values ? [{ layer: 'group', values, source, via: () => name, priority }] : [];
}

function groupOf(tree: FileTree, document: ResourceDocument<ClusterGroupResource>): Group {
  const { spec = { selector: {} } } = document.resource ?? {};
  const source = below(document.source, 'spec');
  const report = new Report(tree);
  report.add(...document.diagnostics);
  readPatchFiles(spec, source, report);
  checkEntryNames(spec.templates, source, report);
  let matches: LabelMatcher = () => true;
  try {
    const written =
      document.data === undefined
        ? selectorInText(tree, document)
        : valueAt(document.data, source.path.concat('selector'));
    matches = matcherFor(selectorSchema.safeParse(written, { jitless: true }).data ?? {});
  } catch (caught) {
    const place = locate(tree, below(source, 'selector'));
    report.add(...diagnosticsOf(caught).map((diagnostic) => ({ ...diagnostic, ...place })));
  }
  const name = nameIn(document) ?? `${posix.basename(source.file)}#${source.document + 1}`;
  return { name, priority: spec.priority ?? 0, spec, source, matches, diagnostics: report.diagnostics };
}

/**
 * The selector in a file that does not parse, where that is beyond doubt: the file has one document, and the lines
 * before the fault parse, and go on past the selector to another field.
 */
function selectorInText(tree: FileTree, { source: { file }, diagnostics }: ResourceDocument<unknown>): unknown {
  const text = orNothing(() => readText(tree, file)) ?? '';
  if (text.match(/ClusterGroup|\bselector\b/g)?.length !== 2) return undefined;
  const lines = text.split('\n').slice(0, (diagnostics[0]?.line ?? 1) - 1);
  // An open quote or bracket is noticed some lines after it starts.
  for (let end = lines.length; end > Math.max(lines.length - MAX_LINES_BACK, 0); end--) {
    const documents = orNothing(() => parseYaml(lines.slice(0, end).join('\n'), file, 'verbatim'));
    if (!documents) continue;
    const spec = mapAt(documents.at(-1), ['spec']);
    return Object.keys(spec).at(-1) === 'selector' ? undefined : spec.selector;
  }
  return undefined;
}

function matcherFor(selector: Group['spec']['selector']): LabelMatcher {
  if (typeof selector === 'string') return parseSelector(selector);
  const isKubernetesForm = Object.values(selector).some((value) => typeof value === 'object');
  return (labels) => matchesLabelSelector(isKubernetesForm ? selector : { matchLabels: selector }, labels);
}
