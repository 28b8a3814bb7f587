import type { DataMap } from '../base/data.js';
import { fail } from '../diagnostics/diagnostic.js';
import { suggest } from '../diagnostics/wording.js';
import { StyledScalar } from '../yaml/styled.js';
import { type Configuration, mergeFieldSpecs } from './configuration.js';
import type { FieldSpec } from './default-fields.js';
import { editFields, editPath, mapItems, refuseField, type Wrote } from './field-specs.js';
import type { LabelEntry, ReplicaEntry } from './kustomization.js';
import {
  cloneNode,
  inStyleOf,
  isMapNode,
  isNullNode,
  isScalarNode,
  keyNode,
  overwrite,
  retyped,
  SharedScalar,
  spelling,
  stringNode,
} from './node.js';
import { CLUSTER_SCOPE, earlierIds, isSelected, originalId, type Resource, rememberId } from './resource.js';

function requireScalar(resource: Resource, name: string, value: unknown): unknown {
  return isNullNode(value) || isScalarNode(value) ? value : refuseField(resource, name, 'a single value');
}

const OWN_NAMESPACE: FieldSpec = { path: 'metadata/namespace', create: true };

export function setNamespace(resource: Resource, namespace: string, specs: readonly FieldSpec[]): Resource {
  const { group, version, kind } = resource.id;
  const binding = kind === 'RoleBinding' || kind === 'ClusterRoleBinding';
  const set = (value: unknown, wrote: Wrote): unknown => {
    wrote();
    return inStyleOf(requireScalar(resource, 'a namespace', value), namespace);
  };
  let edited = rememberId(resource);
  if (resource.id.namespace !== CLUSTER_SCOPE) edited = editPath(edited, OWN_NAMESPACE, set);
  if (binding) {
    edited = editPath(edited, { path: 'subjects' }, (subjects, wrote) => {
      if (!Array.isArray(subjects))
        return isNullNode(subjects) ? subjects : refuseField(resource, 'subjects', 'a list');
      return mapItems(subjects, (subject, index) =>
        isMapNode(subject) && spelling(subject.name) === 'default'
          ? { ...subject, namespace: set(subject.namespace, () => wrote(index, 'namespace')) }
          : subject,
      );
    });
  }
  const applies = (spec: FieldSpec): boolean => {
    if (spec.path === 'metadata/name') return group === '' && version === 'v1';
    return spec.path !== OWN_NAMESPACE.path && !(binding && spec.kind === kind && spec.path === 'subjects/namespace');
  };
  return editFields(edited, specs.filter(applies), set);
}

const NEVER_RENAMED = [
  { kind: 'CustomResourceDefinition' },
  { kind: 'Namespace' },
  { group: 'apiregistration.k8s.io', kind: 'APIService' },
];

export function addAffix(
  resource: Resource,
  side: 'prefixes' | 'suffixes',
  affix: string,
  specs: readonly FieldSpec[],
): Resource {
  const original = originalId(resource);
  if (NEVER_RENAMED.some((selector) => isSelected(original, selector))) return resource;
  let edited = resource;
  for (const spec of specs) {
    if (!isSelected(original, spec)) continue;
    if (spec.path === 'metadata/name') {
      edited = rememberId({ ...edited, history: { ...edited.history, [side]: [...edited.history[side], affix] } });
    }
    edited = editFields(edited, [spec], (value, wrote) => {
      wrote();
      const name = spelling(requireScalar(resource, spec.path ?? '', value));
      return retyped(value, side === 'prefixes' ? affix + name : name + affix);
    });
  }
  return edited;
}

/** Sets labels or annotations. */
export function addPairs(
  resource: Resource,
  pairs: Readonly<Record<string, string>>,
  specs: readonly FieldSpec[],
): Resource {
  const scalars = Object.entries(pairs).map(
    ([key, text]) => [keyNode(key), new SharedScalar(stringNode(text))] as const,
  );
  return editFields({ ...resource, node: cloneNode(resource.node) as DataMap }, specs, (value = {}, wrote) => {
    if (isNullNode(value)) return value;
    if (!isMapNode(value)) refuseField(resource, 'labels, annotations or a selector', 'a map');
    for (const [key, scalar] of scalars) {
      overwrite(value, key, Object.hasOwn(value, key) ? scalar.text : scalar);
      wrote(key);
    }
    return value;
  });
}

export function labelFields(entry: LabelEntry, configuration: Configuration): readonly FieldSpec[] {
  const own = mergeFieldSpecs(entry.fields ?? [], configuration.labels);
  if (entry.includeSelectors) return mergeFieldSpecs(own, configuration.commonLabels);
  const templates = mergeFieldSpecs(own, entry.includeTemplates ? configuration.templateLabels : []);
  return mergeFieldSpecs(templates, [{ path: 'metadata/labels', create: true }]);
}

export function setReplicas(
  resources: readonly Resource[],
  { name = '', count = 0 }: ReplicaEntry,
  specs: readonly FieldSpec[],
  partial: boolean,
): Resource[] {
  const specsOf = (resource: Resource): FieldSpec[] =>
    specs.filter((spec) =>
      [resource.id, ...earlierIds(resource)].some((id) => id.name === name && isSelected(id, spec)),
    );
  if (!partial && !resources.some((resource) => specsOf(resource).length > 0)) {
    const workloads = resources.filter(({ id }) => specs.some((spec) => isSelected(id, spec)));
    const names = workloads.map(({ id }) => id.name);
    fail('no-such-target', `replicas: no workload is named "${name}"`, { hint: suggest(name, names, 'workloads') });
  }
  const replicas = new StyledScalar(String(count), 'plain', count);
  return resources.map((resource) =>
    editFields(resource, specsOf(resource), (value, wrote) => {
      wrote();
      return inStyleOf(requireScalar(resource, 'replicas', value), replicas);
    }),
  );
}
