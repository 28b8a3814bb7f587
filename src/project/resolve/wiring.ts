import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { Graph } from '../../graph/graph.js';
import type { Dependency, EntryStack, Template } from '../model.js';
import type { TemplateFiles } from '../read/templates.js';
import { Report } from '../report.js';
import { type FluxName, type NamedInstance, resolveDependencies } from './dependencies.js';
import { fluxName } from './instances.js';

/** A cluster's Kustomizations by name, and what each waits for. */
export interface Wiring {
  /** One for each of `deployed`, then one for `own`. */
  readonly instances: readonly NamedInstance[];
  readonly dependencies: ReadonlyMap<FluxName, readonly Dependency[]>;
  /** Every value name that these instances declare. */
  readonly declared: ReadonlySet<string>;
  readonly diagnostics: readonly Diagnostic[];
}

export interface WiringInput {
  readonly deployed: readonly EntryStack[];
  readonly own?: Template;
  readonly fluxNamespace: string;
  readonly templates: TemplateFiles;
  /** The pin that `templates` are from. */
  readonly revision?: string;
}

export function ownStack({ name }: Template): EntryStack {
  return { name, template: name, enabled: true, written: [] };
}

/** Clusters that deploy the same instances under the same names are wired once. */
export function wire({ deployed, own, fluxNamespace, templates, revision }: WiringInput, graph: Graph): Wiring {
  const named = (stack: EntryStack, template = templates.find(stack.template)?.template): NamedInstance => {
    const names = template?.parts.map((part) => fluxName(stack, part, fluxNamespace)) ?? [];
    return { name: stack.name, templateName: stack.template, template, names };
  };
  const signature = (stack: EntryStack): string => {
    const mayRename = stack.written.some(({ entry }) => entry.kustomizations);
    return `${stack.name}:${stack.template}:${mayRename ? JSON.stringify(named(stack).names) : ''}`;
  };
  const make = (): Wiring => {
    const report = new Report(graph.tree);
    const instances = [...deployed.map((stack) => named(stack)), ...(own ? [named(ownStack(own), own)] : [])];
    const dependencies = resolveDependencies(instances, [...templates.byName.keys()], report);
    const declared = new Set(instances.flatMap(({ template }) => [...(template?.declared ?? [])]));
    return { instances, dependencies, declared, diagnostics: report.diagnostics };
  };
  if (own) return make();
  const key = `wiring ${revision ?? ''} ${fluxNamespace} ${deployed.map(signature).join(' ')}`;
  return graph.node(key, [templates.names, ...deployed.map(({ template }) => templates.find(template))], make);
}
