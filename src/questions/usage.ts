import { posix } from 'node:path';
import { listAt, stringAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import { printableUrl } from '../base/url.js';
import { localChartOf } from '../cluster/local-chart.js';
import { Mentions } from '../cluster/mentions.js';
import { allObjects } from '../cluster/model.js';
import { orNothing } from '../diagnostics/diagnostic.js';
import { readHelmRelease } from '../flux/kinds/helm-release.js';
import { pathOf } from '../flux/kinds/kustomization.js';
import type { FluxBuild } from '../flux/model.js';
import { isHelmRelease, type KubeObject } from '../kubernetes/object.js';
import type { ClusterStart, RenderedCluster } from '../render/model.js';
import { type FileTree, joinPath } from '../workspace/tree/tree.js';

/** What the clusters were seen to read, and what they may read unseen. */
export class Usage {
  readonly files = new Set<string>();
  readonly folders = new Set<string>();
  readonly chartNames = new Set<string>();
  /** The files that define the Kustomizations which some cluster applies. */
  readonly definitions = new Set<string>();
  /** The reasons why a file may be read unseen, each with the tests of which files that concerns. */
  readonly doubts = new Map<string, ((file: string) => boolean)[]>();
  readonly #builds = new Set<FluxBuild>();
  #pinned: Mentions | undefined;

  constructor(private readonly tree: FileTree) {}

  get hasPins(): boolean {
    return this.#pinned !== undefined;
  }

  doubt(reason: string, mayRead: (file: string) => boolean): void {
    remember(this.doubts, reason, () => []).push(mayRead);
  }

  add(start: ClusterStart, cluster: RenderedCluster): void {
    if (start.foundIn) this.files.add(start.foundIn);
    for (const { definition } of cluster.kustomizations) this.definitions.add(definition.source.file);
    for (const build of [cluster.entryBuild, ...cluster.kustomizations.map((owner) => owner.build)]) {
      if (!build || this.#builds.has(build)) continue;
      this.#builds.add(build);
      for (const input of build.inputs) this.files.add(input);
      for (const { url } of build.remotes) this.#doubtRemote(url);
    }
    for (const { build, definition } of cluster.kustomizations)
      if (build?.artifact.commit) this.#doubtPinned(build, definition.object);
    // These were read to find the cluster, or given as what it holds, though no Kustomization may apply them.
    const sources = cluster.bootstrap.map(({ kind, namespace, name }) => cluster.find(kind, namespace, name));
    for (const rendered of [...cluster.entry, ...cluster.assumed, ...sources])
      if (rendered) this.files.add(rendered.source.file);
    for (const { object } of allObjects(cluster)) {
      if (object.kind === 'OCIRepository') {
        this.chartNames.add(posix.basename(stringAt(object, ['spec', 'url']) ?? ''));
      } else if (isHelmRelease(object) || object.kind === 'HelmChart') {
        for (const path of localChartOf(object, cluster)?.paths ?? []) this.folders.add(path);
        this.chartNames.add(posix.basename(readHelmRelease(object).chart ?? ''));
      }
    }
  }

  /** What a pinned Kustomization reads today says nothing of what it will read once the pin moves. */
  #doubtPinned({ artifact }: FluxBuild, definition: KubeObject): void {
    const path = pathOf(definition);
    this.#pinned ??= this.#doubtMentions('a pinned cluster will read them when its pin moves');
    for (const folder of ['.', ...listAt(definition, ['spec', 'components'])])
      this.#pinned.add(artifact.origin(joinPath(path, String(folder))));
  }

  #doubtMentions(reason: string): Mentions {
    const mentions = new Mentions(this.tree);
    this.doubt(reason, (file) => mentions.paths.has(file));
    return mentions;
  }

  /** A URL may lead back into this very repository. */
  #doubtRemote(url: string): void {
    const parts = (url.split('?')[0] ?? '').split('/').filter(Boolean);
    const paths = parts.map((_part, start) => joinPath(...parts.slice(start)));
    const local = paths.filter((path) => path !== '.' && orNothing(() => this.tree.kind(path)));
    if (local.length === 0) return;
    const mentions = this.#doubtMentions(`${printableUrl(url)} may be this repository`);
    for (const path of local) mentions.add(path);
  }
}
