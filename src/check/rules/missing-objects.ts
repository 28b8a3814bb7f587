import { podTemplatePath } from '../../admission/pod-template.js';
import { type DataPath, isCollection, listAt, stringAt, valueAt } from '../../base/data.js';
import { remember } from '../../base/remember.js';
import type { RenderedObject } from '../../cluster/model.js';
import { nearest } from '../../diagnostics/wording.js';
import { builtInKind } from '../../kubernetes/kinds.js';
import { isHidden } from '../fields.js';
import { type Inventory, isApplied, isFullySeen, type Member } from '../inventory.js';
import { HELM_RELEASE } from '../links.js';
import type { ClusterRule, Reporter } from '../rule.js';

/** A ConfigMap, Secret, claim or ServiceAccount that a pod or a release needs, and that nothing makes. */
export const missingObjects: ClusterRule = {
  code: 'missing-object',
  otherCodes: ['hashed-name'],
  severity: 'warning',
  scope: 'cluster',
  run(inventory, report) {
    checkValuesFrom(inventory, report);
    if (isFullySeen(inventory)) checkPods(inventory, report);
  },
};

interface Reference {
  readonly kind: string;
  /** Of the name. */
  readonly path: DataPath;
}

/** Every namespace has these. */
const ALWAYS_THERE = ['ServiceAccount/default', 'ConfigMap/kube-root-ca.crt'];
/** The annotations with which the usual controllers copy a Secret or ConfigMap to other namespaces. */
const COPIED = /reflect|replicat|sync|mirror|export/i;

/** kustomize renames a generated object, but does not know that `valuesFrom` refers to one. */
function checkValuesFrom({ cluster, members }: Inventory, report: Reporter): void {
  let generated: Set<string> | undefined;
  for (const { rendered, facts } of members) {
    if (facts.type.key !== HELM_RELEASE) continue;
    for (const [index, entry] of listAt(rendered.object.spec, ['valuesFrom']).entries()) {
      const [kind = '', name = ''] = [stringAt(entry, ['kind']), stringAt(entry, ['name'])];
      const { namespace = '' } = rendered.object.metadata;
      generated ??= new Set(
        members.flatMap(({ facts: { key } }) => /^(\/.+)-[2456789bcdfghkmt]{10}$/.exec(key)?.[1] ?? []),
      );
      if (!generated.has(`/${kind}/${namespace}/${name}`) || cluster.find(kind, namespace, name)) continue;
      report({
        code: 'hashed-name',
        severity: valueAt(entry, ['optional']) === true ? 'warning' : 'error',
        at: rendered,
        path: ['spec', 'valuesFrom', index, 'name'],
        problem: `it takes values from ${kind} ${namespace}/${name}, but kustomize adds a hash to that name`,
        hint: 'Add a nameReference for spec/valuesFrom/name under "configurations", or set disableNameSuffixHash on the generator.',
      });
    }
  }
}

function checkPods(inventory: Inventory, report: Reporter): void {
  const { cluster, present, members } = inventory;
  let keys: Set<string> | undefined;
  let mayBeMade: ((kind: string, namespace: string, name: string) => boolean) | undefined;
  for (const member of members) {
    const { rendered, facts, isRemote } = member;
    const { namespace } = rendered.object.metadata;
    const template = podTemplatePath(rendered.object);
    if (!template || !namespace || isRemote || facts.isAnonymous || !isApplied(member)) continue;
    keys ??= new Set(present.map(({ facts: { key } }) => key));
    for (const { kind, path } of referencesOf(rendered, [...template, 'spec'])) {
      const name = stringAt(rendered.object, path);
      if (!name || keys.has(`/${kind}/${namespace}/${name}`) || isHidden(rendered, path)) continue;
      // `apply` puts a project's Secrets in place, from its secret stores.
      if (ALWAYS_THERE.includes(`${kind}/${name}`) || (kind === 'Secret' && cluster.compiled)) continue;
      if (kind === 'Secret' && rendered.release && hasHookJob(rendered.release, members)) continue;
      mayBeMade ??= makersOf(present);
      if (cluster.find(kind, namespace, name) || mayBeMade(kind, namespace, name)) continue;
      const prefix = `/${kind}/${namespace}/`;
      const meant = nearest(
        name,
        [...keys].flatMap((key) => (key.startsWith(prefix) ? key.slice(prefix.length) : [])),
      );
      report({
        at: rendered,
        path,
        problem: `nothing makes the ${kind} ${namespace}/${name}, which its pods need`,
        hint: meant ? `Did you mean "${meant}"?` : 'Add it, or name it with --assume if it is made elsewhere.',
        fold: `${prefix}${name}`,
      });
    }
  }
}

/** Charts run such a Job to make a password or a certificate once, and keep it in a Secret. */
function hasHookJob(release: RenderedObject, members: readonly Member[]): boolean {
  return members.some(
    ({ rendered: { release: own, object } }) =>
      own === release && object.kind === 'Job' && object.metadata.annotations?.['helm.sh/hook'] !== undefined,
  );
}

function referencesOf({ object }: RenderedObject, pod: DataPath): Reference[] {
  const items = (path: DataPath): DataPath[] => listAt(object, path).map((_, index) => [...path, index]);
  const references: Reference[] = [{ kind: 'ServiceAccount', path: [...pod, 'serviceAccountName'] }];
  const add = (kind: string, holder: DataPath, field = 'name'): void => {
    if (valueAt(object, [...holder, 'optional']) !== true) references.push({ kind, path: [...holder, field] });
  };
  const claimTemplates = listAt(object.spec, ['volumeClaimTemplates']).map((claim) =>
    stringAt(claim, ['metadata', 'name']),
  );
  for (const volume of items([...pod, 'volumes'])) {
    // A StatefulSet's claim template takes the place of a volume of its name.
    if (claimTemplates.includes(stringAt(object, [...volume, 'name']))) continue;
    add('ConfigMap', [...volume, 'configMap']);
    add('Secret', [...volume, 'secret'], 'secretName');
    add('PersistentVolumeClaim', [...volume, 'persistentVolumeClaim'], 'claimName');
    for (const source of items([...volume, 'projected', 'sources'])) {
      add('ConfigMap', [...source, 'configMap']);
      add('Secret', [...source, 'secret']);
    }
  }
  for (const container of [...items([...pod, 'initContainers']), ...items([...pod, 'containers'])]) {
    for (const source of items([...container, 'envFrom'])) {
      add('ConfigMap', [...source, 'configMapRef']);
      add('Secret', [...source, 'secretRef']);
    }
    for (const variable of items([...container, 'env'])) {
      add('ConfigMap', [...variable, 'valueFrom', 'configMapKeyRef']);
      add('Secret', [...variable, 'valueFrom', 'secretKeyRef']);
    }
  }
  return references;
}

/**
 * Whether something that runs in the cluster may make an object. An operator names what it makes after a custom
 * resource or one of its fields, a StatefulSet names its claims after itself, and a Job is told what to make.
 */
function makersOf(present: readonly Member[]): (kind: string, namespace: string, name: string) => boolean {
  const mentioned = new Set<string>();
  const owners = new Map<string | undefined, string[]>();
  const open = new Set<string>();
  const note = (value: unknown): void => {
    if (typeof value === 'string') for (const word of value.split(/[^\w.-]+/)) mentioned.add(word);
    else if (isCollection(value)) for (const child of Object.values(value)) note(child);
  };
  for (const { rendered, facts } of present) {
    const { apiVersion, kind, metadata, spec } = rendered.object;
    if (facts.isAnonymous) open.add(kind);
    note(metadata.annotations);
    if (Object.keys({ ...metadata.annotations, ...metadata.labels }).some((key) => COPIED.test(key)))
      mentioned.add(metadata.name);
    if (kind === 'Ingress') note(valueAt(spec, ['tls']));
    if (kind === 'Job')
      note(
        listAt(spec, ['template', 'spec', 'containers']).map((each) => [
          valueAt(each, ['command']),
          valueAt(each, ['args']),
        ]),
      );
    if (builtInKind(apiVersion, kind) && kind !== 'StatefulSet') continue;
    if (kind !== 'StatefulSet') note(spec);
    remember(owners, `${metadata.namespace ?? ''}/${kind === 'StatefulSet' ? 'claims' : 'any'}`, () => []).push(
      metadata.name,
    );
  }
  return (kind, namespace, name) =>
    open.has(kind) ||
    mentioned.has(name) ||
    [`${namespace}/any`, '/any', ...(kind === 'PersistentVolumeClaim' ? [`${namespace}/claims`] : [])].some((key) =>
      owners
        .get(key)
        ?.some((owner) => `-${name.replaceAll('.', '-')}-`.includes(`-${String(owner).replaceAll('.', '-')}-`)),
    );
}
