import { isCollection, listAt, valueAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import { builtInKind } from '../kubernetes/kinds.js';
import type { Member } from './inventory.js';

/** Whether an object that no manifest declares may be made all the same, by something that runs in the cluster. */
export type MayBeMade = (kind: string, namespace: string, name: string) => boolean;

/** The annotations and labels with which the usual controllers copy a Secret or ConfigMap to other namespaces. */
const COPIED = /reflect|replicat|sync|mirror|export/i;

/**
 * Goes by names. An operator names what it makes after a custom resource or one of its fields, a StatefulSet names its
 * claims after itself, and a Job is told what to make.
 */
export function madeInCluster(present: readonly Member[]): MayBeMade {
  const mentioned = new Set<string>();
  const kindsWithUnknownNames = new Set<string>();
  // The names of each, by namespace.
  const [customResources, statefulSets] = [new Map<string, string[]>(), new Map<string, string[]>()];
  const note = (value: unknown): void => {
    if (typeof value === 'string') for (const word of value.split(/[^\w.-]+/)) mentioned.add(word);
    else if (isCollection(value)) for (const child of Object.values(value)) note(child);
  };
  for (const { rendered, facts } of present) {
    const { apiVersion, kind, metadata, spec } = rendered.object;
    const { namespace = '', name, annotations, labels } = metadata;
    if (facts.isAnonymous) kindsWithUnknownNames.add(kind);
    note(annotations);
    if (Object.keys({ ...annotations, ...labels }).some((key) => COPIED.test(key))) mentioned.add(name);
    if (kind === 'Ingress') note(valueAt(spec, ['tls']));
    for (const container of kind === 'Job' ? listAt(spec, ['template', 'spec', 'containers']) : [])
      note([valueAt(container, ['command']), valueAt(container, ['args'])]);
    if (kind === 'StatefulSet') remember(statefulSets, namespace, () => []).push(name);
    else if (!builtInKind(apiVersion, kind)) {
      note(spec);
      remember(customResources, namespace, () => []).push(name);
    }
  }
  return (kind, namespace, name) => {
    if (kindsWithUnknownNames.has(kind) || mentioned.has(name)) return true;
    const claimers = kind === 'PersistentVolumeClaim' ? statefulSets.get(namespace) : [];
    const makers = [customResources.get(namespace), customResources.get(''), claimers];
    return makers.some((names) => names?.some((maker) => asWords(name).includes(asWords(maker))));
  };
}

/** With a dash around each word, so that `db` is found in `db-app` and not in `mongodb`. */
function asWords(name: string): string {
  return `-${String(name).replaceAll('.', '-')}-`;
}
