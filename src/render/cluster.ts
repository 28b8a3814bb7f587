import { isDeepStrictEqual } from 'node:util';
import { covers } from '../base/data.js';
import { targetCluster } from '../cluster/index.js';
import type { Gap, RenderedKustomization, RenderedObject } from '../cluster/model.js';
import { Redactor } from '../cluster/redact.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { hasErrors, inClusters } from '../diagnostics/diagnostic.js';
import { pathOf } from '../flux/kinds/kustomization.js';
import type { SourceName } from '../flux/kinds/source.js';
import type { Artifact, FluxBehaviour } from '../flux/model.js';
import { installsFlux } from '../flux/version.js';
import { isFluxKustomization, objectKey } from '../kubernetes/object.js';
import { cycle, endlessNesting, entryFailure, namesake, unknownVariables, unsettled } from './cluster-faults.js';
import type { Entry } from './discover/entry.js';
import { expanderOf } from './expanders/index.js';
import { Made } from './expanders/made.js';
import type { Expand } from './expanders/model.js';
import { Lookups } from './lookups.js';
import type { ClusterStart, KustomizationChoice, RenderedCluster, RenderOptions } from './model.js';
import type { Definition, Reconciled, Surroundings } from './reconcile.js';
import { definitionOf, gapsInBuild, reconcile, shapesCluster } from './reconcile.js';
import type { Artifacts } from './sources/artifacts.js';
import { sourceResolver } from './sources/index.js';
import type { Outside } from './sources/outside.js';
import { assumedBy, versionsOf } from './with-settings.js';

/** Each pass settles at least one more link in a chain of objects that take values from one another. */
const MAX_PASSES = 64;
/** A Kustomization can make children with new names without end, by substitution. */
const MAX_NESTING = 32;
const MAX_NESTED_KUSTOMIZATIONS = 20_000;

/** What the clusters of one renderer share. */
export interface FleetContext {
  readonly options: RenderOptions;
  readonly artifacts: Artifacts;
  readonly outside: Outside;
  readonly expand: Expand;
  /** How Flux behaves, given the object that installs it. Equal settings are the same object. */
  fluxOf(installer: RenderedObject | undefined, version: string | undefined): FluxSettings;
}

export interface FluxSettings extends Pick<Surroundings, 'flux' | 'buildOptions'> {
  /** The cluster's own Flux. `flux` is the same, with the caller's say on strictness. */
  readonly installed: FluxBehaviour;
}

/**
 * Renders one cluster. Flux retries until everything that an object refers to exists, so the order of objects must
 * not matter. This goes over the cluster again until every look-up of a pass still has the same answer at its end,
 * and the expanders make nothing new to follow. Most clusters take one pass.
 */
export async function renderCluster(
  start: ClusterStart,
  entry: Entry,
  { options, artifacts, outside, expand, fluxOf }: FleetContext,
  choose?: KustomizationChoice,
  expands?: (object: RenderedObject) => boolean,
): Promise<RenderedCluster> {
  const { name, labels, compiled } = start;
  const { graph } = artifacts;
  const { sources = {} } = options;
  const assumed = assumedBy(artifacts, options, start);
  const { fluxVersion, ...versions } = versionsOf(options, start);
  const mapped = new Map(Object.entries(sources));
  const providers = new Set<string>();
  const lastGood = new Map<string, readonly RenderedObject[]>();
  let installer = compiled ? undefined : entry.objects.find(({ object }) => installsFlux(object));
  let made = new Made();
  let earlier: Lookups | undefined;

  // A chart can see every API that its cluster serves, so with charts all Kustomizations are rendered.
  const wants: Surroundings['wants'] = ({ manifest, key }, build) =>
    !choose ||
    options.helm ||
    choose(manifest, build) ||
    providers.has(key) ||
    (build !== undefined && graph.derive(shapesCluster, build));
  const isExpanded = (rendered: RenderedObject, owner?: RenderedKustomization): boolean => {
    const expander = expanderOf(rendered.object);
    if (!expander?.option) return expander !== undefined;
    const isChosen = !owner || !choose || choose(owner.definition, owner.build);
    return Boolean(options[expander.option]) && isChosen && (expands?.(rendered) ?? true);
  };

  for (let passes = 1; ; passes++) {
    const lookups = new Lookups(graph, assumed, entry.objects, earlier);
    const { find } = lookups;
    const settings = fluxOf(installer, fluxVersion);
    const resolve = sourceResolver({
      artifacts,
      outside,
      mapped,
      start,
      bootstrap: entry.bootstrap,
      find,
      fluxVersion: settings.flux.version,
    });
    const artifact = (source: SourceName, definedBy?: RenderedObject): Artifact | undefined =>
      resolve(source, definedBy).artifact;
    const surroundings = { ...settings, graph, resolve, find, wants, pathVariables: entry.pathVariables };
    const walk = walkCluster(entry, surroundings, { lookups, made, lastGood, rootsMayBeRendered: !compiled });
    const own = compiled ? entry.objects : notApplied(entry.objects, walk.steps);
    installer = walk.installer ?? installer;

    const outdated = lookups.outdated();
    const missed = choose ? unselectedProviders(walk.steps, lookups) : [];
    let isSettled = outdated.length + missed.length === 0 && fluxOf(installer, fluxVersion) === settings;
    const view = { ...versions, assumed, flux: settings.installed, find, artifact };
    if (isSettled && walk.complete) {
      const next = await made.again(own, walk.steps, isExpanded, (objects) =>
        expand(objects, { ...view, ...made.merged(own, walk.steps) }),
      );
      isSettled = next.agreesWith(
        made,
        (rendered) => isFluxKustomization(rendered.object) || isExpanded(rendered) || lookups.wasAskedFor(rendered),
      );
      made = next;
      // An expander looks objects up too.
      missed.push(...(choose ? unselectedProviders(walk.steps, lookups) : []));
      isSettled &&= missed.length === 0;
    }

    if (isSettled || !walk.complete || passes === MAX_PASSES) {
      const faults = [
        ...entry.diagnostics,
        ...walk.diagnostics,
        ...(isSettled || !walk.complete ? [] : [unsettled(outdated)]),
      ];
      const complete = isSettled && walk.complete && !hasErrors(entry.diagnostics);
      const gaps = [
        ...(complete ? [] : [entryFailure(start, faults)]),
        ...walk.gaps,
        ...made.gaps(),
        ...(own.length > 0 && entry.build ? gapsInBuild(undefined, entry.build) : []),
      ];
      const diagnostics = [...entry.diagnostics];
      for (const step of walk.steps) {
        for (const diagnostic of step.diagnostics) diagnostics.push(diagnostic);
        for (const gap of step.gaps) gaps.push(gap);
      }
      diagnostics.push(
        ...made.diagnostics(),
        ...unknownVariables(walk.steps),
        ...faults.slice(entry.diagnostics.length),
      );
      const content = { ...view, ...made.merged(own, walk.steps), gaps, complete, diagnostics };
      const shown = inClusters([name], new Redactor([content]).diagnostics(diagnostics));
      return {
        ...content,
        name,
        labels,
        compiled,
        bootstrap: entry.bootstrap,
        entryBuild: entry.build,
        tenant: start.tenant,
        diagnostics: shown,
      };
    }

    earlier = lookups;
    for (const key of missed) providers.add(key);
    for (const { key, kustomization } of walk.steps)
      if (kustomization.status === 'rendered') lastGood.set(key, kustomization.objects);
  }
}

interface Pass {
  readonly lookups: Lookups;
  /** What the expanders made in the pass before. */
  readonly made: Made;
  /** What each Kustomization held in the last pass in which it did not fail, by key. */
  readonly lastGood: ReadonlyMap<string, readonly RenderedObject[]>;
  /** Outside a project, a Kustomization may render a later version of one that the cluster starts from. */
  readonly rootsMayBeRendered: boolean;
}

interface Walk {
  readonly steps: readonly Reconciled[];
  readonly diagnostics: readonly Diagnostic[];
  readonly gaps: readonly Gap[];
  readonly complete: boolean;
  readonly installer?: RenderedObject;
}

/** Reconciles the entry's Kustomizations, then their children, and so on: each once. */
function walkCluster(entry: Entry, cluster: Surroundings, { lookups, made, lastGood, rootsMayBeRendered }: Pass): Walk {
  const read = (manifest: RenderedObject): Definition => cluster.graph.derive(definitionOf, manifest);
  const isKustomization = ({ object }: RenderedObject): boolean => isFluxKustomization(object);
  // A map's loop also visits what is added during it.
  const queue = new Map<string, Definition>();
  const madeByEntry = made.by(undefined, entry.objects);
  for (const root of [...entry.roots, ...madeByEntry.filter(isKustomization).map(read)])
    if (!queue.has(root.key)) queue.set(root.key, root);
  lookups.add(madeByEntry);
  const rootKeys = new Set(queue.keys());
  const ancestors = new Map<string, readonly string[]>();
  // For each Kustomization that came through a `kubeConfig`, the cluster whose Flux runs it.
  const homes = new Map<string, string>();
  const gaps: Gap[] = [];
  const steps: Reconciled[] = [];
  const diagnostics: Diagnostic[] = [];
  let installer: RenderedObject | undefined;

  for (const queued of queue.values()) {
    // What the cluster ends up with is the Kustomization as its parent renders it, patches and all.
    const rendered =
      rootsMayBeRendered &&
      steps.length < rootKeys.size &&
      lookups.find('Kustomization', queued.namespace, queued.manifest.object.metadata.name);
    const definition = rendered && !covers(rendered.unknownPaths ?? [], ['spec', 'path']) ? read(rendered) : queued;
    const home = homes.get(queued.key) ?? '';
    const step = reconcile(definition, home ? { ...cluster, find: (...name) => lookups.find(...name, home) } : cluster);
    const target = targetCluster(step.kustomization) || home;
    const { status, objects } = step.kustomization;
    steps.push(step);
    // One that fails because of its own ConfigMap must keep it, or the passes would take turns for ever.
    lookups.add(status === 'failed' ? (lastGood.get(step.key) ?? objects) : objects, target);
    if (step.children.length === 0) continue;

    const madeHere = made.by(step.key, step.children);
    lookups.add(madeHere, target);
    installer ??= step.children.find(({ object }) => installsFlux(object));
    const children = [...step.children, ...madeHere].filter(isKustomization).map(read);
    const line = [...(ancestors.get(step.key) ?? []), step.key];
    if (
      children.length > 0 &&
      (line.length > MAX_NESTING || queue.size - rootKeys.size + children.length > MAX_NESTED_KUSTOMIZATIONS)
    ) {
      return {
        steps,
        gaps,
        diagnostics: [...diagnostics, endlessNesting(definition, MAX_NESTING, MAX_NESTED_KUSTOMIZATIONS)],
        complete: false,
      };
    }
    for (const child of children) {
      const first = queue.get(child.key);
      const isElsewhere = target !== (homes.get(child.key) ?? '');
      // A root that its own cluster renders again has been reconciled in that form.
      const hasOtherPath =
        first && pathOf(first.manifest.object) !== pathOf(child.manifest.object) && !rootKeys.has(child.key);
      if (first && (isElsewhere ? !isAlike(first, child) : hasOtherPath)) {
        const { gap, notice } = namesake(child);
        gaps.push(gap);
        diagnostics.push(notice);
      }
      // A bootstrap Kustomization contains itself.
      if (child.key === step.key || (first && isElsewhere)) continue;
      if (line.includes(child.key)) diagnostics.push(cycle(child, line));
      else if (!ancestors.has(child.key)) ancestors.set(child.key, line);
      if (first) continue;
      queue.set(child.key, child);
      if (target) homes.set(child.key, target);
    }
  }
  return { steps, diagnostics, gaps, complete: true, installer };
}

/** Whether two Kustomizations apply the same objects, whichever clusters they run in. */
function isAlike(first: Definition, second: Definition): boolean {
  return (
    first.substituteFrom.length === 0 && isDeepStrictEqual(first.manifest.object.spec, second.manifest.object.spec)
  );
}

/** A bootstrap Kustomization applies the entry's own files, whose objects must not count twice. */
function notApplied(entry: readonly RenderedObject[], steps: readonly Reconciled[]): readonly RenderedObject[] {
  const files = new Set(entry.map(({ source }) => source.file));
  const place = ({ source, object, substitution }: RenderedObject): string =>
    `${source.file}\0${source.document}\0${objectKey(substitution?.before ?? object)}`;
  const again = steps.flatMap(({ kustomization }) =>
    kustomization.objects.filter(({ source }) => files.has(source.file)),
  );
  const applied = new Set(again.map(place));
  return entry.filter((object) => !applied.has(place(object)));
}

/** The Kustomizations that the caller left out, but that may hold an object which another one asked for. */
function unselectedProviders(steps: readonly Reconciled[], lookups: Lookups): string[] {
  return steps.flatMap(({ key, kustomization: { status, build } }) =>
    status === 'unselected' && lookups.wasAsked && build?.objects.some((built) => lookups.wasAskedFor(built))
      ? key
      : [],
  );
}
