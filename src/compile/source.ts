import type { KubeObject } from '../kubernetes/object.js';
import type { Cluster, Template } from '../project/model.js';
import type { ClusterResource } from '../project/schema/cluster.js';
import { type Git, gitSource, ROOT_KUSTOMIZATION, sourceUrl } from '../project/source.js';
import { joinPath } from '../workspace/tree/tree.js';
import type { CompiledCluster } from './model.js';

type Oci = NonNullable<ClusterResource['spec']['oci']>;

export function sourceRefOf(cluster: Cluster): CompiledCluster['sourceRef'] {
  const git = gitSource(cluster);
  return { kind: git ? 'GitRepository' : 'OCIRepository', name: git?.source ?? cluster.defaults.oci_repository_name };
}

/**
 * The source of one template's Kustomizations. A cluster's own files stay current under a pin, so that a secret can be
 * rotated without a release and is not rolled back with one. They then need a source that follows the branch.
 */
export function templateSourceRef(cluster: Cluster, { isOwn }: Pick<Template, 'isOwn'>): CompiledCluster['sourceRef'] {
  const sourceRef = sourceRefOf(cluster);
  return isOwn && cluster.pin ? { ...sourceRef, name: `${sourceRef.name}-branch` } : sourceRef;
}

/** A path of the project as Flux finds it within the cluster's source. */
export function pathInSource(cluster: Pick<Cluster, 'resource'>, path: string): string {
  const prefix = joinPath(gitSource(cluster)?.path ?? '.');
  return prefix === '.' ? `./${path}` : `./${prefix}/${path}`;
}

/** The OCIRepository or GitRepository, unless the cluster has its source already, and any for its own files. */
export function sourceObjects(cluster: Cluster): KubeObject[] {
  const { oci, git, kustomizations } = cluster.resource.spec;
  if (oci) return [sourceObject(cluster, sourceRefOf(cluster), ociFields(oci, cluster.name))];
  if (!git || git.source !== undefined) return [];
  const main = sourceObject(cluster, sourceRefOf(cluster), gitFields(git));
  if (!cluster.pin || !kustomizations?.length) return [main];
  const following = gitFields({ ...git, tag: undefined, commit: undefined });
  return [main, sourceObject(cluster, templateSourceRef(cluster, { isOwn: true }), following)];
}

function sourceObject(cluster: Cluster, { kind, name }: CompiledCluster['sourceRef'], own: object): KubeObject {
  return {
    apiVersion: 'source.toolkit.fluxcd.io/v1',
    kind,
    metadata: { name, namespace: cluster.defaults.flux_namespace },
    spec: { interval: cluster.defaults.flux_reconciliation_interval, url: sourceUrl(cluster), ...own },
  };
}

function ociFields({ tag_strategy, tag, provider, secret_ref, insecure }: Oci, clusterName: string): object {
  // A tag that names a commit is known only when shipping; `apply` puts it in.
  const tags = { cluster: clusterName, manual: tag, 'git-sha': 'latest', version: 'latest' };
  return { ref: { tag: tags[tag_strategy] }, provider, ...secretRef(secret_ref), ...(insecure && { insecure }) };
}

function gitFields({ branch, tag, commit, secret_ref, recurse_submodules }: Git): object {
  const ref = commit !== undefined ? { commit } : tag !== undefined ? { tag } : { branch };
  return { ref, ...secretRef(secret_ref), ...(recurse_submodules && { recurseSubmodules: true }) };
}

function secretRef(name: string | undefined): object | undefined {
  return name === undefined ? undefined : { secretRef: { name } };
}

/** What the user adds beside Flux's bootstrap files, so that a git cluster reads its generated folder. */
export function rootKustomization(cluster: Cluster, outputFolder: string): KubeObject {
  const { flux_namespace, flux_reconciliation_interval } = cluster.defaults;
  return {
    apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
    kind: 'Kustomization',
    metadata: { name: ROOT_KUSTOMIZATION, namespace: flux_namespace },
    spec: {
      interval: flux_reconciliation_interval,
      path: pathInSource(cluster, joinPath(outputFolder, cluster.name)),
      prune: true,
      // Removing this one object must not take the whole cluster with it.
      deletionPolicy: 'Orphan',
      // `flux bootstrap` names its source after its namespace.
      sourceRef: { kind: 'GitRepository', name: gitSource(cluster)?.source ?? flux_namespace },
    },
  };
}
