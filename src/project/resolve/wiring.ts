import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { Graph } from '../../graph/graph.js';
import type { Dependency, EntryStack, Template, TemplatePart } from '../model.js';
import type { TemplateFiles } from '../read/templates.js';
import { Report } from '../report.js';
import { type FluxName, type NamedInstance, resolveDependencies } from './dependencies.js';
import { overrideIn } from './settings.js';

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

/** A cluster's own kustomizations are deployed with no entry. */
export function ownStack({ name }: Template): EntryStack {
  return { name, template: name, enabled: true, written: [] };
}

/** Names a cluster's Kustomizations and resolves their `depends_on`, once for all clusters with the same instances. */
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

/** What a part's Flux Kustomization is called. Nothing, if the part is not enabled. */
function fluxName(stack: EntryStack, part: TemplatePart, fluxNamespace: string): FluxName | undefined {
  let { enabled = true } = part.spec;
  let { name = `${stack.name}-${part.name}`, namespace = fluxNamespace } = part.spec.flux ?? {};
  for (const layer of stack.written) {
    const override = overrideIn(layer, part);
    enabled = override?.enabled ?? enabled;
    name = override?.flux?.name ?? name;
    namespace = override?.flux?.namespace ?? namespace;
  }
  return enabled ? { name, namespace } : undefined;
}
