// A large project has a hundred thousand Kustomizations, too many even to walk twice. They share a few hundred builds,
// so those are asked what a change reaches, and the renderer is given only that part of each cluster.
import { isDeepStrictEqual } from 'node:util';
import { valueAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import { clusterArtifact } from '../compile/artifact.js';
import { Manifests } from '../compile/manifests.js';
import type { CompiledCluster, CompiledFleet, CompiledObject } from '../compile/model.js';
import { setsResources } from '../compile/scheduling.js';
import { orNothing } from '../diagnostics/diagnostic.js';
import { buildKustomization } from '../flux/build.js';
import type { FluxBuild, FluxObject } from '../flux/model.js';
import { VARIABLE_SOURCES, variableSources } from '../flux/variables.js';
import { isFluxKustomization, type KubeObject } from '../kubernetes/object.js';
import type { KustomizeOptions } from '../kustomize/model.js';
import { offeredBy } from '../render/inventory.js';
import { shapesCluster } from '../render/kustomization.js';
import type { ClusterStart } from '../render/model.js';
import type { Workspace } from '../workspace/workspace.js';
import { toJson } from '../yaml/json.js';
import { answersQuery, type Query, type Sides } from './inventory.js';
import type { Reach } from './reach.js';
import { mayHold } from './shortcut.js';

/** What holds for all the Kustomizations that differ only in their inline values. */
interface Frame {
  /** None if its source cannot be read. */
  readonly build?: FluxBuild;
  /** A changed file may alter its objects, or those of its children. */
  readonly touched: boolean;
}

/** One cluster on both sides, less the Kustomizations that are the same on both and that nothing needs. */
export interface Slice {
  readonly base: readonly ClusterStart[];
  readonly head: readonly ClusterStart[];
  /** Given what came of rendering it: itself if that was enough, else a wider one, or none if it takes the whole. */
  widenedFor(sides: Sides): Slice | undefined;
}

/** A Kustomization that is left out. */
export interface Spare {
  readonly definition: FluxObject & Pick<CompiledObject, 'part'>;
  readonly build: FluxBuild;
}

export class ProjectParts {
  /** Kustomizations of one frame share their `metadata`. */
  private readonly frames = new Map<object, Frame>();
  private readonly twins = new Map<KubeObject, KubeObject>();

  constructor(
    private readonly head: Workspace,
    private readonly reach: Reach,
    private readonly options: KustomizeOptions,
  ) {}

  /** Whether `build` would learn from the base's manifests just what it learnt from the head's. */
  compilesAlike({ clusters }: CompiledFleet, base: Workspace): boolean {
    const sides = [new Manifests(base), new Manifests(this.head)];
    const agree = (ask: (manifests: Manifests) => unknown): boolean => {
      const [before, after] = sides.map((manifests) => orNothing(() => ask(manifests)));
      return before !== undefined && isDeepStrictEqual(before, after);
    };
    return clusters.every((compiled) => {
      const { cluster, objects } = compiled;
      return objects.every((one) => {
        const { part, instance } = one;
        if (!part || !instance || !this.frameOf(compiled, one).touched) return true;
        if (!agree((manifests) => manifests.namespaces(cluster, one))) return false;
        return (
          !setsResources(part.scheduling) ||
          agree((manifests) => manifests.workloads(cluster, instance.template, part.part))
        );
      });
    });
  }

  /** None if the cluster is not the project's on both sides, or reads other files on each. */
  slice(base: readonly ClusterStart[], head: readonly ClusterStart[]): Slice | undefined {
    const [before, after] = [base[0]?.compiled, head[0]?.compiled];
    if (!before || !after || (before !== after && !this.sameSource(before, after))) return undefined;
    const old = before === after ? undefined : new Map(before.objects.map((one) => [one.part?.name, one.object]));
    const spares: Spare[] = [];
    for (const definition of after.objects) {
      if (!definition.part) continue;
      const { build, touched } = this.frameOf(after, definition);
      if (!build || touched || valueAt(definition.object, VARIABLE_SOURCES)) continue;
      if (!old || this.sameObject(old.get(definition.part.name), definition.object)) spares.push({ definition, build });
    }
    return sliceWithout(spares, base, head);
  }

  private frameOf({ cluster }: CompiledCluster, definition: CompiledObject): Frame {
    return remember(this.frames, definition.object.metadata, () => {
      const { engine, allowRemote } = this.options;
      const build = orNothing(() =>
        buildKustomization(clusterArtifact(this.head, cluster), definition, { engine, allowRemote }),
      );
      return { build, touched: !build || shapesCluster(build) || this.reach.touches(build) };
    });
  }

  private sameSource(before: CompiledCluster, after: CompiledCluster): boolean {
    const [old, current] = [before, after].map(({ cluster }) => orNothing(() => clusterArtifact(this.head, cluster)));
    return old === current;
  }

  private sameObject(before: KubeObject | undefined, after: KubeObject): boolean {
    if (before === undefined || this.twins.get(after) === before) return before !== undefined;
    const same = toJson(before) === toJson(after);
    if (same) this.twins.set(after, before);
    return same;
  }
}

function sliceWithout(spares: readonly Spare[], base: readonly ClusterStart[], head: readonly ClusterStart[]): Slice {
  const names = new Set(spares.map(({ definition }) => definition.part?.name));
  const narrowed = ({ compiled, ...start }: ClusterStart): ClusterStart => ({
    ...start,
    compiled: compiled && { ...compiled, objects: compiled.objects.filter(({ part }) => !names.has(part?.name)) },
  });
  const after = head.map(narrowed);
  const slice: Slice = {
    base: base[0] === head[0] ? after : base.map(narrowed),
    head: after,
    widenedFor(sides) {
      const needs = needsOf(sides);
      if (!needs) return undefined;
      const rest = spares.filter((spare) => !isNeeded(spare, needs));
      return rest.length < spares.length ? sliceWithout(rest, base, head) : slice;
    },
  };
  return slice;
}

/** What a comparison would want from Kustomizations that it was not given. */
interface Needs {
  readonly queries: readonly Query[];
  /** The names of the objects that variables come from. */
  readonly holders: readonly string[];
}

/** Undefined if it could be anything: children can depend on all else, and all depends on the version of Flux. */
export function needsOf({ base, head }: Sides): Needs | undefined {
  const rendered = [...base.kustomizations.values(), ...head.kustomizations.values()];
  if (
    base.flux !== head.flux ||
    rendered.some(({ objects }) => objects.some(({ object }) => isFluxKustomization(object)))
  )
    return undefined;
  return {
    queries: [...base.asked, ...head.asked],
    holders: rendered.flatMap(({ definition }) => variableSources(definition).map(({ name }) => name)),
  };
}

export function isNeeded(spare: Spare, { queries, holders }: Needs): boolean {
  const mayBeHolder = ({ object }: FluxObject): boolean =>
    offeredBy(object).some(([, name]) => name.includes('$') || holders.includes(name));
  return (
    queries.some((query) => answersQuery(spare.definition.object, query) || mayHold(spare, query)) ||
    (holders.length > 0 && spare.build.objects.some(mayBeHolder))
  );
}
