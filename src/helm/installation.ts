import { type DataMap, listAt, mapAt, stringAt, valueAt } from '../base/data.js';
import { sha256 } from '../base/sha256.js';
import { readHelmRelease } from '../flux/kinds/helm-release.js';
import type { KubeObject } from '../kubernetes/object.js';
import type { HelmController } from './controller.js';

/** All that a HelmRelease says of its objects, beside the chart and the values. */
export interface Installation {
  readonly name: string;
  readonly namespace: string;
  /** The labels that name the HelmRelease. */
  readonly origin: DataMap;
  readonly labels: DataMap;
  readonly annotations: DataMap;
  readonly postRenderers: readonly DataMap[];
  readonly postRenderStrategy: string;
  /** The hook events that an install, an upgrade or the tests after them come to. */
  readonly events: readonly string[];
  readonly appliesCrds: boolean;
}

const MAX_RELEASE_NAME = 53;

export function installationOf(release: KubeObject, controller: HelmController): Installation {
  const spec = mapAt(release, ['spec']);
  const { releaseName: name, targetNamespace } = readHelmRelease(release);
  const hooked = ['install', 'upgrade'].filter((action) => valueAt(spec, [action, 'disableHooks']) !== true);
  const crds = (action: string): string | undefined => stringAt(spec, [action, 'crds']);
  return {
    name: name.length > MAX_RELEASE_NAME ? `${name.slice(0, 40)}-${sha256(name).slice(0, 12)}` : name,
    namespace: targetNamespace,
    origin: {
      'helm.toolkit.fluxcd.io/name': release.metadata.name,
      'helm.toolkit.fluxcd.io/namespace': release.metadata.namespace,
    },
    labels: mapAt(spec, ['commonMetadata', 'labels']),
    annotations: mapAt(spec, ['commonMetadata', 'annotations']),
    postRenderers: listAt(spec, ['postRenderers']).map((step) => mapAt(step, ['kustomize'])),
    postRenderStrategy:
      stringAt(spec, ['postRenderStrategy']) ?? (controller.postRendersHooks ? 'combined' : 'nohooks'),
    events: [
      ...hooked.flatMap((action) => [`pre-${action}`, `post-${action}`]),
      ...(valueAt(spec, ['test', 'enable']) === true ? ['test', 'test-success'] : []),
    ],
    appliesCrds: crds('install') !== 'Skip' || (crds('upgrade') ?? 'Skip') !== 'Skip',
  };
}

/**
 * Whether the values must meet the chart's schema. We do not know if Flux will install or upgrade, so that holds only
 * if it does for both.
 */
export function checksValues(release: KubeObject): boolean {
  return ['install', 'upgrade'].every((step) => valueAt(release, ['spec', step, 'disableSchemaValidation']) !== true);
}
