import { podTemplatePath } from '../../admission/pod-template.js';
import { type DataPath, listAt, stringAt, valueAt } from '../../base/data.js';
import type { RenderedObject } from '../../cluster/model.js';
import { nearest } from '../../diagnostics/wording.js';
import { withoutNameHash } from '../../kustomize/name-hash.js';
import { isHidden } from '../fields.js';
import { type Inventory, isApplied, isFullySeen, type Member } from '../inventory.js';
import { HELM_RELEASE } from '../links.js';
import { type MayBeMade, madeInCluster } from '../made-in-cluster.js';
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

/** kustomize renames a generated object, but does not know that `valuesFrom` refers to one. */
function checkValuesFrom({ cluster, members }: Inventory, report: Reporter): void {
  let generated: Set<string> | undefined;
  for (const { rendered, facts } of members) {
    if (facts.type.key !== HELM_RELEASE) continue;
    for (const [index, entry] of listAt(rendered.object.spec, ['valuesFrom']).entries()) {
      const [kind = '', name = ''] = [stringAt(entry, ['kind']), stringAt(entry, ['name'])];
      const { namespace = '' } = rendered.object.metadata;
      generated ??= new Set(
        members.flatMap(({ facts: { key } }) => (withoutNameHash(key) === key ? [] : withoutNameHash(key))),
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
  let mayBeMade: MayBeMade | undefined;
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
      mayBeMade ??= madeInCluster(present);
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
