import { type DataPath, listAt, stringAt, valueAt } from '../../base/data.js';
import { oneLine } from '../../diagnostics/wording.js';
import { bindings } from '../cel/lazy-map.js';
import { celLibrary } from '../cel/library.js';
import { Program } from '../cel/program.js';
import { Unknown } from '../cel/run.js';
import { plainScalar, type Reading, viewOf, withUnknowns } from '../cel/view.js';
import type { NotEvaluated, SchemaFault } from './fault.js';
import type { CelRule, Schema } from './schema.js';

const LIVE_OBJECT = new Unknown('the live object');
const ESCAPES: Readonly<Record<string, string>> = { underscores: '__', dot: '.', dash: '-', slash: '/' };

/** A rule sees values with the types and defaults of its schema. */
const TYPED: Reading = {
  field: (map, key, schema) => valueAt(map, [key]) ?? schema?.property(key)?.default,
  defaulted: (schema) => schema?.fieldNames ?? [],
  child: (schema, key) => schema?.field(key),
  unescape: (name, schema) =>
    name.includes('__') && schema?.source.properties
      ? name.replace(/__([a-z]+)__/g, (_, word: string) => (Object.hasOwn(ESCAPES, word) && ESCAPES[word]) || word)
      : name,
  scalar(value, schema) {
    if (typeof value !== 'string') return schema?.type === 'number' ? Number(value) : plainScalar(value);
    if (schema?.format === 'date' || schema?.format === 'date-time') return new Date(value);
    if (schema?.format === 'byte') return new Uint8Array(Buffer.from(value, 'base64'));
    return schema?.format === 'duration' ? durationOf(value) : value;
  },
};

/** Values are converted while a rule runs, so this must not start a `Program` of its own. */
function durationOf(text: string): unknown {
  try {
    return celLibrary().evaluate('duration(text)', { text });
  } catch {
    return new Unknown('a duration in another form than 1h30m');
  }
}

/** Runs a schema's `x-kubernetes-validations` on a value, some of whose fields may be unknown. */
export function checkCelRules(
  schema: Schema,
  value: unknown,
  unknownPaths: readonly DataPath[],
  report: (fault: SchemaFault) => void,
  skip: (rule: NotEvaluated) => void,
): void {
  schema.celRules ??= listAt(schema.source, ['x-kubernetes-validations']).map(readRule);
  const variables = bindings({ self: viewOf(withUnknowns(value, unknownPaths), schema, TYPED), oldSelf: LIVE_OBJECT });
  for (const { program, message, fieldPath, isTransition } of schema.celRules) {
    const outcome = program.evaluate(variables);
    if (outcome.is === 'value' && outcome.value !== false) continue;
    if (outcome.is === 'not-evaluated' || isTransition) {
      skip({ rule: message, reason: outcome.is === 'not-evaluated' ? outcome.reason : `needs ${LIVE_OBJECT.what}` });
    } else if (outcome.is === 'value') {
      const problem = `breaks a rule of its CRD: ${message}`;
      report({
        code: 'invalid-value',
        path: fieldPath,
        problem,
        hint: 'Change it to meet the rule.',
        celRule: message,
      });
    } else {
      const hint = `Give every field that the rule reads a value that it can use: ${oneLine(program.source)}`;
      const problem = `makes a rule of its CRD fail with an error: ${message}`;
      report({ code: 'invalid-value', path: [], problem, hint, celRule: message });
    }
  }
}

/** `messageExpression` is passed over, since it could put a secret value into a report. */
function readRule(entry: unknown): CelRule {
  const source = stringAt(entry, ['rule']) ?? '';
  const steps = (stringAt(entry, ['fieldPath']) ?? '').matchAll(/\.([^.[]+)|\['(.*?)'\]/g);
  return {
    program: new Program(source),
    message: oneLine(stringAt(entry, ['message']) ?? source),
    fieldPath: [...steps].map(([, name, quoted]) => name ?? quoted ?? ''),
    isTransition: /\boldSelf\b/.test(source) && valueAt(entry, ['optionalOldSelf']) !== true,
  };
}
