import { depthFirst } from '../../base/depth-first.js';
import { listNames, suggest } from '../../diagnostics/wording.js';
import { below, type SourceRef } from '../../yaml/locate.js';
import type { Dependency, Template, TemplatePart } from '../model.js';
import { OWN_INSTANCE } from '../read/templates.js';
import type { Report } from '../report.js';

/** The name and namespace of a Flux Kustomization. */
export interface FluxName {
  readonly name: string;
  readonly namespace: string;
}

/** What dependencies need to know of an instance. */
export interface NamedInstance {
  readonly name: string;
  readonly templateName: string;
  /** Missing if its file is too broken to read. */
  readonly template?: Template;
  /** The Flux name of each of the template's parts; none for one that is not enabled. */
  readonly names: readonly (FluxName | undefined)[];
}

interface Edge {
  readonly to: string;
  readonly at: SourceRef;
}

const MAX_NAME_LENGTH = 63;

const keyOf = ({ name, namespace }: FluxName): string => `${name} ${namespace}`;

/**
 * Resolves `depends_on` among a cluster's instances, and checks their Flux names and their order.
 * Gives each Kustomization's dependencies by its item of `names`.
 */
export function resolveDependencies(
  instances: readonly NamedInstance[],
  templateNames: readonly string[],
  report: Report,
): Map<FluxName, readonly Dependency[]> {
  const dependencies = new Map<FluxName, readonly Dependency[]>();
  const edges = new Map<string, Edge[]>();
  const owners = new Map<string, string>();
  checkInstanceNames(instances, report);
  for (const instance of instances) {
    for (const [index, part] of instance.template?.parts.entries() ?? []) {
      const own = instance.names[index];
      if (!own) continue;
      checkName(own, `${instance.name}/${part.name}`, part, owners, report);
      const resolved = (part.spec.depends_on ?? []).flatMap((written, position): [Dependency, SourceRef][] => {
        const at = below(part.source, 'depends_on', position);
        if (typeof written !== 'string') return [[written.raw, at]];
        const target = findTarget(written, { instance, instances, templateNames, at }, report);
        if (!target) return [];
        return [[target.namespace === own.namespace ? { name: target.name } : target, at]];
      });
      dependencies.set(
        own,
        resolved.map(([dependency]) => dependency),
      );
      edges.set(
        keyOf(own),
        resolved.map(([{ name, namespace = own.namespace }, at]) => ({ to: keyOf({ name, namespace }), at })),
      );
    }
  }
  reportCycles(edges, owners, report);
  return dependencies;
}

/** In the 1.0 dialect an unlisted template runs under its own name, which an entry may have taken. */
function checkInstanceNames(instances: readonly NamedInstance[], report: Report): void {
  const seen = new Map<string, NamedInstance>();
  for (const instance of instances) {
    const { name, template } = instance;
    const other = seen.get(name);
    seen.set(name, instance);
    if (!other || !template) continue;
    if (template.isOwn) {
      report.error('name-collision', `the cluster's own kustomizations and an entry both run as "${name}"`, {
        at: below(template.source, 'spec', 'kustomizations'),
        hint: `Give the entry another name, with "template: ${other.templateName}".`,
      });
      continue;
    }
    report.error('name-collision', `this template and an instance of "${other.templateName}" both run as "${name}"`, {
      at: below(template.source, 'metadata', 'name'),
      hint: 'The 1.0 dialect deploys every template that no entry mentions. Rename the instance.',
    });
  }
}

function checkName(
  own: FluxName,
  owner: string,
  part: TemplatePart,
  owners: Map<string, string>,
  report: Report,
): void {
  const { name } = own;
  const at = below(part.source, 'name');
  const rename = `Rename one, or set kustomizations.${part.name}.flux.name in the cluster's entry.`;
  const other = owners.get(keyOf(own));
  // Two parts or two instances of one name have their own error.
  if (other !== undefined && other !== owner) {
    report.error('name-collision', `${other} and ${owner} would both be the Kustomization "${name}"`, {
      at,
      hint: rename,
    });
  }
  if (name.length > MAX_NAME_LENGTH) {
    report.error('name-too-long', `the Kustomization name "${name}" has more than ${MAX_NAME_LENGTH} characters`, {
      at,
      hint: 'Flux uses it as a label value. Shorten the name of the instance or of the kustomization.',
    });
  }
  owners.set(keyOf(own), owner);
}

interface Lookup {
  readonly instance: NamedInstance;
  readonly instances: readonly NamedInstance[];
  readonly templateNames: readonly string[];
  readonly at: SourceRef;
}

function findTarget(written: string, lookup: Lookup, report: Report): FluxName | undefined {
  const slash = written.indexOf('/');
  const target = slash < 0 ? lookup.instance : findInstance(written.slice(0, slash), written, lookup, report);
  if (!target?.template) return undefined;
  const partName = written.slice(slash + 1);
  const partNames = target.template.parts.map(({ name }) => name);
  if (!partNames.includes(partName)) {
    const isInstance = slash < 0 && lookup.instances.some(({ name }) => name === written);
    report.error(
      'unknown-dependency',
      `depends on "${written}", but "${target.templateName}" has no kustomization "${partName}"`,
      {
        at: lookup.at,
        hint: isInstance
          ? `To wait for another template, write ${written}/KUSTOMIZATION.`
          : suggest(partName, partNames, 'kustomizations'),
      },
    );
    return undefined;
  }
  const named = target.names[partNames.indexOf(partName)];
  if (!named) {
    report.error('dependency-not-deployed', `depends on "${written}", which is not enabled in the cluster`, {
      at: lookup.at,
      hint: 'Flux would wait for ever. Enable it there, or disable this kustomization too.',
    });
  }
  return named;
}

function findInstance(
  name: string,
  written: string,
  { instances, templateNames, at }: Lookup,
  report: Report,
): NamedInstance | undefined {
  const named = instances.find((instance) => instance.name === name);
  const candidates = named ? [named] : instances.filter(({ templateName }) => templateName === name);
  if (candidates.length === 1) return candidates[0];
  if (candidates.length > 1) {
    const names = listNames(
      candidates.map((instance) => instance.name),
      20,
    );
    report.error('ambiguous-dependency', `depends on "${written}", but "${name}" runs as several instances: ${names}`, {
      at,
      hint: "Name one of them in place of the template's name.",
    });
  } else if (name === OWN_INSTANCE) {
    report.error(
      'dependency-not-deployed',
      `depends on "${written}", but the cluster has no kustomizations of its own`,
      {
        at,
        hint: "Flux would wait for ever. Add it to spec.kustomizations in the cluster's file, or remove the dependency.",
      },
    );
  } else if (templateNames.includes(name)) {
    report.error('dependency-not-deployed', `depends on "${written}", but the cluster does not deploy "${name}"`, {
      at,
      hint: `Flux would wait for ever. Deploy "${name}" there too, or remove the dependency.`,
    });
  } else {
    report.error('unknown-dependency', `depends on "${written}", but there is no instance or template "${name}"`, {
      at,
      hint: suggest(name, new Set([...instances.map((instance) => instance.name), ...templateNames]), 'names'),
    });
  }
  return undefined;
}

function reportCycles(
  edges: ReadonlyMap<string, readonly Edge[]>,
  owners: ReadonlyMap<string, string>,
  report: Report,
): void {
  // In name order, so that clusters which list their templates differently report the same cycle.
  for (const cycle of depthFirst([...edges.keys()].sort(), (name) => edges.get(name) ?? []).cycles) {
    const closing = cycle.at(-1) as Edge;
    const steps = [closing, ...cycle].map(({ to }) => owners.get(to));
    report.error('dependency-cycle', `dependency cycle: ${steps.join(' -> ')}`, {
      at: closing.at,
      hint: 'Each would wait for the next for ever. Remove one of these dependencies.',
    });
  }
}
