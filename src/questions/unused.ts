import { posix } from 'node:path';
import { remember } from '../base/remember.js';
import { blindSpots } from '../cluster/coverage.js';
import { Mentions } from '../cluster/mentions.js';
import { error, errorsOf, hasErrors, mergeDiagnostics, orNothing } from '../diagnostics/diagnostic.js';
import { listNames } from '../diagnostics/wording.js';
import { repositoryFiles } from '../flux/ignore.js';
import type { Renderer, RenderOptions } from '../render/model.js';
import { type FileTree, joinPath, readText, subtree } from '../workspace/tree/tree.js';
import { viewOf } from './cluster-view.js';
import type { UnusedReport } from './model.js';
import { otherReaders } from './other-readers.js';
import { OWN_FORMAT, unreadFiles } from './unread-files.js';
import { Usage } from './usage.js';

/** The manifests, patches and charts that no cluster reads. The renderer must have every cluster. */
export async function unusedIn(
  renderer: Renderer,
  { settings }: Pick<RenderOptions, 'settings'> = {},
): Promise<UnusedReport> {
  const { tree } = renderer.workspace;
  const usage = new Usage(tree);
  const diagnostics = errorsOf(renderer.diagnostics);
  const unknown = [...renderer.failed];
  for (const start of renderer.starts) {
    const cluster = await renderer.render(start);
    usage.add(start, cluster);
    if (!cluster.complete) unknown.push(start.name);
    const spots = blindSpots(cluster, tree, true);
    if (spots.length === 0) continue;
    const view = await viewOf(cluster, renderer);
    for (const spot of spots) usage.doubt(view.describeGap(spot), spot.mayRead);
  }
  if (unknown.length > 0 || renderer.starts.length === 0 || hasErrors(diagnostics)) {
    const which = unknown.length > 0 ? `${listNames(unknown)} did not render to the end` : 'the clusters are not known';
    const refusal = error('unused-unknown', `no file can be called unused, as ${which}`, {
      hint: 'Run "fleetwright check", and mend that first.',
    });
    return { files: [], uncertain: [], diagnostics: mergeDiagnostics([...diagnostics, refusal]) };
  }

  for (const path of [settings?.schemas, settings?.policies, settings?.crds].flatMap((paths) => paths ?? []))
    usage.folders.add(joinPath(path));
  if (renderer.workspace.kind === 'project') usage.folders.add('generated').add('apps');
  const all = [...repositoryFiles(tree)];
  const candidates = unreadFiles(tree, all, usage, renderer.workspace.kind === 'project');
  if (candidates.size > 0) doubtOtherReaders(renderer, usage, all, new Set(candidates.keys()));

  const files: UnusedReport['files'][number][] = [];
  const uncertain = new Map<string, string[]>();
  for (const [file, type] of candidates) {
    const isPublished = type === 'chart' && chartNamesOf(tree, file).some((name) => usage.chartNames.has(name));
    const [reason] = isPublished
      ? ['a release uses a chart of this name from elsewhere, which may be built from here']
      : ([...usage.doubts].find(([, tests]) => tests.some((mayRead) => mayRead(file))) ?? []);
    if (reason === undefined) files.push({ file, type, clusters: [], kustomizations: [] });
    else remember(uncertain, reason, () => []).push(file);
  }
  return { files, uncertain: [...uncertain].map(([reason, paths]) => ({ reason, files: paths })), diagnostics };
}

function doubtOtherReaders(renderer: Renderer, usage: Usage, files: string[], unread: ReadonlySet<string>): void {
  const { tree } = renderer.workspace;
  const contentOf = (file: string): string | undefined => orNothing(() => readText(tree, file));
  for (const [file, reads] of renderer.unappliedFiles((path) => usage.definitions.has(path) || usage.files.has(path))) {
    // Its source may be an artifact of any folder above it.
    const inArtifacts = new Set<string>();
    for (let root = posix.dirname(file); root !== '.'; root = posix.dirname(root)) {
      const { paths } = new Mentions(subtree(tree, root)).add(posix.relative(root, file));
      for (const path of paths) inArtifacts.add(joinPath(root, path));
    }
    const reason = `the Kustomization in ${file}, which no cluster applies`;
    usage.doubt(reason, (path) => reads.has(path) || inArtifacts.has(path));
  }
  const read = new Set(files.filter((file) => usage.files.has(file)));
  // What a project's own files lead to has been rendered, unless a cluster at a pin does not have it yet.
  const isFollowed = (file: string): boolean =>
    renderer.workspace.kind === 'project' && !usage.hasPins && OWN_FORMAT.test(contentOf(file) ?? '');
  for (const [file, reads] of otherReaders({ tree, files, unread, read }))
    if (!isFollowed(file)) usage.doubt(`${file} names a path that leads there`, (path) => reads.has(path));

  // A tree does not say where a link leads, but the file there has the same content.
  const linked = new Set(files.filter((file) => tree.isLinked?.(file)).map(contentOf));
  if (linked.size > 0) usage.doubt('a symbolic link leads there', (path) => linked.has(contentOf(path)));
}

function chartNamesOf(tree: FileTree, file: string): string[] {
  const [, name = ''] = /^name: *["']?([^\s"']+)/m.exec(orNothing(() => readText(tree, file)) ?? '') ?? [];
  return [posix.basename(posix.dirname(file)), name].filter(Boolean);
}
