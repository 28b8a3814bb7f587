import { type Diagnostic, error } from '../diagnostics/diagnostic.js';
import { formatNumber } from '../diagnostics/wording.js';
import type { FluxBuildOptions } from '../flux/build.js';
import { locateField } from '../flux/locate.js';
import type { FluxBehaviour } from '../flux/model.js';
import type { Resolution } from './artifacts.js';
import type { Entry } from './entry.js';
import type { Inventory } from './inventory.js';
import { type Definition, type Step, shapesCluster } from './kustomization.js';
import type { KustomizationChoice, RenderedObject, SourceName } from './model.js';
import { definitionOf, prepare, type Tracked } from './steps.js';

/** A Kustomization can make children with new names without end, by substitution. */
const MAX_NESTING = 32;
const MAX_NESTED_KUSTOMIZATIONS = 20_000;

/** All that one pass over a cluster goes by. */
export interface Pass {
  readonly entry: Entry;
  /** The entry is not a project's, so a Kustomization may render a later version of one of its roots. */
  readonly rootsMayBeRendered: boolean;
  readonly inventory: Inventory;
  readonly resolve: (source: SourceName) => Resolution;
  readonly flux: FluxBehaviour;
  readonly buildOptions: FluxBuildOptions;
  readonly choose?: KustomizationChoice;
  /** Kustomizations to render whatever `choose` says, by key. */
  readonly needed: ReadonlySet<string>;
  /** What each Kustomization held in the last pass in which it did not fail, by key. */
  readonly lastGood: ReadonlyMap<string, readonly RenderedObject[]>;
}

export interface Walk {
  readonly steps: readonly Step[];
  readonly diagnostics: readonly Diagnostic[];
  readonly complete: boolean;
}

const NO_HOLDERS: readonly never[] = [];

/** Renders the entry's Kustomizations, then their children, and so on: each once. */
export function walkCluster(pass: Pass): Walk {
  const { entry, inventory, lastGood } = pass;
  const queue: Tracked[] = [];
  const seen = new Set<string>();
  const enqueue = (definition: Tracked): void => {
    if (seen.size < seen.add(definition.key).size) queue.push(definition);
  };
  entry.roots.forEach(enqueue);
  const rootCount = queue.length;
  const ancestors = new Map<string, readonly string[]>();
  const steps: Step[] = [];
  const diagnostics: Diagnostic[] = [];

  for (const queued of queue) {
    const definition = pass.rootsMayBeRendered && steps.length < rootCount ? asRendered(queued, pass) : queued;
    const step = stepOf(definition, pass);
    const { status, objects } = step.kustomization;
    steps.push(step);
    // One that fails because of its own ConfigMap must keep it, or the passes would take turns for ever.
    inventory.add(status === 'failed' ? (lastGood.get(definition.key) ?? objects) : objects);
    if (step.children.length === 0) continue;

    const line = [...(ancestors.get(definition.key) ?? []), definition.key];
    if (line.length > MAX_NESTING || queue.length - rootCount + step.children.length > MAX_NESTED_KUSTOMIZATIONS) {
      return { steps, diagnostics: [...diagnostics, endlessNesting(definition)], complete: false };
    }
    for (const manifest of step.children) {
      const child = definitionOf(manifest);
      // A bootstrap Kustomization contains itself.
      if (child.key === definition.key) continue;
      if (line.includes(child.key)) diagnostics.push(cycle(child, line));
      else if (!ancestors.has(child.key)) ancestors.set(child.key, line);
      enqueue(child);
    }
  }
  return { steps, diagnostics, complete: true };
}

/** What the cluster ends up with is the Kustomization as its parent renders it, patches and all. */
function asRendered(root: Tracked, { inventory }: Pass): Tracked {
  const manifest = inventory.find('Kustomization', root.namespace, root.manifest.object.metadata.name);
  return manifest ? definitionOf(manifest) : root;
}

function stepOf(definition: Tracked, { resolve, flux, buildOptions, choose, needed, inventory }: Pass): Step {
  const { manifest, source, namespace, variableSources, key } = definition;
  const prepared = prepare(definition, resolve(source), flux, buildOptions);
  const { build } = prepared;
  if (choose && !choose(manifest, build) && !(build && shapesCluster(build)) && !needed.has(key)) {
    return prepared.unselected();
  }
  if (variableSources.length === 0) return prepared.rendered(NO_HOLDERS);
  return prepared.rendered(variableSources.map(({ kind, name }) => inventory.find(kind, namespace, name)));
}

function cycle({ key, manifest }: Definition, line: readonly string[]): Diagnostic {
  const loop = [...line.slice(line.indexOf(key)), key].join(' -> ');
  return error('kustomization-cycle', `Kustomizations apply each other in a cycle: ${loop}`, {
    ...locateField(undefined, manifest, ['metadata', 'name']),
    hint: "Move this Kustomization out of its descendant's path.",
  });
}

function endlessNesting({ key, manifest }: Definition): Diagnostic {
  const limits = `${MAX_NESTING} levels or ${formatNumber(MAX_NESTED_KUSTOMIZATIONS)} Kustomizations`;
  return error('kustomization-cycle', `Kustomizations nest past the limit of ${limits} at ${key}`, {
    ...locateField(undefined, manifest, ['spec', 'path']),
    hint: 'Look for a Kustomization whose path makes it again under a new name.',
  });
}
