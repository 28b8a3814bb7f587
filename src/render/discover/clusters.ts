import { posix } from 'node:path';
import picomatch from 'picomatch';
import { groupBy } from '../../base/group-by.js';
import { type Diagnostic, error, orNothing, warning } from '../../diagnostics/diagnostic.js';
import { suggest } from '../../diagnostics/wording.js';
import { isKustomizationFile } from '../../kustomize/kustomization-file.js';
import { clusterFacts, picks } from '../../settings/clusters.js';
import type { ClusterSetting, Settings } from '../../settings/load.js';
import { joinPath } from '../../workspace/tree/tree.js';
import type { ClusterStart } from '../model.js';
import { findClusters } from './find.js';
import { isInHiddenFolder } from './layout.js';
import type { Found } from './model.js';
import { DEFAULT_NAME, namesOf } from './names.js';
import { ownSources } from './own-sources.js';
import type { Repository } from './repository.js';
import { CLUSTER_FOLDER } from './roots.js';
import { tenantWarnings } from './tenant.js';

export interface Discovery {
  readonly starts: readonly ClusterStart[];
  readonly diagnostics: readonly Diagnostic[];
}

type Named = Found & { readonly name: string };

/**
 * A repository's clusters: those of `entries`, else those that the settings declare, else those that are found.
 * Each way builds on the next, so that a cluster has one name however it is asked for.
 */
export function discoverClusters(
  repository: Repository,
  settings: Settings,
  entries: readonly string[],
  isProject: boolean,
): Discovery {
  const [ofSearch, ofSettings]: [Diagnostic[], Diagnostic[]] = [[], []];
  const unnamed = isProject ? [] : findClusters(repository, ofSearch);
  const isAlone = unnamed.length === 1 && unnamed[0]?.isTemplated && !CLUSTER_FOLDER.test(`${unnamed[0].folder}/`);
  const names = isAlone ? [DEFAULT_NAME] : namesOf(unnamed);
  const found = unnamed.map((cluster, index) => ({ ...cluster, name: names[index] ?? '' }));
  const isDeclared = settings.clusters?.some(({ entry }) => entry !== undefined);
  const all = isDeclared ? declaredClusters(repository, settings, found, ofSettings) : found;
  const given = [...new Set(entries.map(normalEntry))].map((entry) => [entry]);
  const starts = (given.length > 0 ? identified(repository, given, all, isProject) : all).map(
    ({ folder: _, isTemplated: __, ...start }) => ({
      ...start,
      labels: clusterFacts(settings, start).labels ?? {},
    }),
  );
  if (given.length > 0) return { starts, diagnostics: [] };
  const diagnostics = [
    ...(isDeclared ? ofSettings : ofSearch),
    ...unusedItems(
      settings,
      starts.map(({ name }) => name),
    ),
  ];
  if (starts.some(({ tenant }) => tenant) && !isDeclared) diagnostics.push(...tenantWarnings(repository.layout));
  return { starts, diagnostics: starts.length > 0 || isDeclared ? diagnostics : [...diagnostics, NO_CLUSTERS] };
}

const NO_CLUSTERS = error('no-clusters', 'found no Fleetwright project and no Flux Kustomization here', {
  hint: 'Run in a project or a Flux repository, or name it with --project DIR. --entry PATH gives the place where Flux starts.',
});

function normalEntry(entry: string): string {
  const path = joinPath(entry);
  return isKustomizationFile(path) ? posix.dirname(path) : path;
}

const keyOf = (entries: readonly string[]): string => entries.toSorted().join('\n');

/** One cluster for each list of entries. If one of `known` starts from there, it lends its name and its sources. */
function identified(
  repository: Repository,
  lists: readonly (readonly string[])[],
  known: readonly Named[],
  isProject = false,
): Named[] {
  const taken = new Set<Named>();
  const clusters = lists.map((entries): Found & { readonly name?: string } => {
    const folder = (entries[0] ?? '').replace(/(?:^|\/)flux-system(?:\/gotk-sync\.yaml)?$|\.(?:ya?ml|json)$/, '');
    const same = known.find(
      (other) =>
        !taken.has(other) &&
        (keyOf(other.entries) === keyOf(entries) || (entries.length === 1 && other.folder === folder)),
    );
    const isTenant = !isProject && known.every(({ tenant }) => tenant) && holdsNoFlux(repository, entries);
    if (!same)
      return isTenant ? { entries, folder, tenant: true } : { entries, folder, own: ownSources(repository, entries) };
    taken.add(same);
    // The default name says only that there was nothing to tell the cluster from.
    const name = same.name === DEFAULT_NAME && !same.declarations ? undefined : same.name;
    return { ...same, entries, folder, name, foundIn: undefined };
  });
  const strangers = clusters.filter(({ name }) => name === undefined);
  const rivals = known.filter(({ name }) => name !== DEFAULT_NAME);
  const names = namesOf([...strangers, ...rivals]);
  return clusters.map((cluster) => ({ ...cluster, name: cluster.name ?? names[strangers.indexOf(cluster)] ?? '' }));
}

function holdsNoFlux({ layout, fluxFiles }: Repository, [entry = '.', other]: readonly string[]): boolean {
  return !other && layout.isFolder(entry) && ![...layout.filesOf(entry)].some((file) => fluxFiles.has(file));
}

function declaredClusters(
  repository: Repository,
  settings: Settings,
  found: readonly Named[],
  diagnostics: Diagnostic[],
): Named[] {
  const declared = (settings.clusters ?? []).flatMap((item, index) => {
    const refuse = (code: string, message: string, hint: string): never[] => {
      diagnostics.push(error(code, message, { ...settings.placeOf('clusters', index, 'entry'), hint }));
      return [];
    };
    const lists = orNothing(() => entriesOf(repository, item.entry)) ?? [];
    if (item.entry !== undefined && lists.length === 0) {
      return refuse(
        'entry-not-found',
        `the entry ${item.entry} does not exist in this repository`,
        "Give a path or glob from the repository's root.",
      );
    }
    if (item.name !== undefined && lists.length > 1) {
      return refuse(
        'duplicate-name',
        `${lists.length} clusters would be named "${item.name}"`,
        'Remove the name, or list each cluster by itself.',
      );
    }
    return lists.map((entries) => ({ entries, item }));
  });
  // A later item may say more about one of the clusters that a glob has matched.
  const groups = groupBy(declared, ({ entries }) => keyOf(entries));
  const clusters = identified(
    repository,
    groups.map(([{ entries }]) => entries),
    found,
  ).map((cluster, index) => {
    const declarations = groups[index]?.map(({ item }) => item) ?? [];
    return { ...cluster, declarations, name: declarations.findLast(({ name }) => name)?.name ?? cluster.name };
  });
  for (const [{ name }, twin] of groupBy(clusters, (cluster) => cluster.name)) {
    const place =
      twin && settings.placeOf('clusters', settings.clusters?.findLastIndex((item) => item.name === name) ?? 0, 'name');
    if (place)
      diagnostics.push(
        error('duplicate-name', `there are two clusters named "${name}"`, { ...place, hint: 'Rename one.' }),
      );
  }
  return clusters;
}

/** The entries of each cluster that an item declares. A glob matches folders, or else files. */
function entriesOf({ layout }: Repository, entry: ClusterSetting['entry']): string[][] {
  if (entry === undefined) return [];
  const paths = [entry].flat().map(normalEntry);
  if (paths.every((path) => layout.tree.kind(path))) return [paths];
  if (typeof entry !== 'string') return [];
  const isMatch = picomatch(joinPath(entry), { dot: true });
  const [folders = [], files = []] = [layout.folders, layout.files].map((all) =>
    all.filter((path) => isMatch(path) && isInHiddenFolder(`${path}/`) === isInHiddenFolder(`${entry}/`)),
  );
  return (folders.length > 0 ? folders : files).map((path) => [normalEntry(path)]);
}

/** A warning for each item of the settings that was meant to pick clusters by name, and picks none. */
export function unusedItems(settings: Settings, names: readonly string[], isProject = false): Diagnostic[] {
  return (settings.clusters ?? []).flatMap((item, index) => {
    if (isProject && (item.entry ?? item.labels)) {
      const details = {
        ...settings.placeOf('clusters', index),
        hint: "A project's clusters and their labels are in clusters/NAME/cluster.yaml.",
      };
      return warning('no-effect', '"entry" and "labels" have no effect in a project', details);
    }
    if (item.entry !== undefined || names.some((name) => picks(item, name))) return [];
    const details = {
      ...settings.placeOf('clusters', index, 'name'),
      hint: suggest(item.name ?? '', names, 'clusters'),
    };
    return warning('no-match', `no cluster matches "${item.name}"`, details);
  });
}
