import type { Location } from '../diagnostics/diagnostic.js';
import type { FileTree } from '../workspace/tree/tree.js';
import { below, locate, type SourceRef } from '../yaml/locate.js';
import type { Cluster, Declaration, Dialect, Instance, InstancePart, Value, ValueLayer } from './model.js';
import { isBuiltIn } from './resolve/values.js';
import { isSecretSubstitution, type Substitution, secretHolder } from './schema/substitution.js';

export interface ValueOrigin extends Location {
  /** Absent for a secret. */
  readonly value?: string;
  readonly layer: ValueLayer | 'secret' | 'namespace';
  /** The group, the Terraform output, or where a secret is kept. */
  readonly via?: string;
  /** The group's, unless it is 0. */
  readonly priority?: number;
}

export interface ExplainedValue extends ValueOrigin {
  readonly name: string;
  readonly instance: string;
  /** The Flux Kustomization's name. */
  readonly kustomization: string;
  /** What it hides, highest first. */
  readonly overrides: readonly ValueOrigin[];
}

/** Every value of a cluster, with where it was written and what it overrode. No secret's value is given. */
export function explainCluster(tree: FileTree, cluster: Cluster, dialect: Dialect): ExplainedValue[] {
  return cluster.instances.flatMap((instance) =>
    instance.parts.flatMap((part) => {
      const explained = (name: string, [winner, ...overrides]: ValueOrigin[]): ExplainedValue[] =>
        winner ? [{ name, instance: instance.name, kustomization: part.name, ...winner, overrides }] : [];
      const declared = [...part.part.declarations.values()].filter(({ name }) => !isBuiltIn(name, dialect));
      return [
        ...declared.flatMap((declaration) => explained(declaration.name, originsOf(tree, declaration, part))),
        ...(isBuiltIn('namespace', dialect) ? explained('namespace', namespaceOrigins(tree, instance, part)) : []),
      ];
    }),
  );
}

function originsOf(tree: FileTree, { name, substitution, source }: Declaration, part: InstancePart): ValueOrigin[] {
  const isSecret = isSecretSubstitution(substitution);
  const origins: ValueOrigin[] = [];
  for (let value: Value | undefined = part.values.get(name); value; value = value.overrides) {
    origins.push({
      value: isSecret ? undefined : value.text,
      layer: value.layer,
      via: value.via,
      priority: value.priority || undefined,
      ...locate(tree, value.source),
    });
  }
  if (isSecret) origins.push({ layer: 'secret', via: storeOf(substitution, part.name), ...locate(tree, source) });
  return origins;
}

function storeOf(substitution: Substitution, kustomization: string): string {
  if (substitution.type === '1password') return substitution.ref;
  if (substitution.type === 'doppler')
    return `Doppler ${substitution.project}/${substitution.config}/${substitution.secret}`;
  return `Secret ${secretHolder(substitution, kustomization)}`;
}

function namespaceOrigins(
  tree: FileTree,
  { namespaceSource }: Instance,
  { part, namespace }: InstancePart,
): ValueOrigin[] {
  const origin = (value: string, at: SourceRef): ValueOrigin => ({ value, layer: 'namespace', ...locate(tree, at) });
  const ofTemplate = origin(part.spec.namespace?.default ?? 'default', below(part.source, 'namespace', 'default'));
  return namespaceSource ? [origin(namespace, namespaceSource), ofTemplate] : [ofTemplate];
}
