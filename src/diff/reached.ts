import type { PlannedValue } from '../project/terraform/overlay.js';
import type { ClusterStart, KustomizationChoice, RenderedCluster, Renderer } from '../render/model.js';
import { type ClusterChange, compareCluster } from './cluster.js';
import { type Coverage, coverageOf } from './coverage.js';
import { ownerName, type Sides, takeInventory } from './inventory.js';
import { outputsBehind } from './outputs.js';
import type { ClusterPair, Pairing } from './pairs.js';
import type { Reach } from './reach.js';
import type { Selection } from './selection.js';
import { leftOutBy, missedCharts, missedContext, missedKustomizations } from './shortcut.js';

/** What is the same for every cluster of a diff. */
export interface Context {
  readonly pairing: Pairing;
  readonly reach: Reach;
  readonly selection?: Selection;
  readonly helm?: boolean;
  readonly plannedValues?: readonly PlannedValue[];
}

export interface ClusterDiff {
  readonly changes: readonly ClusterChange[];
  readonly coverage: Coverage;
  readonly sides: Sides;
}

/** Compares what a change reaches in one cluster. Nothing, if a side of it did not compile. */
export async function diffCluster(
  { name, base, head }: ClusterPair,
  context: Context,
): Promise<ClusterDiff | undefined> {
  if (!base || !head) return undefined;
  const { pairing, selection, helm } = context;
  let slice = selection || helm ? undefined : pairing.parts?.slice(base, head);
  for (;;) {
    const result = await diffStarts(name, slice ?? { base, head }, context);
    const wider = slice?.widenedFor(result.sides);
    if (wider === slice) return result;
    slice = wider;
  }
}

/** Starts from the Kustomizations that read a changed file, and takes in more until none that matters is left out. */
async function diffStarts(
  name: string,
  starts: { readonly base: readonly ClusterStart[]; readonly head: readonly ClusterStart[] },
  { pairing, reach, selection, helm, plannedValues = [] }: Context,
): Promise<ClusterDiff> {
  const values = plannedValues.filter(({ cluster }) => cluster === name);
  const wanted = new Set<string>();
  const hasOneSide = starts.base.length === 0 || starts.head.length === 0;
  const choose: KustomizationChoice = (definition, build) =>
    hasOneSide ||
    !build ||
    reach.touches(build) ||
    (wanted.size > 0 && wanted.has(ownerName(definition.object.metadata))) ||
    Boolean(selection?.choose(definition, build));
  const isLeftOut = leftOutBy(choose, helm);
  for (;;) {
    // The head comes first, since the base reuses its builds.
    const head = await renderAll(pairing.head, starts.head, choose);
    const base = await renderAll(pairing.base, starts.base, choose);
    const sides = { base: takeInventory(base), head: takeInventory(head) };
    let missed = missedKustomizations(sides, isLeftOut);
    if (missed.length === 0) {
      const coverage = coverageOf(sides);
      const changes = compareCluster({
        ...sides,
        ...coverage,
        outputsBehind: (from, to) => outputsBehind(values, from, to),
      });
      missed = helm ? await missedCharts(sides, isLeftOut) : missedContext(sides, isLeftOut);
      if (missed.length === 0)
        return { changes: selection?.narrow(changes, [...base, ...head]) ?? changes, coverage, sides };
    }
    for (const kustomization of missed) wanted.add(kustomization);
  }
}

async function renderAll(
  renderer: Renderer,
  starts: readonly ClusterStart[],
  choose: KustomizationChoice,
): Promise<RenderedCluster[]> {
  const renders: RenderedCluster[] = [];
  for (const start of starts) renders.push(await renderer.render(start, choose));
  return renders;
}
