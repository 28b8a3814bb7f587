import type { KubeObject } from '../../kubernetes/object.js';
import type { Cluster } from '../../project/model.js';
import type { ChartSource } from '../../project/schema/global.js';
import { gitSource, sourceUrl } from '../../project/source.js';
import { publicValues } from '../secrets/stand-ins.js';
import type { EvaluatedInstance } from './instance.js';

const SOURCE_API = 'source.toolkit.fluxcd.io/v1';

export function secretName(instanceId: string): string {
  return `${instanceId}-secret-values`;
}

export function secretKey(release: string): string {
  return `${release}.yaml`;
}

/** An instance's releases, with the values that depend on a secret read from its Secret. */
export function releaseObjects({ id, value, secretPaths }: EvaluatedInstance): KubeObject[] {
  // Helm values often hold `${…}` for the app's own use.
  const annotations = { 'kustomize.toolkit.fluxcd.io/substitute': 'disabled' };
  return Object.entries(value.output).map(([name, release]) => {
    const paths = secretPaths.get(name);
    const secret = paths && {
      values: publicValues(release, paths),
      valuesFrom: [{ kind: 'Secret', name: secretName(id), valuesKey: secretKey(name) }],
    };
    return { ...release, metadata: { ...release.metadata, annotations }, spec: { ...release.spec, ...secret } };
  });
}

/** `undefined` if the source is the cluster's own git repository, and the cluster does not say where that is. */
export function sourceObject(cluster: Cluster, source: ChartSource): KubeObject | undefined {
  const { kind, name, namespace, secretRef, interval = cluster.defaults.flux_reconciliation_interval } = source;
  const own = source.url === undefined ? gitSource(cluster) : undefined;
  const url = source.url ?? (own && sourceUrl(cluster));
  if (!url) return undefined;
  const { commit, tag, branch = 'main' } = source.commit || source.tag || source.branch ? source : (own ?? source);
  const ref = commit ? { commit } : tag ? { tag } : { branch };
  const particular = kind === 'GitRepository' ? { ref } : url.startsWith('oci://') && { type: 'oci' };
  return {
    apiVersion: SOURCE_API,
    kind,
    metadata: { name, namespace },
    spec: { interval, url, ...particular, ...(secretRef && { secretRef }) },
  };
}
