import { BoundedMap } from '../../base/bounded-map.js';
import { remember } from '../../base/remember.js';
import type { RenderedObject } from '../../cluster/model.js';
import type { CompiledCluster, CompiledObject } from '../../compile/model.js';
import { hasOwnEdits, settingFinder } from '../../compile/origin.js';
import type { Variable } from '../../flux/model.js';
import { INLINE_VARIABLES } from '../../flux/variables.js';
import type { KubeObject } from '../../kubernetes/object.js';
import type { Cluster, InstancePart, TemplatePart } from '../../project/model.js';
import { isSecretSubstitution } from '../../project/schema/substitution.js';
import type { FileTree } from '../../workspace/tree/tree.js';
import type { Definition } from '../reconcile.js';
import { definitionOf } from '../reconcile.js';
import type { Entry } from './entry.js';

/** One Kustomization in all clusters. The compiler gives those that differ only in values one `metadata`. */
interface Variants {
  readonly definitions: BoundedMap<KubeObject, Definition>;
  readonly secretNames: readonly string[];
  first?: Definition;
}

/** Gives the entries of a project's clusters. Those that share a Kustomization also share the work on it. */
export function projectEntries(tree: FileTree): (cluster: CompiledCluster) => Entry {
  const known = new Map<object, Variants>();

  function readOnce(cluster: Cluster, compiled: CompiledObject): Definition {
    const { object, source, part } = compiled;
    const variants = remember(known, object.metadata, () => ({
      definitions: new BoundedMap<KubeObject, Definition>(),
      secretNames: part ? secretNamesOf(part.part) : [],
    }));
    const read = (): Definition => {
      const secrets = part && literalSecrets(part, variants.secretNames);
      const writtenAt = settingFinder(cluster, compiled);
      const manifest =
        secrets || writtenAt ? { object, source, tree, writtenAt, ...secrets } : { object, source, tree };
      const definition = definitionOf(manifest, variants.first, part && syncedSecrets(part));
      variants.first ??= definition;
      return definition;
    };
    return hasOwnEdits(cluster, compiled) ? read() : remember(variants.definitions, object, read);
  }

  return ({ cluster, objects }) => {
    const roots: Definition[] = [];
    const manifests = objects.map((compiled): RenderedObject => {
      const { object, source, role } = compiled;
      if (role !== 'kustomization') return { object, source, tree, ...(role === 'app' && { app: true }) };
      const definition = readOnce(cluster, compiled);
      roots.push(definition);
      return definition.manifest;
    });
    return { objects: manifests, roots, bootstrap: [], diagnostics: [] };
  };
}

/** A literal that stands in for a secret store is written inline, but is a secret all the same. */
function literalSecrets(
  { values }: InstancePart,
  secretNames: readonly string[],
): Pick<RenderedObject, 'secretPaths' | 'secretValues'> | undefined {
  const names = secretNames.filter((name) => values.has(name));
  if (names.length === 0) return undefined;
  return {
    secretPaths: names.map((name) => [...INLINE_VARIABLES, name]),
    secretValues: names.flatMap((name) => values.get(name)?.text || []),
  };
}

function secretNamesOf({ declarations }: TemplatePart): string[] {
  return [...declarations.values()].flatMap(({ name, substitution }) =>
    isSecretSubstitution(substitution) ? name : [],
  );
}

/** The Secrets that `build` adds to `substituteFrom` hold the declared names that have no inline value, and no others. */
function syncedSecrets({ part, values, flux }: InstancePart): Definition['synced'] {
  return ({ kind, name }) => {
    if (flux.substituteFrom?.some((own) => own.kind === kind && own.name === name)) return undefined;
    const secretNames = [...part.declarations.keys()].filter((declared) => !values.has(declared));
    return { values: new Map(secretNames.map((declared): [string, Variable] => [declared, {}])) };
  };
}
