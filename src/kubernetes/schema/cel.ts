import { isMap, listAt, stringAt, valueAt } from '../../base/data.js';
import { remember } from '../../base/remember.js';
import type { Report } from './fault.js';
import type { Schema } from './schema.js';

/** Gives undefined where CEL would fail or we cannot tell. Only a plain `false` refuses an object. */
type Expression = (self: unknown) => unknown;

interface CelRule {
  readonly holds: Expression;
  readonly message: string;
}

const rulesBySchema = new WeakMap<Schema, readonly CelRule[]>();

/**
 * Judges the `x-kubernetes-validations` that are made of `has()`, `self` paths, literals, `==`, `!=`, `!`, `&&` and `||`.
 * That is all of Flux's, and the usual "set one of these" rules elsewhere. The rest are left to the server.
 */
export function checkCelRules(schema: Schema, value: unknown, report: Report): void {
  const rules = remember(rulesBySchema, schema, () => readRules(schema));
  for (const { holds, message } of rules) {
    if (holds(value) === false)
      report('invalid-value', `breaks a rule of its CRD: ${message}`, 'Change it to meet the rule.');
  }
}

function readRules(schema: Schema): CelRule[] {
  return listAt(schema.source, ['x-kubernetes-validations']).flatMap((entry) => {
    const rule = stringAt(entry, ['rule']) ?? '';
    const holds = parse(rule, schema);
    return holds ? [{ holds, message: stringAt(entry, ['message']) ?? rule }] : [];
  });
}

// A double underscore escapes a field's name.
const PATH = String.raw`self(?:\.(?!\w*__)\w+)*`;
const TOKEN = new RegExp(String.raw`has\(${PATH}\)|${PATH}|'[^'\\]*'|"[^"\\]*"|\w+|[=!]=|&&|\|\||\S`, 'g');
const MAX_TOKENS = 500;

function parse(rule: string, schema: Schema): Expression | undefined {
  const tokens: string[] = rule.match(TOKEN) ?? [];
  if (tokens.length > MAX_TOKENS) return undefined;
  const take = (token: string): boolean => tokens[0] === token && tokens.shift() !== undefined;

  const either = (): Expression | undefined => chain('||', true, () => chain('&&', false, comparison));
  const chain = (
    operator: string,
    decisive: boolean,
    operand: () => Expression | undefined,
  ): Expression | undefined => {
    const left = operand();
    if (!left || !take(operator)) return left;
    const right = chain(operator, decisive, operand);
    return right && ((self) => combine(decisive, left(self), right(self)));
  };
  const comparison = (): Expression | undefined => {
    const left = unary();
    const wantsEqual = take('==');
    if (!left || !(wantsEqual || take('!='))) return left;
    const right = unary();
    return right && ((self) => compare(wantsEqual, left(self), right(self)));
  };
  const unary = (): Expression | undefined => {
    if (take('!')) {
      const operand = unary();
      return operand && ((self) => compare(true, operand(self), false));
    }
    if (!take('(')) return term(tokens.shift() ?? '', schema);
    const inner = either();
    return take(')') ? inner : undefined;
  };

  const expression = either();
  return tokens.length === 0 ? expression : undefined;
}

function combine(decisive: boolean, left: unknown, right: unknown): boolean | undefined {
  if (left === decisive || right === decisive) return decisive;
  return left === !decisive && right === !decisive ? !decisive : undefined;
}

function compare(wantsEqual: boolean, left: unknown, right: unknown): boolean | undefined {
  const comparable = typeof left === typeof right && ['string', 'number', 'boolean'].includes(typeof left);
  return comparable ? (left === right) === wantsEqual : undefined;
}

function term(token: string, schema: Schema): Expression | undefined {
  if (/^['"]./.test(token)) return () => token.slice(1, -1);
  if (/^(?:\d+|true|false)$/.test(token)) return () => (/\d/.test(token) ? Number(token) : token === 'true');
  const [, has, path] = /^(has\()?self\b([\w.]*)/.exec(token) ?? [];
  if (path === undefined) return undefined;
  const keys = path.split('.').slice(1);
  if (!has) return (self) => read(schema, self, keys);
  return (self) => (isMap(read(schema, self, keys.slice(0, -1))) ? read(schema, self, keys) !== undefined : undefined);
}

/** The value below `self`, with defaults filled in. */
function read(schema: Schema, self: unknown, keys: readonly string[]): unknown {
  let field: Schema | undefined = schema;
  let value = self;
  for (const key of keys) {
    field = field?.field(key);
    value = isMap(value) ? (valueAt(value, [key]) ?? field?.default) : undefined;
  }
  return value;
}
