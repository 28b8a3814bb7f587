import type { CompiledCluster } from '../compile/model.js';
import { FleetwrightError, fail, hasErrors } from '../diagnostics/diagnostic.js';
import type { Cluster, InstancePart } from '../project/model.js';
import { secretHolder } from '../project/schema/substitution.js';
import type { FileTree } from '../workspace/tree/tree.js';
import type { Workspace } from '../workspace/workspace.js';
import { below, locate } from '../yaml/locate.js';
import type { SecretNeed } from './model.js';
import { pullSecretNeed } from './pull-secret.js';

/** Every Secret that is to be synced to a cluster. Nothing is fetched yet. */
export async function secretNeeds(workspace: Workspace, compiled: CompiledCluster): Promise<SecretNeed[]> {
  const { cluster } = compiled;
  const parts = cluster.instances.flatMap((instance) => instance.parts);
  const needs = [
    ...parts.flatMap(substitutionNeeds),
    ...(await appNeeds(workspace, compiled)),
    ...environmentNeeds(cluster),
    ...[pullSecretNeed(cluster) ?? []].flat(),
  ];
  return joinByName(workspace.tree, needs);
}

function substitutionNeeds({
  name: kustomization,
  fluxNamespace: namespace,
  part,
  values,
}: InstancePart): SecretNeed[] {
  return [...part.declarations.values()].flatMap(({ name, substitution, source }): SecretNeed[] => {
    const isStored = substitution.type === '1password' || substitution.type === 'doppler';
    if (!isStored || values.has(name)) return [];
    const inputs = [{ name, origin: substitution, fallback: substitution.default, source }];
    return [{ name: secretHolder(substitution, kustomization), namespace, type: 'Opaque', inputs }];
  });
}

async function appNeeds(workspace: Workspace, { cluster, objects }: CompiledCluster): Promise<readonly SecretNeed[]> {
  if (!objects.some(({ role }) => role === 'app')) return [];
  const { appSecrets } = await import('../apps/secrets/needs.js');
  const { secrets, diagnostics } = await appSecrets(workspace, cluster);
  if (hasErrors(diagnostics)) throw new FleetwrightError(diagnostics);
  return secrets;
}

function environmentNeeds({ resource, source }: Cluster): SecretNeed[] {
  return (resource.spec.secrets ?? []).map(({ name, namespace, key, env_var, annotations }, index) => ({
    name,
    namespace,
    type: 'Opaque',
    annotations,
    inputs: [
      {
        name: key,
        origin: { type: 'env', variable: env_var },
        source: below(source, 'spec', 'secrets', index, 'env_var'),
      },
    ],
  }));
}

/** Several entries may each give one key of a Secret. */
function joinByName(tree: FileTree, needs: readonly SecretNeed[]): SecretNeed[] {
  const joined = new Map<string, SecretNeed>();
  for (const need of needs) {
    const name = `${need.namespace}/${need.name}`;
    const other = joined.get(name);
    const clash = need.inputs.find((input) =>
      other?.inputs.some(({ name: key }) => key === input.name || other.derive || need.derive),
    );
    if (clash) {
      fail('duplicate-secret', `Secret ${name} is given twice, here as "${clash.name}"`, {
        ...locate(tree, clash.source),
        hint: 'Remove one, or give it another name or key.',
      });
    }
    const annotations = { ...other?.annotations, ...need.annotations };
    joined.set(name, { ...need, annotations, inputs: [...(other?.inputs ?? []), ...need.inputs] });
  }
  return [...joined.values()];
}
