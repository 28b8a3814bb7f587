import { remember } from '../base/remember.js';
import { clusterArtifact } from '../compile/artifact.js';
import { pathInSource } from '../compile/source.js';
import { orNothing } from '../diagnostics/diagnostic.js';
import { buildKustomization } from '../flux/build.js';
import type { Artifact } from '../flux/model.js';
import type { KustomizeOptions } from '../kustomize/model.js';
import type { Template, TemplatePart } from '../project/model.js';
import type { TemplateChoice } from '../project/open.js';
import { isSecretSubstitution } from '../project/schema/substitution.js';
import { shapesCluster } from '../render/kustomization.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Sides } from './inventory.js';
import { isNeeded, needsOf, type Spare } from './parts.js';
import type { Reach } from './reach.js';

/**
 * Resolving every value of every cluster costs more than the rest of a diff. So the templates that read no
 * changed file, and take nothing from other objects, are not even compiled unless they turn out to matter.
 */
export class Omissions {
  private readonly verdicts = new Map<Artifact, Map<Template, boolean>>();
  private readonly omitted: Spare[] = [];

  constructor(
    private readonly head: Workspace,
    private readonly reach: Reach,
    private readonly options: KustomizeOptions,
  ) {}

  readonly narrowing: TemplateChoice = ({ resource }) => {
    const artifact = orNothing(() => clusterArtifact(this.head, { resource }));
    if (!artifact) return () => true;
    const verdicts = remember(this.verdicts, artifact, () => new Map());
    return (template) =>
      remember(verdicts, template, () => {
        const spares = template.parts.map((part) =>
          this.asSpare(part, artifact, pathInSource({ resource }, part.path)),
        );
        if (!spares.every((spare) => spare !== undefined)) return true;
        this.omitted.push(...spares);
        return false;
      });
  };

  /** Nothing, if the part cannot be spared. */
  private asSpare(
    { name, source, spec, declarations }: TemplatePart,
    artifact: Artifact,
    path: string,
  ): Spare | undefined {
    const takesSecrets = [...declarations.values()].some(({ substitution }) => isSecretSubstitution(substitution));
    if (takesSecrets || spec.flux?.substituteFrom || spec.flux?.patches) return undefined;
    const { engine, allowRemote } = this.options;
    const definition = { object: { apiVersion: '', kind: '', metadata: { name }, spec: { path } }, source };
    const build = buildKustomization(artifact, definition, { engine, allowRemote });
    return shapesCluster(build) || this.reach.touches(build) ? undefined : { definition, build };
  }

  /** Whether the comparison of a cluster could have come out otherwise with what was omitted. */
  matterTo(sides: Sides): boolean {
    const needs = needsOf(sides);
    if (!needs) return this.omitted.length > 0;
    // A cluster may put a part in any namespace.
    const anywhere = { ...needs, queries: needs.queries.map(({ kind, name }) => ({ kind, name })) };
    return this.omitted.some((spare) => isNeeded(spare, anywhere));
  }
}
