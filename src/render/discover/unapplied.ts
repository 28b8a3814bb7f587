import { groupsByKey } from '../../base/group-by.js';
import { Mentions } from '../../cluster/mentions.js';
import { type Diagnostic, warning } from '../../diagnostics/diagnostic.js';
import { listNames } from '../../diagnostics/wording.js';
import { markedPath } from '../../workspace/tree/output.js';
import { toJson } from '../../yaml/json.js';
import { locate } from '../../yaml/locate.js';
import type { ClusterStart, RenderedCluster, RenderOptions } from '../model.js';
import { isInHiddenFolder } from './layout.js';
import type { Repository } from './repository.js';
import { looseManifests } from './tenant.js';

const MAX_WARNINGS = 8;

/** Notes which files each cluster reads as it is rendered, to tell at the end what none of them does. */
export class AppliedFiles {
  private readonly byCluster = new Map<string, readonly ReadonlySet<string>[]>();

  /** With the caller's graph, a cluster that an earlier run rendered counts for as long as that render holds. */
  constructor(private readonly options: RenderOptions) {}

  note(start: ClusterStart, { entryBuild, kustomizations, gaps }: RenderedCluster): void {
    // What fails may be the parent of any other.
    if (gaps.some(({ kind }) => kind === 'failed')) return;
    const builds = [entryBuild, ...kustomizations.map(({ build }) => build)].filter((build) => build !== undefined);
    const files = builds.map(({ inputs }) => inputs);
    this.byCluster.set(start.name, files);
    const { graph } = this.options;
    graph?.node(`applied by ${start.name}`, this.inputsOf(start), () => {
      for (const { dependsOn } of builds) graph.dependOn(dependsOn);
      return files;
    });
  }

  /** Nothing if one of the clusters has not been rendered whole. */
  of(starts: readonly ClusterStart[]): Set<string> | undefined {
    const applied = new Set<string>();
    for (const start of starts) {
      const known =
        this.byCluster.get(start.name) ??
        this.options.graph?.peek<Set<string>[]>(`applied by ${start.name}`, this.inputsOf(start));
      if (!known) return undefined;
      for (const files of known) for (const file of files) applied.add(file);
      if (start.sync && start.foundIn) applied.add(start.foundIn);
    }
    return applied;
  }

  private inputsOf(start: ClusterStart): string[] {
    return [toJson([start, this.options.settings, this.options.assume?.map(({ object }) => object)])];
  }
}

/** The files of Flux Kustomizations that no cluster applies. A patch looks like one, but seldom names a source. */
function unappliedFiles(repository: Repository, isApplied: (file: string) => boolean): string[] {
  const { layout } = repository;
  // `build` writes a cluster's root Kustomization only to be copied to where Flux starts.
  const isToCopy = (file: string): boolean =>
    file.endsWith('.root.yaml') && markedPath('build', layout.text(file)) !== undefined;
  return [...repository.fluxFiles].filter(
    (file) => !isApplied(file) && /sourceRef/.test(layout.text(file)) && !layout.isPatch(file) && !isToCopy(file),
  );
}

/** Those files and a tenant's loose manifests, each with all that it may read. A hidden folder holds an archive. */
export function unappliedReads(
  repository: Repository,
  isApplied: (file: string) => boolean,
  starts: readonly ClusterStart[],
): Map<string, ReadonlySet<string>> {
  const files = unappliedFiles(repository, (file) => isApplied(file) || isInHiddenFolder(file));
  if (starts.some(({ tenant, foundIn }) => tenant && foundIn)) files.push(...looseManifests(repository.layout));
  return new Map(files.map((file) => [file, new Mentions(repository.layout.tree).add(file).paths]));
}

/** One warning for each file or, where there are many, for each folder of them. */
export function unappliedWarnings(repository: Repository, applied: ReadonlySet<string>): Diagnostic[] {
  const files = unappliedFiles(repository, (file) => applied.has(file)).filter(
    (file) => repository.definitions(file).length > 0,
  );
  let depth = Math.max(0, ...files.map((file) => file.split('/').length));
  const grouped = (): Map<string, [string, ...string[]]> =>
    groupsByKey(files, (file) => file.split('/', depth).join('/'));
  while (depth > 1 && grouped().size > MAX_WARNINGS) depth--;
  return [...grouped().values()].map((group) => {
    const source = repository.definitions(group[0])[0]?.manifest.source;
    return warning('not-rendered', `no cluster applies the Kustomizations in ${listNames(group, 5)}`, {
      ...(source && locate(repository.layout.tree, source)),
      hint: 'If a cluster starts from there, or they are applied by hand, list that entry in fleetwright.yaml or give it with --entry PATH.',
    });
  });
}
