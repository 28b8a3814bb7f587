import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { suggest } from '../../diagnostics/wording.js';
import { joinPath, leavesRoot } from '../../workspace/tree/tree.js';
import { below, type SourceRef } from '../../yaml/locate.js';
import type { Cluster, Dependency, Dialect, Instance, Template } from '../model.js';
import type { ClusterFile } from '../read/clusters.js';
import { type Group, reportGroupConflicts } from '../read/groups.js';
import { checkRequirements, readNodes } from '../read/nodes.js';
import type { TemplateFile } from '../read/templates.js';
import { Report, reportDuplicates } from '../report.js';
import type { ClusterResource } from '../schema/cluster.js';
import type { Entry } from '../schema/entry.js';
import type { NodeProfile } from '../schema/node.js';
import { BUILT_IN_DEFAULTS, type ProjectResource } from '../schema/project.js';
import { readTerraformValues } from '../terraform/values.js';
import { type NamedInstance, resolveDependencies } from './dependencies.js';
import type { EntryStack } from './entries.js';
import { type ClusterScope, checkEntries, checkGroupsAgree, fluxName, resolveInstance } from './instances.js';
import { mergeFlux } from './merge.js';
import { reportUnknownValues, type ValueSet } from './values.js';

/** What the clusters of a project share. */
export interface ProjectScope {
  readonly resource: ProjectResource;
  readonly dialect: Dialect;
  readonly templates: ReadonlyMap<string, TemplateFile>;
  readonly profiles: ReadonlyMap<string, NodeProfile>;
  /** Clusters that deploy the same instances under the same names are wired once. */
  readonly wirings: Map<string, Wiring>;
  readonly narrowing?: Narrowing;
}

/**
 * For `diff`: of each cluster, load only the chosen templates and those that the cluster gives Flux settings, and no
 * `nodes` folder. Faults in the rest go unnoticed.
 */
export type Narrowing = (cluster: ClusterResource) => (template: Template) => boolean;

export interface Wiring {
  readonly instances: readonly NamedInstance[];
  readonly dependencies: ReadonlyMap<string, readonly Dependency[]>;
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
  const wiring = wire(deployed, defaults.flux_namespace, project, report);
  const skipsNodes = project.narrowing !== undefined && !resource.spec.nodes;
  const nodes = skipsNodes ? [] : readNodes(file, project.profiles, report);
  const scope: ClusterScope = {
    ...settingsOf(input, resource, project, report),
    preservation: defaults.preservation && { mode: defaults.preservation },
    dependencies: wiring.dependencies,
  };
  const wants = scope.flux?.substituteFrom || scope.flux?.patches ? undefined : project.narrowing?.(resource);
  const instances: Instance[] = [];
  let isWhole = true;
  for (const [index, stack] of deployed.entries()) {
    const { template, broken = true } = project.templates.get(stack.template) ?? {};
    // A faulty template may have lost declarations, and every cluster would then report its values.
    isWhole &&= !broken;
    if (!template) continue;
    if (wants?.(template) === false && !stack.written.some(({ entry }) => entry.flux || entry.kustomizations)) continue;
    if (!broken) checkEntries(stack, template, project.dialect, report);
    if (!skipsNodes) checkRequirements(template, file, nodes, report);
    const own = broken ? { ...scope, excused: template.declared } : scope;
    instances.push(resolveInstance(stack, template, wiring.instances[index]?.names ?? [], own, report));
  }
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
    nodes,
  };
}

function settingsOf(
  { file, groups }: ClusterInput,
  { spec }: ClusterResource,
  project: ProjectScope,
  report: Report,
): Omit<ClusterScope, 'dependencies'> {
  const groupFlux = groups.map(({ name, spec, source }) => ({
    group: name,
    settings: spec.flux,
    source: below(source, 'flux'),
  }));
  reportGroupConflicts(groupFlux, spec.flux, 'the Flux settings', report);
  const terraform = readTerraformValues(file, report);
  const own: ValueSet | undefined = spec.values && {
    layer: 'cluster',
    values: spec.values,
    source: below(file.source, 'spec'),
  };
  return {
    dialect: project.dialect,
    flux: [...groups.map((group) => group.spec.flux), spec.flux].reduce(mergeFlux, project.resource.spec?.flux),
    scheduling: spec.scheduling,
    groupValues: groups.flatMap(groupValues),
    clusterValues: [terraform, own].filter((set) => set !== undefined),
    excused: new Set(Object.keys(spec.terraform?.values ?? {})),
  };
}

export function groupValues({ name, spec: { values }, source }: Group): ValueSet[] {
  return values ? [{ layer: 'group', values, source, via: () => name }] : [];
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
  fluxNamespace: string,
  project: ProjectScope,
  clusterReport: Report,
): Wiring {
  const named = (stack: EntryStack): NamedInstance => {
    const template = project.templates.get(stack.template)?.template;
    const names = template?.parts.map((part) => fluxName(stack, part)) ?? [];
    return { name: stack.name, templateName: stack.template, template, names };
  };
  const signature = (stack: EntryStack): string => {
    const mayRename = stack.written.some(({ entry }) => entry.kustomizations);
    return `${stack.name}:${stack.template}:${mayRename ? named(stack).names : ''}`;
  };
  const key = `${fluxNamespace} ${deployed.map(signature).join(' ')}`;
  let wiring = project.wirings.get(key);
  if (!wiring) {
    const report = new Report(clusterReport.tree);
    const instances = deployed.map(named);
    const dependencies = resolveDependencies(
      instances,
      { templateNames: [...project.templates.keys()], fluxNamespace },
      report,
    );
    const declared = new Set(instances.flatMap(({ template }) => [...(template?.declared ?? [])]));
    wiring = { instances, dependencies, declared, diagnostics: report.diagnostics };
    project.wirings.set(key, wiring);
  }
  clusterReport.add(...wiring.diagnostics);
  return wiring;
}
