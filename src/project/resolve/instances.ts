import { remember } from '../../base/remember.js';
import type { Graph } from '../../graph/graph.js';
import { leavesRoot } from '../../workspace/tree/tree.js';
import { below, type SourceRef } from '../../yaml/locate.js';
import type {
  Dependency,
  Dialect,
  EntryStack,
  Instance,
  InstancePart,
  SettingsBlock,
  Template,
  TemplatePart,
  WrittenEntry,
} from '../model.js';
import { checkPath, projectPath } from '../read/paths.js';
import type { Report } from '../report.js';
import type { FluxSettings } from '../schema/flux.js';
import type { Scheduling } from '../schema/scheduling.js';
import type { Preservation } from '../schema/template.js';
import type { FluxName } from './dependencies.js';
import { mergeFlux, mergeScheduling } from './merge.js';
import { blocksOf, overrideIn } from './settings.js';
import { entryValues, resolveValues, type ValueSet } from './values.js';

/** What all the instances of a cluster share. */
export interface ClusterScope {
  readonly dialect: Dialect;
  readonly fluxBlocks: readonly SettingsBlock[];
  /** Those blocks, merged. */
  readonly flux?: FluxSettings;
  readonly scheduling?: Scheduling;
  readonly preservation?: Preservation;
  /** By rising priority. */
  readonly groupValues: readonly ValueSet[];
  /** Terraform's, then the cluster's own. */
  readonly clusterValues: readonly ValueSet[];
  /** Names whose lack of a value has an error of its own already. */
  readonly reportedElsewhere: ReadonlySet<string>;
  readonly dependencies: ReadonlyMap<FluxName, readonly Dependency[]>;
  readonly graph: Graph;
}

const NO_FLUX_SETTINGS: FluxSettings = {};

export function resolveInstance(
  stack: EntryStack,
  template: Template,
  names: readonly (FluxName | undefined)[],
  scope: ClusterScope,
  report: Report,
): Instance {
  const { name, written } = stack;
  const { dialect, reportedElsewhere, graph } = scope;
  const context = { sets: valueSets(written, scope), dialect, instance: name, reportedElsewhere, graph };
  const namespaceEntry = written.findLast(({ entry }) => entry.namespace !== undefined);
  const parts: InstancePart[] = [];
  template.parts.forEach((ofTemplate, index) => {
    const named = names[index];
    if (!named) return;
    const part = withPath(ofTemplate, template, written, scope, report);
    const { flux, preservation, scheduling } = settingsOf(part, written, scope, report);
    if (flux.components)
      checkComponents(flux.components, part, () => blocksOf(part, written, scope.fluxBlocks), report);
    parts.push({
      part,
      name: named.name,
      fluxNamespace: named.namespace,
      namespace: namespaceEntry?.entry.namespace ?? part.spec.namespace?.default ?? 'default',
      values: resolveValues(part, context, report),
      dependsOn: scope.dependencies.get(named) ?? [],
      flux,
      preservation,
      scheduling,
    });
  });
  return {
    name,
    template,
    source: template.isOwn ? below(template.source, 'spec', 'kustomizations') : written.at(-1)?.source,
    namespaceSource: namespaceEntry && below(namespaceEntry.source, 'namespace'),
    written,
    parts,
  };
}

/** The part, with the path that an entry gives it. */
function withPath(
  part: TemplatePart,
  template: Template,
  written: readonly WrittenEntry[],
  { graph }: ClusterScope,
  report: Report,
): TemplatePart {
  const layer = written.findLast((layer) => overrideIn(layer, part)?.path !== undefined);
  if (!layer) return part;
  const path = projectPath(template.folder, overrideIn(layer, part)?.path ?? '');
  checkPath(
    { path, kind: 'directory', tree: part.source.tree },
    () => below(layer.source, 'kustomizations', part.name, 'path'),
    report,
  );
  return remember(graph.derive(movedParts, part), path, () => ({ ...part, path, fluxPath: path }));
}

/** Clusters that give a kustomization the same other path share one part, and so its build. */
function movedParts(_part: TemplatePart): Map<string, TemplatePart> {
  return new Map();
}

function checkComponents(
  components: readonly string[],
  part: TemplatePart,
  blocks: () => readonly SettingsBlock[],
  report: Report,
): void {
  for (const written of components) {
    const path = projectPath(part.path, written);
    // A git source also holds what lies around the project. Only `check` builds with that.
    if (leavesRoot(path)) continue;
    const at = (): SourceRef => {
      const block = blocks().findLast(({ settings }) => settings.flux?.components?.includes(written));
      const index = block?.settings.flux?.components?.indexOf(written) ?? 0;
      return below(block?.source ?? part.source, 'flux', 'components', index);
    };
    checkPath({ path, kind: 'directory', tree: part.source.tree }, at, report);
  }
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
  if (flux?.substitute === false && (part.declarations.size > 0 || flux.substituteFrom?.length)) {
    report.error(
      'substitution-off',
      `"${part.name}" has substitutions or substituteFrom, but flux.substitute is false`,
      {
        at: below(part.source, 'flux', 'substitute'),
        hint: 'Remove "substitute: false". Flux then replaces every variable in the manifests, so double the $ of any that is not meant for it.',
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
    const set = entryValues(layer);
    if (layer.group === undefined) own = set;
    else if (set) sets.push(set);
  }
  // The sort is stable, so within one priority the groups' entries stay above their `values`.
  if (sets.some(({ priority }) => priority)) sets.sort((left, right) => (left.priority ?? 0) - (right.priority ?? 0));
  for (const set of clusterValues) sets.push(set);
  if (own) sets.push(own);
  return sets;
}
