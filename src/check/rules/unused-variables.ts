import type { FluxBuild } from '../../flux/model.js';
import type { Declaration, TemplatePart } from '../../project/model.js';
import type { RenderedCluster, RenderedKustomization } from '../../render/model.js';
import type { FileTree } from '../../tree/tree.js';
import { mapAt } from '../../yaml/data.js';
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
  /** Both by the place of the declaration. */
  readonly #candidates = new Map<string, Candidate>();
  readonly #used = new Set<string>();
  readonly #usedNames = new Set<string>();
  readonly #unusedByBuild = new Map<FluxBuild | undefined, Map<TemplatePart, readonly Candidate[]>>();

  /** `part` is what a project made the Kustomization from. */
  note(cluster: RenderedCluster, kustomization: RenderedKustomization, part: TemplatePart | undefined): void {
    const { build } = kustomization;
    const known = build?.diagnostics.length === 0 ? build : undefined;
    const unused = part ? this.#unusedInPart(part, known) : this.#unusedInline(kustomization, known);
    for (const { clusters } of unused) clusters.add(cluster.name);
  }

  *findings(tree: FileTree): Generator<[Finding, string]> {
    for (const [key, { name, finding, clusters }] of this.#candidates) {
      if (this.#used.has(key)) continue;
      // A patch may give one variable to many Kustomizations, for the sake of a few.
      const isShared = finding.at.patches?.length && placeOf(tree, finding).file !== finding.at.source.file;
      if (!(isShared && this.#usedNames.has(name))) for (const cluster of clusters) yield [finding, cluster];
    }
  }

  #unusedInPart(part: TemplatePart, build: FluxBuild | undefined): readonly Candidate[] {
    const byPart = this.#unusedByBuild.get(build) ?? new Map<TemplatePart, readonly Candidate[]>();
    let unused = byPart.get(part);
    if (!unused) {
      // The 1.15 dialect sets this one itself, so its declaration has no effect either way.
      const declared = [...part.declarations.values()].filter(({ name }) => name !== 'namespace');
      unused = declared.flatMap((declaration) =>
        this.#sort(toJson(declaration.source), declaration.name, build, () => unusedDeclaration(declaration)),
      );
      this.#unusedByBuild.set(build, byPart.set(part, unused));
    }
    return unused;
  }

  #unusedInline({ definition, undefinedVariables }: RenderedKustomization, build: FluxBuild | undefined): Candidate[] {
    const postBuild = mapAt(definition.object, ['spec', 'postBuild']);
    const names = Object.keys(mapAt(postBuild, ['substitute']));
    // Flux fills in defaults only if there is some variable, so a lone one may be there for that.
    const isSwitch =
      names.length === 1 && !postBuild.substituteFrom && undefinedVariables.length === 0 && build?.variableNames.size;
    return names.flatMap((name) =>
      this.#sort(toJson([definition.source, name]), name, isSwitch ? undefined : build, () => ({
        severity: 'warning',
        code: 'unused-variable',
        at: definition,
        path: ['spec', 'postBuild', 'substitute', name],
        problem: `the variable "${name}" is defined, but none of its manifests uses it`,
        hint: `Remove it, or write \${${name}} where it belongs.`,
      })),
    );
  }

  /** Without a build, nothing shows that the variable is unused. */
  #sort(key: string, name: string, build: FluxBuild | undefined, describe: () => Finding): Candidate[] {
    if (!build || build.variableNames.has(name)) {
      this.#used.add(key);
      this.#usedNames.add(name);
      return [];
    }
    const candidate = this.#candidates.get(key) ?? { name, finding: describe(), clusters: new Set() };
    this.#candidates.set(key, candidate);
    return [candidate];
  }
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
