import { listAt, mapAt, stringAt, valueAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import { Mentions } from '../cluster/mentions.js';
import { type Diagnostic, FleetwrightError, orNothing } from '../diagnostics/diagnostic.js';
import { applyObject, isSubstituted } from '../flux/apply-object.js';
import { buildKustomization } from '../flux/build.js';
import { pathOf } from '../flux/kinds/kustomization.js';
import type { Artifact, FluxBuild, FluxObject } from '../flux/model.js';
import { planOf } from '../flux/plan.js';
import { INLINE_VARIABLES, variableSources, variablesOf } from '../flux/variables.js';
import type { Graph } from '../graph/graph.js';
import { groupOf, isFluxKustomization, type KubeObject } from '../kubernetes/object.js';
import { KUSTOMIZATION_FILE_NAMES } from '../kustomize/kustomization-file.js';
import type { Cluster, InstancePart, Template } from '../project/model.js';
import { WORKLOAD_KINDS } from '../project/schema/scheduling.js';
import { readText } from '../workspace/tree/tree.js';
import type { Workspace } from '../workspace/workspace.js';
import { parseYaml } from '../yaml/parse.js';
import { clusterArtifact, currentArtifact, templateArtifact } from './artifact.js';
import { componentPaths } from './kustomization.js';
import type { CompiledCluster, CompiledObject } from './model.js';
import { settingFinder } from './origin.js';
import { podSpecPath } from './pod-spec.js';
import type { Workload } from './scheduling.js';
import { pathInSource, sourceRefOf, templateSourceRef } from './source.js';

export interface HeldNamespaces {
  readonly names: readonly string[];
  /** Why some manifests could not be read. They may hold others. */
  readonly faults: readonly Diagnostic[];
  /** Whether those may hold this one. */
  mayHold(name: string): boolean;
}

interface Held extends HeldNamespaces {
  /** The builds that this was learnt from. */
  readonly builds: readonly FluxBuild[];
}

/** The part of a build that decides which Namespaces it holds. */
interface NamespaceSources {
  readonly build: FluxBuild;
  /** The Namespaces, and the Flux Kustomizations that may bring more. */
  readonly objects: readonly FluxObject[];
  /** The variables in those, and what they come to for each set of values. */
  readonly variables: readonly string[];
  readonly held: Map<string, Held>;
}

/** A field that no later step of a build touches. */
const WHEN_PATCHED = 'metadataWhenPatched';
/** These stand where scheduling's patches will, and so learn the names that those must use. */
const NOTE_METADATA = WORKLOAD_KINDS.map((kind) => ({
  // A copy of the whole of `metadata` would need the real kustomize.
  patch: JSON.stringify([
    { op: 'add', path: `/${WHEN_PATCHED}`, value: {} },
    ...['name', 'namespace'].map((key) => ({ op: 'copy', from: `/metadata/${key}`, path: `/${WHEN_PATCHED}/${key}` })),
  ]),
  target: { kind },
}));

/**
 * The two things that `build` must know of templates' manifests: their workloads and their Namespaces. Each folder is
 * built once, and the graph's node that asks comes to depend on the files of that build.
 */
export class Manifests {
  private readonly namespaceSources = new Map<KubeObject['metadata'], NamespaceSources>();
  private readonly partBuilds = new Map<Artifact, Map<string, FluxBuild>>();
  private readonly workloadsByBuild = new Map<FluxBuild, Workload[]>();

  constructor(
    private readonly workspace: Workspace,
    private readonly graph: Graph,
  ) {}

  /** Those that the part's patches meet, which includes what its components add. Throws if they do not build. */
  workloads(cluster: Cluster, template: Template, { part, flux }: InstancePart): readonly Workload[] {
    const { name, path, source } = part;
    const artifact = templateArtifact(this.workspace, cluster, template, this.graph);
    const components = flux.components && componentPaths(flux.components, path);
    const builds = remember(this.partBuilds, artifact, () => new Map());
    const build = remember(builds, components ? JSON.stringify([path, components]) : path, () => {
      const spec = { path: pathInSource(cluster, path), components, patches: NOTE_METADATA };
      return buildKustomization(artifact, {
        object: { apiVersion: '', kind: 'Kustomization', metadata: { name }, spec },
        source,
      });
    });
    this.graph.dependOn(build.dependsOn);
    const faults = faultsOf(build);
    if (faults.length > 0) throw new FleetwrightError(faults);
    return remember(this.workloadsByBuild, build, () => build.objects.flatMap((built) => workloadOf(built, artifact)));
  }

  /** The Namespaces that a Kustomization applies, or those below it that read the same source. */
  namespaces(cluster: Cluster, compiled: CompiledObject): HeldNamespaces {
    const writtenAt = settingFinder(cluster, compiled);
    const definition = writtenAt ? { ...compiled, tree: this.graph.tree, writtenAt } : compiled;
    const held = this.held(cluster, definition, []);
    for (const build of held.builds) this.graph.dependOn(build.dependsOn);
    return held;
  }

  private held(cluster: Cluster, definition: FluxObject, above: readonly string[]): Held {
    // Kustomizations that differ only in their values share one `metadata`, and so one build.
    const { build, objects, variables, held } = remember(this.namespaceSources, definition.object.metadata, () => {
      const artifact = readsSource(definition.object, sourceRefOf(cluster)) ? clusterArtifact : currentArtifact;
      const build = buildKustomization(artifact(this.workspace, cluster, this.graph), definition);
      const objects = build.objects.filter(({ object }) => isNamespace(object) || isFluxKustomization(object));
      return { build, objects, variables: objects.flatMap((built) => planOf(built).names), held: new Map() };
    });
    const values = valueAt(definition.object, INLINE_VARIABLES);
    let key = values === undefined ? '' : '=';
    for (const name of variables) key += `\0${JSON.stringify(valueAt(values, [name]))}`;
    return remember(held, key, () => {
      const [names, faults, builds] = [[] as string[], faultsOf(build), [build]];
      const mayHoldTests = faults.length > 0 ? [(name: string): boolean => mayHold(build, definition, name)] : [];
      const trail = [...above, definition.object.metadata.name];
      const sources = [sourceRefOf(cluster), templateSourceRef(cluster, { isOwn: true })];
      for (const child of objects.flatMap((built) => substituted(built, definition))) {
        const { object } = child;
        if (isNamespace(object)) names.push(object.metadata.name);
        else if (sources.some((source) => readsSource(object, source)) && !trail.includes(object.metadata.name)) {
          const nested = this.held(
            cluster,
            { ...child, object: { ...object, metadata: { ...object.metadata } } },
            trail,
          );
          names.push(...nested.names);
          faults.push(...nested.faults);
          builds.push(...nested.builds);
          mayHoldTests.push(nested.mayHold);
        }
      }
      return { names, faults, builds, mayHold: (name) => mayHoldTests.some((test) => test(name)) };
    });
  }
}

/** A remote base or a submodule that is not at hand leaves the objects as unknown as an error does. */
function faultsOf({ diagnostics, warnings }: FluxBuild): Diagnostic[] {
  const unread = warnings.filter(({ code }) => code === 'remote-base' || code === 'not-rendered');
  return [...diagnostics, ...unread.map((warning): Diagnostic => ({ ...warning, severity: 'error' }))];
}

/**
 * Whether a build that failed or is not whole may hold a Namespace of some name. If only a file's syntax is at fault,
 * each part of that name would be written in its files or its Kustomization.
 */
function mayHold({ diagnostics, artifact }: FluxBuild, definition: FluxObject, name: string): boolean {
  const { object } = definition;
  const isSyntaxOnly = diagnostics.length > 0 && diagnostics.every(({ code }) => code === 'yaml-syntax');
  if (!isSyntaxOnly || valueAt(object, ['spec', 'components'])) return true;
  const { paths, words } = new Mentions(artifact.tree).add(pathOf(object));
  const hasRemote = [...paths]
    .filter((path) => KUSTOMIZATION_FILE_NAMES.some((file) => path.endsWith(file)))
    .some((path) => /^[^#\n]*(?::\/\/|github\.com|git@)/m.test(orNothing(() => readText(artifact.tree, path)) ?? ''));
  const text = [...words, JSON.stringify(object.spec)].join(' ');
  return hasRemote || (words.has('Namespace') && name.split('-').every((part) => text.includes(part)));
}

function isNamespace({ apiVersion, kind }: KubeObject): boolean {
  return kind === 'Namespace' && apiVersion === 'v1';
}

function readsSource(kustomization: KubeObject, source: CompiledCluster['sourceRef']): boolean {
  const { kind, name } = mapAt(kustomization, ['spec', 'sourceRef']);
  return kind === source.kind && name === source.name;
}

function substituted(built: FluxObject, definition: FluxObject): FluxObject[] {
  if (planOf(built).names.length === 0 || !isSubstituted(built)) return [built];
  const { values } = variablesOf(definition);
  const open = variableSources(definition).length > 0;
  const { applied } = applyObject(built, values.size > 0 || open ? { values, open } : undefined, { labels: {} });
  return applied ? [applied] : [];
}

function workloadOf({ object, source }: FluxObject, { originTree }: Artifact): Workload[] {
  const { apiVersion, kind, metadata } = object;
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
      whenPatched: {
        name: stringAt(object, [WHEN_PATCHED, 'name']) ?? metadata.name,
        namespace: stringAt(object, [WHEN_PATCHED, 'namespace']) || 'default',
      },
      file: source.file,
      containers: listAt(podSpec, ['containers']).flatMap((container) => stringAt(container, ['name']) ?? []),
      customGroup: groupOf(apiVersion).includes('.') ? groupOf(apiVersion) : undefined,
    },
  ];
}
