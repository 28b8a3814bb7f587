import type { FluxObject } from '../flux/model.js';

export interface RenderedObject extends FluxObject {
  /** The HelmRelease whose chart made it; only with `helm`. */
  readonly release?: RenderedObject;
  /** It is in the chart's `crds` folder, so Helm never deletes it. */
  readonly fromCrdsFolder?: true;
  /** It is part of an app's instance, in a cluster's `entry`. */
  readonly app?: true;
}
