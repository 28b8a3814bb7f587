import { compareText } from '../base/compare-text.js';
import type { DataPath } from '../base/data.js';
import { fail } from '../diagnostics/diagnostic.js';
import type { SourceRef } from '../yaml/locate.js';
import { parseLenientYaml } from '../yaml/parse.js';
import type { FieldSpec } from './default-fields.js';
import { DEFAULT_FIELDS, DEFAULT_NAME_REFERENCES, type NameReference } from './default-fields.js';
import type { Files } from './files.js';
import { FIELD_SPECS, KIND_SELECTOR } from './kustomization.js';
import { decodeSettings } from './kustomization-file.js';
import { isSelected, type KindSelector } from './resource.js';
import type { Shape } from './shape.js';

type Transformer = keyof typeof DEFAULT_FIELDS;

/** Which fields each transformer edits: the defaults, and what `configurations` files add. */
export type Configuration = Readonly<Record<Transformer, readonly FieldSpec[]>> & {
  readonly nameReference: readonly NameReference[];
};

const TRANSFORMERS = Object.keys(DEFAULT_FIELDS) as Transformer[];

const CONFIGURATION_SHAPE: Shape = {
  ...Object.fromEntries([...TRANSFORMERS, 'varReference'].map((name) => [name, FIELD_SPECS])),
  nameReference: [{ ...KIND_SELECTOR, fieldSpecs: FIELD_SPECS }],
};

/** kustomize sorts its rules by kind, which decides between two that claim one field. `*` is every other kind. */
const KIND_ORDER = `Namespace ResourceQuota StorageClass CustomResourceDefinition ServiceAccount PodSecurityPolicy Role
  ClusterRole RoleBinding ClusterRoleBinding ConfigMap Secret Endpoints Service LimitRange PriorityClass
  PersistentVolume PersistentVolumeClaim Deployment StatefulSet CronJob PodDisruptionBudget *
  MutatingWebhookConfiguration ValidatingWebhookConfiguration`.split(/\s+/);

function sortKey({ group, version, kind }: KindSelector): string {
  const rank = KIND_ORDER.indexOf(kind && KIND_ORDER.includes(kind) ? kind : '*');
  return `${String(rank).padStart(2, '0')}${group || '~G'}_${version || '~V'}_${kind || '~K'}`;
}

function sortedByKind<Rule extends KindSelector>(rules: readonly Rule[]): Rule[] {
  const keyed = rules.map((rule) => ({ rule, key: sortKey(rule) }));
  return keyed.sort((a, b) => compareText(a.key, b.key)).map(({ rule }) => rule);
}

export const DEFAULT_CONFIGURATION: Configuration = {
  ...DEFAULT_FIELDS,
  nameReference: sortedByKind(DEFAULT_NAME_REFERENCES),
};

/** Adds specs, except those whose path is already there for a kind that they select. */
export function mergeFieldSpecs(base: readonly FieldSpec[], added: readonly FieldSpec[] = []): readonly FieldSpec[] {
  if (base === added) return base;
  const merged = [...base];
  for (const spec of added) {
    const known = merged.find((other) => other.path === spec.path && isSelected(other, spec));
    if (!known) merged.push(spec);
    else if (Boolean(known.create) !== Boolean(spec.create)) {
      fail('invalid-kustomization', `two field specs for ${spec.path} disagree on "create"`, {
        hint: `Set "create: ${Boolean(known.create)}" in both, or remove the repeated one.`,
      });
    }
  }
  return merged;
}

/** Merging into no configuration is not a no-op: a rule for one kind then displaces the same rule for all kinds. */
export function mergeConfigurations(base: Configuration | undefined, added: Partial<Configuration>): Configuration {
  if (added === base || added === DEFAULT_CONFIGURATION) return base ?? DEFAULT_CONFIGURATION;
  const references = new Map(base?.nameReference.map((rule) => [sortKey(rule), rule]));
  for (const rule of added.nameReference ?? []) {
    const known = references.get(sortKey(rule));
    const fieldSpecs = known ? mergeFieldSpecs(known.fieldSpecs ?? [], rule.fieldSpecs) : rule.fieldSpecs;
    references.set(sortKey(rule), { ...rule, fieldSpecs });
  }
  const merged = { ...DEFAULT_CONFIGURATION, nameReference: sortedByKind([...references.values()]) };
  for (const name of TRANSFORMERS) {
    merged[name] = sortedByKind(mergeFieldSpecs(base?.[name] ?? [], sortedByKind(added[name] ?? [])));
  }
  return merged;
}

export function readConfiguration(files: Files, file: string): Partial<Configuration> {
  return files.once(`configuration ${file}`, (own) => {
    const source = (...path: DataPath): SourceRef => ({ file, document: 0, path });
    const rules = { dropsUnknownFields: false, convertsScalars: true };
    const data = parseLenientYaml(own.text(file), file);
    return decodeSettings(own.tree, source, data, CONFIGURATION_SHAPE, rules) as Partial<Configuration>;
  });
}
