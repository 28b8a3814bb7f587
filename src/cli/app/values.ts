import { type Command, InvalidArgumentError } from 'commander';
import type { InstanceForm, InstancePlan } from '../../apps/manage/plan.js';
import type { AppDiagnostic } from '../../apps/model.js';
import { type DataMap, type DataPath, formatPath, isMap, valueAt, withValueAt } from '../../base/data.js';
import { diagnosticsOf, FleetwrightError, fail } from '../../diagnostics/diagnostic.js';
import { scalarReaders } from '../../yaml/scalars.js';
import { canAsk } from '../terminal.js';
import { readDataFile } from './files.js';
import { planWithPrompts } from './prompt.js';

interface Assignment {
  readonly path: DataPath;
  /** `null` removes the value. */
  readonly value: unknown;
}

export interface ValueOptions {
  readonly set?: readonly Assignment[];
  readonly unset?: readonly Assignment[];
  readonly values?: string;
  readonly input: boolean;
  readonly format?: string;
}

/** `auth.groups`, where `\.` is a dot within a key. */
function parsePath(text: string): DataPath {
  const path = text.split(/(?<!\\)\./).map((key) => key.replaceAll('\\.', '.'));
  if (path.includes('')) throw new InvalidArgumentError('Name an input, as in subdomain or auth.enabled.');
  return path;
}

function parseSet(text: string, previous: readonly Assignment[] = []): Assignment[] {
  const [, name, value] = /^([^=]*)=(.*)$/s.exec(text) ?? [];
  if (name === undefined || value === undefined)
    throw new InvalidArgumentError('Give NAME=VALUE, as in subdomain=notes.');
  return [...previous, { path: parsePath(name), value: scalarReaders.verbatim(value) ?? value }];
}

export function parseUnset(text: string, previous: readonly Assignment[] = []): Assignment[] {
  return [...previous, { path: parsePath(text), value: null }];
}

export function addValueOptions(command: Command): Command {
  return command
    .option('--set <name=value>', 'an input, as in auth.enabled=true or tags=[a,b] (repeatable)', parseSet)
    .option('-f, --values <file>', 'inputs from a YAML or JSON file, which --set overrides; - reads standard input')
    .option('--no-input', 'never ask, even on a terminal');
}

/** A path into a value that was given whole would drop the rest of that value. */
function assign(values: DataMap, { path, value }: Assignment): DataMap {
  const isWhole = (given: unknown): boolean => given !== undefined && !isMap(given);
  const depth = path.findIndex((_, index) => isWhole(valueAt(values, path.slice(0, index))));
  if (depth < 0) return withValueAt(values, path, value);
  const whole = formatPath(path.slice(0, depth));
  return fail(
    'invalid-input',
    `input ${formatPath(path)} lies within ${whole}, which is also given or unset as a whole`,
    {
      hint: `Give all of ${whole} in one place.`,
    },
  );
}

/** Plans with the values from the file, then the flags, then on a terminal the user's answers. */
export async function planWithValues(form: InstanceForm, options: ValueOptions): Promise<InstancePlan> {
  const file = options.values === undefined ? undefined : readDataFile(options.values, 'verbatim');
  const assignments = [...(options.unset ?? []), ...(options.set ?? [])];
  const changes = assignments.reduce(assign, file?.data ?? {});
  const interactive = options.input && options.format !== 'json' && canAsk();
  const place = (fault: AppDiagnostic): AppDiagnostic => {
    const { field } = fault;
    const inFile =
      file && field && valueAt(file.data, field) !== undefined && valueAt(file.data, field) === valueAt(changes, field);
    return inFile ? file.place(fault, field) : fault;
  };
  try {
    return await (interactive ? planWithPrompts(form, changes) : form.plan(changes));
  } catch (caught) {
    throw new FleetwrightError(diagnosticsOf(caught).map(place));
  }
}
