import type { DataPath } from '../base/data.js';
import { covers } from '../base/data.js';
import { printableUrl } from '../base/url.js';
import type { Gap, RenderedKustomization, RenderedObject } from '../cluster/model.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { error, warning } from '../diagnostics/diagnostic.js';
import { applyKustomization } from '../flux/apply.js';
import type { FluxBuildOptions } from '../flux/build.js';
import { buildKustomization } from '../flux/build.js';
import type { Kustomization } from '../flux/kinds/kustomization.js';
import { readKustomization } from '../flux/kinds/kustomization.js';
import type { SourceName } from '../flux/kinds/source.js';
import { describeSource } from '../flux/kinds/source.js';
import { specFaults } from '../flux/kinds/spec-faults.js';
import { locateField } from '../flux/locate.js';
import type { Artifact, FluxBehaviour, FluxBuild, Variables } from '../flux/model.js';
import type { VariableSource } from '../flux/variables.js';
import { variableSources, variablesIn, variablesOf } from '../flux/variables.js';
import { installsFlux } from '../flux/version.js';
import { areSame, type Graph } from '../graph/graph.js';
import { isFluxKustomization } from '../kubernetes/object.js';
import { isWithin, joinPath } from '../workspace/tree/tree.js';
import type { PathVariables } from './discover/bootstrap.js';
import { expanderOf } from './expanders/index.js';
import { type Resolution, remedyFor } from './sources/artifacts.js';

/** Clusters that share a Kustomization seldom give it more sets of inputs than this. */
const MAX_RESULTS = 16;
const NONE: readonly never[] = [];
const NEEDED_FOR_BUILD = [
  ['spec', 'path'],
  ['spec', 'sourceRef'],
  ['spec', 'components'],
];

/** A Flux Kustomization, read once for all the clusters that have it. */
export interface Definition extends Kustomization {
  readonly manifest: RenderedObject;
  /** Why the API server would refuse it. */
  readonly faults: readonly Diagnostic[];
  /** In a project: what `secrets sync` puts in a Secret of `substituteFrom`, if it is one that it fills. */
  readonly synced?: (source: VariableSource) => Variables | undefined;
  /** Its latest build. Definitions that differ only in their variables share this. */
  readonly latest: { artifact?: Artifact; options?: FluxBuildOptions; build?: FluxBuild };
  /** What it has come to in earlier clusters, with the inputs that gave that. */
  readonly results: { readonly inputs: readonly unknown[]; readonly result: Reconciled }[];
}

/** `like` is one that differs from it in nothing but its `postBuild`. */
export function definitionOf(manifest: RenderedObject, like?: Definition, synced?: Definition['synced']): Definition {
  const { key, namespace, sourceRef } = like ?? readKustomization(manifest);
  const substituteFrom = variableSources(manifest);
  const { faults = specFaults(manifest), latest = {} } = like ?? {};
  return { key, namespace, sourceRef, substituteFrom, manifest, faults, synced, latest, results: [] };
}

/** What reconciling sees of the rest of the cluster. */
export interface Surroundings {
  readonly graph: Graph;
  readonly flux: FluxBehaviour;
  readonly buildOptions: FluxBuildOptions;
  readonly pathVariables?: PathVariables;
  resolve(source: SourceName): Resolution;
  find(kind: string, namespace: string, name: string): RenderedObject | undefined;
  /** Whether the caller wants this Kustomization's objects. */
  wants(definition: Definition, build: FluxBuild | undefined): boolean;
}

export interface Reconciled {
  /** `NAMESPACE/NAME`. */
  readonly key: string;
  readonly kustomization: RenderedKustomization;
  readonly diagnostics: readonly Diagnostic[];
  readonly gaps: readonly Gap[];
  /** Its objects that make other objects, or that install Flux. */
  readonly children: readonly RenderedObject[];
  /** The `substituteFrom` objects that it needs and the render lacks, by their indexes in that list. */
  readonly absent: readonly number[];
}

/** What kustomize-controller does with one Kustomization, in its order. */
export function reconcile(definition: Definition, cluster: Surroundings): Reconciled {
  const { manifest, namespace, sourceRef, substituteFrom, faults, results } = definition;

  // 1. Get the source's artifact.
  const source = cluster.resolve(sourceRef);
  const artifact = unknownField(manifest) ? undefined : source.artifact;

  // 2. Generate the kustomization.yaml, write the spec's edits into it, and build it.
  const build = artifact && buildOf(definition, artifact, cluster.buildOptions);
  if (!cluster.wants(definition, build)) return withoutObjects(definition, 'unselected', NONE, NONE, build);
  const included = build && artifact.included?.find((folder) => readsFolder(build, folder));
  if (faults.length > 0) return withoutObjects(definition, 'failed', faults, [failure(manifest, faults)], build);
  if (!build || included !== undefined) return notBuilt(definition, source, included);

  if (build.diagnostics.length > 0 && build.missingSubmodules.length > 0) {
    return withoutObjects(
      definition,
      'external',
      build.warnings,
      gapsInBuild(manifest, build).map((gap) => ({ ...gap, kind: 'failed' })),
      build,
    );
  }

  // 3. Load the variables. With the same inputs as in an earlier cluster, the rest comes out the same.
  const inputs: unknown[] = [build, cluster.flux, substituteFrom.length > 0 && cluster.pathVariables];
  const holders = substituteFrom.map(({ kind, name }) => cluster.find(kind, namespace, name));
  for (const holder of holders) inputs.push(holder);
  for (const known of results) if (areSame(known.inputs, inputs)) return known.result;
  const { variables, absent } = loadVariables(definition, holders, cluster.pathVariables);

  // 4. Substitute the variables, and label each object with its owner.
  const { objects, undefinedVariables, diagnostics } = applyKustomization(build, manifest, variables, cluster.flux);
  const status = diagnostics.length > 0 ? 'failed' : 'rendered';

  // 5. Hand on the objects that make more objects.
  const children = cluster.graph.derive(mayHaveChildren, build) ? objects.filter(isChild) : NONE;

  const { name } = manifest.object.metadata;
  const warnings = source.notice ? [...build.warnings, source.notice] : build.warnings;
  const result: Reconciled = {
    key: definition.key,
    kustomization: { name, namespace, definition: manifest, status, objects, build, undefinedVariables },
    diagnostics: warnings.length > 0 ? [...diagnostics, ...warnings] : diagnostics,
    gaps: status === 'failed' ? [failure(manifest, diagnostics)] : gapsInBuild(manifest, build),
    children,
    absent,
  };
  if (results.push({ inputs, result }) > MAX_RESULTS) results.shift();
  return result;
}

function buildOf(
  { manifest, latest }: Definition,
  artifact: Artifact,
  options: FluxBuildOptions,
): FluxBuild | undefined {
  if (latest.artifact !== artifact || latest.options !== options)
    Object.assign(latest, { artifact, options, build: buildKustomization(artifact, manifest, options) });
  return latest.build;
}

function isChild({ object }: RenderedObject): boolean {
  return isFluxKustomization(object) || installsFlux(object) || expanderOf(object) !== undefined;
}

function mayHaveChildren({ objects }: FluxBuild): boolean {
  return objects.some(isChild);
}

/** Whether a build holds Flux itself or what leads to other Kustomizations, so that the rest of the cluster needs it. */
export function shapesCluster({ objects }: FluxBuild): boolean {
  return objects.some((built) => isChild(built) && (installsFlux(built.object) || !expanderOf(built.object)?.option));
}

/** `holders` are the objects that `substituteFrom` names, where the cluster has them. */
function loadVariables(
  { manifest, namespace, substituteFrom, synced }: Definition,
  holders: readonly (RenderedObject | undefined)[],
  shown: PathVariables | undefined,
): { variables: Variables; absent: readonly number[] } {
  let absent: readonly number[] = NONE;
  const provided = substituteFrom.map((source, index): Variables => {
    const holder = holders[index];
    const known = holder?.object.kind === source.kind ? variablesIn(holder) : synced?.(source);
    if (!known && !holder && !source.optional) absent = [...absent, index];
    return known ?? { values: new Map(), open: holder !== undefined || !source.optional };
  });
  const variables = variablesOf(manifest, provided);
  if (!shown || !substituteFrom.some((source) => shown.holders.includes(describeSource({ ...source, namespace }))))
    return { variables, absent };
  const values = new Map(variables.values);
  for (const [name, text] of shown.values) if (values.get(name)?.text === undefined) values.set(name, { text });
  return { variables: { ...variables, values }, absent };
}

function unknownField({ unknownPaths }: RenderedObject): DataPath | undefined {
  return unknownPaths?.find((path) => covers(NEEDED_FOR_BUILD, path));
}

function readsFolder({ artifact, inputs, diagnostics, dependsOn }: FluxBuild, folder: string): boolean {
  const origin = artifact.origin(joinPath(folder));
  // A failed build depends on every path, so only what it looked for counts.
  return diagnostics.length > 0 ? [...inputs].some((input) => isWithin(origin, input)) : dependsOn(origin);
}

function notBuilt(definition: Definition, source: Resolution, included: string | undefined): Reconciled {
  const { manifest, key, sourceRef } = definition;
  const unknown = unknownField(manifest);
  const place = locateField(undefined, manifest, unknown ?? ['spec', 'sourceRef']);
  const unnamed = error('invalid-kustomization', `Kustomization ${key} names no source`, {
    ...place,
    hint: 'Give spec.sourceRef a kind and a name.',
  });
  const faults = unknown ? undefined : sourceRef.kind && sourceRef.name ? source.faults : [unnamed];
  if (faults) return withoutObjects(definition, 'failed', faults, [failure(manifest, faults)]);

  const reason = unknown
    ? `its ${unknown[1]} holds a variable that is unknown offline`
    : `its source ${describeSource(sourceRef)} ${source.unavailable ?? `includes another repository at ${included}`}`;
  const remedy = unknown
    ? 'Give the ConfigMap or Secret that defines it with --assume FILE.'
    : remedyFor(sourceRef, source);
  const notice = warning('not-rendered', `Kustomization ${key} is not rendered: ${reason}`, { ...place, hint: remedy });
  // A build that only lacks an included folder reads this repository, as a failed one does.
  const kind = source.artifact ? 'failed' : 'source';
  return withoutObjects(definition, 'external', [notice], [{ kind, object: manifest, reason, remedy }]);
}

function withoutObjects(
  { manifest, namespace, key }: Definition,
  status: RenderedKustomization['status'],
  diagnostics: readonly Diagnostic[],
  gaps: readonly Gap[],
  build?: FluxBuild,
): Reconciled {
  const { name } = manifest.object.metadata;
  const kustomization = {
    name,
    namespace,
    definition: manifest,
    status,
    objects: NONE,
    build,
    undefinedVariables: NONE,
  };
  return { key, kustomization, diagnostics, gaps, children: NONE, absent: NONE };
}

function failure(object: RenderedObject, faults: readonly Diagnostic[]): Gap {
  const remedy = 'Mend it in a change of its own, or allow this file once you have reviewed the result.';
  return { kind: 'failed', object, reason: 'it does not render', remedy, faults };
}

export function gapsInBuild(
  object: RenderedObject | undefined,
  { remotes, missingSubmodules }: FluxBuild,
): readonly Gap[] {
  if (remotes.length + missingSubmodules.length === 0) return NONE;
  return [
    ...remotes.map(
      ({ url }): Gap => ({
        kind: 'remote',
        object,
        reason: `${printableUrl(url)} was not fetched`,
        remedy: 'Add --fetch.',
      }),
    ),
    ...missingSubmodules.map(
      (path): Gap => ({
        kind: 'submodule',
        object,
        reason: `the submodule ${path} is not checked out`,
        remedy: 'Run: git submodule update --init --recursive',
        paths: [path],
      }),
    ),
  ];
}
