import { allObjects } from '../../cluster/model.js';
import { diagnosticsOf } from '../../diagnostics/diagnostic.js';
import { kindWords } from '../../questions/object-name.js';
import { openRenderer } from '../../render/renderer.js';
import { openWorkspace } from '../../workspace/workspace.js';

/** A shell waits for its completions, so a large fleet offers the objects of as many clusters as this allows. */
const BUDGET_MS = 1000;

export interface Names {
  readonly clusters: readonly string[];
  readonly objects: readonly string[];
}

/** The names to offer in any Flux repository. Objects are given only for a `typed` word, and spelt as that starts. */
export async function namesToOffer(
  folder: string | undefined,
  cluster: string | undefined,
  typed?: string,
): Promise<Names> {
  try {
    const started = performance.now();
    const renderer = await openRenderer(openWorkspace(folder), { filter: { clusters: cluster ? [cluster] : [] } });
    const objects = new Set<string>();
    for (const start of typed === undefined ? [] : renderer.starts) {
      for (const { object, secretPaths = [] } of allObjects(await renderer.render(start))) {
        if (secretPaths.some((path) => path[0] === 'metadata' && path.length === 2)) continue;
        const { name, namespace } = object.metadata;
        const word = [...kindWords(object.kind), object.kind].find((kind) =>
          `${kind}/`.startsWith(typed?.match(/^[^/]*\/?/)?.[0] ?? ''),
        );
        if (word) objects.add(`${word}/${name}`);
        if (word && namespace && typed?.includes('/')) objects.add(`${word}/${namespace}/${name}`);
      }
      if (performance.now() - started > BUDGET_MS) break;
    }
    return { clusters: renderer.starts.map(({ name }) => name), objects: [...objects].sort() };
  } catch (caught) {
    // A broken repository is no reason to disturb the shell.
    diagnosticsOf(caught);
    return { clusters: [], objects: [] };
  }
}
