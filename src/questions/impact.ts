import { posix } from 'node:path';
import { compareText } from '../base/compare-text.js';
import { remember } from '../base/remember.js';
import { blindSpots } from '../cluster/coverage.js';
import { type Diagnostic, error, errorsOf, mergeDiagnostics } from '../diagnostics/diagnostic.js';
import { suggest } from '../diagnostics/wording.js';
import { nameOf } from '../flux/kinds/kustomization.js';
import { isFiltered } from '../project/select.js';
import type { Renderer, RenderOptions } from '../render/model.js';
import { type FileTree, isWithin, joinPath, walkFiles } from '../workspace/tree/tree.js';
import { viewOf } from './cluster-view.js';
import type { FileImpact, ImpactReport } from './model.js';
import { type FileSet, reachIn } from './reach.js';

/** Names, each with the clusters that it was met in. */
class ByCluster extends Map<string, Set<string>> {
  add(name: string, cluster: string): void {
    remember(this, name, () => new Set()).add(cluster);
  }

  sorted(): [string, string[]][] {
    return [...this]
      .sort(([left], [right]) => compareText(left, right))
      .map(([name, clusters]) => [name, [...clusters]]);
  }
}

/** The clusters, Kustomizations and objects that each file or folder reaches. */
export async function impactIn(
  renderer: Renderer,
  paths: readonly string[],
  options: Pick<RenderOptions, 'filter' | 'helm'> = {},
): Promise<ImpactReport> {
  const { tree } = renderer.workspace;
  const project = renderer.fleet?.project;
  // A plain Flux repository does not pay for loading the project format.
  const projectReach = project && (await import('./project-reach.js')).projectReach;
  const tallies = paths.map((path) => {
    const given = fileSet(tree, joinPath(path));
    return {
      given,
      compiledFrom: project && projectReach?.(project, tree, given),
      clusters: new Set<string>(),
      kustomizations: new Set<string>(),
      objects: new ByCluster(),
      unseen: new ByCluster(),
    };
  });
  const applied = new Set<string>();

  for (const start of renderer.starts) {
    const view = await viewOf(await renderer.render(start), renderer);
    const { cluster } = view;
    const spots = blindSpots(cluster, tree, options.helm === true);
    for (const { definition } of cluster.kustomizations) applied.add(definition.source.file);
    for (const { given, compiledFrom, ...tally } of tallies) {
      const compiled = start.compiled && compiledFrom?.(start.compiled);
      const { kustomizations, objects, isEntry } = reachIn(cluster, given, compiled);
      if (isEntry || kustomizations.size + objects.size > 0) tally.clusters.add(start.name);
      for (const owner of kustomizations) tally.kustomizations.add(view.redactor.text(nameOf(owner)));
      for (const object of objects) tally.objects.add(view.nameOf(object), start.name);
      for (const spot of spots) {
        // A chart's own files reach its release, so of one that was only not asked for, the rest is left to say.
        const own = spot.kind === 'chart' && !options.helm ? spot.paths : undefined;
        const mayRead = (file: string): boolean => !own?.some((path) => isWithin(path, file)) && spot.mayRead(file);
        const isFed =
          !own &&
          spot.object &&
          (objects.has(spot.object) || [...kustomizations].some(({ definition }) => definition === spot.object));
        if (isFed || [...given.files].some(mayRead)) tally.unseen.add(view.describeGap(spot), start.name);
      }
    }
  }

  let unapplied: Map<string, ReadonlySet<string>> | undefined;
  const diagnostics = errorsOf(renderer.diagnostics);
  const files = tallies.map(({ given, clusters, kustomizations, objects, unseen }): FileImpact => {
    const isUnreached = clusters.size + unseen.size === 0;
    if (isUnreached && given.isNew) diagnostics.push(missing(tree, given.path));
    else if (isUnreached && !isFiltered(options.filter)) {
      unapplied ??= renderer.unappliedFiles((file) => applied.has(file));
      for (const [file, reads] of unapplied) {
        if ([...given.files].some((one) => reads.has(one)))
          unseen.set(`the Kustomization in ${file}, which no cluster applies`, new Set());
      }
    }
    return {
      file: given.path,
      clusters: [...clusters],
      kustomizations: [...kustomizations].sort(),
      objects: objects.sorted().map(([object, names]) => ({ object, clusters: names })),
      unseen: unseen.sorted().map(([reason, names]) => ({ reason, clusters: names })),
    };
  });
  return { files, diagnostics: mergeDiagnostics(diagnostics) };
}

function fileSet(tree: FileTree, path: string): FileSet {
  const kind = tree.kind(path);
  return { path, files: new Set(kind === 'directory' ? walkFiles(tree, path) : [path]), isNew: kind === undefined };
}

function missing(tree: FileTree, path: string): Diagnostic {
  const siblings = tree.list(posix.dirname(path)).map(({ name }) => name);
  return error('missing-path', `${path} does not exist`, {
    hint: suggest(posix.basename(path), siblings, 'files in its folder'),
  });
}
