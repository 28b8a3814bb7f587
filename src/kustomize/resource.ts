import type { DataMap, DataPath } from '../base/data.js';
import { fail } from '../diagnostics/diagnostic.js';
import { groupOf } from '../kubernetes/object.js';
import type { SourceRef } from '../yaml/locate.js';
import { CLUSTER_SCOPED_KINDS } from './builtin-kinds.js';
import { field, isMapNode, keyNode, mapValues, spelling, stringNode, textOf, withField } from './node.js';
import type { Step } from './step.js';

/** Picks kinds; a part left out or empty matches all. */
export interface KindSelector {
  readonly group?: string;
  readonly version?: string;
  readonly kind?: string;
}

export interface ResourceId extends Required<KindSelector> {
  readonly name: string;
  /** `default` if there is none, and CLUSTER_SCOPE for the kinds that kustomize knows to have none. */
  readonly namespace: string;
}

export const CLUSTER_SCOPE = '_non_namespaceable_';

/** What kustomize remembers of an object, so that patches and references can use its earlier names. */
export interface History {
  readonly ids: readonly Pick<ResourceId, 'kind' | 'name' | 'namespace'>[];
  readonly prefixes: readonly string[];
  readonly suffixes: readonly string[];
  readonly needsHash: boolean;
}

export const NO_HISTORY: History = { ids: [], prefixes: [], suffixes: [], needsHash: false };

export interface CopiedSecret {
  /** The keys on the way to the field that it went into. */
  readonly keys: string;
  readonly text: string;
}

/** An object on its way through a build. Bases are shared between builds, so nothing here is ever changed. */
export interface Resource {
  readonly node: Readonly<DataMap>;
  readonly id: ResourceId;
  readonly history: History;
  readonly source: SourceRef;
  readonly patches: readonly SourceRef[];
  /** Fields whose content is in a remote file that was not fetched. */
  readonly unknownPaths?: readonly DataPath[];
  /** What replacements have copied into it from Secrets. */
  readonly secrets?: readonly CopiedSecret[];
  /** Only in a traced build. */
  readonly lastStep?: Step;
  /** Only in a traced build: the fields that the step under way has set. */
  readonly written?: readonly DataPath[];
}

export function metadataText(node: unknown, key: 'name' | 'namespace'): string {
  return textOf(field(field(node, 'metadata'), key));
}

export function idOf(node: unknown): ResourceId {
  const apiVersion = spelling(field(node, 'apiVersion'));
  const kind = spelling(field(node, 'kind'));
  const clusterScoped = CLUSTER_SCOPED_KINDS.has(`${apiVersion} ${kind}`);
  return {
    group: groupOf(apiVersion),
    version: apiVersion.slice(apiVersion.indexOf('/') + 1),
    kind,
    name: metadataText(node, 'name'),
    namespace: clusterScoped ? CLUSTER_SCOPE : metadataText(node, 'namespace') || 'default',
  };
}

export function newResource(node: Readonly<DataMap>, source: SourceRef, history = NO_HISTORY): Resource {
  return { node, id: idOf(node), history, source, patches: [] };
}

export function withNode(resource: Resource, node: Readonly<DataMap>): Resource {
  return node === resource.node ? resource : { ...resource, node, id: idOf(node) };
}

/** Notes the current id, before a step that may change it. */
export function rememberId(resource: Resource): Resource {
  // kustomize joins earlier names with commas, and crashes when it splits them again.
  if (`${resource.id.name}${resource.id.namespace}`.includes(',')) {
    fail('invalid-field', `kustomize cannot rename or patch ${describeResource(resource)}, as its name holds a comma`, {
      hint: 'Remove the comma. For ${NAME,,}, give the variable in lower case instead.',
    });
  }
  return { ...resource, history: { ...resource.history, ids: [...resource.history.ids, resource.id] } };
}

export function earlierIds({ id, history }: Resource): ResourceId[] {
  return history.ids.map(({ kind, name, namespace }) => ({ ...id, kind, name, namespace }));
}

export function originalId(resource: Resource): ResourceId {
  return earlierIds(resource)[0] ?? resource.id;
}

export function idKey({ group, version, kind, name, namespace }: ResourceId): string {
  return `${group}/${version}/${kind}/${namespace}/${name}`;
}

/** The resources that have, or once had, an id. */
export function findById(resources: readonly Resource[], wanted: ResourceId): Resource[] {
  const key = idKey(wanted);
  return resources.filter((resource) => [resource.id, ...earlierIds(resource)].some((id) => idKey(id) === key));
}

export function isSelected(id: KindSelector, { group, version, kind }: KindSelector): boolean {
  return (!kind || kind === id.kind) && (!group || group === id.group) && (!version || version === id.version);
}

export function describeResource({ node, id }: Pick<Resource, 'node' | 'id'>): string {
  return [id.kind, metadataText(node, 'namespace'), id.name].filter(Boolean).join('/');
}

export function withMetadata(node: Readonly<DataMap>, key: string, value: unknown): DataMap {
  return { ...node, metadata: withField(node.metadata, key, value) };
}

type Pairs = Readonly<Record<string, string>>;

/** Labels or annotations, each as it is spelled. */
export function metadataPairs(node: unknown, key: 'labels' | 'annotations'): Record<string, string> {
  const pairs = field(field(node, 'metadata'), key);
  return isMapNode(pairs) ? (mapValues(pairs, spelling) as Record<string, string>) : {};
}

export function stringNodes(pairs: Pairs): DataMap | undefined {
  const entries = Object.entries(pairs).map(([key, text]) => [keyNode(key), stringNode(text)]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function withMetadataPairs(node: Readonly<DataMap>, key: 'labels' | 'annotations', pairs: Pairs): DataMap {
  return withMetadata(node, key, stringNodes(pairs));
}

export function requireKindAndName(node: unknown): asserts node is DataMap {
  const kind = textOf(field(node, 'kind'));
  if (kind === '') {
    fail('not-a-resource', 'this document is not a Kubernetes object: it has no kind', {
      hint: 'Give it apiVersion, kind and metadata.name, or keep the file out of the build.',
    });
  }
  if (!kind.endsWith('List') && metadataText(node, 'name') === '') {
    fail('not-a-resource', `this ${kind} has no metadata.name`, {
      hint: 'Name it. kustomize needs a name even in a patch that has a target.',
    });
  }
}
