import { remember } from '../base/remember.js';
import type { RenderedObject } from '../cluster/model.js';
import { isHelmRelease } from '../kubernetes/object.js';
import type { FileTree } from '../workspace/tree/tree.js';
import { apisDefinedBy, distinct, heldApis, kubernetesApis, withTheirVersions } from './capabilities.js';
import { ChartRenderer } from './chart-renderer.js';
import { appliesOnServer, helmControllerOf } from './controller.js';
import type { ExpandedRelease, HelmCluster } from './model.js';
import { releaseOrder } from './order.js';
import { Release, type RenderedRelease, type Services } from './release.js';
import { type ChartPlace, ChartSources } from './source.js';

/** How often a chart that fails is tried again, with the CRDs that the others have come to by then. */
const MAX_RETRIES = 2;

/** The charts and results of one run, which all its clusters share, and both sides of a diff. */
export class HelmRun {
  readonly #sources = new ChartSources();
  readonly #renderer = new ChartRenderer();

  /** `tree` is the workspace's, in which faults are located. */
  releasesOf(cluster: HelmCluster, tree: FileTree): ClusterReleases {
    const controller = helmControllerOf(cluster);
    return new ClusterReleases({ tree, cluster, controller, sources: this.#sources, renderer: this.#renderer });
  }
}

/** The HelmReleases of one cluster, which see the CRDs of one another. */
export class ClusterReleases {
  readonly #releases = new Map<RenderedObject, Release>();
  readonly #attempts = new Map<RenderedObject, Promise<RenderedRelease>[]>();
  readonly #defined = new WeakMap<RenderedRelease, readonly string[]>();
  #waitedFor: ReturnType<typeof releaseOrder> | undefined;
  #served: readonly string[] | undefined;

  constructor(private readonly services: Services) {}

  release(manifest: RenderedObject): Release {
    return remember(this.#releases, manifest, () => new Release(manifest, this.services));
  }

  /** Faults are in the result, never thrown. Call it for many releases at once: it limits its own concurrency. */
  expand(manifest: RenderedObject): Promise<ExpandedRelease> {
    return this.#attempt(manifest, MAX_RETRIES);
  }

  appliesOnServer({ object }: RenderedObject): boolean {
    return appliesOnServer(object, this.services.controller);
  }

  /** What a release would make with another chart, such as the one that it had before. */
  expandWith(manifest: RenderedObject, chart: ChartPlace): Promise<ExpandedRelease> {
    const releases = new ClusterReleases(this.services);
    releases.#releases.set(manifest, new Release(manifest, this.services, chart));
    return releases.expand(manifest);
  }

  /**
   * A chart first sees the CRDs of the releases that it waits for. If it fails, Flux tries it again until the other
   * releases are there too, so it then sees theirs.
   */
  #attempt(manifest: RenderedObject, retry: number): Promise<RenderedRelease> {
    const attempts = remember(this.#attempts, manifest, () => []);
    attempts[retry] ??= (async () => {
      const { cluster } = this.services;
      const release = this.release(manifest);
      const earlier = retry > 0 ? await this.#attempt(manifest, retry - 1) : undefined;
      if (earlier && !earlier.isRefused) return earlier;
      if (!(await release.traits())?.readsApis) return earlier ?? release.render([]);

      this.#waitedFor ??= releaseOrder(cluster);
      this.#served ??= [
        ...kubernetesApis(cluster.kubeVersion),
        ...heldApis(cluster.objects.map(({ object }) => object)),
      ];
      const others = earlier
        ? cluster.objects.filter(({ object }) => isHelmRelease(object))
        : this.#waitedFor(manifest);
      const defined = await Promise.all(others.map((other) => this.#apisOf(other, Math.max(retry - 1, 0))));
      return release.render(distinct([...this.#served, ...withTheirVersions(cluster.apiVersions), ...defined.flat()]));
    })();
    return attempts[retry];
  }

  async #apisOf(manifest: RenderedObject, retry: number): Promise<readonly string[]> {
    if (!(await this.release(manifest).traits())?.definesCrds) return [];
    const rendered = await this.#attempt(manifest, retry);
    return remember(this.#defined, rendered, () => apisDefinedBy(rendered.objects.map(({ object }) => object)));
  }
}
