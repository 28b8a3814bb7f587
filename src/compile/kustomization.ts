import { type DataMap, setKey } from '../base/data.js';
import { preferredApiVersion } from '../kubernetes/kinds.js';
import type { KubeObject } from '../kubernetes/object.js';
import type { Cluster, Dialect, InstancePart, Template } from '../project/model.js';
import { projectPath } from '../project/read/paths.js';
import { isSecretSubstitution, secretHolder } from '../project/schema/substitution.js';
import { relativePath } from '../workspace/tree/tree.js';
import { preservationPatches } from './preservation.js';
import { schedulingPatches, type Workload } from './scheduling.js';
import { pathInSource, templateSourceRef } from './source.js';

export interface Kustomization extends KubeObject {
  readonly spec: Readonly<DataMap>;
}

export interface KustomizationInput {
  readonly dialect: Dialect;
  readonly cluster: Cluster;
  readonly template: Template;
  readonly part: InstancePart;
}

function present(fields: DataMap): DataMap {
  const isPresent = (value: unknown): boolean => value !== undefined && !(Array.isArray(value) && value.length === 0);
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => isPresent(value)));
}

/** A part's Flux Kustomization without `postBuild`: all that clusters with other values still have in common. */
export function kustomizationWithoutValues(input: KustomizationInput, workloads: readonly Workload[]): Kustomization {
  const { dialect, cluster, template, part } = input;
  const { defaults } = cluster;
  const { flux, namespace } = part;
  const { spec, path, fluxPath } = part.part;
  const sourceRef = templateSourceRef(cluster, template);
  // A cluster's own manifests are new to both dialects, and stay where they say unless they are given a namespace.
  const isMoved = dialect === '1.0' && (!template.isOwn || spec.namespace !== undefined);
  return {
    apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
    kind: 'Kustomization',
    metadata: { name: part.name, namespace: part.fluxNamespace, ...flux.metadata },
    spec: present({
      interval: flux.interval ?? defaults.flux_reconciliation_interval,
      retryInterval:
        flux.retryInterval ??
        spec.retry_interval ??
        defaults.flux_reconciliation_retry_interval ??
        (dialect === '1.15' ? '1m' : undefined),
      timeout: flux.timeout ?? spec.timeout ?? defaults.flux_reconciliation_timeout,
      sourceRef:
        part.fluxNamespace === defaults.flux_namespace
          ? sourceRef
          : { ...sourceRef, namespace: defaults.flux_namespace },
      path: pathInSource(cluster, fluxPath),
      targetNamespace: flux.targetNamespace ?? (isMoved ? namespace : undefined),
      namePrefix: flux.namePrefix,
      nameSuffix: flux.nameSuffix,
      commonMetadata: flux.commonMetadata,
      prune: flux.prune ?? spec.prune,
      wait: flux.wait ?? spec.wait,
      force: flux.force,
      suspend: flux.suspend,
      deletionPolicy: flux.deletionPolicy,
      serviceAccountName: flux.serviceAccountName,
      decryption: flux.decryption,
      dependsOn: part.dependsOn,
      healthChecks:
        flux.healthChecks ??
        spec.health_checks?.map((check) => ({
          apiVersion: check.api_version ?? preferredApiVersion(check.kind),
          kind: check.kind,
          name: check.name,
          namespace: check.namespace ?? namespace,
        })),
      healthCheckExprs:
        flux.healthCheckExprs ??
        spec.health_check_exprs?.map(({ api_version, kind, current, failed }) =>
          present({ apiVersion: api_version, kind, current, failed }),
        ),
      components: flux.components && componentPaths(flux.components, path),
      images: flux.images,
      patches: [
        ...preservationPatches(part.preservation, dialect),
        ...schedulingPatches(part.scheduling, workloads),
        ...(flux.patches ?? []).map(({ patch, target }) => present({ patch, target })),
      ],
    }),
  };
}

/** Flux takes each from the Kustomization's path. One that two levels both ask for is applied once. */
export function componentPaths(components: readonly string[], from: string): string[] {
  const spelled = components.map((written): [string, string] => {
    const path = projectPath(from, written);
    return [path, written.startsWith('/') ? relativePath(from, path) : written];
  });
  return [...new Map(spelled).values()];
}

/** Adds the part's `postBuild`. The result shares its `metadata` and the other fields of its `spec` with `base`. */
export function withValues(
  base: Kustomization,
  { dialect, template, part }: Omit<KustomizationInput, 'cluster'>,
): Kustomization {
  if (!(part.flux.substitute ?? (!template.isOwn || takesVariables(part)))) return base;
  const substitute: Record<string, string> = {};
  part.values.forEach(({ text }, name) => {
    setKey(substitute, name, text);
  });
  if (dialect === '1.15') substitute.namespace = part.namespace;
  const postBuild: DataMap = part.values.size > 0 || dialect === '1.15' ? { substitute } : {};
  // Later references win, and a template's own secrets are the more specific.
  const substituteFrom = (part.flux.substituteFrom ?? []).concat(
    secretsOf(part).map((name) => ({ kind: 'Secret' as const, name })),
  );
  if (substituteFrom.length > 0) postBuild.substituteFrom = substituteFrom;
  if (!postBuild.substitute && !postBuild.substituteFrom) return base;
  // A spread that adds a key gives each result a hidden class of its own, which slows every later stage.
  const spec = Object.assign({}, base.spec, { postBuild });
  return { apiVersion: base.apiVersion, kind: base.kind, metadata: base.metadata, spec };
}

/** A cluster's own files are often encrypted, so nobody would see substitution turn a password's `$$` into `$`. */
function takesVariables({ part, flux }: InstancePart): boolean {
  return part.declarations.size > 0 || part.spec.namespace !== undefined || Boolean(flux.substituteFrom?.length);
}

function secretsOf({ name, part, values }: InstancePart): string[] {
  if (values.size === part.declarations.size) return [];
  const secrets = [...part.declarations.values()]
    .filter((declaration) => isSecretSubstitution(declaration.substitution) && !values.has(declaration.name))
    .map(({ substitution }) => secretHolder(substitution, name));
  return [...new Set(secrets)];
}
