// Which HelmReleases a change reaches. Flux upgrades a release only when its inputs change, so only those need helm.

import { isDeepStrictEqual } from 'node:util';
import { remember } from '../base/remember.js';
import { type ClusterIndex, identityOf, type Sides } from '../cluster/index.js';
import { localChartOf } from '../cluster/local-chart.js';
import type { RenderedObject } from '../cluster/model.js';
import { allObjects } from '../cluster/model.js';
import { writtenIn } from '../flux/locate.js';
import type { Graph } from '../graph/graph.js';
import type { ClusterReleases } from '../helm/expand.js';
import type { ReleaseInputs } from '../helm/release.js';
import { isHelmRelease } from '../kubernetes/object.js';
import { releasesIn } from '../render/expanders/helm-release.js';
import { offeredBy } from '../render/lookups.js';
import type { RenderedCluster } from '../render/model.js';
import { isWithin } from '../workspace/tree/tree.js';
import type { ChangedFiles } from './reach.js';

/** A release on one side. */
export interface ReleaseState {
  readonly manifest: RenderedObject;
  readonly cluster: RenderedCluster;
  readonly releases: ClusterReleases;
  /** Nothing if they are at fault. */
  readonly inputs?: ReleaseInputs;
}

/** There are several states on a side if several Kustomizations apply the release. */
export interface ReleasePair {
  readonly base: ReleaseState[];
  readonly head: ReleaseState[];
}

export function isUnchanged({ base, head }: ReleasePair): boolean {
  const [before, after] = [base, head].map((states) =>
    states.map(({ inputs }) => inputs && [inputs.chart.reference, inputs.settings]),
  );
  return !before?.includes(undefined) && isDeepStrictEqual(before, after);
}

/** Chooses the releases of one cluster whose charts are expanded, the same on both sides. */
export class ReleaseChoice {
  /** By identity, as of the last sides that were looked at. */
  pairs = new Map<string, ReleasePair>();
  private readonly chosen = new Set<string>();

  constructor(
    private readonly graph: Graph,
    private readonly files: ChangedFiles,
  ) {}

  readonly includes = ({ object }: RenderedObject): boolean => this.chosen.has(identityOf(object));

  /** Whether it chose more. A chart may make other releases, or their values, so ask again after each render. */
  async chooseMore(sides: Sides): Promise<boolean> {
    this.pairs = new Map();
    for (const side of ['head', 'base'] as const) {
      for (const state of await this.statesIn(sides[side], side)) {
        remember(this.pairs, identityOf(state.manifest.object), () => ({ base: [], head: [] }))[side].push(state);
      }
    }
    const count = this.chosen.size;
    for (const [key, pair] of this.pairs) if (!isUnchanged(pair)) this.chosen.add(key);
    if (this.reachesBeyondChosen(sides)) {
      const others = [...this.pairs].filter(([key]) => !this.chosen.has(key));
      await Promise.all(
        others.map(async ([key, { head }]) => {
          const [{ manifest, releases }] = head as [ReleaseState];
          if ((await releases.release(manifest).traits())?.makesFluxObjects) this.chosen.add(key);
        }),
      );
    }
    return this.chosen.size > count;
  }

  private async statesIn({ renders }: ClusterIndex, side: keyof ReleasePair): Promise<ReleaseState[]> {
    const states: Promise<ReleaseState>[] = [];
    for (const cluster of renders as RenderedCluster[]) {
      const releases = await releasesIn(cluster, this.files.trees[side], this.graph);
      for (const manifest of allObjects(cluster).filter(({ object }) => isHelmRelease(object))) {
        const reading = releases.release(manifest).inputs();
        states.push(reading.then((inputs) => ({ manifest, cluster, releases, inputs })));
      }
    }
    return Promise.all(states);
  }

  /**
   * Whether the change holds more than the chosen releases and what they read. An unchanged chart may then make a
   * Kustomization or HelmRelease that reads the rest, which only fetching that chart can tell.
   */
  private reachesBeyondChosen({ base, head }: Sides): boolean {
    const states = [...this.chosen].flatMap((key) => Object.values(this.pairs.get(key) ?? {}).flat() as ReleaseState[]);
    const read = new Set(states.flatMap(({ manifest, inputs }) => [manifest, ...(inputs?.used ?? [])]));
    const paths = [
      ...[...read].flatMap(writtenIn),
      ...states.flatMap(({ manifest, cluster }) => localChartOf(manifest.object, cluster)?.paths ?? []),
    ];
    const isOther = (file: string): boolean => !file.endsWith('.md') && !paths.some((path) => isWithin(path, file));
    if ([...this.files.changed].some(isOther)) return true;
    // One file may hold a release and a ConfigMap for another.
    return [...head.objects].some(([key, [member]]) => {
      if (!member || read.has(member.rendered) || member.release) return false;
      const [before, after] = [base.objects.get(key)?.[0]?.rendered.object, member.rendered.object];
      return before !== after && offeredBy(after).length > 0 && !isDeepStrictEqual(before, after);
    });
  }
}
