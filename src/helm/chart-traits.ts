// What a chart's text says that it might do. Each trait costs extra work, which the charts without it are spared.
import { orNothing } from '../diagnostics/diagnostic.js';
import { parseYaml } from '../yaml/parse.js';
import { apisDefinedBy } from './capabilities.js';
import { textOf } from './chart.js';
import { mayGenerate, readsRevision } from './generators.js';
import type { ChartFiles } from './model.js';

export interface Traits {
  /** It calls a function that gives another result each time. */
  readonly generates: boolean;
  readonly readsRevision: boolean;
  readonly readsApis: boolean;
  readonly definesCrds: boolean;
  readonly makesFluxObjects: boolean;
}

export interface ChartTraits extends Traits {
  /** For a chart that reads the APIs: those of its own `crds` folders, which Flux applies before it renders. */
  readonly ownApis: readonly string[];
}

const IN_CRDS_FOLDER = /^(?:charts\/[^/]+\/)*crds\//;

/** The texts in the `crds` folders of a chart whose subcharts are unpacked. */
export function crdTexts(files: ChartFiles): string[] {
  return [...files].flatMap(([path, bytes]) => (IN_CRDS_FOLDER.test(path) ? textOf(bytes) : []));
}

/** `files` has its subcharts unpacked. Any file may be a template, through `tpl`. */
export function chartTraits(files: ChartFiles): ChartTraits {
  const templates = [...files].filter(([path]) => !IN_CRDS_FOLDER.test(path) && !/(?:\.md|\/NOTES\.txt)$/.test(path));
  const traits = traitsOf(templates.map(([, bytes]) => textOf(bytes)));
  const crds = crdTexts(files);
  const documents = (traits.readsApis ? crds : []).flatMap(
    (text) => orNothing(() => parseYaml(text, undefined, 'kubernetes')) ?? [],
  );
  return { ...traits, definesCrds: traits.definesCrds || crds.length > 0, ownApis: apisDefinedBy(documents) };
}

/** Values may hold templates and whole objects too. */
export function withValues(chart: ChartTraits, texts: readonly string[]): ChartTraits {
  const added = traitsOf(texts);
  return {
    generates: chart.generates || added.generates,
    readsRevision: chart.readsRevision || added.readsRevision,
    readsApis: chart.readsApis || added.readsApis,
    definesCrds: chart.definesCrds || added.definesCrds,
    makesFluxObjects: chart.makesFluxObjects || added.makesFluxObjects,
    ownApis: chart.ownApis,
  };
}

function traitsOf(texts: readonly string[]): Traits {
  const has = (pattern: RegExp): boolean => texts.some((text) => pattern.test(text));
  return {
    generates: texts.some(mayGenerate),
    readsRevision: texts.some(readsRevision),
    readsApis: has(/APIVersions|\.Capabilities(?!\.\w)/),
    definesCrds: has(/CustomResourceDefinition/),
    makesFluxObjects: has(/\.fluxcd\.io\/v\d|fluxcd\.controlplane\.io\/v\d/),
  };
}
