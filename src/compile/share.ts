import type { Cluster, Dialect, InstancePart, Template, TemplatePart } from '../project/model.js';
import { gitSource } from '../project/source.js';
import { remember } from '../tools/remember.js';
import { type Kustomization, kustomizationFrame, withValues } from './kustomization.js';
import type { Workload } from './scheduling.js';
import { sourceRefOf } from './source.js';

interface Frame {
  readonly frame: Kustomization;
  readonly byValues: Map<string, Kustomization>;
}

type WorkloadFinder = (cluster: Cluster, part: TemplatePart) => readonly Workload[];

/** Makes Flux Kustomizations, each distinct one once: a fleet is few templates times many clusters. */
export class SharedKustomizations {
  private readonly frames = new Map<TemplatePart, Map<string, Frame>>();
  private readonly idsByText = new Map<string, number>();
  private readonly idsByObject = new Map<object, number>();
  private readonly dialect: Dialect;
  private readonly findWorkloads: WorkloadFinder;

  constructor(dialect: Dialect, findWorkloads: WorkloadFinder) {
    this.dialect = dialect;
    this.findWorkloads = findWorkloads;
  }

  /** Gives a function from each of the cluster's parts to its Kustomization. */
  forCluster(cluster: Cluster): (template: Template, part: InstancePart) => Kustomization {
    const { dialect } = this;
    const { path, tag, commit } = gitSource(cluster) ?? {};
    const clusterId = this.idOf([cluster.defaults, sourceRefOf(cluster), path, tag, commit]);
    return (template, part) => {
      const { name, namespace, dependsOn, flux, preservation, scheduling } = part;
      const key = `${clusterId} ${name} ${namespace} ${this.idOf(dependsOn)} ${this.idOf(flux)} ${this.idOf(preservation)} ${this.idOf(scheduling)}`;
      const frames = remember(this.frames, part.part, () => new Map<string, Frame>());
      const { frame, byValues } = remember(frames, key, () => ({
        frame: kustomizationFrame({ dialect, cluster, template, part }, () => this.findWorkloads(cluster, part.part)),
        byValues: new Map(),
      }));
      let values = '';
      for (const [valueName, { text }] of part.values) values += `${valueName} ${text.length} ${text}`;
      return remember(byValues, values, () => withValues(frame, part, dialect));
    };
  }

  /** The same number for settings with the same content. */
  private idOf(settings: object | undefined): number {
    if (settings === undefined) return -1;
    return remember(this.idsByObject, settings, () =>
      remember(this.idsByText, JSON.stringify(settings), () => this.idsByText.size),
    );
  }
}
