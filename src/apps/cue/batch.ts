import { availableParallelism } from 'node:os';
import { remember } from '../../base/remember.js';
import { type Diagnostic, diagnosticsOf } from '../../diagnostics/diagnostic.js';
import { parseExactJson } from '../../yaml/exact-json.js';
import type { EvaluatedApp } from '../model.js';
import { contentKey, readCached, writeCached } from './cache.js';
import type { CueError } from './errors.js';
import { toCueJson } from './json.js';
import { type CueModule, runCue } from './run.js';

// A process costs about as much as eight evaluations, and its memory grows with each one.
const SMALLEST_BATCH = 16;
const LARGEST_BATCH = 125;
const SECONDS_PER_EXTRA_REQUEST = 0.2;
/** Once this many single requests have timed out, the app is taken to be too slow for the others too. */
const MOST_TIMEOUTS = 2;

/** The data that an app is unified with. */
export interface CueRequest {
  readonly input: unknown;
  readonly release: object;
  readonly setting: { readonly global: object; readonly platform: object };
}

export type Evaluation =
  | { readonly value: EvaluatedApp }
  | { readonly errors: readonly CueError[] }
  /** `cue` is missing or too slow. */
  | { readonly diagnostics: readonly Diagnostic[] };

export type Evaluate = (request: CueRequest, options: { readonly cache: boolean }) => Promise<Evaluation>;

/** A request as JSON, in two parts. */
interface Payload {
  readonly own: string;
  readonly setting: string;
}

interface Job extends Payload {
  readonly cacheKey?: string;
  finish(evaluation: Evaluation): void;
  crash(bug: unknown): void;
}

/** Evaluates requests for one module. Those made in the same turn of the event loop share `cue` processes. */
export function batchEvaluator(module: CueModule): Evaluate {
  const started = new Map<string, Promise<Evaluation>>();
  const waiting: Job[] = [];
  let timeouts: (readonly Diagnostic[])[] = [];

  function flush(): void {
    timeouts = [];
    const cores = availableParallelism();
    const rounds = Math.ceil(waiting.length / cores / LARGEST_BATCH);
    const size = Math.max(SMALLEST_BATCH, Math.ceil(waiting.length / cores / rounds));
    while (waiting.length > 0) {
      const jobs = waiting.splice(0, size);
      run(jobs).catch((bug) => {
        for (const job of jobs) job.crash(bug);
      });
    }
  }

  async function run(jobs: readonly Job[]): Promise<void> {
    if (jobs.length === 0) return;
    const giveUp = timeouts[MOST_TIMEOUTS - 1];
    if (giveUp) return finishAll(jobs, { diagnostics: giveUp });
    try {
      const args = ['export', 'query.cue', 'json:', '-', '-e', 'results'];
      const result = await runCue(module, args, batchJson(jobs), (jobs.length - 1) * SECONDS_PER_EXTRA_REQUEST);
      if ('stdout' in result) succeed(jobs, parseExactJson(result.stdout) as EvaluatedApp[]);
      else await retryWithoutFailures(jobs, result.errors);
    } catch (caught) {
      const diagnostics = diagnosticsOf(caught);
      if (diagnostics[0]?.code !== 'app-timeout') return finishAll(jobs, { diagnostics });
      if (jobs.length > 1) {
        for (const job of jobs) await run([job]);
      } else {
        timeouts.push(diagnostics);
        finishAll(jobs, { diagnostics });
      }
    }
  }

  /** One bad request fails the whole process, but its errors carry its index. */
  async function retryWithoutFailures(jobs: readonly Job[], errors: readonly CueError[]): Promise<void> {
    const rest = jobs.filter((job, index) => {
      const own = errors.filter(({ path }) => path[0] === 'results' && path[1] === String(index));
      if (own.length > 0) job.finish({ errors: own.map((fault) => ({ ...fault, path: fault.path.slice(2) })) });
      return own.length === 0;
    });
    if (rest.length < jobs.length) return run(rest);
    if (jobs.length === 1) return finishAll(jobs, { errors });
    const half = Math.ceil(jobs.length / 2);
    await Promise.all([run(jobs.slice(0, half)), run(jobs.slice(half))]);
  }

  const enqueue = (payload: Payload, cacheKey?: string): Promise<Evaluation> =>
    new Promise((finish, crash) => {
      if (waiting.push({ ...payload, cacheKey, finish, crash }) === 1) setImmediate(flush);
    });

  const settingTexts = new WeakMap<object, string>();
  const settingJson = (setting: CueRequest['setting']): string =>
    remember(settingTexts, setting, () => toCueJson({ global: setting.global, platform: setting.platform }));

  return ({ input, release, setting }, { cache }) => {
    const payload = { own: toCueJson({ input, release }), setting: settingJson(setting) };
    if (!cache) return enqueue(payload);
    const key = contentKey(module.key, payload.own, payload.setting);
    return remember(started, key, () => {
      const value = readCached(key) as EvaluatedApp | undefined;
      return value?.output ? Promise.resolve({ value }) : enqueue(payload, key);
    });
  };
}

function batchJson(jobs: readonly Job[]): string {
  const settings = [...new Set(jobs.map(({ setting }) => setting))];
  const requests = jobs.map(({ own, setting }) => `{"own":${own},"setting":${settings.indexOf(setting)}}`);
  return `{"settings":[${settings.join(',')}],"requests":[${requests.join(',')}]}`;
}

function finishAll(jobs: readonly Job[], evaluation: Evaluation): void {
  for (const job of jobs) job.finish(evaluation);
}

function succeed(jobs: readonly Job[], values: readonly EvaluatedApp[]): void {
  if (values.length !== jobs.length) throw new Error(`cue gave ${values.length} results for ${jobs.length} requests`);
  writeCached(jobs.flatMap(({ cacheKey }, index) => (cacheKey ? [[cacheKey, values[index]] as const] : [])));
  for (const [index, value] of values.entries()) jobs[index]?.finish({ value });
}
