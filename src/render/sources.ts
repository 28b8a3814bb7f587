import { listAt, mapAt, stringAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import type { CompiledCluster } from '../compile/model.js';
import { FLUX_NAMESPACE } from '../flux/apply.js';
import { aliasOf, generateArtifact } from '../flux/artifact-generator.js';
import { describeSource, sourceName } from '../flux/kinds/source.js';
import { locateField } from '../flux/locate.js';
import type { Artifact } from '../flux/model.js';
import { currentBranch, findCommit, remoteUrls } from '../workspace/git.js';
import { joinPath } from '../workspace/tree/tree.js';
import { toJson } from '../yaml/json.js';
import { below, locate } from '../yaml/locate.js';
import type { Artifacts, Resolution } from './artifacts.js';
import { holdingKey, type Inventory } from './inventory.js';
import type { ClusterStart, RenderedObject, SourceName } from './model.js';

export interface SourceContext {
  readonly artifacts: Artifacts;
  /** Folders that stand in for sources, by `KIND/NAMESPACE/NAME`. */
  readonly mapped: ReadonlyMap<string, string>;
  readonly start: ClusterStart;
  /** The sources that Flux was bootstrapped with. None in a project. */
  readonly bootstrap: readonly SourceName[];
  readonly inventory: Inventory;
}

const SYNCED_KINDS = new Set(['GitRepository', 'OCIRepository', 'Bucket']);

/** Gives the files of a cluster's sources, where they are this repository's or the user has supplied them. */
export function sourceResolver(context: SourceContext): (source: SourceName) => Resolution {
  const { artifacts, mapped, start, bootstrap, inventory } = context;
  const { compiled } = start;
  const generating = new Set<RenderedObject>();
  const own = compiled && projectSource(artifacts, compiled);
  const built = compiled && { namespace: compiled.cluster.defaults.flux_namespace, ...compiled.sourceRef };
  const syncRoot = start.sync?.root ?? '.';

  function resolve(source: SourceName): Resolution {
    const { kind, namespace, name } = source;
    const folder = mapped.size > 0 ? mapped.get(holdingKey(kind, namespace, name)) : undefined;
    if (own && folder === undefined && isBuilt(source)) return own;
    const holder = inventory.find(kind, namespace, name);
    const resolution = filesOf(source, holder, folder);
    const included = listAt(holder?.object, ['spec', 'include']).map((include) =>
      joinPath(stringAt(include, ['toPath']) ?? stringAt(include, ['repository', 'name']) ?? '.'),
    );
    return included.length > 0 ? artifacts.withGaps(resolution, included) : resolution;
  }

  function filesOf(source: SourceName, holder: RenderedObject | undefined, folder: string | undefined): Resolution {
    const ignore = stringAt(holder?.object, ['spec', 'ignore']);
    if (folder !== undefined) return artifacts.folder(folder, ignore);
    if (isBootstrap(source))
      return syncRoot === '.' ? artifacts.repository(ignore) : artifacts.folder(syncRoot, ignore);
    if (!holder) return artifacts.unavailable('is not among the rendered objects');
    if (holder.object.kind === 'ArtifactGenerator') return generated(holder, source.name, source.namespace);
    return source.kind === 'GitRepository'
      ? gitSource(holder, ignore)
      : artifacts.unavailable('is not this repository');
  }

  function isBuilt({ kind, namespace, name }: SourceName): boolean {
    return name === built?.name && kind === built.kind && namespace === built.namespace;
  }

  function isBootstrap({ kind, namespace, name }: SourceName): boolean {
    if (!SYNCED_KINDS.has(kind)) return false;
    if (bootstrap.length === 0) return name === FLUX_NAMESPACE && namespace === FLUX_NAMESPACE;
    return bootstrap.some((source) => source.name === name && source.namespace === namespace);
  }

  function gitSource({ object }: RenderedObject, ignore: string | undefined): Resolution {
    const { gitRoot } = artifacts.workspace;
    const known = (built ? [built] : bootstrap).map(
      ({ kind, namespace, name }) => inventory.find(kind, namespace, name)?.object,
    );
    const checkout = checkoutOf(artifacts);
    const urls = [...known.map((source) => stringAt(source, ['spec', 'url'])), start.sync?.url, ...checkout.urls];
    const url = repositoryId(stringAt(object, ['spec', 'url']) ?? '');
    if (!urls.some((other) => other && repositoryId(other) === url))
      return artifacts.unavailable('is another repository');

    const ref = refOf(object);
    if (own && known.some((source) => source && isSameRevision(source, object))) return own;
    const followed = [...known.filter(Boolean).map(refOf), ...checkout.branches];
    if (followed.includes(ref)) return artifacts.repository(ignore);
    const isFixed = gitRoot !== undefined && /^(?:refs\/tags\/|[0-9a-f]{40,64}$)/.test(ref);
    const commit = isFixed ? findCommit(gitRoot, ref) : undefined;
    return commit ? artifacts.repository(ignore, commit) : artifacts.unavailable(`is this repository at ${ref}`);
  }

  function generated(generator: RenderedObject, name: string, namespace: string): Resolution {
    if (generating.has(generator)) return artifacts.unavailable('is generated from itself');
    const outputs = listAt(generator.object, ['spec', 'artifacts']);
    const index = outputs.findIndex((output) => stringAt(output, ['name']) === name);
    const rules = listAt(outputs[index], ['copy']);
    if (rules.some((rule) => stringAt(rule, ['strategy']) === 'Extract')) {
      return artifacts.unavailable('is unpacked from an archive');
    }
    const inputs = new Map<string, Artifact>();
    for (const input of listAt(generator.object, ['spec', 'sources'])) {
      const alias = stringAt(input, ['alias']) ?? '';
      if (!rules.some((rule) => aliasOf(rule) === alias)) continue;
      generating.add(generator);
      const source = sourceName(input, namespace);
      const { artifact, faults } = resolve(source);
      generating.delete(generator);
      if (faults) return { faults };
      if (!artifact)
        return artifacts.unavailable(`copies from ${describeSource(source)}, which is not available offline`);
      inputs.set(alias, artifact);
    }
    const key = toJson([rules, [...inputs].map(([alias, artifact]) => [alias, artifacts.keyOf(artifact)])]);
    const resolution = artifacts.once(key, () => generateArtifact(rules, inputs));
    if (!resolution.faults) return resolution;
    const place = locateField(artifacts.workspace.tree, generator, ['spec', 'artifacts', index, 'copy']);
    return { faults: resolution.faults.map((fault) => ({ ...place, ...fault })) };
  }

  return resolve;
}

/** Only a pin can keep a project's own source from being read. */
function projectSource(artifacts: Artifacts, compiled: CompiledCluster): Resolution {
  const resolution = artifacts.project(compiled);
  if (!resolution.faults) return resolution;
  const { source, resource } = compiled.cluster;
  const place = locate(
    artifacts.workspace.tree,
    below(source, 'spec', 'git', resource.spec.git?.tag ? 'tag' : 'commit'),
  );
  return { faults: resolution.faults.map((fault) => ({ ...fault, ...place })) };
}

export { describeSource, sourceName };

function isSameRevision(left: unknown, right: unknown): boolean {
  const [leftId, rightId] = [left, right].map((source) => repositoryId(stringAt(source, ['spec', 'url']) ?? ''));
  return leftId === rightId && refOf(left) === refOf(right);
}

/** What a GitRepository follows, by Flux's order of precedence. */
function refOf(source: unknown): string {
  const { commit, name, semver, tag, branch } = mapAt(source, ['spec', 'ref']);
  return String(commit || name || semver || (tag ? `refs/tags/${tag}` : `refs/heads/${branch || 'master'}`));
}

/** The same for a repository's HTTPS, SSH and scp-like addresses. */
function repositoryId(url: string): string {
  const address = url.replace(/^(?:\w+:\/\/)?(?:[^@/]*@)?([^:/]*)(?::\d+\/|:\/?|\/)/, '$1/');
  return address.replace(/(?:\.git)?(?<!\/)\/*$/, '').toLowerCase();
}

interface Checkout {
  readonly urls: readonly string[];
  /** The branches that the working tree stands for: its own, and the one that it would be merged into. */
  readonly branches: readonly string[];
}

const checkouts = new WeakMap<Artifacts, Checkout>();

function checkoutOf(artifacts: Artifacts): Checkout {
  const { gitRoot } = artifacts.workspace;
  return remember(checkouts, artifacts, () => ({
    urls: gitRoot ? remoteUrls(gitRoot) : [],
    branches: ['main', 'master', gitRoot && currentBranch(gitRoot)].map((branch) => `refs/heads/${branch}`),
  }));
}
