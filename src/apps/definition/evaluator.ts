import { type DataMap, formatPath, startsWithPath } from '../../base/data.js';
import { error, FleetwrightError } from '../../diagnostics/diagnostic.js';
import { batchEvaluator, type Evaluate } from '../cue/batch.js';
import { type CueError, findField } from '../cue/errors.js';
import { cueModule } from '../cue/run.js';
import type { AppDiagnostic, AppSource, AppType, EvaluatedApp, Release } from '../model.js';
import type { Setting } from '../setting.js';
import { type AppOutline, outlineApp } from './describe.js';
import { appFaults, inputFaults, isEcho } from './faults.js';
import type { CheckedValues } from './input.js';

export interface EvaluationRequest {
  readonly setting: Setting;
  readonly release: Release;
  readonly checked: CheckedValues;
  /** The checked input, with something in the place of each secret. */
  readonly input: DataMap;
  /** Only for values that are in git anyway, with stand-ins for their secrets. */
  readonly cache: boolean;
  /** Where the input holds real secrets: takes them out of one of CUE's messages. */
  readonly redact?: (message: string) => string;
}

/** An app that is ready to be evaluated, any number of times. */
export interface LoadedApp extends AppOutline {
  readonly source: AppSource;
  /** Throws a FleetwrightError with the faults of the checked values, and those that CUE finds. */
  evaluate(request: EvaluationRequest): Promise<EvaluatedApp>;
}

export async function loadApp(source: AppSource): Promise<LoadedApp> {
  const outline = await outlineApp(source);
  const evaluators: Partial<Record<AppType, Evaluate>> = {};

  async function evaluate(request: EvaluationRequest): Promise<EvaluatedApp> {
    const { setting, release, checked, input, cache } = request;
    if (setting.type === 'infra' && outline.hasIngress) throw new FleetwrightError([ingressOnInfra(source)]);
    const run = evaluators[setting.type] ?? batchEvaluator(cueModule(source, setting.type));
    evaluators[setting.type] = run;
    // Even with known faults, so that one run also reports the values that break a constraint.
    const result = await run({ input, release, setting }, { cache: cache && checked.faults.length === 0 });
    if ('diagnostics' in result) throw new FleetwrightError([...checked.faults, ...result.diagnostics]);
    if ('errors' in result) throw new FleetwrightError(explain(source, outline, request, result.errors));
    const faults = [...checked.faults, ...portFaults(source, result.value)];
    if (faults.length > 0) throw new FleetwrightError(faults);
    return result.value;
  }

  return { ...outline, source, evaluate };
}

function explain(
  source: AppSource,
  outline: AppOutline,
  request: EvaluationRequest,
  reported: readonly CueError[],
): AppDiagnostic[] {
  const { checked, redact } = request;
  const errors = redact ? reported.map((fault) => ({ ...fault, message: redact(fault.message) })) : reported;
  const overlaps = ({ field: left = [] }: AppDiagnostic, { field: right = [] }: AppDiagnostic): boolean =>
    startsWithPath(left, right) || startsWithPath(right, left);
  const found = inputFaults(outline.input, checked.values, errors).filter(
    (fault) => !checked.faults.some((known) => overlaps(known, fault)),
  );
  const faults = [...checked.faults, ...found];
  // Whatever else fails may well follow from a wrong value.
  if (faults.length > 0) return faults;

  const inSetting = errors.filter((fault) => fault.path[0] === 'global' && fault.places.length === 0 && !isEcho(fault));
  return inSetting.length > 0 ? inSetting.map(settingFault) : appFaults(source, errors);
}

function settingFault({ path, message }: CueError): AppDiagnostic {
  return error('invalid-global', `${formatPath(path)}: ${message}`, {
    hint: 'docs/writing-apps.md lists the fields of "global".',
  });
}

function ingressOnInfra(source: AppSource): AppDiagnostic {
  return error('invalid-app', `app "${source.name}" has an ingress, which an infra app cannot have`, {
    ...findField(source, ['ingress']),
    hint: 'Run it as an env app, or remove "ingress".',
  });
}

function portFaults(source: AppSource, { ingress = {} }: EvaluatedApp): AppDiagnostic[] {
  return Object.entries(ingress)
    .filter(([, { service }]) => Object.keys(service.port).length !== 1)
    .map(([key]) =>
      error('invalid-app', `app "${source.name}": ingress.${key}.service.port must have either a name or a number`, {
        ...findField(source, ['ingress', key, 'service', 'port']),
        hint: 'Write port: name: "http", or port: number: 8080.',
      }),
    );
}
