import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { type DataMap, mapTexts } from '../base/data.js';
import { remember } from '../base/remember.js';
import { sha256 } from '../base/sha256.js';
import { diagnosticsOf, error } from '../diagnostics/diagnostic.js';
import { describeObject } from '../kubernetes/object.js';
import { packageVersion } from '../tools/assets.js';
import { toJson } from '../yaml/json.js';
import { readCached, removeOldEntries, writeCached } from './cache.js';
import { apisDefinedBy, distinct } from './capabilities.js';
import { chartDocument, pack, textOf, withSubchartsUnpacked } from './chart.js';
import { type ChartTraits, chartTraits, crdTexts } from './chart-traits.js';
import { withGeneratedMarked } from './generated.js';
import { withNextRevision, withOtherResults } from './generators.js';
import type { Installation } from './installation.js';
import type { Chart, ChartFault, ChartFiles, ChartObject } from './model.js';
import { postRender } from './post-render.js';
import type { Assignment } from './set-value.js';
import { helmVersion, runTemplate, type TemplateRequest } from './template.js';
import { type Gaps, SCHEMA_REPORT, schemaFaults } from './values-schema.js';

/** All that a chart's objects depend on, beside the chart and helm itself. It is the key in the cache, as it stands. */
export interface Job {
  readonly installation: Installation;
  readonly values: DataMap;
  readonly integers: readonly Assignment[];
  readonly gaps: Gaps;
  readonly validatesValues: boolean;
  readonly kubeVersion: string;
  readonly apiVersions: readonly string[];
  /** Those of the chart with these values. */
  readonly traits: ChartTraits;
  /** The job holds a secret or a decoy for one, so nothing of it may reach the disk. */
  readonly isSecret: boolean;
}

export type Outcome =
  | { readonly objects: readonly ChartObject[]; readonly faults?: undefined }
  | { readonly objects?: undefined; readonly faults: readonly ChartFault[] };

/** A chart, ready for helm. */
interface Loaded {
  readonly name: string;
  readonly files: ChartFiles;
  readonly crds: readonly string[];
  readonly archive: Uint8Array;
}

/** Turns charts into objects, running helm only for what neither this run nor an earlier one has rendered. */
export class ChartRenderer {
  readonly #running = pLimit(Math.max(2, availableParallelism()));
  readonly #ownVersion = packageVersion();
  // Asked at once, so that helm starts up while the clusters are rendered.
  readonly #helmVersion = helmVersion();
  readonly #loaded = new Map<string, Promise<Loaded>>();
  readonly #traits = new Map<string, Promise<ChartTraits>>();
  readonly #outcomes = new Map<string, Promise<Outcome>>();
  #hasTidied = false;

  constructor() {
    // A missing helm is reported by the first release that needs it.
    this.#helmVersion.catch(() => {});
  }

  /** Throws if the chart cannot be read. */
  traitsOf(chart: Chart): Promise<ChartTraits> {
    return remember(this.#traits, chart.digest, async () => {
      const key = toJson(['traits', this.#ownVersion, chart.digest]);
      const cached = readCached<ChartTraits>('releases-v1', key);
      if (cached) return cached;
      const traits = chartTraits((await this.#load(chart)).files);
      writeCached('releases-v1', key, traits);
      return traits;
    });
  }

  /** Faults are in the outcome, never thrown. */
  render(chart: Chart, job: Job): Promise<Outcome> {
    const inputs = sha256(toJson([chart.digest, job]));
    return remember(this.#outcomes, inputs, async () => {
      try {
        const key = toJson([this.#ownVersion, await this.#helmVersion, inputs]);
        const cached = job.isSecret ? undefined : readCached<Outcome>('releases-v1', key);
        if (cached) return cached;
        if (!this.#hasTidied) removeOldEntries('releases-v1');
        this.#hasTidied = true;
        const { outcome, isRepeatable } = await this.#make(await this.#load(chart), job);
        if (isRepeatable && !job.isSecret) writeCached('releases-v1', key, outcome);
        return outcome;
      } catch (caught) {
        return { faults: diagnosticsOf(caught) };
      }
    });
  }

  #load(chart: Chart): Promise<Loaded> {
    return remember(this.#loaded, chart.digest, async () => {
      const own = await chart.files();
      const files = await withSubchartsUnpacked(own);
      const name = String(chartDocument(files, 'Chart.yaml').name);
      return { name, files, crds: crdTexts(files), archive: chart.archive ?? (await pack(own)) };
    });
  }

  async #make(chart: Loaded, job: Job): Promise<{ outcome: Outcome; isRepeatable: boolean }> {
    const { installation, values, integers, validatesValues, kubeVersion, traits } = job;
    const objectsIn = (output: string): ChartObject[] => postRender(output, chart.crds, installation);
    const withOwn = (own: readonly string[]): string[] => distinct([...job.apiVersions, ...own]);
    const { name, namespace } = installation;
    const apiVersions = withOwn(installation.appliesCrds ? traits.ownApis : []);
    let request = {
      archive: chart.archive,
      name,
      namespace,
      values,
      integers,
      kubeVersion,
      apiVersions,
      validatesValues,
    };
    const run = (changes: Partial<TemplateRequest> = {}): ReturnType<typeof runTemplate> =>
      this.#running(() => runTemplate({ ...request, ...changes }));

    let { output, refusal } = await run();
    const violations = SCHEMA_REPORT.test(refusal ?? '') && schemaFaults(refusal ?? '', chart.name, values, job.gaps);
    if (violations && violations.length > 0) return { outcome: { faults: violations }, isRepeatable: false };
    if (violations) {
      request = { ...request, validatesValues: false };
      ({ output, refusal } = await run());
    }
    let objects = output === undefined ? [] : objectsIn(output);

    // A subchart that the values turn off does not bring its CRDs.
    const served = withOwn(apisDefinedBy(objects.flatMap((item) => (item.fromCrdsFolder ? item.object : []))));
    if (output !== undefined && apiVersions.some((api) => !served.includes(api))) {
      request = { ...request, apiVersions: served };
      ({ output, refusal } = await run());
      objects = output === undefined ? [] : objectsIn(output);
    }
    if (refusal !== undefined) {
      // A chart's own `fail` or `required` comes again. Other faults may lie with the machine or the network.
      const isRepeatable = refusal.startsWith('execution error') && !traits.generates;
      return { outcome: { faults: [templateFault(refusal)] }, isRepeatable };
    }

    const runWith = async (edit: (template: string) => string): ReturnType<typeof runTemplate> =>
      run({
        archive: await pack(withTexts(chart.files, edit)),
        values: mapTexts(values, edit),
        validatesValues: false,
      });
    // Charts put the revision into a Job's name, since a Job cannot be changed.
    if (traits.readsRevision && objects.some(({ object }) => object.kind === 'Job')) {
      const next = (await runWith(withNextRevision)).output;
      if (next !== undefined) objects = withRenamedMarked(objects, objectsIn(next));
    }
    if (!traits.generates) return { outcome: { objects }, isRepeatable: true };

    let again = await runWith(withOtherResults);
    if (again.output === undefined) again = await run();
    if (again.output === output) return { outcome: { objects }, isRepeatable: true };
    const marked = again.output === undefined ? undefined : withGeneratedMarked(objects, objectsIn(again.output));
    return { outcome: { objects: marked ?? objects }, isRepeatable: marked !== undefined };
  }
}

function withTexts(files: ChartFiles, edit: (text: string) => string): ChartFiles {
  const edited = (bytes: Uint8Array): Uint8Array => {
    const text = textOf(bytes);
    const other = edit(text);
    return other === text ? bytes : Buffer.from(other);
  };
  return new Map([...files].map(([path, bytes]) => [path, edited(bytes)]));
}

function withRenamedMarked(objects: readonly ChartObject[], next: readonly ChartObject[]): ChartObject[] {
  const kept = new Set(next.map(({ object }) => describeObject(object)));
  return objects.map((item) => (kept.has(describeObject(item.object)) ? item : { ...item, renamedOnUpgrade: true }));
}

/** By the start of helm's message. */
const HINTS = [
  [
    'chart requires kubeVersion',
    "Give the cluster's version with --kube-version or in the settings, or choose another version of the chart.",
  ],
  ['YAML parse error', 'Correct the template, or a value that it prints. The line is one of its output.'],
  ['release name', 'Set spec.releaseName.'],
  ['library charts', 'Point the release at a chart that depends on this one.'],
] as const;

function templateFault(refusal: string): ChartFault {
  const [, hint = "Compare the release's values with what this version of the chart takes."] =
    HINTS.find(([start]) => refusal.startsWith(start)) ?? [];
  const [, keys] = / at <\$?\.Values\.([\w.]+)>/.exec(refusal) ?? [];
  return { ...error('helm-failed', refusal.replace(/\s*\n\s*/g, ' '), { hint }), valuesPath: keys?.split('.') };
}
