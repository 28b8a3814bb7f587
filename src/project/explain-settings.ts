import { stringAt, valueAt } from '../base/data.js';
import { groupBy } from '../base/group-by.js';
import type { Location } from '../diagnostics/diagnostic.js';
import type { FileTree } from '../workspace/tree/tree.js';
import { below, locate } from '../yaml/locate.js';
import type { Cluster, Instance, SettingLayer, SettingsBlock, TemplatePart } from './model.js';
import { blocksOf, type Setting, settingsIn, slotOf } from './resolve/settings.js';

export interface SettingOrigin extends Location {
  readonly value: string;
  readonly layer: SettingLayer;
  /** The group. */
  readonly via?: string;
  /** The group's, unless it is 0. */
  readonly priority?: number;
}

export interface ExplainedSetting extends SettingOrigin {
  /** As in `path` or `flux.images.nginx.newTag`. Each item of a list that adds up is given apart. */
  readonly name: string;
  /** None for a setting of the whole cluster. */
  readonly instance?: string;
  /** The Flux Kustomization's name; none for a setting of a whole instance or cluster. */
  readonly kustomization?: string;
  /** What it hides, highest first. */
  readonly overrides: readonly SettingOrigin[];
}

/** The settings that were written for a cluster's Kustomizations, with where each was written and what it overrode. */
export function explainSettings(tree: FileTree, cluster: Cluster): ExplainedSetting[] {
  const ofEntries = cluster.entries.flatMap(({ name, written }) => {
    const blocks = written.map(
      ({ entry: { enabled }, source, group }): SettingsBlock => ({
        settings: { enabled },
        source,
        layer: group ? 'group-entry' : 'entry',
        group,
      }),
    );
    return explainBlocks(tree, blocks).map((setting) => ({ instance: name, ...setting }));
  });
  const ofParts = cluster.instances.flatMap((instance) =>
    instance.template.parts.flatMap((part) => explainPart(tree, cluster, instance, part)),
  );
  const { git, oci } = cluster.resource.spec;
  const inEffect = new Set(settingsIn({ git, oci }).map(({ name }) => name));
  const ofSource = explainBlocks(tree, cluster.sourceBlocks).filter(({ name }) => inEffect.has(name));
  return [...ofSource, ...ofEntries, ...ofParts];
}

function explainPart(tree: FileTree, cluster: Cluster, instance: Instance, part: TemplatePart): ExplainedSetting[] {
  const deployed = instance.parts.find((each) => each.part.name === part.name);
  const inEffect = new Set(settingsIn({ flux: deployed?.flux }).map(({ name }) => name));
  const isShown = ({ name, overrides }: ExplainedSetting): boolean =>
    name === 'enabled' || inEffect.has(name) || (name === 'path' && deployed !== undefined && overrides.length > 0);
  const kustomization = deployed?.name ?? `${instance.name}-${part.name}`;
  return explainBlocks(tree, blocksOf(part, instance.written, cluster.fluxBlocks))
    .filter(isShown)
    .map((setting) => ({ instance: instance.name, kustomization, ...setting }));
}

function explainBlocks(tree: FileTree, lowestFirst: readonly SettingsBlock[]): ExplainedSetting[] {
  const given = lowestFirst.flatMap(({ settings, source, layer, group }) =>
    settingsIn(settings).map((setting) => {
      const place = locate(tree, below(source, ...setting.path));
      const priority = group?.priority || undefined;
      return { setting, origin: { value: describe(setting), layer, via: group?.name, priority, ...place } };
    }),
  );
  return groupBy(given, ({ setting }) => slotOf(setting)).flatMap((items) => {
    const { name, addsUp } = (items.at(-1) ?? items[0]).setting;
    const origins = items.map(({ origin }): SettingOrigin => origin);
    if (addsUp) return origins.map((origin) => ({ name, ...origin, overrides: [] }));
    const [winner, ...overrides] = origins.reverse();
    return winner ? { name, ...winner, overrides } : [];
  });
}

/** A patch is named, not quoted: it is long, and may hold a secret. */
function describe({ name, value }: Setting): string {
  if (name !== 'flux.patches') return typeof value === 'string' ? value : JSON.stringify(value);
  const target = Object.values(valueAt(value, ['target']) ?? {}).join(' ');
  return `${stringAt(value, ['path']) ?? 'inline'}${target && ` on ${target}`}`;
}
