import { valueAt } from '../../base/data.js';
import { suggest } from '../../diagnostics/wording.js';
import { below } from '../../yaml/locate.js';
import type { Dependency, Dialect, Instance, InstancePart, Template, TemplatePart } from '../model.js';
import { reportGroupConflicts } from '../read/groups.js';
import type { Report } from '../report.js';
import type { Entry } from '../schema/entry.js';
import type { FluxSettings } from '../schema/flux.js';
import type { Scheduling } from '../schema/scheduling.js';
import type { Preservation } from '../schema/template.js';
import type { EntryStack, WrittenEntry } from './entries.js';
import { mergeFlux, mergeScheduling } from './merge.js';
import { reportUnknownValues, resolveValues, type ValueSet } from './values.js';

/** What all the instances of a cluster share. */
export interface ClusterScope {
  readonly dialect: Dialect;
  readonly flux?: FluxSettings;
  readonly scheduling?: Scheduling;
  readonly preservation?: Preservation;
  readonly groupValues: readonly ValueSet[];
  /** Terraform's, then the cluster's own. */
  readonly clusterValues: readonly ValueSet[];
  readonly excused: ReadonlySet<string>;
  readonly dependencies: ReadonlyMap<string, readonly Dependency[]>;
}

type Override = NonNullable<Entry['kustomizations']>[string];

const NO_FLUX_SETTINGS: FluxSettings = {};

function overrideIn({ entry }: WrittenEntry, part: TemplatePart): Override | undefined {
  return entry.kustomizations && (valueAt(entry.kustomizations, [part.name]) as Override | undefined);
}

/** The name of a part's Flux Kustomization. */
export function fluxName({ name, written }: EntryStack, part: TemplatePart): string {
  let chosen: string | undefined;
  for (const layer of written) chosen = overrideIn(layer, part)?.flux?.name ?? chosen;
  return chosen ?? `${name}-${part.name}`;
}

export function resolveInstance(
  stack: EntryStack,
  template: Template,
  names: readonly string[],
  scope: ClusterScope,
  report: Report,
): Instance {
  const { name, written } = stack;
  const context = { sets: valueSets(written, scope), dialect: scope.dialect, instance: name, excused: scope.excused };
  const mover = written.findLast(({ entry }) => entry.namespace !== undefined);
  const parts = template.parts.map((part, index): InstancePart => {
    const name = names[index] as string;
    const namespace = mover?.entry.namespace ?? part.spec.namespace?.default ?? 'default';
    const { flux, preservation, scheduling } = settingsOf(part, written, scope, report);
    return {
      part,
      name,
      namespace,
      values: resolveValues(part, context, report),
      dependsOn: scope.dependencies.get(name) ?? [],
      flux,
      preservation,
      scheduling,
    };
  });
  return {
    name,
    template,
    source: written.at(-1)?.source,
    namespaceSource: mover && below(mover.source, 'namespace'),
    parts,
  };
}

/** The cluster's settings, under the kustomization's, under the entry's, under the entry's for this kustomization. */
function settingsOf(
  part: TemplatePart,
  written: readonly WrittenEntry[],
  scope: ClusterScope,
  report: Report,
): Pick<InstancePart, 'flux' | 'preservation' | 'scheduling'> {
  let flux = mergeFlux(scope.flux, part.spec.flux);
  let { scheduling } = scope;
  let preservation = part.spec.preservation ?? scope.preservation;
  for (const { entry } of written) {
    flux = mergeFlux(flux, entry.flux);
    scheduling = mergeScheduling(scheduling, entry.scheduling);
  }
  for (const layer of written) {
    const override = overrideIn(layer, part);
    if (!override) continue;
    flux = mergeFlux(flux, override.flux);
    scheduling = mergeScheduling(scheduling, override.scheduling);
    if (override.preservation)
      preservation = { keep_resources: preservation?.keep_resources, ...override.preservation };
  }
  if (preservation?.mode === 'custom' && !preservation.keep_resources?.length) {
    report.warning(
      'nothing-preserved',
      `preservation is "custom" for "${part.name}", and keep_resources names no kind`,
      {
        at: below(part.source, 'preservation'),
        hint: 'List the kinds to keep, as in keep_resources: [PersistentVolumeClaim].',
      },
    );
  }
  return { flux: flux ?? NO_FLUX_SETTINGS, preservation, scheduling: scheduling?.disabled ? undefined : scheduling };
}

/** Lowest first. The cluster's own entry, if it has one, is the last that is written. */
function valueSets(written: readonly WrittenEntry[], { groupValues, clusterValues }: ClusterScope): ValueSet[] {
  const sets = groupValues.slice();
  let own: ValueSet | undefined;
  for (const layer of written) {
    const set = valuesOf(layer);
    if (layer.group === undefined) own = set;
    else if (set) sets.push(set);
  }
  for (const set of clusterValues) sets.push(set);
  if (own) sets.push(own);
  return sets;
}

function valuesOf({ entry: { values }, source, group }: WrittenEntry): ValueSet | undefined {
  if (!values) return undefined;
  return group === undefined
    ? { layer: 'entry', values, source }
    : { layer: 'group-entry', values, source, via: () => group };
}

/** Checks what an instance's entries say against its template, and against each other. */
export function checkEntries(
  { name, written }: EntryStack,
  template: Template,
  dialect: Dialect,
  report: Report,
): void {
  for (const layer of written) {
    const set = valuesOf(layer);
    if (set) reportUnknownValues(set, template.declared, { owner: `the template "${template.name}"`, dialect }, report);
    for (const partName of layer.entry.kustomizations ? Object.keys(layer.entry.kustomizations) : []) {
      const partNames = template.parts.map((part) => part.name);
      if (partNames.includes(partName)) continue;
      report.error(
        'unknown-kustomization',
        `the template "${template.name}" of "${name}" has no kustomization "${partName}"`,
        {
          at: below(layer.source, 'kustomizations', partName),
          onKey: true,
          hint: suggest(partName, partNames, 'kustomizations'),
        },
      );
    }
  }
}

export function checkGroupsAgree({ name, written }: EntryStack, report: Report): void {
  if (written.length < 2) return;
  const ofGroups = written.flatMap(({ group, entry, source }) =>
    group === undefined ? [] : [{ group, settings: entry, source }],
  );
  const own = written.find(({ group }) => group === undefined)?.entry;
  reportGroupConflicts(ofGroups, own, `the entry "${name}"`, report);
}
