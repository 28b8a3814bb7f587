import { error, FleetwrightError, fail } from '../../diagnostics/diagnostic.js';
import { suggest } from '../../diagnostics/wording.js';
import { schemaFaults } from '../../project/read/issues.js';
import { FLEETWRIGHT_API } from '../../project/schema/common.js';
import type { Workspace } from '../../workspace/workspace.js';
import { emitYaml } from '../../yaml/emit.js';
import type { ClusterApps } from '../install/cluster-apps.js';
import { addressClash, addressesOf } from '../install/subnet.js';
import { type EnvironmentResource, environmentSchema } from '../schema.js';
import { type ClusterChoice, chooseCluster, errorsIn } from './clusters.js';
import { type PlannedEdit, plannedEdit } from './edit.js';
import { requireLabel } from './naming.js';

type Spec = EnvironmentResource['spec'];

export interface EnvironmentRequest
  extends ClusterChoice,
    Pick<
      Spec,
      'domain' | 'privateDomain' | 'contactEmail' | 'adminPublicKey' | 'publicIP' | 'nameserverIP' | 'namespacePrefix'
    > {
  readonly id: string;
  /** `A.B.C.0`, from which the addresses in `global.network` follow. */
  readonly subnet?: string;
  /** An environment of the same cluster, whose sources, ingress classes, issuers, charts and proxy are copied. */
  readonly like?: string;
}

export interface EnvironmentPlan extends PlannedEdit {
  readonly cluster: string;
  readonly environment: EnvironmentResource;
}

export function planEnvironment(workspace: Workspace, request: EnvironmentRequest): EnvironmentPlan {
  const { id, subnet, like, domain, contactEmail, adminPublicKey, publicIP, nameserverIP } = request;
  requireLabel('environment name', id);
  const apps = chooseCluster(
    workspace,
    request,
    ({ environments }) => like === undefined || environments.some((entry) => entry.id === like),
  );
  const file = `${apps.cluster.folder}/environments/${id}.yaml`;
  const taken = apps.environments.find((entry) => entry.id === id)?.source.file ?? (workspace.tree.kind(file) && file);
  if (taken) {
    fail('duplicate-name', `cluster "${apps.cluster.name}" already has an environment "${id}"`, {
      file: taken,
      hint: 'Edit its file, or choose another name.',
    });
  }
  // A broken environment may hold the very subnet that is asked for.
  const broken = apps.environments.flatMap(({ spec, source }) => (spec ? [] : errorsIn(apps, source.file)));
  if (broken.length > 0) throw new FleetwrightError(broken);
  const network = subnet === undefined ? undefined : addressesOf(subnet);
  const clash = network && addressClash(network, apps.environments);
  if (clash) fail('address-conflict', clash.message, { hint: clash.hint });
  if (adminPublicKey?.includes('PRIVATE KEY')) {
    fail('secret-in-values', 'the admin key is a private key, and would be committed', {
      hint: 'Give the public half: the text of the .pub file.',
    });
  }

  const { privateDomain = `p.${domain}`, namespacePrefix = `${id}-` } = request;
  const own = { domain, privateDomain, contactEmail, adminPublicKey, publicIP, nameserverIP, namespacePrefix, network };
  const spec = { ...own, ...(like !== undefined && sharedSettings(apps, like)) };
  const environment: EnvironmentResource = {
    apiVersion: FLEETWRIGHT_API,
    kind: 'Environment',
    metadata: { name: id },
    spec,
  };
  // The default private domain is only as wrong as the domain is.
  const faults = schemaFaults(environmentSchema, {
    ...environment,
    spec: { ...spec, privateDomain: request.privateDomain },
  });
  if (faults.length > 0)
    throw new FleetwrightError(faults.map(({ code, message, hint }) => error(code, message, { hint })));
  const created = { file, before: undefined, after: emitYaml(environment) };
  return { cluster: apps.cluster.name, environment, ...plannedEdit(workspace, [created]) };
}

function sharedSettings({ cluster, environments }: ClusterApps, like: string): Partial<Spec> {
  const model = environments.find(({ id }) => id === like)?.spec;
  if (!model) {
    const hint = suggest(
      like,
      environments.map(({ id }) => id),
      'environments',
    );
    fail('unknown-environment', `cluster "${cluster.name}" has no environment "${like}"`, { hint });
  }
  const { pcloudEnvName, ingress, authProxy, sources } = model;
  // A network's domain is the environment's own.
  const networks =
    model.networks &&
    Object.fromEntries(
      Object.entries(model.networks).map(([key, network]) => [key, { ...network, domain: undefined }]),
    );
  return { pcloudEnvName, networks, ingress, authProxy, sources };
}
