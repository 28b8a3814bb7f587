import { remember } from '../../base/remember.js';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { suggest } from '../../diagnostics/wording.js';
import { joinPath, leavesRoot } from '../../workspace/tree/tree.js';
import { below, type SourceRef } from '../../yaml/locate.js';
import type { Cluster, Dependency, Dialect, Instance, SettingsBlock, Template, TemplatePart } from '../model.js';
import type { ClusterFile } from '../read/clusters.js';
import type { Group } from '../read/groups.js';
import { checkRequirements, readNodes } from '../read/nodes.js';
import { ownTemplate, type TemplateFile } from '../read/templates.js';
import { Report, reportDuplicates } from '../report.js';
import type { ClusterResource } from '../schema/cluster.js';
import type { Entry } from '../schema/entry.js';
import type { NodeProfile } from '../schema/node.js';
import { BUILT_IN_DEFAULTS, type ProjectResource } from '../schema/project.js';
import { readTerraformValues } from '../terraform/values.js';
import { type FluxName, type NamedInstance, resolveDependencies } from './dependencies.js';
import type { EntryStack } from './entries.js';
import { type ClusterScope, checkEntries, checkGroupsAgree, fluxName, resolveInstance } from './instances.js';
import { mergeFlux } from './merge.js';
import { reportGroupConflicts } from './settings.js';
import { reportUnknownValues, type ValueSet } from './values.js';

/** What the clusters of a project share. */
export interface ProjectScope {
  readonly resource: ProjectResource;
  readonly source: SourceRef;
  readonly dialect: Dialect;
  readonly templates: ReadonlyMap<string, TemplateFile>;
  readonly profiles: ReadonlyMap<string, NodeProfile>;
  /** Clusters that deploy the same instances under the same names are wired once. */
  readonly wirings: Map<string, Wiring>;
  readonly movedParts: Map<TemplatePart, Map<string, TemplatePart>>;
  readonly narrowing?: Narrowing;
}

/**
 * For `diff`: of each cluster, load only the chosen templates and those that the cluster gives Flux settings, and no
 * `nodes` folder. Faults in the rest go unnoticed.
 */
export type Narrowing = (cluster: ClusterResource) => (template: Template) => boolean;

export interface Wiring {
  readonly instances: readonly NamedInstance[];
  readonly dependencies: ReadonlyMap<FluxName, readonly Dependency[]>;
  /** Every value name that these instances declare. */
  readonly declared: ReadonlySet<string>;
  readonly diagnostics: readonly Diagnostic[];
}

export interface ClusterInput {
  readonly file: ClusterFile;
  readonly groups: readonly Group[];
  readonly stacks: readonly EntryStack[];
}

/** Joins a cluster's file with its groups, templates and nodes. The result is sound only if nothing was reported. */
export function resolveCluster(
  input: ClusterInput,
  resource: ClusterResource,
  project: ProjectScope,
  report: Report,
): Cluster {
  const { file, groups, stacks } = input;
  const { name, labels, folder, source } = file;
  const defaults = { ...BUILT_IN_DEFAULTS, ...project.resource.spec?.defaults, ...resource.spec.defaults };
  checkClusterFile(resource, below(source, 'spec'), report);
  for (const stack of stacks) checkStack(stack, project, report);

  const deployed = stacks.filter(({ enabled }) => enabled);
  const { kustomizations } = resource.spec;
  const own = kustomizations?.length ? ownTemplate(kustomizations, source, report) : undefined;
  const wiring = wire(deployed, own, defaults.flux_namespace, project, report);
  const skipsNodes = project.narrowing !== undefined && !resource.spec.nodes;
  const nodes = skipsNodes ? [] : readNodes(file, project.profiles, report);
  const scope: ClusterScope = {
    ...settingsOf(input, resource, project, report),
    preservation: defaults.preservation && { mode: defaults.preservation },
    dependencies: wiring.dependencies,
    movedParts: project.movedParts,
  };
  const wants =
    scope.flux?.substituteFrom || scope.flux?.patches || scope.flux?.components
      ? undefined
      : project.narrowing?.(resource);
  const instances: Instance[] = [];
  let isWhole = true;
  for (const [index, stack] of deployed.entries()) {
    const { template, broken = true } = project.templates.get(stack.template) ?? {};
    // A faulty template may have lost declarations, and every cluster would then report its values.
    isWhole &&= !broken;
    if (!template) continue;
    if (
      wants?.(template) === false &&
      !template.parts.some(({ spec }) => spec.flux) &&
      !stack.written.some(({ entry }) => entry.flux || entry.kustomizations)
    )
      continue;
    if (!broken) checkEntries(stack, template, project.dialect, report);
    if (!skipsNodes) checkRequirements(template, file, nodes, report);
    const within = broken ? { ...scope, excused: template.declared } : scope;
    instances.push(resolveInstance(stack, template, wiring.instances[index]?.names ?? [], within, report));
  }
  if (own) instances.push(resolveInstance(ownStack(own), own, wiring.instances.at(-1)?.names ?? [], scope, report));
  for (const set of isWhole ? scope.clusterValues : []) {
    reportUnknownValues(
      set,
      wiring.declared,
      { owner: 'no template of the cluster', dialect: project.dialect },
      report,
    );
  }
  return {
    name,
    labels,
    folder,
    resource,
    source,
    defaults,
    groups: groups.map((group) => group.name),
    instances,
    entries: stacks,
    fluxBlocks: scope.fluxBlocks,
    nodes,
  };
}

function ownStack({ name }: Template): EntryStack {
  return { name, template: name, enabled: true, written: [] };
}

function settingsOf(
  { file, groups }: ClusterInput,
  { spec }: ClusterResource,
  project: ProjectScope,
  report: Report,
): Omit<ClusterScope, 'dependencies' | 'movedParts'> {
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
    excused: new Set(Object.keys(spec.terraform?.values ?? {})),
  };
}

export function groupValues({ name, priority, spec: { values }, source }: Group): ValueSet[] {
  return values ? [{ layer: 'group', values, source, via: () => name, priority }] : [];
}

export function checkEntryNames(entries: readonly Entry[] | undefined, spec: SourceRef, report: Report): void {
  if (!entries || new Set(entries.map(({ name }) => name)).size === entries.length) return;
  reportDuplicates(
    entries,
    'entries',
    ({ name }, index) => ({ name, at: below(spec, 'templates', index, 'name') }),
    report,
  );
}

function checkClusterFile({ spec }: ClusterResource, source: SourceRef, report: Report): void {
  checkEntryNames(spec.templates, source, report);
  if (leavesRoot(joinPath(spec.git?.path ?? '.'))) {
    report.error('path-outside-project', 'git.path leads outside the repository', {
      at: below(source, 'git', 'path'),
      hint: "Give the project's folder from the root of the repository.",
    });
  }
}

function checkStack(stack: EntryStack, { templates }: ProjectScope, report: Report): void {
  checkGroupsAgree(stack, report);
  if (templates.has(stack.template)) return;
  const { entry, source } =
    stack.written.findLast(({ entry }) => entry.template !== undefined) ?? stack.written[0] ?? {};
  if (!source) return;
  report.error('unknown-template', `there is no template "${stack.template}"`, {
    at: below(source, entry?.template === undefined ? 'name' : 'template'),
    hint: suggest(stack.template, templates.keys(), 'templates'),
  });
}

function wire(
  deployed: readonly EntryStack[],
  own: Template | undefined,
  fluxNamespace: string,
  project: ProjectScope,
  clusterReport: Report,
): Wiring {
  const named = (stack: EntryStack, template = project.templates.get(stack.template)?.template): NamedInstance => {
    const names = template?.parts.map((part) => fluxName(stack, part, fluxNamespace)) ?? [];
    return { name: stack.name, templateName: stack.template, template, names };
  };
  const signature = (stack: EntryStack): string => {
    const mayRename = stack.written.some(({ entry }) => entry.kustomizations);
    return `${stack.name}:${stack.template}:${mayRename ? JSON.stringify(named(stack).names) : ''}`;
  };
  const make = (): Wiring => {
    const report = new Report(clusterReport.tree);
    const instances = [...deployed.map((stack) => named(stack)), ...(own ? [named(ownStack(own), own)] : [])];
    const dependencies = resolveDependencies(instances, [...project.templates.keys()], report);
    const declared = new Set(instances.flatMap(({ template }) => [...(template?.declared ?? [])]));
    return { instances, dependencies, declared, diagnostics: report.diagnostics };
  };
  const wiring = own
    ? make()
    : remember(project.wirings, `${fluxNamespace} ${deployed.map(signature).join(' ')}`, make);
  clusterReport.add(...wiring.diagnostics);
  return wiring;
}
