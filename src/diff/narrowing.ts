import { remember } from '../base/remember.js';
import { type Query, type Sides, VALUES_FROM } from '../cluster/index.js';
import { looksLikeSecret } from '../cluster/secret-flow.js';
import type { Narrowing } from '../compile/fleet.js';
import { pathInSource } from '../compile/source.js';
import { buildKustomization } from '../flux/build.js';
import { readHelmRelease } from '../flux/kinds/helm-release.js';
import type { Artifact, FluxBuild, FluxObject } from '../flux/model.js';
import { variableSources } from '../flux/variables.js';
import { isHelmRelease } from '../kubernetes/object.js';
import type { KustomizeOptions } from '../kustomize/model.js';
import type { Template, TemplatePart } from '../project/model.js';
import { isSecretSubstitution } from '../project/schema/substitution.js';
import { offeredBy } from '../render/lookups.js';
import { shapesCluster } from '../render/reconcile.js';

/**
 * Compiling every template of every cluster costs more than the rest of a diff. So a project's cluster is first
 * compared without the templates that read no changed file and that nothing else is likely to depend on.
 */
export class TemplateNarrowing {
  private readonly verdicts = new Map<Artifact, Map<Template, boolean>>();
  /** The kinds and names of the objects in the templates that were left out. */
  private readonly omitted = new Map<string, Set<string>>();

  constructor(
    private readonly changed: readonly string[],
    private readonly options: KustomizeOptions,
  ) {}

  readonly narrowing: Narrowing =
    (artifact, { resource }) =>
    (template) =>
      remember(
        remember(this.verdicts, artifact, () => new Map()),
        template,
        () => {
          if (template.isOwn) return true;
          const builds = template.parts.map((part) =>
            this.unreachedBuild(part, artifact, pathInSource({ resource }, part.path)),
          );
          if (builds.includes(undefined)) return true;
          for (const { object } of builds.flatMap((build) => build?.objects ?? [])) {
            const holders = isHelmRelease(object) ? readHelmRelease(object).valuesFrom : [];
            const takes = holders.map((name) => [VALUES_FROM, name] as const);
            for (const [kind, name] of [[object.kind, object.metadata.name], ...offeredBy(object), ...takes])
              remember(this.omitted, kind, () => new Set()).add(name);
          }
          return false;
        },
      );

  /** Whether the comparison of a cluster could have come out otherwise with the templates that were left out. */
  mattersTo({ base, head }: Sides): boolean {
    const rendered = [...base.kustomizations.values(), ...head.kustomizations.values()];
    // Children can depend on all else, and all depends on the version of Flux.
    if (rendered.some(({ build }) => build && shapesCluster(build))) return true;
    const variables = rendered.flatMap(({ definition }) => variableSources(definition));
    return [...base.asked, ...head.asked, ...variables].some((query) => this.mayAnswer(query));
  }

  private mayAnswer({ kind, name }: Query): boolean {
    // The compiler makes Kustomizations and Namespaces for any template, and a cluster may put one in any namespace.
    if (kind === undefined || kind === 'Kustomization' || kind === 'Namespace') return true;
    const names = [...(this.omitted.get(kind) ?? [])];
    return names.some((other) => name === undefined || other === name || other.includes('$'));
  }

  /** The part's build, if the change cannot reach it, and it holds nothing that the rest of the cluster may need. */
  private unreachedBuild(
    { name, source, spec, declarations }: TemplatePart,
    artifact: Artifact,
    path: string,
  ): FluxBuild | undefined {
    const takesSecrets = [...declarations.values()].some(({ substitution }) => isSecretSubstitution(substitution));
    if (takesSecrets || spec.flux?.substituteFrom || spec.flux?.patches || spec.flux?.components) return undefined;
    const definition = { object: { apiVersion: '', kind: '', metadata: { name }, spec: { path } }, source };
    const build = buildKustomization(artifact, definition, this.options);
    // A Secret's value must be known to be hidden elsewhere, and a chart in the repository reads files of its own.
    const matters = ({ object }: FluxObject): boolean =>
      looksLikeSecret(object) ||
      (isHelmRelease(object) && !/^(?:Helm|OCI)Repository$/.test(readHelmRelease(object).source.kind));
    const isReached = this.changed.some((file) => build.dependsOn(file));
    return isReached || shapesCluster(build) || build.objects.some(matters) ? undefined : build;
  }
}
