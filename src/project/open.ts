import { type Diagnostic, diagnosticsOf, hasErrors, inClusters, placeKey } from '../diagnostics/diagnostic.js';
import type { Graph } from '../graph/graph.js';
import type { Workspace } from '../workspace/workspace.js';
import { locate } from '../yaml/locate.js';
import type { Cluster, Dialect, Pin, SharedProject, Template } from './model.js';
import { openPin } from './pin.js';
import { type ClusterFile, readClusterFiles } from './read/clusters.js';
import { inferDialect } from './read/dialect.js';
import { readGroups } from './read/groups.js';
import { warnOfIgnoredSettings } from './read/no-effect.js';
import { readProfiles } from './read/nodes.js';
import { noProject, readProjectFile } from './read/project.js';
import { readTemplates, templatesAt } from './read/templates.js';
import { Report } from './report.js';
import { checkBootstrapNames } from './resolve/bootstrap.js';
import { type ClusterInput, type ProjectScope, resolveCluster } from './resolve/cluster.js';
import { stacksOf, unlistedEntries } from './resolve/entries.js';
import { checkGroups, checkTemplates, templatesOf } from './resolve/unused.js';
import { type ClusterFilter, selectClusters } from './select.js';
import { placeOfPin } from './source.js';
import { warnOfUnfetchedSources } from './sources/declared.js';

export interface LoadOptions {
  readonly filter?: ClusterFilter;
  /** Overrides the project's `spec.compatibility`. */
  readonly compatibility?: Dialect;
}

export interface OpenOptions extends LoadOptions {
  /** Read only the clusters in these folders. What is then said of the project as a whole, its dialect too, may be wrong. */
  readonly clusterFolders?: readonly string[];
}

/** For `diff`: which of a cluster's templates are wanted. Faults in the rest go unnoticed. */
export type TemplateChoice = (cluster: Pick<Cluster, 'resource'>) => (template: Template) => boolean;

export interface ResolvedCluster {
  /** Missing if it has an error, or if the files that all clusters share have one. */
  readonly cluster?: Cluster;
  /** Those of its own file, its groups and its templates. Each names the cluster. */
  readonly diagnostics: readonly Diagnostic[];
}

/** A project whose shared files are read. Each cluster is then resolved from those and its own files alone. */
export interface OpenProject {
  /** Missing if the project file is absent or too broken to read. */
  readonly project?: SharedProject;
  /** Those that belong to no one cluster. */
  readonly diagnostics: readonly Diagnostic[];
  /** The selected ones, broken or not, in the filter's order. */
  readonly clusters: readonly ClusterFile[];
  /** Gives the same `cluster` for as long as nothing that it was made from changes. */
  resolve(file: ClusterFile, choice?: TemplateChoice): ResolvedCluster;
}

/** Throws if a filter matches nothing. */
export function openProject(workspace: Workspace, options: OpenOptions, graph: Graph): OpenProject {
  const { tree } = graph;
  const document = graph.node('project file', [], readProjectFile);
  if (!document?.resource) {
    return {
      diagnostics: document?.diagnostics ?? [noProject(workspace)],
      clusters: [],
      resolve: () => ({ diagnostics: [] }),
    };
  }
  const { resource, source } = document;
  const templates = readTemplates(graph, workspace.prefix);
  const { groups, ...ofGroups } = readGroups(graph);
  const { files, ...ofClusters } = readClusterFiles(tree, graph, options.clusterFolders);
  const { profiles, ...ofProfiles } = graph.node('profiles', [], (tree) => {
    const report = new Report(tree);
    return { profiles: readProfiles(report), diagnostics: report.diagnostics };
  });

  const shared = new Report(tree);
  for (const { diagnostics } of [document, templates, ofProfiles, ofGroups, ofClusters]) shared.add(...diagnostics);
  warnOfIgnoredSettings([document, ...templates.byName.values(), ...files], shared);
  warnOfUnfetchedSources(document, shared);
  const unlisted = ({ stacks }: ClusterFile) => unlistedEntries(stacks, templates.byName.keys());
  const evidence = { project: resource, source, clusters: files, unlisted };
  const dialect = options.compatibility ?? resource.spec?.compatibility ?? inferDialect(evidence, shared);
  const allFail = hasErrors(shared.diagnostics);

  const scope: ProjectScope = { resource, source, dialect, templates, profiles, graph };
  checkGroups(groups, files, workspace, scope, shared);
  checkTemplates(files, scope, shared);
  // A file that does not parse has no labels to select it by, so it could be any selector's.
  if (options.filter?.selector) shared.add(...files.flatMap((it) => (it.data === undefined ? it.diagnostics : [])));

  const usable = [...templates.byName.values()].flatMap(({ template }) => template ?? []);
  // Two files of one name have that fault each, and fail as one cluster.
  const distinct = files.filter(({ name }, index) => name !== files[index - 1]?.name);
  return {
    project: {
      name: resource.metadata.name,
      dialect,
      resource,
      source,
      templates: new Map(usable.map((it) => [it.name, it])),
      clusterNames: new Set(files.map(({ name }) => name)),
    },
    diagnostics: shared.diagnostics,
    clusters: selectClusters(distinct, options.filter),
    resolve(file, choice) {
      const resolved = resolveFile(file, workspace, scope, choice);
      return allFail ? { diagnostics: resolved.diagnostics } : resolved;
    },
  };
}

function resolveFile(
  file: ClusterFile,
  workspace: Workspace,
  scope: ProjectScope,
  choice?: TemplateChoice,
): ResolvedCluster {
  const { name, resource } = file;
  const { graph } = scope;
  const failed = (...faults: Diagnostic[]): ResolvedCluster => ({
    diagnostics: inClusters([name], [...file.diagnostics, ...faults]),
  });
  if (!resource)
    return failed(...templatesOf(file, scope).flatMap((it) => scope.templates.find(it)?.diagnostics ?? []));
  let pin: Pin | undefined;
  let { templates } = scope;
  try {
    pin = openPin(workspace, { resource }, graph);
    if (pin) templates = graph.derive(templatesAt, pin);
  } catch (caught) {
    const place = locate(graph.tree, placeOfPin(file));
    return failed(...diagnosticsOf(caught).map((fault) => ({ ...fault, ...place })));
  }
  const stacks = stacksOf(file.stacks, templates.byName.keys(), scope.dialect);
  const used = stacks.map(({ template }) => templates.find(template));
  const wants = choice?.({ resource });
  const skipped = wants && new Set(used.flatMap((it) => (it?.template && !wants(it.template) ? it.template : [])));

  const current = pin ? stacks.map(({ template }) => scope.templates.find(template)) : [];
  const inputs = [file, scope.resource, scope.dialect, scope.profiles, pin, templates.names, ...used, ...current];
  const key = skipped ? `part of cluster ${name}` : `cluster ${name}`;
  return graph.node(key, skipped ? [...inputs, ...skipped] : inputs, (tree) =>
    resolveInput({ file, resource, pin, templates, stacks, skipped }, scope, new Report(tree, graph.tree)),
  );
}

/** Lets go of what `resolve` keeps of a cluster. */
export function forgetCluster(graph: Graph, name: string): void {
  for (const key of ['cluster', 'part of cluster', 'nodes of']) graph.forget(`${key} ${name}`);
}

function resolveInput(input: ClusterInput, scope: ProjectScope, report: Report): ResolvedCluster {
  const { file } = input;
  report.add(...file.diagnostics);
  const cluster = resolveCluster(input, scope, report);
  checkBootstrapNames(cluster, report);
  const diagnostics = inClusters([file.name], withoutFollowOnFaults(report.diagnostics, file));
  return hasErrors(diagnostics) ? { diagnostics } : { cluster, diagnostics };
}

/** What follows from a key being dropped: it may have been `values` or `templates`, misspelled. */
const CAUSED_BY_UNKNOWN_KEY = new Set(['missing-value', 'unused-value', 'dependency-not-deployed']);

/** A null value is read on as empty text, and an unknown key is dropped. What that breaks is no fault of its own. */
function withoutFollowOnFaults(diagnostics: readonly Diagnostic[], file: ClusterFile): readonly Diagnostic[] {
  const nulls = new Set(diagnostics.filter(({ code }) => code === 'null-value').map(placeKey));
  const droppedKey = file.diagnostics.some(({ code }) => code === 'unknown-key');
  return diagnostics.filter(
    (it) =>
      it.code === 'null-value' || !(nulls.has(placeKey(it)) || (droppedKey && CAUSED_BY_UNKNOWN_KEY.has(it.code))),
  );
}
