import type { FluxObject } from '../flux/model.js';

export interface RenderedObject extends FluxObject {
  /** The HelmRelease whose chart made it; only with `helm`. */
  readonly release?: RenderedObject;
  /** The chart's file that made it, as in `shop/templates/service.yaml`. */
  readonly template?: string;
  /** Helm gives it to the API server with server-side apply, which is stricter than a create or a patch. */
  readonly appliedOnServer?: true;
  /** It is in the chart's `crds` folder, so Helm never deletes it. */
  readonly fromCrdsFolder?: true;
  /** It is part of an app's instance, in a cluster's `entry`. */
  readonly app?: true;
}
