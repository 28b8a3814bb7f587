import { listAt, stringAt } from '../base/data.js';
import {
  type Diagnostic,
  error,
  hasErrors,
  inClusters,
  mergeDiagnostics,
  placeKey,
} from '../diagnostics/diagnostic.js';
import type { Workspace } from '../workspace/workspace.js';
import { below } from '../yaml/locate.js';
import type { Cluster, Dialect, Project, Template } from './model.js';
import { type ClusterFile, readClusterFiles } from './read/clusters.js';
import { inferDialect } from './read/dialect.js';
import { findYamlFile } from './read/discover.js';
import { type Group, readGroups } from './read/groups.js';
import { warnOfIdleSettings } from './read/no-effect.js';
import { readProfiles } from './read/nodes.js';
import { readPatchFiles } from './read/patch-files.js';
import { readResource } from './read/resource.js';
import { readTemplates } from './read/templates.js';
import { Report } from './report.js';
import { checkBootstrapNames } from './resolve/bootstrap.js';
import {
  type ClusterInput,
  checkEntryNames,
  groupValues,
  type Narrowing,
  type ProjectScope,
  resolveCluster,
} from './resolve/cluster.js';
import { stackEntries, unlistedEntries } from './resolve/entries.js';
import { checkUndeployed } from './resolve/undeployed.js';
import { reportUnknownValues } from './resolve/values.js';
import { projectSchema } from './schema/project.js';
import { type ClusterFilter, selectClusters } from './select.js';

export interface LoadOptions {
  readonly filter?: ClusterFilter;
  /** Overrides the project's `spec.compatibility`. */
  readonly compatibility?: Dialect;
}

export interface LoadedProject {
  /** Missing if the project file is absent or too broken to read. */
  readonly project?: Project;
  readonly diagnostics: readonly Diagnostic[];
}

/** Reads and checks a project, reporting every fault that touches the selected clusters. Throws if a filter matches nothing. */
export function loadProject(workspace: Workspace, options: LoadOptions = {}): LoadedProject {
  return loadNarrowed(workspace, options);
}

export function loadNarrowed({ tree, root }: Workspace, options: LoadOptions, narrowing?: Narrowing): LoadedProject {
  // Faults reported here are in what all clusters share, and fail them all.
  const shared = new Report(tree);
  const file = findYamlFile('.', 'kustodian', shared);
  if (file === undefined) {
    const hint = 'Run this inside a project, name one with -p, or start one with "fleetwright init DIR".';
    return { diagnostics: [error('no-project', `there is no kustodian.yaml at or above ${root}`, { hint })] };
  }
  const document = readResource(tree, file, projectSchema);
  shared.add(...document.diagnostics);
  const { resource, source } = document;
  if (!resource) return { diagnostics: shared.diagnostics };
  readPatchFiles(resource.spec ?? {}, below(source, 'spec'), shared);

  const templates = readTemplates(shared);
  const profiles = readProfiles(shared);
  const groups = readGroups(shared);
  const { files, diagnostics: clusterSetFaults } = readClusterFiles(tree);
  shared.add(...clusterSetFaults);
  warnOfIdleSettings([document, ...[...templates.values()].map((template) => template.document), ...files], shared);

  const listed = new Map(files.map((cluster) => [cluster, listedInput(cluster, groups)]));
  const unlisted = (cluster: ClusterFile) => unlistedEntries(listed.get(cluster)?.stacks ?? [], templates.keys());
  const evidence = { project: resource, source, clusters: files, unlisted };
  const dialect = options.compatibility ?? resource.spec?.compatibility ?? inferDialect(evidence, shared);
  const inputs = [...listed.values()].map((input) => ({
    ...input,
    name: input.file.name,
    labels: input.file.labels,
    stacks: dialect === '1.0' ? [...input.stacks, ...unlisted(input.file)] : input.stacks,
  }));

  const scope: ProjectScope = {
    resource,
    source,
    dialect,
    templates,
    profiles,
    wirings: new Map(),
    movedParts: new Map(),
    narrowing,
  };
  checkGroups(groups, new Set(inputs.flatMap((input) => input.groups)), scope, shared);
  const deployed = new Set(inputs.flatMap(templatesOf));
  const undeployed = [...templates.values()].filter(({ name }) => !deployed.has(name));
  shared.add(...checkUndeployed(undeployed, templates, inputs, tree));

  const allFail = hasErrors(shared.diagnostics);
  const diagnostics = [...shared.diagnostics];
  const clusters: Cluster[] = [];
  const failed: string[] = [];
  // A file that does not parse has no labels to select it by, so it could be any selector's.
  if (options.filter?.selector)
    diagnostics.push(...files.flatMap((it) => (it.data === undefined ? it.diagnostics : [])));
  for (const input of selectClusters(inputs, options.filter)) {
    const report = new Report(tree);
    report.add(...input.file.diagnostics);
    for (const name of templatesOf(input)) report.add(...(templates.get(name)?.diagnostics ?? []));
    const cluster = input.file.resource && resolveCluster(input, input.file.resource, scope, report);
    if (cluster) checkBootstrapNames(cluster, report);
    if (cluster && !allFail && !hasErrors(report.diagnostics)) clusters.push(cluster);
    else failed.push(input.name);
    diagnostics.push(...inClusters([input.name], report.diagnostics));
  }

  const usable = [...templates.values()].flatMap(({ template }): [string, Template][] =>
    template ? [[template.name, template]] : [],
  );
  const project = {
    name: resource.metadata.name,
    dialect,
    resource,
    source,
    templates: new Map(usable),
    clusters,
    failed,
  };
  return { project, diagnostics: withoutEchoes(mergeDiagnostics(diagnostics)) };
}

/** A null value is read on as empty text. What that text breaks is no fault of its own. */
function withoutEchoes(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const nulls = new Set(diagnostics.filter(({ code }) => code === 'null-value').map(placeKey));
  return diagnostics.filter((diagnostic) => diagnostic.code === 'null-value' || !nulls.has(placeKey(diagnostic)));
}

function listedInput(file: ClusterFile, allGroups: readonly Group[]): ClusterInput {
  const groups = allGroups.filter(({ matches }) => matches(file.labels));
  return { file, groups, stacks: stackEntries(file, groups) };
}

/** The templates that a cluster deploys; of a broken cluster, those that it seems to. */
function templatesOf({ file, stacks }: ClusterInput): string[] {
  const unread = file.resource ? [] : listAt(file.data, ['spec', 'templates']);
  const guessed = unread.flatMap((entry) => stringAt(entry, ['template']) ?? stringAt(entry, ['name']) ?? []);
  return [...stacks.filter(({ enabled }) => enabled).map(({ template }) => template), ...guessed];
}

function checkGroups(
  groups: readonly Group[],
  used: ReadonlySet<Group>,
  { templates, dialect }: ProjectScope,
  report: Report,
): void {
  const files = [...templates.values()];
  const declared = new Set(files.flatMap(({ template }) => [...(template?.declared ?? [])]));
  for (const group of groups) {
    checkEntryNames(group.spec.templates, group.source, report);
    if (!used.has(group)) {
      report.warning('unused-group', `the group "${group.name}" selects no cluster`, {
        at: below(group.source, 'selector'),
        hint: "Compare the selector with the clusters' metadata.labels.",
      });
    }
    if (files.some(({ broken }) => broken)) continue;
    for (const set of groupValues(group)) reportUnknownValues(set, declared, { owner: 'no template', dialect }, report);
  }
}
