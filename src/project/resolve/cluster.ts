import type { Graph } from '../../graph/graph.js';
import { joinPath, leavesRoot } from '../../workspace/tree/tree.js';
import { below, type SourceRef } from '../../yaml/locate.js';
import type { Cluster, Dialect, EntryStack, Instance, Pin, SettingsBlock, Template } from '../model.js';
import type { ClusterFile } from '../read/clusters.js';
import { groupValues } from '../read/groups.js';
import { checkRequirements, readNodes } from '../read/nodes.js';
import { ownTemplate, type TemplateFiles } from '../read/templates.js';
import { Report } from '../report.js';
import type { ClusterResource } from '../schema/cluster.js';
import type { Node, NodeProfile } from '../schema/node.js';
import { BUILT_IN_DEFAULTS, type ProjectResource } from '../schema/project.js';
import { placeOfSource } from '../source.js';
import { readTerraformValues } from '../terraform/values.js';
import { checkEntries, checkEntryNames, checkGroupsAgree, checkTemplateExists } from './check-entries.js';
import { type ClusterScope, resolveInstance } from './instances.js';
import { mergeFlux } from './merge.js';
import { reportGroupConflicts } from './settings.js';
import { reportUnknownValues, type ValueSet } from './values.js';
import { ownStack, wire } from './wiring.js';

/** What the clusters of a project share. */
export interface ProjectScope {
  readonly resource: ProjectResource;
  readonly source: SourceRef;
  readonly dialect: Dialect;
  /** The current ones. */
  readonly templates: TemplateFiles;
  readonly profiles: ReadonlyMap<string, NodeProfile>;
  readonly graph: Graph;
}

export interface ClusterInput {
  readonly file: ClusterFile;
  readonly resource: ClusterResource;
  readonly pin?: Pin;
  /** Those of its pin, if it has one. */
  readonly templates: TemplateFiles;
  /** Its entries, and in the 1.0 dialect the templates that none mentions. */
  readonly stacks: readonly EntryStack[];
  /**
   * For `diff`: the templates that read no changed file. They are left out, unless Flux settings could make them read
   * other files. The `nodes` folder is left out too, and faults in what is left out go unnoticed.
   */
  readonly skipped?: ReadonlySet<Template>;
}

/** Joins a cluster's file with its groups, templates and nodes. The result is sound only if nothing was reported. */
export function resolveCluster(input: ClusterInput, project: ProjectScope, report: Report): Cluster {
  const { file, resource, pin, templates, stacks, skipped } = input;
  const { name, labels, folder, source, sourceBlocks } = file;
  const { dialect, graph } = project;
  const defaults = { ...BUILT_IN_DEFAULTS, ...project.resource.spec?.defaults, ...resource.spec.defaults };
  checkClusterFile(input, report);
  for (const stack of stacks) {
    checkGroupsAgree(stack, report);
    checkTemplateExists(stack, input, project.templates, report);
  }

  const deployed = stacks.filter(({ enabled }) => enabled);
  for (const { template } of deployed) report.add(...(templates.find(template)?.diagnostics ?? []));
  const { kustomizations } = resource.spec;
  const own = kustomizations?.length ? ownTemplate(kustomizations, source, report) : undefined;
  const wiring = wire({ deployed, own, fluxNamespace: defaults.flux_namespace, templates, revision: pin?.name }, graph);
  report.add(...wiring.diagnostics);
  const skipsNodes = skipped !== undefined && !resource.spec.nodes;
  const nodes = skipsNodes ? [] : nodesOf(input, project, report);
  const scope: ClusterScope = {
    ...settingsOf(input, project, report),
    preservation: defaults.preservation && { mode: defaults.preservation },
    dependencies: wiring.dependencies,
    graph,
  };
  const { substituteFrom, patches, components } = scope.flux ?? {};
  const isSkipped = (template: Template, { written }: EntryStack): boolean =>
    skipped?.has(template) === true &&
    !(substituteFrom || patches || components) &&
    !template.parts.some(({ spec }) => spec.flux) &&
    !written.some(({ entry }) => entry.flux || entry.kustomizations);
  const currentOf = (stack: EntryStack): Template | undefined => project.templates.byName.get(stack.template)?.template;

  const instances: Instance[] = [];
  let isWhole = true;
  for (const [index, stack] of deployed.entries()) {
    const { template, broken = true } = templates.find(stack.template) ?? {};
    // A faulty template may have lost declarations, and every cluster would then report its values.
    isWhole &&= !broken;
    if (!template || isSkipped(template, stack)) continue;
    if (!broken) checkEntries(stack, template, { dialect, pin, current: pin && currentOf(stack) }, report);
    if (!skipsNodes) checkRequirements(template, file, nodes, report);
    const within = broken ? { ...scope, reportedElsewhere: template.declared } : scope;
    instances.push(resolveInstance(stack, template, wiring.instances[index]?.names ?? [], within, report));
  }
  if (own) instances.push(resolveInstance(ownStack(own), own, wiring.instances.at(-1)?.names ?? [], scope, report));
  const isCurrent = (value: string): boolean => deployed.some((stack) => currentOf(stack)?.declared.has(value));
  for (const set of isWhole ? scope.clusterValues : []) {
    reportUnknownValues(set, wiring.declared, { owner: 'no template of the cluster', dialect, pin, isCurrent }, report);
  }
  return {
    name,
    labels,
    folder,
    resource,
    source,
    sourceBlocks,
    pin,
    defaults,
    groups: file.groups.map((group) => group.name),
    instances,
    entries: stacks,
    fluxBlocks: scope.fluxBlocks,
    nodes,
  };
}

/** Remembered apart from the cluster, so that an edit to a group or a template does not read the nodes' files again. */
function nodesOf({ file }: ClusterInput, { graph, profiles }: ProjectScope, report: Report): readonly Node[] {
  const { nodes, diagnostics } = graph.node(`nodes of ${file.name}`, [file.data, profiles], (tree) => {
    const own = new Report(tree, graph.tree);
    return { nodes: readNodes(file, profiles, own), diagnostics: own.diagnostics };
  });
  report.add(...diagnostics);
  return nodes;
}

function settingsOf(
  { file, resource: { spec } }: ClusterInput,
  project: ProjectScope,
  report: Report,
): Omit<ClusterScope, 'dependencies' | 'graph'> {
  const { groups } = file;
  const blocks: SettingsBlock[] = [
    { layer: 'project', settings: { flux: project.resource.spec?.flux }, source: below(project.source, 'spec') },
    ...groups.map(
      (group): SettingsBlock => ({ layer: 'group', settings: { flux: group.spec.flux }, source: group.source, group }),
    ),
    { layer: 'cluster', settings: { flux: spec.flux }, source: below(file.source, 'spec') },
  ];
  const fluxBlocks = blocks.filter(({ settings }) => settings.flux);
  reportGroupConflicts(fluxBlocks, 'the cluster', report);
  const terraform = readTerraformValues(file, report);
  const own: ValueSet | undefined = spec.values && {
    layer: 'cluster',
    values: spec.values,
    source: below(file.source, 'spec'),
  };
  return {
    dialect: project.dialect,
    flux: fluxBlocks.map(({ settings }) => settings.flux).reduce(mergeFlux, undefined),
    fluxBlocks,
    scheduling: spec.scheduling,
    groupValues: groups.flatMap(groupValues),
    clusterValues: [terraform, own].filter((set) => set !== undefined),
    reportedElsewhere: new Set(Object.keys(spec.terraform?.values ?? {})),
  };
}

function checkClusterFile({ file, resource: { spec } }: ClusterInput, report: Report): void {
  checkEntryNames(spec.templates, below(file.source, 'spec'), report);
  if (leavesRoot(joinPath(spec.git?.path ?? '.'))) {
    report.error('path-outside-project', 'git.path leads outside the repository', {
      at: placeOfSource(file, 'git', 'path'),
      hint: "Give the project's folder from the root of the repository.",
    });
  }
}
