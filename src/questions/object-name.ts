/** Objects as people name them: `Deployment/shop/web`, `deploy/web`, `hr/traefik` or just `web`. */

import { listAt, stringAt } from '../base/data.js';
import { fail } from '../diagnostics/diagnostic.js';
import { listNames, nearest } from '../diagnostics/wording.js';
import { groupOf, type KubeObject } from '../kubernetes/object.js';
import { withoutNameHash } from '../kustomize/name-hash.js';

/** The short names that kubectl and Flux know. Those of other custom kinds come from their CRDs. */
const SHORT_NAMES: Readonly<Record<string, string>> = {
  ConfigMap: 'cm',
  CronJob: 'cj',
  CustomResourceDefinition: 'crd crds',
  DaemonSet: 'ds',
  Deployment: 'deploy',
  Endpoints: 'ep',
  GitRepository: 'gitrepo',
  HelmChart: 'hc',
  HelmRelease: 'hr',
  HelmRepository: 'helmrepo',
  HorizontalPodAutoscaler: 'hpa',
  Ingress: 'ing',
  Kustomization: 'ks',
  LimitRange: 'limits',
  Namespace: 'ns',
  NetworkPolicy: 'netpol',
  OCIRepository: 'ocirepo',
  PersistentVolume: 'pv',
  PersistentVolumeClaim: 'pvc',
  Pod: 'po',
  PodDisruptionBudget: 'pdb',
  PriorityClass: 'pc',
  ReplicaSet: 'rs',
  ResourceQuota: 'quota',
  ResourceSet: 'rset',
  Service: 'svc',
  ServiceAccount: 'sa',
  StatefulSet: 'sts',
  StorageClass: 'sc',
};

export class ObjectName {
  readonly #name: string;
  /** What stands before the name: a kind and a namespace, or one word that may be either. */
  readonly #qualifiers: readonly string[];

  constructor(readonly text: string) {
    const parts = text.split('/');
    if (parts.length > 3 || parts.includes('')) {
      fail('invalid-object-name', `"${text}" does not name an object`, {
        hint: 'Write KIND/NAMESPACE/NAME, KIND/NAME or NAME, as in deploy/web.',
      });
    }
    this.#name = parts.pop() ?? '';
    this.#qualifiers = parts;
  }

  /** The items that it names. Where some fit more exactly than others, only those. */
  pick<Item extends { readonly object: KubeObject }>(items: readonly Item[], anyNamespace = false): Item[] {
    const [first, namespace] = this.#qualifiers;
    const named = items.filter(({ object: { metadata } }) =>
      [metadata.name, withoutNameHash(String(metadata.name))].includes(this.#name),
    );
    const crds = named.length > 0 ? items.filter(({ object }) => object.kind === 'CustomResourceDefinition') : [];
    const ofKind = named.filter(({ object }) => first === undefined || isCalled(object, first, crds));
    const inNamespace = (list: Item[], wanted: string | undefined): Item[] =>
      list.filter(({ object }) => object.metadata.namespace === wanted);
    const choices =
      namespace !== undefined
        ? [inNamespace(ofKind, namespace), anyNamespace ? ofKind : []]
        : first === undefined
          ? [named]
          : [inNamespace(ofKind, undefined), ofKind, inNamespace(named, first)];
    const found = choices.find((list) => list.length > 0) ?? [];
    const exact = found.filter(({ object }) => object.metadata.name === this.#name);
    return exact.length > 0 ? exact : found;
  }

  /** A hint that lists the known objects, each as `KIND/NAMESPACE/NAME`, which come closest. */
  candidatesIn(known: Iterable<string>): string {
    const all = [...new Set(known)].sort();
    const nameOf = (object: string): string => object.slice(object.lastIndexOf('/') + 1);
    const [first] = this.#qualifiers;
    const ofKind = all.filter(
      (object) => first && kindWords(object.split('/', 1)[0] ?? '').includes(first.toLowerCase()),
    );
    const like = (list: string[]): string[] => {
      const closest = nearest(this.#name, list.map(nameOf));
      return list.filter((object) => nameOf(object) === closest || nameOf(object).includes(this.#name));
    };
    const sameName = all.filter((object) => nameOf(object) === this.#name);
    const close = [[...new Set([...like(ofKind), ...sameName])], like(all)].find((list) => list.length > 0);
    if (close) return `Did you mean ${listNames(close, 12)}?`;
    return all.length > 0 ? `There are: ${listNames(ofKind.length > 0 ? ofKind : all, 12)}.` : 'There are no objects.';
  }
}

/** The words for a kind, in lower case. The first is the shortest. */
export function kindWords(kind: string): string[] {
  const word = kind.toLowerCase();
  const short = Object.hasOwn(SHORT_NAMES, kind) ? (SHORT_NAMES[kind]?.split(' ') ?? []) : [];
  return [...short, word, `${word}s`, `${word}es`, word.replace(/y$/, 'ies')];
}

/** A group may follow the kind, as in `cluster.postgresql.cnpg.io`. */
function isCalled({ apiVersion, kind }: KubeObject, given: string, crds: readonly { object: KubeObject }[]): boolean {
  const [word = '', ...group] = given.toLowerCase().split('.');
  if (group.length > 0 && !`${groupOf(apiVersion)}.`.startsWith(`${group.join('.')}.`)) return false;
  const own = crds.filter(({ object }) => stringAt(object, ['spec', 'names', 'kind']) === kind);
  return [...kindWords(kind), ...own.flatMap(({ object }) => listAt(object, ['spec', 'names', 'shortNames']))].includes(
    word,
  );
}
