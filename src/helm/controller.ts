import { valueAt } from '../base/data.js';
import { fluxInstanceSpec, isAtLeast } from '../flux/version.js';
import type { KubeObject } from '../kubernetes/object.js';
import { toJson } from '../yaml/json.js';
import type { HelmCluster } from './model.js';

/** What differs between installations of helm-controller. */
export interface HelmController {
  /** An OCIRepository's digest is added to its chart's version. */
  readonly tracksDigests: boolean;
  /** The default for installs. */
  readonly appliesOnServer: boolean;
  readonly postRendersHooks: boolean;
}

/** Goes by the version of Flux, and by the feature gates in whatever installs helm-controller. */
export function helmControllerOf({ objects, flux }: HelmCluster): HelmController {
  const settings = toJson(objects.flatMap(({ object }) => controllerSettings(object) ?? []));
  const isOn = (gate: string): boolean => settings.includes(`${gate}=true`);
  const hasNewDefaults = !isOn('UseHelm3Defaults');
  return {
    tracksDigests: !isOn('DisableChartDigestTracking'),
    appliesOnServer: hasNewDefaults && isAtLeast(flux.version, 8),
    postRendersHooks: hasNewDefaults && isAtLeast(flux.version, 9),
  };
}

/** From its Deployment, the values of the community's flux2 chart, or the Flux Operator's patches. */
function controllerSettings(object: KubeObject): unknown {
  const { kind, metadata } = object;
  if (kind === 'Deployment') return metadata.name === 'helm-controller' ? object.spec : undefined;
  if (kind !== 'HelmRelease' && kind !== 'FluxInstance') return undefined;
  return valueAt(object, ['spec', 'values', 'helmController']) ?? fluxInstanceSpec(object)?.kustomize;
}

/** Whether a release is installed, or has to be upgraded, with server-side apply. */
export function appliesOnServer(release: KubeObject, controller: HelmController): boolean {
  const setting = (action: string): unknown => valueAt(release, ['spec', action, 'serverSideApply']);
  return setting('upgrade') === 'enabled' || (setting('install') ?? controller.appliesOnServer) === true;
}
