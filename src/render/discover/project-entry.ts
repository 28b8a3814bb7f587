import { remember } from '../../base/remember.js';
import type { CompiledCluster, CompiledObject } from '../../compile/model.js';
import { hasOwnEdits, settingFinder } from '../../compile/origin.js';
import { nameOf } from '../../flux/kinds/kustomization.js';
import type { Variable } from '../../flux/model.js';
import { INLINE_VARIABLES } from '../../flux/variables.js';
import type { KubeObject } from '../../kubernetes/object.js';
import type { Cluster, InstancePart, TemplatePart } from '../../project/model.js';
import { isSecretSubstitution } from '../../project/schema/substitution.js';
import type { FileTree } from '../../workspace/tree/tree.js';
import type { SourceRef } from '../../yaml/locate.js';
import type { RenderedObject } from '../model.js';
import type { Definition } from '../reconcile.js';
import { definitionOf } from '../reconcile.js';
import type { Entry } from './entry.js';

/** A Kustomization with more variants than this most likely differs in every cluster: to keep all would only fill memory. */
const MAX_REMEMBERED_VARIANTS = 128;

/** Gives the entries of a project's clusters. Those that share a Kustomization also share the work on it. */
export function projectEntries(tree: FileTree): (cluster: CompiledCluster) => Entry {
  const variantsByPart = new Map<SourceRef, Map<KubeObject, Definition>>();

  const secretNames = new Map<TemplatePart, readonly string[]>();
  // Kustomizations that differ only in their values share their metadata, and a string that is shared is hashed once.
  const keys = new Map<object, string>();

  function readOnce(cluster: Cluster, compiled: CompiledObject): Definition {
    const { object, source, part } = compiled;
    const variants = hasOwnEdits(cluster, compiled) ? new Map() : remember(variantsByPart, source, () => new Map());
    let definition = variants.get(object);
    if (!definition) {
      const secrets =
        part &&
        literalSecrets(
          part,
          remember(secretNames, part.part, () => secretNamesOf(part.part)),
        );
      const key = remember(keys, object.metadata, () => nameOf(object.metadata));
      const writtenAt = settingFinder(cluster, compiled);
      definition = definitionOf(
        secrets || writtenAt ? { object, source, tree, writtenAt, ...secrets } : { object, source, tree },
        key,
        part && syncedSecrets(part),
      );
      if (variants.size < MAX_REMEMBERED_VARIANTS) variants.set(object, definition);
    }
    return definition;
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
