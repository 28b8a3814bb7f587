import { remember } from '../base/remember.js';
import { ClusterIndex, type Member } from '../cluster/index.js';
import type { Gap, RenderedKustomization, RenderedObject } from '../cluster/model.js';
import type { Surroundings } from '../cluster/provenance.js';
import { Redactor } from '../cluster/redact.js';
import { errorsOf, FleetwrightError, fail } from '../diagnostics/diagnostic.js';
import { suggest } from '../diagnostics/wording.js';
import { FLUX_NAMESPACE } from '../flux/kinds/kustomization.js';
import type { FluxObject } from '../flux/model.js';
import { describeObject } from '../kubernetes/object.js';
import type { ClusterStart, RenderedCluster, Renderer } from '../render/model.js';

/** A rendered cluster, with what every question asks of it. */
export class ClusterView {
  readonly redactor: Redactor;
  readonly around: Surroundings;
  #index: ClusterIndex | undefined;
  readonly #owners = new Map<FluxObject, RenderedKustomization>();

  constructor(
    readonly cluster: RenderedCluster,
    known: Surroundings,
  ) {
    this.redactor = new Redactor([cluster]);
    for (const owner of cluster.kustomizations) {
      for (const object of owner.objects) if (object !== owner.definition) remember(this.#owners, object, () => owner);
    }
    this.around = {
      ...known,
      ownerOf: (object) => this.ownerOf(object)?.definition,
      holderOf: ({ object }, kind, name) => {
        const holder = cluster.find(kind, object.metadata.namespace || FLUX_NAMESPACE, name);
        return holder?.object.kind === kind ? holder : undefined;
      },
    };
  }

  get members(): Member[] {
    this.#index ??= new ClusterIndex([this.cluster], this.redactor);
    return [...this.#index.objects.values()].flat();
  }

  /** The Kustomization that applies an object. The objects that a cluster starts from have none. */
  ownerOf(object: FluxObject): RenderedKustomization | undefined {
    return this.#owners.get(object);
  }

  /** Makes an object known that a Kustomization built but does not apply. */
  adopt(object: FluxObject, owner: RenderedKustomization): void {
    this.#owners.set(object, owner);
  }

  /** `KIND/NAMESPACE/NAME`, with any secret that went into the name masked. */
  nameOf(rendered: RenderedObject): string {
    return describeObject(rendered.secretPaths?.length ? this.redactor.object(rendered) : rendered.object);
  }

  describeGap({ object, reason }: Gap): string {
    return `${object ? this.nameOf(object) : 'the cluster'}: ${reason}`;
  }
}

export async function viewOf(cluster: RenderedCluster, { workspace, fleet }: Renderer): Promise<ClusterView> {
  const { tree } = workspace;
  if (!cluster.compiled) return new ClusterView(cluster, { tree });
  // A plain Flux repository does not pay for loading the project format.
  const { projectVariables } = await import('./project-variables.js');
  const variableOf = projectVariables(tree, cluster.compiled, fleet?.project?.dialect ?? '1.15');
  return new ClusterView(cluster, { tree, variableOf });
}

/** Throws the errors that keep the cluster from being known or, if there are none, that there is no such cluster. */
export function startNamed({ starts, diagnostics }: Renderer, name: string): ClusterStart {
  const start = starts.find((each) => each.name === name);
  if (start) return start;
  const causes = errorsOf(diagnostics).filter(({ clusters }) => clusters?.includes(name) ?? true);
  if (causes.length > 0) throw new FleetwrightError(causes);
  const names = starts.map((each) => each.name);
  return fail('no-match', `no cluster is named "${name}"`, { hint: suggest(name, names, 'clusters') });
}
