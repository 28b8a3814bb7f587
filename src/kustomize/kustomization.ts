import type { FieldSpec } from './default-fields.js';
import type { KindSelector } from './resource.js';
import type { Shape } from './shape.js';

type Pairs = Readonly<Record<string, string>>;

/** Each part but the last two is a regular expression. */
export interface PatchTarget extends KindSelector {
  readonly name?: string;
  readonly namespace?: string;
  readonly labelSelector?: string;
  readonly annotationSelector?: string;
}

export interface PatchEntry {
  readonly path?: string;
  readonly patch?: string;
  readonly target?: PatchTarget;
  readonly options?: { readonly allowNameChange?: boolean; readonly allowKindChange?: boolean };
}

export interface ImageEntry {
  readonly name?: string;
  readonly newName?: string;
  readonly newTag?: string;
  readonly tagSuffix?: string;
  readonly digest?: string;
}

export interface LabelEntry {
  readonly pairs?: Pairs;
  readonly includeSelectors?: boolean;
  readonly includeTemplates?: boolean;
  readonly fields?: readonly FieldSpec[];
}

export interface ReplicaEntry {
  readonly name?: string;
  readonly count?: number;
}

export interface ReplacementOptions {
  readonly delimiter?: string;
  readonly index?: number;
  readonly create?: boolean;
}

export interface ReplacementTarget {
  readonly select?: PatchTarget;
  readonly reject?: readonly PatchTarget[];
  readonly fieldPaths?: readonly string[];
  readonly options?: ReplacementOptions;
}

export interface ReplacementEntry {
  readonly path?: string;
  readonly source?: KindSelector & {
    readonly name?: string;
    readonly namespace?: string;
    readonly fieldPath?: string;
    readonly options?: ReplacementOptions;
  };
  readonly sourceValue?: string;
  readonly targets?: readonly ReplacementTarget[];
}

export interface GeneratorOptions {
  readonly labels?: Pairs;
  readonly annotations?: Pairs;
  readonly disableNameSuffixHash?: boolean;
  readonly immutable?: boolean;
}

export interface GeneratorEntry {
  readonly name?: string;
  readonly namespace?: string;
  readonly behavior?: string;
  readonly type?: string;
  readonly literals?: readonly string[];
  readonly files?: readonly string[];
  readonly envs?: readonly string[];
  readonly env?: string;
  readonly options?: GeneratorOptions;
}

/** A kustomization file, as kustomize 5.8 defines it. */
export interface Kustomization {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly resources?: readonly string[];
  readonly bases?: readonly string[];
  readonly components?: readonly string[];
  readonly configurations?: readonly string[];
  readonly configMapGenerator?: readonly GeneratorEntry[];
  readonly secretGenerator?: readonly GeneratorEntry[];
  readonly generatorOptions?: GeneratorOptions;
  readonly patches?: readonly PatchEntry[];
  readonly patchesStrategicMerge?: readonly string[];
  readonly patchesJson6902?: readonly PatchEntry[];
  readonly namespace?: string;
  readonly namePrefix?: string;
  readonly nameSuffix?: string;
  readonly labels?: readonly LabelEntry[];
  readonly commonLabels?: Pairs;
  readonly commonAnnotations?: Pairs;
  readonly replicas?: readonly ReplicaEntry[];
  readonly images?: readonly ImageEntry[];
  readonly imageTags?: readonly ImageEntry[];
  readonly replacements?: readonly ReplacementEntry[];
  readonly buildMetadata?: readonly string[];
  readonly sortOptions?: { readonly order?: string; readonly legacySortOptions?: unknown };
  readonly metadata?: unknown;
  readonly helmGlobals?: unknown;
  // Flux refuses these two.
  readonly helmCharts?: readonly unknown[];
  readonly helmChartInflationGenerator?: readonly unknown[];
  // Only the real kustomize handles the rest.
  readonly vars?: readonly unknown[];
  readonly crds?: readonly string[];
  readonly openapi?: Pairs;
  readonly generators?: readonly string[];
  readonly transformers?: readonly string[];
  readonly validators?: readonly string[];
}

/** Whether an entry that may be a path or YAML is YAML. */
export function isInline(entry: string): boolean {
  return /:\s|^\s*\{/.test(entry);
}

export const KIND_SELECTOR = { group: 'string', version: 'string', kind: 'string' } as const;
export const FIELD_SPECS = [{ ...KIND_SELECTOR, path: 'string', create: 'boolean' }] as const;

const NAMED = { name: 'string', namespace: 'string' } as const;
const LABELLED = { labels: 'pairs', annotations: 'pairs' } as const;
const GENERATOR_OPTIONS = { ...LABELLED, disableNameSuffixHash: 'boolean', immutable: 'boolean' } as const;
const GENERATOR = {
  ...NAMED,
  behavior: 'string',
  literals: ['string'],
  files: ['string'],
  envs: ['string'],
  env: 'string',
  options: GENERATOR_OPTIONS,
} as const;
const SELECTOR = { ...KIND_SELECTOR, ...NAMED, labelSelector: 'string', annotationSelector: 'string' } as const;
const PATCH = {
  path: 'string',
  patch: 'string',
  target: SELECTOR,
  options: { allowNameChange: 'boolean', allowKindChange: 'boolean' },
} as const;
const FIELD_OPTIONS = { delimiter: 'string', index: 'integer', encoding: 'string', create: 'boolean' } as const;
export const REPLACEMENT = {
  source: { ...KIND_SELECTOR, ...NAMED, fieldPath: 'string', options: FIELD_OPTIONS },
  sourceValue: 'string',
  targets: [{ select: SELECTOR, reject: [SELECTOR], fieldPaths: ['string'], options: FIELD_OPTIONS }],
} as const;
const IMAGE = { name: 'string', newName: 'string', newTag: 'string', tagSuffix: 'string', digest: 'string' } as const;

export const KUSTOMIZATION_SHAPE: Record<keyof Kustomization, Shape> = {
  apiVersion: 'string',
  kind: 'string',
  resources: ['string'],
  bases: ['string'],
  components: ['string'],
  configurations: ['string'],
  configMapGenerator: [GENERATOR],
  secretGenerator: [{ ...GENERATOR, type: 'string' }],
  generatorOptions: GENERATOR_OPTIONS,
  patches: [PATCH],
  patchesStrategicMerge: ['string'],
  patchesJson6902: [PATCH],
  namespace: 'string',
  namePrefix: 'string',
  nameSuffix: 'string',
  labels: [{ pairs: 'pairs', includeSelectors: 'boolean', includeTemplates: 'boolean', fields: FIELD_SPECS }],
  commonLabels: 'pairs',
  commonAnnotations: 'pairs',
  replicas: [{ name: 'string', count: 'integer' }],
  images: [IMAGE],
  imageTags: [IMAGE],
  buildMetadata: ['string'],
  sortOptions: { order: 'string', legacySortOptions: 'any' },
  metadata: { ...NAMED, ...LABELLED },
  helmGlobals: 'any',
  helmCharts: ['any'],
  helmChartInflationGenerator: ['any'],
  replacements: [{ ...REPLACEMENT, path: 'string' }],
  vars: ['any'],
  crds: ['string'],
  openapi: 'pairs',
  generators: ['string'],
  transformers: ['string'],
  validators: ['string'],
};
