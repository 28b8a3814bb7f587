import type { ClusterContent, Gap, RenderedObject } from '../../cluster/model.js';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { Graph } from '../../graph/graph.js';
import type { KubeObject } from '../../kubernetes/object.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { RenderOptions } from '../model.js';

/** What one object makes. */
export interface Expansion {
  readonly objects: readonly RenderedObject[];
  readonly diagnostics: readonly Diagnostic[];
  /** Present if `objects` may not be all. */
  readonly gap?: Omit<Gap, 'object'>;
}

/** The cluster so far, before the objects that this round of expansion will add. */
export interface ExpandingCluster
  extends Pick<ClusterContent, 'entry' | 'kustomizations' | 'flux' | 'find' | 'artifact'> {
  readonly assumed: readonly RenderedObject[];
  readonly kubeVersion?: string;
  readonly apiVersions?: readonly string[];
}

/** Gives an expansion for each of `objects`, in their order. Faults are in the result, never thrown. */
export type Expand = (objects: readonly RenderedObject[], cluster: ExpandingCluster) => Promise<readonly Expansion[]>;

/** A kind of object from which a controller makes more objects. */
export interface Expander {
  matches(object: KubeObject): boolean;
  /** The option that turns it on, if it is too costly to run always. */
  readonly option?: 'helm';
  /** Called once for a renderer, when the first such object is met. Heavy code is imported here. */
  open(workspace: Workspace, options: RenderOptions, graph: Graph): Promise<Expand>;
}
