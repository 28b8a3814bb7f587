import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { FileTree } from '../../workspace/tree/tree.js';
import type { ClusterFile } from '../read/clusters.js';
import { OWN_INSTANCE, type TemplateFile } from '../read/templates.js';
import { Report } from '../report.js';
import { BUILT_IN_DEFAULTS } from '../schema/project.js';
import { type NamedInstance, resolveDependencies } from './dependencies.js';

/** The faults of templates that no cluster deploys. They harm nothing yet, so they are warnings. */
export function checkUndeployed(
  undeployed: readonly TemplateFile[],
  templates: ReadonlyMap<string, TemplateFile>,
  clusters: readonly ClusterFile[],
  tree: FileTree,
): Diagnostic[] {
  if (undeployed.length === 0) return [];
  // Dependencies are judged in an imagined cluster that runs every template, and every instance that any cluster has.
  const everyInstance = new Map([...templates.keys()].map((name) => [name, name]));
  for (const { stacks } of clusters) for (const { name, template } of stacks) everyInstance.set(name, template);
  const namespace = BUILT_IN_DEFAULTS.flux_namespace;
  const instances = [...everyInstance].map(([name, templateName]): NamedInstance => {
    const template = templates.get(templateName)?.template;
    const names = template?.parts.map((part) => ({ name: `${name}-${part.name}`, namespace })) ?? [];
    return { name, templateName, template, names };
  });
  const report = new Report(tree);
  // What clusters have of their own differs from one to the next, so nothing is known of it.
  resolveDependencies([{ name: OWN_INSTANCE, templateName: OWN_INSTANCE, names: [] }, ...instances], [], report);

  return undeployed.flatMap(({ name, source, diagnostics }) => {
    const wiring = report.diagnostics.filter(({ file, code }) => file === source.file && code !== 'name-collision');
    return [...diagnostics, ...wiring].map(
      (diagnostic): Diagnostic => ({
        ...diagnostic,
        severity: 'warning',
        hint: `${diagnostic.hint ?? ''} No cluster deploys "${name}" as it is now.`.trimStart(),
      }),
    );
  });
}
