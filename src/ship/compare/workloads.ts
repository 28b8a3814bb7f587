// What shipping does to the workloads: the report of `diff`, with what each cluster runs now as its base.
import { remember } from '../../base/remember.js';
import type { CompiledCluster } from '../../compile/model.js';
import { type Diagnostic, warning } from '../../diagnostics/diagnostic.js';
import { diffRenders, type RenderedPair } from '../../diff/fleet.js';
import type { DiffReport } from '../../diff/model.js';
import { NEVER_PRUNE } from '../../kubernetes/namespace.js';
import { describeObject } from '../../kubernetes/object.js';
import type { RenderedCluster } from '../../render/model.js';
import { openRenderer } from '../../render/renderer.js';
import { type FileTree, joinPath } from '../../workspace/tree/tree.js';
import { annotated } from '../live/ownership.js';
import type { Allowed } from '../plan/dangers.js';
import type { PreparedCluster, PreparedFleet } from '../prepare.js';
import { editedCharts } from './charts.js';
import type { Fetched } from './fetched.js';
import { sourcesOf } from './live-build.js';

export type Workloads = Pick<DiffReport, 'summary' | 'changes'>;

/** What a cluster runs now. */
export interface Running extends Pick<Fetched, 'missing'> {
  /** Its Flux objects. None if it has never been applied. */
  readonly compiled?: CompiledCluster;
  /** What each of `sourcesOf(compiled)` has fetched. */
  readonly files?: readonly FileTree[];
  /** The objects, by `describeObject`, that the cluster protects from pruning whatever their manifests say. */
  readonly notPruned?: ReadonlySet<string>;
}

export interface Transition {
  readonly cluster: PreparedCluster;
  readonly running: Running;
}

/** `unchanged` counts the clusters that need no comparison, since nothing of theirs is written. */
export async function compareWorkloads(
  fleet: PreparedFleet,
  transitions: readonly Transition[],
  unchanged: number,
  { allow }: Allowed,
): Promise<DiffReport> {
  const pairs: RenderedPair[] = [];
  const byFiles = new Map<unknown, Transition[]>();
  for (const each of transitions) {
    const { files } = each.running;
    remember(byFiles, files?.length === 1 ? files[0] : files, () => []).push(each);
  }
  for (const group of byFiles.values()) pairs.push(...(await renderRunning(fleet, group)));
  const { summary, changes, diagnostics } = diffRenders(pairs, {
    allow,
    dataKinds: fleet.rendering.settings?.dataKinds,
  });
  const blind = transitions.filter(({ running }) => running.missing !== undefined);
  // What the new render has to say has been judged by the check, with the project's own settings.
  const checked = new Set(pairs.flatMap(({ head }) => head.diagnostics.map(({ code }) => code)));
  return {
    summary: {
      ...summary,
      clusters: transitions.length + unchanged,
      incomplete: [...new Set([...summary.incomplete, ...blind.map(({ cluster }) => cluster.name)])].sort(),
    },
    changes,
    diagnostics: [...blind.map(revisionUnknown), ...diagnostics.filter(({ code }) => !checked.has(code))],
  };
}

/** Renders clusters that have fetched the same files. If those are not at hand, today's stand in for them. */
async function renderRunning(
  { checkout: { workspace }, project, rendering }: PreparedFleet,
  group: readonly Transition[],
): Promise<RenderedPair[]> {
  const [files, ...others] = group[0]?.running.files ?? [];
  const clusters = group.flatMap(({ running }) => running.compiled ?? []);
  const folders = clusters.flatMap((compiled) => sourcesOf(compiled).map((name, index) => [name, folderOf(index)]));
  const renderer = await openRenderer(files ? { ...workspace, tree: mounted(files, others), prefix: '.' } : workspace, {
    ...rendering,
    fleet: { project, clusters, failed: [], diagnostics: [] },
    sources: { ...rendering.sources, ...(files && Object.fromEntries(folders)) },
  });
  const starts = new Map(renderer.starts.map((start) => [start.name, start]));
  const pairs: RenderedPair[] = [];
  for (const { cluster, running } of group) {
    const start = starts.get(cluster.name);
    const base = start && withProtection(await renderer.render(start), running.notPruned);
    const notCompared = base && editedCharts(base, cluster.rendered);
    pairs.push({ name: cluster.name, base, head: cluster.rendered, notCompared });
  }
  return pairs;
}

function folderOf(source: number): string {
  return source === 0 ? '.' : `.source-${source}`;
}

/** One tree with the first source's files at its root, and each other source's in its own folder. */
function mounted(first: FileTree, others: readonly FileTree[]): FileTree {
  const route = (path: string): [FileTree, string] => {
    const [top, ...rest] = joinPath(path).split('/');
    const other = others.find((_, index) => top === folderOf(index + 1));
    return other ? [other, joinPath(...rest)] : [first, path];
  };
  const within = <Result>(path: string, ask: (tree: FileTree, path: string) => Result): Result => ask(...route(path));
  return {
    kind: (path) => within(path, (tree, inner) => tree.kind(inner)),
    list: (path) => within(path, (tree, inner) => tree.list(inner)),
    read: (path) => within(path, (tree, inner) => tree.read(inner)),
  };
}

/** Flux reads protection from the live object, where someone may have set it by hand. */
function withProtection(cluster: RenderedCluster, notPruned: ReadonlySet<string> | undefined): RenderedCluster {
  if (!notPruned?.size) return cluster;
  const kustomizations = cluster.kustomizations.map((kustomization) => ({
    ...kustomization,
    objects: kustomization.objects.map((each) =>
      notPruned.has(describeObject(each.object)) ? { ...each, object: annotated(each.object, NEVER_PRUNE) } : each,
    ),
  }));
  return { ...cluster, kustomizations };
}

function revisionUnknown({ cluster, running }: Transition): Diagnostic {
  const message = `the revision that runs now is not at hand, so the manifests were not compared: ${running.missing}`;
  return warning('revision-unknown', message, {
    clusters: [cluster.name],
    hint: 'For a git source, run "git fetch". Meanwhile "apply" guards data by what Flux says that it has applied.',
  });
}
