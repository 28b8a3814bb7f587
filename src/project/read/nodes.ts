import { setKey, valueAt } from '../../base/data.js';
import { diagnosticsOf } from '../../diagnostics/diagnostic.js';
import { count, suggest } from '../../diagnostics/wording.js';
import { type EntryKind, joinPath, leavesRoot } from '../../workspace/tree/tree.js';
import { below, type SourceRef } from '../../yaml/locate.js';
import type { Template } from '../model.js';
import { type Report, reportDuplicates } from '../report.js';
import {
  type Node,
  type NodeProfile,
  nodeFromResource,
  nodeProfileFromResource,
  nodeProfileSchema,
  nodeSchema,
} from '../schema/node.js';
import type { ClusterFile } from './clusters.js';
import { yamlFilesIn } from './discover.js';
import { nameIn, readResources } from './resource.js';

const named = ({ name, source }: { name: string; source: SourceRef }) => ({
  name,
  at: below(source, 'metadata', 'name'),
});

export function readProfiles(report: Report): Map<string, NodeProfile> {
  const documents = yamlFilesIn(report.tree, 'profiles').flatMap((file) =>
    readResources(report.tree, file, nodeProfileSchema),
  );
  const profiles = documents.flatMap((document) => {
    report.add(...document.diagnostics);
    const name = nameIn(document);
    // A broken profile keeps its name, so that its nodes do not report it as unknown too.
    const profile = document.resource && nodeProfileFromResource(document.resource);
    return name === undefined ? [] : [{ name, source: document.source, profile: profile ?? { name } }];
  });
  reportDuplicates(profiles, 'profiles', named, report);
  return new Map(profiles.map(({ name, profile }) => [name, profile]));
}

function labelPrefix({ resource }: ClusterFile): string {
  return resource?.spec.node_defaults?.label_prefix ?? 'kustodian.io';
}

function prefixed(key: string, prefix: string): string {
  return key.includes('/') || prefix === '' ? key : `${prefix}/${key}`;
}

/** A cluster's nodes, with their profiles merged in and label keys prefixed. */
export function readNodes(cluster: ClusterFile, profiles: ReadonlyMap<string, NodeProfile>, report: Report): Node[] {
  const nodes: { name: string; source: SourceRef; node: Node }[] = [];
  for (const file of nodeFiles(cluster, report)) {
    for (const { resource, source, diagnostics } of readResources(report.tree, file, nodeSchema)) {
      report.add(...diagnostics);
      if (!resource) continue;
      const node = nodeFromResource(resource);
      const profile = node.profile === undefined ? undefined : profiles.get(node.profile);
      if (resource.metadata.cluster !== cluster.name) {
        report.error(
          'wrong-cluster',
          `the node "${node.name}" names the cluster "${resource.metadata.cluster}", but belongs to "${cluster.name}"`,
          {
            at: below(source, 'metadata', 'cluster'),
            hint: 'Correct metadata.cluster, or move the file.',
          },
        );
      }
      if (node.profile !== undefined && !profile) {
        report.error('unknown-profile', `there is no profile "${node.profile}"`, {
          at: below(source, 'spec', 'profile'),
          hint: suggest(node.profile, profiles.keys(), 'profiles'),
        });
      }
      nodes.push({ name: node.name, source, node: withProfile(node, profile, labelPrefix(cluster)) });
    }
  }
  reportDuplicates(nodes, 'nodes', named, report);
  return nodes.map(({ node }) => node);
}

function nodeFiles({ folder, resource, source }: ClusterFile, report: Report): Iterable<string> {
  const listed = resource?.spec.nodes;
  if (!listed) return yamlFilesIn(report.tree, `${folder}/nodes`);
  const files = listed.flatMap((written, index) => {
    const path = joinPath(folder, written);
    let kind: EntryKind | undefined;
    try {
      kind = leavesRoot(path) ? undefined : report.tree.kind(path);
    } catch (caught) {
      report.add(...diagnosticsOf(caught));
    }
    if (kind) return kind === 'file' ? [path] : yamlFilesIn(report.tree, path);
    report.error('missing-path', `${path} does not exist in the project`, {
      at: below(source, 'spec', 'nodes', index),
      hint: "List node files or folders from the cluster's folder.",
    });
    return [];
  });
  return new Set(files);
}

function withProfile(node: Node, profile: NodeProfile | undefined, prefix: string): Node {
  const labels: Record<string, string> = {};
  for (const given of [profile?.labels, node.labels]) {
    for (const [key, value] of Object.entries(given ?? {})) setKey(labels, prefixed(key, prefix), value);
  }
  const own = node.taints ?? [];
  const inherited = (profile?.taints ?? []).filter(
    ({ key, effect }) => !own.some((taint) => taint.key === key && taint.effect === effect),
  );
  const annotations = { ...profile?.annotations, ...node.annotations };
  return Object.assign({}, node, { labels, taints: [...inherited, ...own], annotations });
}

export function checkRequirements(
  template: Template,
  cluster: ClusterFile,
  nodes: readonly Node[],
  report: Report,
): void {
  for (const [index, { key, value, atLeast }] of template.resource.spec.requirements?.entries() ?? []) {
    const matching = nodes.filter(({ labels }) => {
      const found = valueAt(labels, [prefixed(key, labelPrefix(cluster))]);
      return found !== undefined && (value === undefined || found === value);
    });
    if (matching.length >= atLeast) continue;
    const label = value === undefined ? key : `${key}=${value}`;
    report.error(
      'requirement-not-met',
      `"${template.name}" requires ${count(atLeast, 'node')} with the label ${label}, and the cluster has ${matching.length}`,
      {
        at: below(template.source, 'spec', 'requirements', index),
        hint: 'Label more nodes or their profile, or do not deploy the template there.',
      },
    );
  }
}
