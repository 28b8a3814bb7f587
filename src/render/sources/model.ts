import type { RenderedObject } from '../../cluster/model.js';
import type { SourceName } from '../../flux/kinds/source.js';
import type { KubeObject } from '../../kubernetes/object.js';
import type { ClusterStart } from '../model.js';
import type { Artifacts, Resolution } from './artifacts.js';
import type { Outside } from './outside.js';

export interface SourceContext {
  readonly artifacts: Artifacts;
  readonly outside: Outside;
  readonly start: ClusterStart;
  readonly fluxVersion: string;
  /** The objects of the sources that the cluster starts from, as far as it has them. */
  bootstrapSources(): readonly KubeObject[];
  /** In a project: the source that `build` makes. */
  readonly projectSource?: Resolution;
  /** For a source that is made from others. */
  resolve(source: SourceName, definedBy?: RenderedObject): Resolution;
}

/** Gives the files of one kind of source. `holder` is the source's object, or the object that makes it. */
export type SourceResolver = (holder: RenderedObject, source: SourceName, context: SourceContext) => Resolution;
