import { type DataPath, listAt, stringAt, valueAt } from '../base/data.js';
import type { RenderedKustomization, RenderedObject } from '../cluster/model.js';
import { FLUX_NAMESPACE, nameOf } from '../flux/kinds/kustomization.js';
import { isHidden } from './fields.js';

/** A Flux object's reference to another. */
export interface Link {
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
  /** `GROUP/KIND/NAMESPACE/NAME`, the key of the target in an inventory's `fluxObjects`. */
  readonly key: string;
  readonly path: DataPath;
}

export interface Links {
  readonly dependencies: readonly Link[];
  readonly source: Link | undefined;
}

export const KUSTOMIZATION = 'kustomize.toolkit.fluxcd.io/Kustomization';
export const HELM_RELEASE = 'helm.toolkit.fluxcd.io/HelmRelease';
const SOURCE_GROUP = 'source.toolkit.fluxcd.io';
// An ExternalArtifact is made by a controller, so it is never in the manifests.
const SOURCE_KINDS = ['Bucket', 'GitRepository', 'HelmChart', 'HelmRepository', 'OCIRepository'];

const SOURCE_PATHS = new Map<string, readonly DataPath[]>([
  [KUSTOMIZATION, [['spec', 'sourceRef']]],
  [
    HELM_RELEASE,
    [
      ['spec', 'chartRef'],
      ['spec', 'chart', 'spec', 'sourceRef'],
    ],
  ],
  [`${SOURCE_GROUP}/HelmChart`, [['spec', 'sourceRef']]],
]);

/** The key under which an inventory's `fluxObjects` has a Kustomization. */
export function keyOfKustomization(kustomization: RenderedKustomization): string {
  return `${KUSTOMIZATION}/${nameOf(kustomization)}`;
}

/** What a Kustomization, HelmRelease or HelmChart waits for. A reference that is malformed is left to the schema. */
export function linksOf(rendered: RenderedObject, kindKey: string): Links | undefined {
  const sourcePaths = SOURCE_PATHS.get(kindKey);
  if (!sourcePaths) return undefined;
  const { object } = rendered;
  const dependencies: Link[] = [];
  for (const index of listAt(object.spec, ['dependsOn']).keys()) {
    const link = linkAt(rendered, ['spec', 'dependsOn', index], object.kind, kindKey);
    if (link) dependencies.push(link);
  }
  const path = sourcePaths.find((candidate) => valueAt(object, candidate));
  const kind = (path && stringAt(valueAt(object, path), ['kind'])) ?? '';
  const source =
    path && SOURCE_KINDS.includes(kind) ? linkAt(rendered, path, kind, `${SOURCE_GROUP}/${kind}`) : undefined;
  return { dependencies, source };
}

function linkAt(rendered: RenderedObject, path: DataPath, kind: string, kindKey: string): Link | undefined {
  const reference = valueAt(rendered.object, path);
  const name = stringAt(reference, ['name']);
  if (!name || isHidden(rendered, [...path, 'name']) || isHidden(rendered, [...path, 'namespace'])) return undefined;
  const namespace = stringAt(reference, ['namespace']) || rendered.object.metadata.namespace || FLUX_NAMESPACE;
  return { kind, namespace, name, key: `${kindKey}/${namespace}/${name}`, path };
}
