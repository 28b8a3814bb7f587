import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { FileTree } from '../../workspace/tree/tree.js';
import type { TemplateFile } from '../read/templates.js';
import { Report } from '../report.js';
import { BUILT_IN_DEFAULTS } from '../schema/project.js';
import type { ClusterInput } from './cluster.js';
import { type NamedInstance, resolveDependencies } from './dependencies.js';

/** The faults of templates that no cluster deploys. They harm nothing yet, so they are warnings. */
export function checkUndeployed(
  undeployed: readonly TemplateFile[],
  templates: ReadonlyMap<string, TemplateFile>,
  clusters: readonly ClusterInput[],
  tree: FileTree,
): Diagnostic[] {
  if (undeployed.length === 0) return [];
  // Dependencies are judged in an imagined cluster that runs every template, and every instance that any cluster has.
  const everyInstance = new Map([...templates.keys()].map((name) => [name, name]));
  for (const { stacks } of clusters) for (const { name, template } of stacks) everyInstance.set(name, template);
  const instances = [...everyInstance].map(([name, templateName]): NamedInstance => {
    const template = templates.get(templateName)?.template;
    return { name, templateName, template, names: template?.parts.map((part) => `${name}-${part.name}`) ?? [] };
  });
  const report = new Report(tree);
  resolveDependencies(instances, { templateNames: [], fluxNamespace: BUILT_IN_DEFAULTS.flux_namespace }, report);

  return undeployed.flatMap(({ name, document, diagnostics }) => {
    const wiring = report.diagnostics.filter(
      ({ file, code }) => file === document.source.file && code !== 'name-collision',
    );
    return [...diagnostics, ...wiring].map(
      (diagnostic): Diagnostic => ({
        ...diagnostic,
        severity: 'warning',
        hint: `${diagnostic.hint ?? ''} No cluster deploys "${name}" yet.`.trimStart(),
      }),
    );
  });
}
