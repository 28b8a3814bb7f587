import { valueAt, withValueAt } from '../base/data.js';
import { preferredApiVersion } from '../kubernetes/kinds.js';
import { groupOf } from '../kubernetes/object.js';
import type { FluxPatch } from '../project/schema/flux.js';
import { type Placement, type Resources, type Scheduling, WORKLOAD_KINDS } from '../project/schema/scheduling.js';
import { emitYaml } from '../yaml/emit.js';
import { podSpecOf, podSpecPath } from './pod-spec.js';

/** A workload as a Kustomization's patches meet it: before its namespace, prefix and substitution. */
export interface Workload {
  readonly kind: string;
  /** Each name that a patch's target finds it by. The first is the one in its file. */
  readonly names: readonly string[];
  /** As in its file. */
  readonly namespace?: string;
  readonly containers: readonly string[];
  /** The API group of a custom resource whose kind has the name of a built-in one, as Volcano's Job has. */
  readonly customGroup?: string;
}

interface ContainerPatch {
  readonly name: string;
  readonly resources: Resources;
}

/** Patches that set scheduling on every workload, then on the named ones. */
export function schedulingPatches(scheduling: Scheduling | undefined, workloads: readonly Workload[]): FluxPatch[] {
  if (!scheduling) return [];
  const patchesFor = (placement: Placement, kinds: readonly string[], name?: string): FluxPatch[] =>
    kinds.flatMap((kind) => targetPatches(placement, name === undefined ? { kind } : { kind, name }, workloads));
  return [
    ...patchesFor(scheduling, WORKLOAD_KINDS),
    ...Object.entries(scheduling.workloads ?? {}).flatMap(([name, placement]) =>
      patchesFor(placement, placement.kind ? [placement.kind] : WORKLOAD_KINDS, name),
    ),
  ];
}

function namesContainers({ resources, containers }: Placement): boolean {
  return resources !== undefined || containers !== undefined;
}

/** Whether its patches depend on which containers there are. */
export function setsResources(scheduling: Scheduling | undefined): boolean {
  return scheduling !== undefined && [scheduling, ...Object.values(scheduling.workloads ?? {})].some(namesContainers);
}

type Target = NonNullable<FluxPatch['target']> & { readonly kind: string };

function isTarget({ kind, names }: Workload, target: Target): boolean {
  return kind === target.kind && (target.name === undefined || names.includes(target.name));
}

const escaped = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');

/** A custom resource may have no pod there. If it has, kustomize would replace its containers instead of merging them. */
function targetPatches(placement: Placement, target: Target, workloads: readonly Workload[]): FluxPatch[] {
  const met = workloads.filter((workload) => isTarget(workload, target));
  const custom = met.filter(({ customGroup }) => customGroup !== undefined);
  const withPod = custom.filter(({ containers }) => containers.length > 0);
  const builtIn = namesContainers(placement) ? met.filter((workload) => !custom.includes(workload)) : [];
  const fitsAll = custom.length === (namesContainers(placement) ? 0 : withPod.length);
  if (fitsAll) return placementPatches(placement, target, builtIn);
  const groups = new Set(withPod.map(({ customGroup = '' }) => escaped(customGroup)));
  return [
    ...placementPatches(placement, { group: groupOf(preferredApiVersion(target.kind) ?? ''), ...target }, builtIn),
    ...[...groups].flatMap((group) => patch(placement, [], { group, ...target })),
  ];
}

/** A merge patch adds any container that it names, so it may name only those that each of its targets has. */
function placementPatches(placement: Placement, target: Target, workloads: readonly Workload[]): FluxPatch[] {
  const perWorkload = workloads.map((workload) => containerPatches(placement, workload));
  if (new Set(perWorkload.map((containers) => JSON.stringify(containers))).size <= 1) {
    return patch(placement, perWorkload[0] ?? [], target);
  }
  const own = workloads.flatMap(({ names: [name = ''], namespace = 'default' }, index) => {
    const hasTwin = workloads.some((other, position) => position !== index && other.names.includes(name));
    const single = { ...target, name: escaped(name), ...(hasTwin && { namespace: escaped(namespace) }) };
    return patch({}, perWorkload[index] ?? [], single);
  });
  return [...patch(placement, [], target), ...own];
}

function containerPatches({ resources, containers }: Placement, workload: Workload): ContainerPatch[] {
  const named = (name: string): Resources | undefined =>
    valueAt(containers, [name, 'resources']) as Resources | undefined;
  const primary = workload.containers.includes('main') ? 'main' : workload.containers[0];
  const names = new Set([...(resources && primary !== undefined ? [primary] : []), ...Object.keys(containers ?? {})]);
  return [...names].flatMap((name) => {
    const chosen = named(name) ?? (name === primary ? resources : undefined);
    return chosen && workload.containers.includes(name) ? [{ name, resources: chosen }] : [];
  });
}

function patch(placement: Placement, containers: readonly ContainerPatch[], target: Target): FluxPatch[] {
  const spec = podSpecOf(placement, containers);
  if (!spec) return [];
  const { kind } = target;
  const body = {
    apiVersion: preferredApiVersion(kind),
    kind,
    metadata: { name: target.name === undefined || target.name.includes('\\') ? 'placeholder' : target.name },
  };
  return [{ patch: emitYaml(withValueAt(body, podSpecPath(kind), spec)), target }];
}
