import { mapAt, valueAt } from '../../base/data.js';
import { remember } from '../../base/remember.js';
import type { RenderedKustomization } from '../../cluster/model.js';
import { orNothing } from '../../diagnostics/diagnostic.js';
import type { FluxBuild, FluxObject } from '../../flux/model.js';
import { INLINE_VARIABLES, VARIABLE_SOURCES } from '../../flux/variables.js';
import type { Declaration, TemplatePart } from '../../project/model.js';
import { markedPath } from '../../workspace/tree/output.js';
import { type FileTree, readText } from '../../workspace/tree/tree.js';
import { toJson } from '../../yaml/json.js';
import { below } from '../../yaml/locate.js';
import type { PlacedFinding } from '../placed.js';
import type { Fault, FleetRule } from '../rule.js';

/** One declaration of a variable, as one Kustomization uses it. */
interface Usage<Unused = PlacedFinding> {
  /** The place of the declaration. */
  readonly key: string;
  readonly name: string;
  /** Present if none of its manifests names it. */
  readonly unused?: Unused;
}

const noUsages = (): Map<FluxBuild | undefined, Map<object, readonly Usage[]>> => new Map();

/** Variables that no manifest names. One that any checked cluster uses is in use, so the answer comes at the end. */
export const unusedVariables: FleetRule<readonly (readonly Usage[])[]> = {
  code: 'unused-variable',
  severity: 'warning',
  scope: 'fleet',

  note({ cluster, partOf }, place, context) {
    const known = context.once(noUsages);
    return cluster.kustomizations.map((kustomization) => {
      const { definition } = kustomization;
      // Without the whole build, nothing shows that a variable is unused.
      const build = kustomization.build && isWhole(kustomization.build) ? kustomization.build : undefined;
      // A project's Kustomizations that share their metadata differ only in the text of their values.
      const identity = cluster.compiled ? definition.object.metadata : definition;
      return remember(
        remember(known, build, () => new Map()),
        identity,
        () => {
          const part = partOf(kustomization)?.part;
          const usages = part ? declaredIn(part, build) : inlineIn(kustomization, build, context.tree);
          return usages.map((usage) => ({ ...usage, unused: usage.unused && place(usage.unused) }));
        },
      );
    });
  },

  *run(notes) {
    const clustersOf = new Map<readonly Usage[], string[]>();
    for (const [cluster, note] of notes)
      for (const usages of note) remember(clustersOf, usages, () => []).push(cluster);
    const used = [...clustersOf.keys()].flat().filter(({ unused }) => !unused);
    const [usedKeys, usedNames] = [new Set(used.map(({ key }) => key)), new Set(used.map(({ name }) => name))];
    for (const [usages, clusters] of clustersOf) {
      for (const { key, name, unused } of usages) {
        if (!unused || usedKeys.has(key)) continue;
        // A patch may give one variable to many Kustomizations, for the sake of a few.
        const isShared = usedNames.has(name) && unused.place.file !== unused.sourceFile;
        if (!isShared) yield [unused, clusters];
      }
    }
  },
};

function isWhole({ diagnostics, remotes, missingSubmodules }: FluxBuild): boolean {
  return diagnostics.length + remotes.length + missingSubmodules.length === 0;
}

function declaredIn({ declarations }: TemplatePart, build: FluxBuild | undefined): Usage<Fault>[] {
  // The 1.15 dialect sets this one itself, so its declaration has no effect either way.
  const declared = [...declarations.values()].filter(({ name }) => name !== 'namespace');
  return declared.map((declaration) => ({
    key: toJson(declaration.source),
    name: declaration.name,
    unused: isUnused(declaration.name, build) ? unusedDeclaration(declaration) : undefined,
  }));
}

function inlineIn(
  { definition, undefinedVariables }: RenderedKustomization,
  build: FluxBuild | undefined,
  tree: FileTree,
): Usage<Fault>[] {
  const names = Object.keys(mapAt(definition.object, INLINE_VARIABLES));
  // Flux fills in defaults only if there is some variable, so a lone unused one may be there to turn that on.
  const isAlone = names.length === 1 && !valueAt(definition.object, VARIABLE_SOURCES);
  const evidence = isAlone && undefinedVariables.length === 0 && build?.variableNames.size ? undefined : build;
  return names.map((name) => ({
    key: toJson([definition.source, name]),
    name,
    unused: isUnused(name, evidence) && !isBuiltIn(name, definition, tree) ? unusedValue(definition, name) : undefined,
  }));
}

/** A project gives `namespace` to every Kustomization that it builds. */
function isBuiltIn(name: string, { source }: FluxObject, tree: FileTree): boolean {
  return name === 'namespace' && markedPath('build', orNothing(() => readText(tree, source.file)) ?? '') !== undefined;
}

function isUnused(name: string, build: FluxBuild | undefined): boolean {
  return build !== undefined && !build.variableNames.has(name) && !isOverridden(name, build);
}

/** Whether a manifest has the variable in a field that the build replaces, as `targetNamespace` does a namespace. */
function isOverridden(name: string, { objects, artifact }: FluxBuild): boolean {
  const files = new Set(objects.map(({ source }) => source.file));
  const isUse = (line: string): boolean => line.includes(`\${${name}}`) && !line.trimStart().startsWith('#');
  return [...files].some((file) => readText(artifact.originTree, file)?.split('\n').some(isUse));
}

function unusedValue(definition: FluxObject, name: string): Fault {
  return {
    at: definition,
    path: [...INLINE_VARIABLES, name],
    problem: `the variable "${name}" is defined, but none of its manifests uses it`,
    fold: name,
    hint: `Remove it, or write \${${name}} where it belongs.`,
  };
}

function unusedDeclaration({ name, source }: Declaration): Fault {
  return {
    at: { source: below(source, 'name') },
    path: [],
    problem: `"${name}" is declared, but no manifest uses it`,
    hint: `Remove the declaration, or write \${${name}} where it belongs.`,
  };
}
