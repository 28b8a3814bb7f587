// What shipping does to the workloads: the report of `diff`, with what each cluster runs now as its base.
import { remember } from '../../base/remember.js';
import type { CompiledCluster } from '../../compile/model.js';
import { type Diagnostic, warning } from '../../diagnostics/diagnostic.js';
import { diffRenders, type RenderedPair } from '../../diff/fleet.js';
import type { DiffReport } from '../../diff/model.js';
import { describeObject } from '../../kubernetes/object.js';
import type { RenderedCluster } from '../../render/model.js';
import { openRenderer } from '../../render/renderer.js';
import { sourceName } from '../live/objects.js';
import { annotated } from '../live/ownership.js';
import type { Allowances } from '../plan/dangers.js';
import type { PreparedCluster, PreparedFleet, ShipOptions } from '../prepare.js';
import type { Fetched } from './fetched.js';

export type Workloads = Pick<DiffReport, 'summary' | 'changes'>;

/** What a cluster runs now. */
export interface Running extends Fetched {
  /** Its Flux objects. None if it has never been applied. */
  readonly compiled?: CompiledCluster;
  /** The objects, by `describeObject`, that the cluster protects from pruning whatever their manifests say. */
  readonly spared?: ReadonlySet<string>;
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
  options: ShipOptions & Allowances,
): Promise<DiffReport> {
  const pairs: RenderedPair[] = [];
  const byFiles = new Map<Running['files'], Transition[]>();
  for (const each of transitions) remember(byFiles, each.running.files, () => []).push(each);
  for (const group of byFiles.values()) pairs.push(...(await renderRunning(fleet, group, options)));
  const { summary, changes, diagnostics } = diffRenders(pairs, { allow: options.allow });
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
  { checkout: { workspace }, project }: PreparedFleet,
  group: readonly Transition[],
  { assume }: ShipOptions,
): Promise<RenderedPair[]> {
  const files = group[0]?.running.files;
  const clusters = group.flatMap(({ running }) => running.compiled ?? []);
  const renderer = await openRenderer(files ? { ...workspace, tree: files, prefix: '.' } : workspace, {
    fleet: { project, clusters, failed: [], diagnostics: [] },
    sources: files && Object.fromEntries(clusters.map((compiled) => [sourceName(compiled), '.'])),
    assume,
    strictSubstitution: false,
  });
  const starts = new Map(renderer.starts.map((start) => [start.name, start]));
  const pairs: RenderedPair[] = [];
  for (const { cluster, running } of group) {
    const start = starts.get(cluster.name);
    const base = start && withProtection(await renderer.render(start), running.spared);
    pairs.push({ name: cluster.name, base, head: cluster.rendered });
  }
  return pairs;
}

/** Flux reads protection from the live object, where someone may have set it by hand. */
function withProtection(cluster: RenderedCluster, spared: ReadonlySet<string> | undefined): RenderedCluster {
  if (!spared?.size) return cluster;
  const protection = { 'kustomize.toolkit.fluxcd.io/prune': 'disabled' };
  const kustomizations = cluster.kustomizations.map((kustomization) => ({
    ...kustomization,
    objects: kustomization.objects.map((each) =>
      spared.has(describeObject(each.object)) ? { ...each, object: annotated(each.object, protection) } : each,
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
