import type { DataPath } from '../base/data.js';
import { remember } from '../base/remember.js';
import { type Diagnostic, error, warning } from '../diagnostics/diagnostic.js';
import { applyKustomization } from '../flux/apply.js';
import { buildKustomization, type FluxBuildOptions } from '../flux/build.js';
import { locateField } from '../flux/locate.js';
import type { FluxBehaviour, FluxBuild, Variables } from '../flux/model.js';
import { covers, VARIABLE_SOURCES, type VariableSource, variablesIn, variablesOf } from '../flux/variables.js';
import { installsFlux } from '../flux/version.js';
import { describeObject, isFluxKustomization } from '../kubernetes/object.js';
import { isWithin } from '../workspace/tree/tree.js';
import { toJson } from '../yaml/json.js';
import type { Resolution } from './artifacts.js';
import { maskObject } from './mask.js';
import type { RenderedKustomization, RenderedObject, SourceName } from './model.js';
import { describeSource } from './sources.js';

/** One Kustomization's result, with what the walk over a cluster needs of it. */
export interface Step {
  readonly key: string;
  readonly kustomization: RenderedKustomization;
  readonly diagnostics: readonly Diagnostic[];
  readonly children: readonly RenderedObject[];
  /** The `substituteFrom` objects that it needs and the render lacks, each with its index in that list. */
  readonly absent?: readonly (readonly [name: string, index: number])[];
  /** The object that installs Flux, if it is here. */
  readonly installer?: RenderedObject;
}

/** A Flux Kustomization, read once for all the clusters that have it. */
export interface Definition {
  readonly manifest: RenderedObject;
  /** `NAMESPACE/NAME`. */
  readonly key: string;
  readonly namespace: string;
  readonly source: SourceName;
  readonly variableSources: readonly VariableSource[];
  /** In a project: what `secrets sync` puts in a Secret of `substituteFrom`, if it is one that it fills. */
  readonly synced?: (source: VariableSource) => Variables | undefined;
}

const NONE: readonly never[] = [];
const NEEDED_FOR_BUILD: readonly DataPath[] = [
  ['spec', 'path'],
  ['spec', 'sourceRef'],
  ['spec', 'components'],
];

/** The kustomize build of a Kustomization, or the step that says why there is none. */
export function buildOrStop(
  definition: Definition,
  resolution: Resolution,
  options: FluxBuildOptions,
): FluxBuild | Step {
  const { manifest, key, source } = definition;
  const at = (...path: DataPath) => locateField(undefined, manifest, path);
  const unknown = manifest.unknownPaths?.find((path) => covers(NEEDED_FOR_BUILD, path));
  if (unknown) {
    const message = `Kustomization ${key} is not rendered: its ${unknown[1]} holds a variable that is unknown offline`;
    const hint = 'Give the ConfigMap or Secret that defines it with --assume FILE.';
    return emptyStep(definition, 'external', [warning('not-rendered', message, { ...at(...unknown), hint })]);
  }
  if (!source.kind || !source.name) {
    const hint = 'Give spec.sourceRef a kind and a name.';
    const fault = error('invalid-kustomization', `Kustomization ${key} names no source`, {
      ...at('spec', 'sourceRef'),
      hint,
    });
    return emptyStep(definition, 'failed', [fault]);
  }
  const build = resolution.artifact && buildKustomization(resolution.artifact, manifest, options);
  const gap = build && resolution.gaps?.find((folder) => reads(build, folder));
  if (build && gap === undefined) return build;
  if (resolution.faults) return emptyStep(definition, 'failed', resolution.faults);
  const message = `Kustomization ${key} is not rendered: its source ${describeSource(source)} ${resolution.unavailable ?? `includes another repository at ${gap}`}`;
  const hint = `To render it from a checkout, add --source ${describeSource(source)}=DIR.`;
  return emptyStep(definition, 'external', [warning('not-rendered', message, { ...at('spec', 'sourceRef'), hint })]);
}

function reads({ artifact, inputs, diagnostics, dependsOn }: FluxBuild, folder: string): boolean {
  const origin = artifact.origin(folder);
  // A failed build depends on every path, so only what it looked for counts.
  return diagnostics.length > 0 ? [...inputs].some((input) => isWithin(origin, input)) : dependsOn(origin);
}

export function emptyStep(
  { manifest, namespace, key }: Definition,
  status: RenderedKustomization['status'],
  diagnostics: readonly Diagnostic[],
  build?: FluxBuild,
): Step {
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
  return { key, kustomization, diagnostics, children: NONE };
}

/** `holders` are the objects that `substituteFrom` names, where the cluster has them. */
export function renderStep(
  definition: Definition,
  build: FluxBuild,
  holders: readonly (RenderedObject | undefined)[],
  flux: FluxBehaviour,
): Step {
  const { manifest, namespace, key } = definition;
  const absent: [string, number][] = [];
  const provided = definition.variableSources.map((source, index): Variables => {
    const holder = holders[index];
    if (holder?.object.kind === source.kind) return variablesIn(holder);
    const synced = definition.synced?.(source);
    if (synced) return synced;
    if (!holder && !source.optional) absent.push([`${source.kind} ${namespace}/${source.name}`, index]);
    return { values: new Map(), open: holder !== undefined || !source.optional };
  });
  const { objects, undefinedVariables, diagnostics } = applyKustomization(
    build,
    manifest,
    variablesOf(manifest, provided),
    flux,
  );
  const status = diagnostics.length > 0 ? 'failed' : 'rendered';
  const { name } = manifest.object.metadata;
  const isLeaf = !shapesCluster(build);
  const warnings = isLeaf ? NONE : objects.filter(templatesKustomizations).map(unexpandedSet);
  return {
    key,
    kustomization: { name, namespace, definition: manifest, status, objects, build, undefinedVariables },
    diagnostics: warnings.length + diagnostics.length > 0 ? [...diagnostics, ...warnings] : NONE,
    absent: absent.length > 0 ? absent : undefined,
    children: isLeaf ? NONE : objects.filter(({ object }) => isFluxKustomization(object)),
    installer: isLeaf ? undefined : objects.find(({ object }) => installsFlux(object)),
  };
}

/** One warning for each absent object, at the first Kustomization that asks for it. */
export function unknownVariables(steps: readonly Step[]): Diagnostic[] {
  const warnings = new Map<string, Diagnostic>();
  for (const { absent = NONE, kustomization } of steps) {
    for (const [name, index] of absent) {
      remember(warnings, name, () =>
        warning('unknown-variables', `variables come from ${name}, which is not among the rendered objects`, {
          ...locateField(undefined, kustomization.definition, [...VARIABLE_SOURCES, index]),
          hint: 'Variables with no other value stay as they are written. If the cluster has that object, give a copy with --assume FILE.',
        }),
      );
    }
  }
  return [...warnings.values()];
}

/** The Flux Operator makes a ResourceSet's objects from templates and from inputs that it fetches. */
function templatesKustomizations({ object }: RenderedObject): boolean {
  return object.kind === 'ResourceSet' && toJson(object.spec ?? null).includes('kustomize.toolkit.fluxcd.io/v');
}

function unexpandedSet(set: RenderedObject): Diagnostic {
  return warning('not-rendered', `the Kustomizations that ${describeObject(maskObject(set))} makes are not rendered`, {
    ...locateField(undefined, set, ['spec']),
    hint: 'Expand it with the flux-operator command, and give the result with --entry PATH.',
  });
}

const shaping = new WeakMap<FluxBuild, boolean>();

/** Whether a build holds other Kustomizations or Flux itself, so that the rest of the cluster depends on it. */
export function shapesCluster(build: FluxBuild): boolean {
  const shapes = (built: RenderedObject): boolean =>
    isFluxKustomization(built.object) || installsFlux(built.object) || templatesKustomizations(built);
  return remember(shaping, build, () => build.objects.some(shapes));
}
