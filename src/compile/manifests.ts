import { listAt, mapAt, stringAt, valueAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import { type Diagnostic, FleetwrightError } from '../diagnostics/diagnostic.js';
import { applyObject, isSubstituted } from '../flux/apply-object.js';
import { buildKustomization } from '../flux/build.js';
import type { Artifact, FluxBuild, FluxObject } from '../flux/model.js';
import { planOf } from '../flux/plan.js';
import { INLINE_VARIABLES, variableSources, variablesOf } from '../flux/variables.js';
import { isFluxKustomization, type KubeObject } from '../kubernetes/object.js';
import type { Cluster, TemplatePart } from '../project/model.js';
import { WORKLOAD_KINDS } from '../project/schema/scheduling.js';
import { readText } from '../workspace/tree/tree.js';
import type { Workspace } from '../workspace/workspace.js';
import { parseYaml } from '../yaml/parse.js';
import { clusterArtifact } from './artifact.js';
import { podSpecPath } from './pod-spec.js';
import type { Workload } from './scheduling.js';
import { pathInSource, sourceRefOf } from './source.js';

export interface HeldNamespaces {
  readonly names: readonly string[];
  /** Why some manifests could not be read. They may hold others. */
  readonly faults: readonly Diagnostic[];
}

interface Holders {
  readonly build: FluxBuild;
  /** The Namespaces, and the Flux Kustomizations that may bring more. */
  readonly objects: readonly FluxObject[];
  /** The variables in those, and what they come to for each set of values. */
  readonly variables: readonly string[];
  readonly held: Map<string, HeldNamespaces>;
}

/** The two things that `build` must know of templates' manifests. Each folder is built once. */
export class Manifests {
  private readonly holders = new Map<KubeObject['metadata'], Holders>();
  private readonly workloadsByBuild = new WeakMap<FluxBuild, Workload[]>();

  constructor(private readonly workspace: Workspace) {}

  /** Throws if the part's manifests do not build. */
  workloads(cluster: Cluster, { name, path, source }: TemplatePart): readonly Workload[] {
    const artifact = clusterArtifact(this.workspace, cluster);
    const object = {
      apiVersion: '',
      kind: 'Kustomization',
      metadata: { name },
      spec: { path: pathInSource(cluster, path) },
    };
    const build = buildKustomization(artifact, { object, source });
    if (build.diagnostics.length > 0) throw new FleetwrightError(build.diagnostics);
    return remember(this.workloadsByBuild, build, () => build.objects.flatMap((built) => workloadOf(built, artifact)));
  }

  /** The Namespaces that a Kustomization applies, or those below it that read the same source. */
  namespaces(cluster: Cluster, definition: FluxObject, above: readonly string[] = []): HeldNamespaces {
    // Kustomizations that differ only in their values share one `metadata`, and so one build.
    const { build, objects, variables, held } = remember(this.holders, definition.object.metadata, () => {
      const build = buildKustomization(clusterArtifact(this.workspace, cluster), definition);
      const objects = build.objects.filter(({ object }) => isNamespace(object) || isFluxKustomization(object));
      return { build, objects, variables: objects.flatMap(({ object }) => planOf(object).names), held: new Map() };
    });
    const values = valueAt(definition.object, INLINE_VARIABLES);
    const key = JSON.stringify([values === undefined, ...variables.map((name) => valueAt(values, [name]))]);
    return remember(held, key, () => {
      const names: string[] = [];
      const faults = [...build.diagnostics];
      const trail = [...above, definition.object.metadata.name];
      for (const child of objects.flatMap((built) => substituted(built, definition))) {
        const { object } = child;
        if (isNamespace(object)) names.push(object.metadata.name);
        else if (readsSourceOf(cluster, object) && !trail.includes(object.metadata.name)) {
          const nested = this.namespaces(
            cluster,
            { ...child, object: { ...object, metadata: { ...object.metadata } } },
            trail,
          );
          names.push(...nested.names);
          faults.push(...nested.faults);
        }
      }
      return { names, faults };
    });
  }
}

function isNamespace({ apiVersion, kind }: KubeObject): boolean {
  return kind === 'Namespace' && apiVersion === 'v1';
}

function readsSourceOf(cluster: Cluster, kustomization: KubeObject): boolean {
  const { kind, name } = mapAt(kustomization, ['spec', 'sourceRef']);
  const own = sourceRefOf(cluster);
  return kind === own.kind && name === own.name;
}

function substituted(built: FluxObject, definition: FluxObject): FluxObject[] {
  if (planOf(built.object).names.length === 0 || !isSubstituted(built.object)) return [built];
  const { values } = variablesOf(definition);
  const open = variableSources(definition).length > 0;
  const { applied } = applyObject(built, values.size > 0 || open ? { values, open } : undefined, { labels: {} });
  return applied ? [applied] : [];
}

function workloadOf({ object, source }: FluxObject, { originTree }: Artifact): Workload[] {
  const { kind, metadata } = object;
  if (!WORKLOAD_KINDS.some((workloadKind) => workloadKind === kind)) return [];
  const written = valueAt(
    parseYaml(readText(originTree, source.file) ?? '', source.file)[source.document],
    source.path,
  );
  const original = stringAt(written, ['kind']) === kind ? written : object;
  const podSpec = valueAt(object, podSpecPath(kind));
  return [
    {
      kind,
      names: [stringAt(original, ['metadata', 'name']) ?? metadata.name, metadata.name],
      namespace: stringAt(original, ['metadata', 'namespace']),
      containers: listAt(podSpec, ['containers']).flatMap((container) => stringAt(container, ['name']) ?? []),
    },
  ];
}
