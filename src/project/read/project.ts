import { type Diagnostic, error, FleetwrightError } from '../../diagnostics/diagnostic.js';
import type { FileTree } from '../../workspace/tree/tree.js';
import { isProject, type Workspace } from '../../workspace/workspace.js';
import { below } from '../../yaml/locate.js';
import { Report } from '../report.js';
import { type ProjectResource, projectSchema } from '../schema/project.js';
import { findYamlFile } from './discover.js';
import { readPatchFiles } from './patch-files.js';
import { type ResourceDocument, readResource } from './resource.js';

export function readProjectFile(tree: FileTree): ResourceDocument<ProjectResource> | undefined {
  const report = new Report(tree);
  const file = findYamlFile('.', 'kustodian', report);
  if (file === undefined) return undefined;
  const document = readResource(tree, file, projectSchema);
  report.add(...document.diagnostics);
  readPatchFiles(document.resource?.spec ?? {}, below(document.source, 'spec'), report);
  return { ...document, diagnostics: report.diagnostics };
}

export function noProject({ root, tree }: Workspace): Diagnostic {
  // `import` starts its project one folder down.
  const nearby = tree.list('.').find(({ name }) => isProject(tree, name));
  const hint = nearby
    ? `There is one in its folder ${nearby.name}. Run this there, or name that folder with -p.`
    : 'Run this inside a project, name one with -p, or start one with "fleetwright init DIR".';
  return error('no-project', `there is no kustodian.yaml at or above ${root}`, { hint });
}

/** Throws if it is missing or has a fault. */
export function requireProjectFile(workspace: Workspace): ResourceDocument<ProjectResource> {
  const document = readProjectFile(workspace.tree);
  if (document?.diagnostics.length === 0) return document;
  throw new FleetwrightError(document?.diagnostics ?? [noProject(workspace)]);
}
