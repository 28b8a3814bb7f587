import { type DataMap, type DataPath, isMap } from '../base/data.js';
import type { Placement } from '../project/schema/scheduling.js';

type Affinity = NonNullable<Placement['affinity']>;

/** Kubernetes' spelling of our snake_case shapes. The keys of label maps are users' text, and stay. */
function camelCased(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(camelCased);
  if (!isMap(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      key.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()),
      key === 'match_labels' ? item : camelCased(item),
    ]),
  );
}

/** Leaves out what is absent or empty; undefined if nothing remains. */
function filled(fields: DataMap): DataMap | undefined {
  const isFilled = (value: unknown): boolean =>
    value !== undefined && (typeof value !== 'object' || Object.keys(value as object).length > 0);
  const entries = Object.entries(fields).filter(([, value]) => isFilled(value));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function rules(required: unknown, preferred: unknown): DataMap | undefined {
  return filled({
    requiredDuringSchedulingIgnoredDuringExecution: required,
    preferredDuringSchedulingIgnoredDuringExecution: camelCased(preferred),
  });
}

function affinityOf({ node, pod, pod_anti }: Affinity): DataMap | undefined {
  return filled({
    nodeAffinity: rules(filled({ nodeSelectorTerms: camelCased(node?.required) }), node?.preferred),
    podAffinity: rules(camelCased(pod?.required), pod?.preferred),
    podAntiAffinity: rules(camelCased(pod_anti?.required), pod_anti?.preferred),
  });
}

/** Where a workload of this kind holds its pod's spec. */
export function podSpecPath(kind: string): DataPath {
  return kind === 'CronJob' ? ['spec', 'jobTemplate', 'spec', 'template', 'spec'] : ['spec', 'template', 'spec'];
}

/** The fields of a pod's spec that a placement sets, with the given container entries. */
export function podSpecOf(placement: Placement, containers: readonly object[]): DataMap | undefined {
  return filled({
    nodeSelector: placement.node_selector,
    tolerations: camelCased(placement.tolerations),
    affinity: affinityOf(placement.affinity ?? {}),
    topologySpreadConstraints: camelCased(placement.topology_spread),
    priorityClassName: placement.priority_class,
    containers,
  });
}
