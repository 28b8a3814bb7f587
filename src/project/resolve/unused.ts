// What no cluster uses is checked here, since resolving the clusters never comes across it.

import { listAt, stringAt, valueAt } from '../../base/data.js';
import { orNothing } from '../../diagnostics/diagnostic.js';
import type { Workspace } from '../../workspace/workspace.js';
import { below } from '../../yaml/locate.js';
import { openPin } from '../pin.js';
import type { ClusterFile } from '../read/clusters.js';
import { type Group, groupValues } from '../read/groups.js';
import { type TemplateFile, type TemplateFiles, templatesAt } from '../read/templates.js';
import type { Report } from '../report.js';
import { gitSource } from '../source.js';
import type { ProjectScope } from './cluster.js';
import { stacksOf } from './entries.js';
import { checkUndeployed } from './undeployed.js';
import { reportUnknownValues } from './values.js';

/** The current templates that a cluster deploys; of a broken cluster, those that it seems to. */
export function templatesOf(file: ClusterFile, { templates, dialect }: ProjectScope): string[] {
  const { resource, data, groups } = file;
  const git = resource
    ? [gitSource({ resource })]
    : [valueAt(data, ['spec', 'git']), ...groups.map(({ spec }) => spec.git)];
  if (git.some((it) => valueAt(it, ['tag']) !== undefined || valueAt(it, ['commit']) !== undefined)) return [];
  const unread = resource ? [] : listAt(data, ['spec', 'templates']);
  const guessed = unread.flatMap((entry) => stringAt(entry, ['template']) ?? stringAt(entry, ['name']) ?? []);
  const deployed = stacksOf(file.stacks, templates.byName.keys(), dialect).filter(({ enabled }) => enabled);
  return [...deployed.map(({ template }) => template), ...guessed];
}

export function checkTemplates(files: readonly ClusterFile[], scope: ProjectScope, report: Report): void {
  const { templates } = scope;
  const undeployed = new Set(templates.byName.values());
  for (const file of files) {
    if (undeployed.size === 0) return;
    for (const name of templatesOf(file, scope)) undeployed.delete(templates.find(name) as TemplateFile);
  }
  report.add(...checkUndeployed([...undeployed], templates.byName, files, report.tree));
}

export function checkGroups(
  groups: readonly Group[],
  files: readonly ClusterFile[],
  workspace: Workspace,
  { templates, dialect, graph }: ProjectScope,
  report: Report,
): void {
  const hasAllLabels = files.every(({ data }) => data !== undefined);
  for (const group of groups) {
    const members = files.filter((file) => file.data !== undefined && file.groups.includes(group));
    // Its errors are reported with the clusters that they fail, if there are any.
    if (members.length === 0) report.add(...group.diagnostics);
    if (group.diagnostics.length > 0) continue;
    if (members.length === 0 && hasAllLabels) {
      report.warning('unused-group', `the group "${group.name}" selects no cluster`, {
        at: below(group.source, 'selector'),
        hint: "Compare the selector with the clusters' metadata.labels.",
      });
    }
    for (const set of groupValues(group)) {
      // A value that the current templates have dropped may still be in use at a pin.
      const revisions = new Set<TemplateFiles | undefined>([templates]);
      for (const { resource } of members) {
        if (!resource) continue;
        revisions.add(
          orNothing(() => {
            const pin = openPin(workspace, { resource }, graph);
            return pin ? graph.derive(templatesAt, pin) : templates;
          }),
        );
      }
      const all = [...revisions].flatMap((revision) => [...(revision?.byName.values() ?? [])]);
      if (revisions.has(undefined) || all.some(({ broken }) => broken)) continue;
      const declared = new Set(all.flatMap(({ template }) => [...(template?.declared ?? [])]));
      reportUnknownValues(set, declared, { owner: 'no template', dialect }, report);
    }
  }
}
