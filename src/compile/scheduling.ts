import { isDeepStrictEqual } from 'node:util';
import { valueAt, withValueAt } from '../base/data.js';
import { fail, orNothing } from '../diagnostics/diagnostic.js';
import { preferredApiVersion } from '../kubernetes/kinds.js';
import { groupOf } from '../kubernetes/object.js';
import { matcher } from '../kustomize/select.js';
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
  /** When Flux's patches meet it: after its bases have renamed or moved it, and before its own folder does. */
  readonly whenPatched: { readonly name: string; readonly namespace: string };
  readonly file: string;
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
      // Flux patches before it substitutes, and a target's name is a pattern.
      patchesFor(
        placement,
        placement.kind ? [placement.kind] : WORKLOAD_KINDS,
        name.includes('${') ? escaped(name) : name,
      ),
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

/** As in kustomize, a name or namespace matches as it is by then, or as it is in the file. */
function metBy(target: Target, workloads: readonly Workload[]): Workload[] {
  // `render` reports a pattern that is none.
  const [isName, isNamespace] = [target.name, target.namespace].map((pattern) => orNothing(() => matcher(pattern)));
  return workloads.filter(
    ({ kind, customGroup, names: [name = ''], namespace = 'default', whenPatched }) =>
      kind === target.kind &&
      (target.group === undefined || customGroup === undefined) &&
      (isName?.(name) || isName?.(whenPatched.name)) &&
      (isNamespace?.(namespace) || isNamespace?.(whenPatched.namespace)),
  );
}

const escaped = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');

/** A custom resource may have no pod there. If it has, kustomize would replace its containers instead of merging them. */
function targetPatches(placement: Placement, target: Target, workloads: readonly Workload[]): FluxPatch[] {
  const met = metBy(target, workloads);
  const custom = met.filter(({ customGroup }) => customGroup !== undefined);
  const withPod = custom.filter(({ containers }) => containers.length > 0);
  const fitsAll = custom.length === (namesContainers(placement) ? 0 : withPod.length);
  if (fitsAll) return placementPatches(placement, target, workloads);
  const groups = new Set(withPod.map(({ customGroup = '' }) => escaped(customGroup)));
  return [
    ...placementPatches(placement, { group: groupOf(preferredApiVersion(target.kind) ?? ''), ...target }, workloads),
    ...[...groups].flatMap((group) => patch(placement, [], { group, ...target })),
  ];
}

/** A merge patch adds any container that it names, so it may name only those that each of its targets has. */
function placementPatches(placement: Placement, target: Target, workloads: readonly Workload[]): FluxPatch[] {
  const met = namesContainers(placement) ? metBy(target, workloads) : [];
  const wanted = new Map(met.map((workload) => [workload, containerPatches(placement, workload)]));
  if (new Set([...wanted.values()].map((containers) => JSON.stringify(containers))).size <= 1) {
    return patch(placement, [...wanted.values()][0] ?? [], target);
  }
  const own = [...wanted].flatMap(([workload, containers]) => {
    const suits = (other: Workload): boolean =>
      containers.every((container) => wanted.get(other)?.some((its) => isDeepStrictEqual(its, container)));
    const single = targetsOf(workload, target, met).find((it) => metBy(it, workloads).every(suits));
    return patch({}, containers, single ?? refuseTwin(workload));
  });
  return [...patch(placement, [], target), ...own];
}

/** Ways to name one workload, the plainest first. */
function targetsOf(workload: Workload, target: Target, met: readonly Workload[]): Target[] {
  const {
    names: [written = ''],
    namespace = 'default',
    whenPatched,
  } = workload;
  const hasTwin = met.some((other) => other !== workload && other.names.includes(written));
  const namespaces = [...(hasTwin ? [] : [undefined]), namespace, whenPatched.namespace];
  return [written, whenPatched.name].flatMap((name) =>
    namespaces.map((it) => ({ ...target, name: escaped(name), ...(it !== undefined && { namespace: escaped(it) }) })),
  );
}

function refuseTwin({ kind, whenPatched: { name }, file }: Workload): never {
  const message = `scheduling cannot set the resources of the ${kind} "${name}": a patch for it would also meet another of that name, which has other containers`;
  return fail('ambiguous-workload', message, {
    file,
    hint: 'Give the two different names in their files, or set the resources in the manifests.',
  });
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
