import { type DataPath, forEachText, valueAt } from '../base/data.js';
import { sha256 } from '../base/sha256.js';
import type { RenderedObject } from '../cluster/model.js';
import { type Diagnostic, diagnosticsOf, error, warning } from '../diagnostics/diagnostic.js';
import { specFaults } from '../flux/kinds/spec-faults.js';
import { locateField } from '../flux/locate.js';
import { describeObject } from '../kubernetes/object.js';
import type { FileTree } from '../workspace/tree/tree.js';
import { toJson } from '../yaml/json.js';
import type { ChartRenderer } from './chart-renderer.js';
import { type ChartTraits, withValues } from './chart-traits.js';
import { appliesOnServer, type HelmController } from './controller.js';
import { checksValues, installationOf } from './installation.js';
import { renderMarked } from './marks.js';
import type { Chart, ChartFault, ExpandedRelease, HelmCluster } from './model.js';
import { NOT_RENDERED } from './model.js';
import { withheld, withoutSecrets } from './secrets.js';
import type { ChartPlace, ChartSources } from './source.js';
import { type Values, valuesOf } from './values.js';

export interface Services {
  /** The workspace's, in which faults are located. */
  readonly tree: FileTree;
  readonly cluster: HelmCluster;
  readonly controller: HelmController;
  readonly sources: ChartSources;
  readonly renderer: ChartRenderer;
}

/** What a release is made from. Flux upgrades a release only when these change. */
export interface ReleaseInputs {
  readonly chart: ChartPlace;
  /** A digest of all but the chart. It depends on secret values, so it must not be shown or stored. */
  readonly settings: string;
  /** The sources, ConfigMaps and Secrets that were read. */
  readonly used: readonly RenderedObject[];
}

interface InputsAndValues extends ReleaseInputs {
  readonly values: Values;
  /** The same, with decoys for what is secret. */
  readonly decoy: Values;
}

interface WithChart {
  readonly inputs: InputsAndValues;
  readonly chart: Chart;
  readonly traits: ChartTraits;
}

type Attempt<Value> = { value: Value; faults?: undefined } | { value?: undefined; faults: readonly Diagnostic[] };

export interface RenderedRelease extends ExpandedRelease {
  /** A template or the schema refused, which other APIs in the cluster might change. */
  readonly isRefused?: boolean;
}

/** One HelmRelease in one cluster. Each step is taken once, and only when it is asked for. */
export class Release {
  readonly #used: RenderedObject[] = [];
  #inputs: Promise<Attempt<InputsAndValues>> | undefined;
  #chart: Promise<Attempt<WithChart>> | undefined;

  constructor(
    private readonly manifest: RenderedObject,
    private readonly services: Services,
    /** A chart to use in place of its own. */
    private readonly given?: ChartPlace,
  ) {}

  /** Nothing if they are at fault. It takes no request and no run of helm. */
  async inputs(): Promise<ReleaseInputs | undefined> {
    return (await this.#readInputs()).value;
  }

  /** Nothing if the chart cannot be had. It takes no run of helm. */
  async traits(): Promise<ChartTraits | undefined> {
    return (await this.#fetchChart()).value?.traits;
  }

  async render(apiVersions: readonly string[]): Promise<RenderedRelease> {
    const { value, faults } = await this.#fetchChart();
    if (faults) return { objects: [], diagnostics: faults };
    const { manifest } = this;
    const { chart, traits } = value;
    const { values, decoy } = value.inputs;
    const warnings = this.#unknownValueWarnings(values);
    const incomplete = warnings.length > 0 || [manifest, ...values.holders].some((item) => item.unknownPaths?.length);
    const made = await renderMarked(this.services, { manifest, chart, traits, values, decoy, apiVersions, incomplete });
    if (made.faults) {
      // A value that is unknown offline excuses a fault, unless the chart's schema would refuse any value there.
      const errors = made.faults.map((fault) => this.#blame('values', fault, incomplete && !fault.isCertain));
      const isRefused = made.faults.some(({ code }) => code === 'helm-failed');
      return { objects: [], diagnostics: [...warnings, ...errors], isRefused };
    }
    const shared = {
      source: manifest.source,
      tree: manifest.tree,
      release: manifest,
      ...(appliesOnServer(manifest.object, this.services.controller) && { appliedOnServer: true as const }),
    };
    const objects = made.objects.map((item) => ({ ...item, ...shared }));
    return { objects, diagnostics: warnings };
  }

  #readInputs(): Promise<Attempt<InputsAndValues>> {
    this.#inputs ??= (async () => {
      const { manifest } = this;
      const { cluster, controller, sources } = this.services;
      let chart: ChartPlace;
      try {
        const search = { cluster, tracksDigests: controller.tracksDigests, used: this.#used };
        chart = this.given ?? (await sources.placeOf(manifest, search));
      } catch (caught) {
        return { faults: this.#chartFaults(caught) };
      }
      const faults = [manifest, ...this.#used].flatMap(specFaults);
      if (faults.length > 0) return { faults };
      try {
        const [values, decoy] = [valuesOf(manifest, cluster, false), valuesOf(manifest, cluster, true)];
        const unknown = values.unknown.map(({ holder }) => holder?.object);
        const installation = installationOf(manifest.object, controller);
        const all = [installation, values.values, values.integers, unknown, checksValues(manifest.object)];
        const used = [...this.#used, ...values.holders];
        return { value: { chart, values, decoy, used, settings: sha256(toJson(all)) } };
      } catch (caught) {
        return { faults: diagnosticsOf(caught).map((fault) => this.#blame('valuesFrom', fault)) };
      }
    })();
    return this.#inputs;
  }

  #fetchChart(): Promise<Attempt<WithChart>> {
    this.#chart ??= this.#readInputs().then(async ({ value: inputs, faults }) => {
      if (faults) return { faults };
      try {
        const chart = await inputs.chart.fetch();
        const traits = withValues(await this.services.renderer.traitsOf(chart), textsIn(inputs.values.values));
        return { value: { inputs, chart, traits } };
      } catch (caught) {
        return { faults: this.#chartFaults(caught) };
      }
    });
    return this.#chart;
  }

  #chartFaults(caught: unknown): Diagnostic[] {
    const { object, secretPaths, unknownPaths } = this.manifest;
    const field = valueAt(object, ['spec', 'chartRef']) ? 'chartRef' : 'chart';
    const inField = ([, key]: DataPath): boolean => key === field;
    const isSecret = secretPaths?.some(inField) || this.#used.some((source) => source.secretPaths?.length);
    return diagnosticsOf(caught).map((fault) =>
      this.#blame(field, isSecret ? withheld(fault) : fault, unknownPaths?.some(inField)),
    );
  }

  /** Places a fault at a field of the release. With `excused`, values that are unknown offline may be its cause. */
  #blame(field: string, fault: ChartFault, excused = false): Diagnostic {
    const { code, message, hint, valuesPath = [] } = fault;
    if (code === 'program-missing') return fault;
    const name = describeObject(withoutSecrets(this.manifest));
    const place = locateField(this.services.tree, this.manifest, ['spec', field, ...valuesPath], 'key');
    // The line may hold a password that is written inline.
    const details = { ...place, hint, ...(valuesPath.length > 0 && { sensitive: true }) };
    return excused || code === NOT_RENDERED
      ? warning(NOT_RENDERED, `${name} was not rendered: ${message}`, details)
      : error(code, `cannot render ${name}: ${message}`, details);
  }

  #unknownValueWarnings({ unknown }: Values): Diagnostic[] {
    const release = describeObject(withoutSecrets(this.manifest));
    return unknown.map(({ index, name }) =>
      warning(
        'helm-values-unknown',
        `${release} is rendered without ${name}, which is encrypted or not in the render`,
        {
          ...locateField(this.services.tree, this.manifest, ['spec', 'valuesFrom', index]),
          hint: 'To use it, give it with --assume FILE.',
        },
      ),
    );
  }
}

function textsIn(values: unknown): string[] {
  const texts: string[] = [];
  forEachText(values, (text) => texts.push(text));
  return texts;
}
