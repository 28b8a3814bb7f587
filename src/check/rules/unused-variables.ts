import { mapAt, valueAt } from '../../base/data.js';
import { remember } from '../../base/remember.js';
import type { FluxBuild, FluxObject } from '../../flux/model.js';
import { INLINE_VARIABLES, VARIABLE_SOURCES } from '../../flux/variables.js';
import type { Declaration, InstancePart, TemplatePart } from '../../project/model.js';
import type { RenderedCluster, RenderedKustomization } from '../../render/model.js';
import { type FileTree, readText } from '../../workspace/tree/tree.js';
import { toJson } from '../../yaml/json.js';
import { below } from '../../yaml/locate.js';
import { type Finding, placeOf } from '../findings.js';

interface Candidate {
  readonly name: string;
  readonly finding: Finding;
  readonly clusters: Set<string>;
}

/** Variables that no manifest names. One that any checked cluster uses is in use, so the answer comes at the end. */
export class UnusedVariables {
  readonly #tree: FileTree;
  /** Both by the place of the declaration. */
  readonly #candidates = new Map<string, Candidate>();
  readonly #used = new Set<string>();
  readonly #usedNames = new Set<string>();
  readonly #answers = new Map<FluxBuild | undefined, Map<object, readonly Candidate[]>>();

  constructor(tree: FileTree) {
    this.#tree = tree;
  }

  note(
    cluster: RenderedCluster,
    kustomization: RenderedKustomization,
    partOf: (kustomization: RenderedKustomization) => InstancePart | undefined,
  ): void {
    const { build, definition } = kustomization;
    const known = build?.diagnostics.length === 0 ? build : undefined;
    // A project's Kustomizations that share their metadata differ only in the text of their values.
    const identity = cluster.compiled ? definition.object.metadata : definition;
    const unused = remember(
      remember(this.#answers, known, () => new Map()),
      identity,
      () => {
        const part = partOf(kustomization)?.part;
        return part ? this.#unusedInPart(part, known) : this.#unusedInline(kustomization, known);
      },
    );
    for (const { clusters } of unused) clusters.add(cluster.name);
  }

  *findings(): Generator<[Finding, Iterable<string>]> {
    for (const [key, { name, finding, clusters }] of this.#candidates) {
      if (this.#used.has(key)) continue;
      // A patch may give one variable to many Kustomizations, for the sake of a few.
      const isShared = finding.at.patches?.length && placeOf(this.#tree, finding).file !== finding.at.source.file;
      if (!(isShared && this.#usedNames.has(name))) yield [finding, clusters];
    }
  }

  #unusedInPart({ declarations }: TemplatePart, build: FluxBuild | undefined): Candidate[] {
    // The 1.15 dialect sets this one itself, so its declaration has no effect either way.
    const declared = [...declarations.values()].filter(({ name }) => name !== 'namespace');
    return declared.flatMap((declaration) =>
      this.#sort(toJson(declaration.source), declaration.name, build, () => unusedDeclaration(declaration)),
    );
  }

  #unusedInline({ definition, undefinedVariables }: RenderedKustomization, build: FluxBuild | undefined): Candidate[] {
    const names = Object.keys(mapAt(definition.object, INLINE_VARIABLES));
    // Flux fills in defaults only if there is some variable, so a lone one may be there for that.
    const isAlone = names.length === 1 && !valueAt(definition.object, VARIABLE_SOURCES);
    const evidence = isAlone && undefinedVariables.length === 0 && build?.variableNames.size ? undefined : build;
    return names.flatMap((name) =>
      this.#sort(toJson([definition.source, name]), name, evidence, () => unusedValue(definition, name)),
    );
  }

  /** Without a build, nothing shows that the variable is unused. */
  #sort(key: string, name: string, build: FluxBuild | undefined, describe: () => Finding): Candidate[] {
    if (build && !build.variableNames.has(name) && !isOverridden(name, build)) {
      return [remember(this.#candidates, key, () => ({ name, finding: describe(), clusters: new Set() }))];
    }
    this.#used.add(key);
    this.#usedNames.add(name);
    return [];
  }
}

/** Whether a manifest has the variable in a field that the build replaces, as `targetNamespace` does a namespace. */
function isOverridden(name: string, { objects, artifact }: FluxBuild): boolean {
  const files = new Set(objects.map(({ source }) => source.file));
  const isUse = (line: string): boolean => line.includes(`\${${name}}`) && !line.trimStart().startsWith('#');
  return [...files].some((file) => readText(artifact.originTree, file)?.split('\n').some(isUse));
}

function unusedValue(definition: FluxObject, name: string): Finding {
  return {
    severity: 'warning',
    code: 'unused-variable',
    at: definition,
    path: [...INLINE_VARIABLES, name],
    problem: `the variable "${name}" is defined, but none of its manifests uses it`,
    hint: `Remove it, or write \${${name}} where it belongs.`,
  };
}

function unusedDeclaration({ name, source }: Declaration): Finding {
  return {
    severity: 'warning',
    code: 'unused-variable',
    at: { source: below(source, 'name') },
    path: [],
    problem: `"${name}" is declared, but no manifest uses it`,
    hint: `Remove the declaration, or write \${${name}} where it belongs.`,
  };
}
