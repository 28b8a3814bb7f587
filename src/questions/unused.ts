import { posix } from 'node:path';
import { listAt, stringAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import { type BlindSpot, blindSpots, localChartOf } from '../cluster/coverage.js';
import { Mentions } from '../cluster/mentions.js';
import { error, errorsOf, hasErrors, mergeDiagnostics, orNothing } from '../diagnostics/diagnostic.js';
import { listNames } from '../diagnostics/wording.js';
import { repositoryFiles } from '../flux/ignore.js';
import { readHelmRelease } from '../flux/kinds/helm-release.js';
import { pathOf } from '../flux/kinds/kustomization.js';
import type { FluxBuild } from '../flux/model.js';
import { isHelmRelease, type KubeObject } from '../kubernetes/object.js';
import { isKustomizationFile } from '../kustomize/kustomization-file.js';
import { printableUrl } from '../kustomize/remotes.js';
import type { ClusterStart, RenderedCluster, Renderer, RenderOptions } from '../render/model.js';
import { type FileTree, isWithin, joinPath, readText, subtree } from '../workspace/tree/tree.js';
import { isYamlFile } from '../yaml/file-name.js';
import { viewOf } from './cluster-view.js';
import { describeGap } from './impact.js';
import type { UnusedReport } from './model.js';
import { otherReaders } from './other-readers.js';

type FileType = UnusedReport['files'][number]['type'];

const OWN_FORMAT = /^\s*["']?apiVersion["']?: *["']?(?:kustodian\.io|fleetwright)\b/m;

/** Tools whose settings look like Kubernetes objects, and are found by their names or given on a command line. */
const OTHER_TOOL =
  /^apiVersion: *["']?(?:skaffold|[\w.]*\b(?:backstage|eksctl|k3d|kind\.x-k8s|kubeadm\.k8s|k0sctl\.k0sproject|(?:cli|chainsaw)\.kyverno)\.io|kuttl\.dev)\//m;

/** What the clusters were seen to read, and what they may read unseen. */
class Usage {
  readonly files = new Set<string>();
  readonly folders = new Set<string>();
  readonly chartNames = new Set<string>();
  /** The files that define the Kustomizations which some cluster applies. */
  readonly definitions = new Set<string>();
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
    for (const { objects } of [{ objects: cluster.entry }, ...cluster.kustomizations]) {
      for (const { object } of objects) {
        if (!isHelmRelease(object) && object.kind !== 'HelmChart' && object.kind !== 'OCIRepository') continue;
        for (const path of object.kind === 'OCIRepository' ? [] : (localChartOf(object, cluster)?.paths ?? []))
          this.folders.add(path);
        const name =
          object.kind === 'OCIRepository' ? stringAt(object, ['spec', 'url']) : readHelmRelease(object).chart;
        this.chartNames.add(posix.basename(name ?? ''));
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
    const spots: BlindSpot[] = blindSpots(cluster, tree, true);
    const view = spots.length > 0 ? await viewOf(cluster, renderer) : undefined;
    for (const spot of spots) if (view) usage.doubt(describeGap(spot, view), spot.mayRead);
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

function unreadFiles(tree: FileTree, files: string[], usage: Usage, isProject: boolean): Map<string, FileType> {
  // Hidden folders hold the files of other tools, such as workflows.
  const all = files.filter((file) => !/(?:^|\/)\./.test(file));
  const charts = all.filter((file) => posix.basename(file) === 'Chart.yaml').map((file) => posix.dirname(file));
  const folders = [...usage.folders];
  const unread = new Map<string, FileType>();
  const projectWords = new Set<string>();
  for (const file of all) {
    if (isProject && isYamlFile(file)) {
      const text = orNothing(() => readText(tree, file)) ?? '';
      if (OWN_FORMAT.test(text)) for (const word of text.split(/[^\w.-]+/)) projectWords.add(word);
    }
    if (usage.files.has(file) || folders.some((folder) => isWithin(folder, file))) continue;
    const chart = charts.filter((folder) => isWithin(folder, file)).sort()[0];
    if (chart !== undefined) {
      if (file === joinPath(chart, 'Chart.yaml')) unread.set(file, 'chart');
    } else if (isKustomizationFile(file)) unread.set(file, 'kustomization');
    else if (isYamlFile(file) || file.endsWith('.json')) {
      const text = orNothing(() => readText(tree, file)) ?? '';
      const type = OWN_FORMAT.test(text) ? undefined : typeOf(text);
      if (type) unread.set(file, type);
    }
  }
  // A project's files name patches and other files that only the compiler reads.
  return new Map([...unread].filter(([file]) => !projectWords.has(posix.basename(file))));
}

/** Read as text, since a file that nothing reads may well be broken. */
function typeOf(text: string): FileType | undefined {
  if (OTHER_TOOL.test(text)) return undefined;
  const has = (key: string, value = ''): boolean =>
    new RegExp(`^(?:|\\{\\s*|\\{.*, *| {1,4}(?="))["']?${key}["']? *:${value}`, 'm').test(text);
  // A JSON Schema has these keys too, with maps as their values.
  if (has('apiVersion', ` *["']?\\w`) && has('kind') && (has('metadata') || has('items'))) return 'manifest';
  return /^(?:\s|#.*\n|---)*[-[]/.test(text) && /\bop["']?: *["']?(?:add|remove|replace|move|copy|test)\b/.test(text)
    ? 'patch'
    : undefined;
}
