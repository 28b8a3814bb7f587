import { type DataPath, isMap, listAt, valueAt } from '../base/data.js';
import { parseTraversal } from './address.js';
import type { Plan } from './model.js';
import { isCredential } from './secrets.js';

/**
 * How sure a value is. A plan records only what an expression refers to, so `var.env`, `"app-${var.env}"` and
 * `upper(var.env)` look alike: the variable's value is then `inferred`.
 */
export type Certainty = 'constant' | 'inferred' | 'unresolved';

/** What an expression comes to, in clear. */
export interface Evaluation {
  readonly certainty: Certainty;
  readonly value?: unknown;
  /** The value passed through a variable that is marked sensitive, or named like a credential. */
  readonly sensitive?: boolean;
  /** What the expression refers to, each with its own evaluation. */
  readonly references?: ReadonlyMap<string, Evaluation>;
}

const UNRESOLVED: Evaluation = { certainty: 'unresolved' };

export function moduleConfiguration(plan: Plan, modules: readonly string[]): unknown {
  const calls = modules.flatMap((name) => ['module_calls', name, 'module']);
  return valueAt(plan.document, ['configuration', 'root_module', ...calls]);
}

/** Tells an expression from a nested block, which may be a plain map too. */
export function isExpression(node: unknown): boolean {
  if (!isMap(node)) return !Array.isArray(node);
  const isReferenceList = Array.isArray(node.references) && node.references.every((each) => typeof each === 'string');
  return isReferenceList || 'constant_value' in node || Object.keys(node).length === 0;
}

/** Evaluates an expression that is written in the module which the calls in `modules` lead to. */
export function evaluate(plan: Plan, expression: unknown, modules: readonly string[]): Evaluation {
  const written = listAt(expression, ['references']).map(String);
  if (written.length === 0) {
    const value = valueAt(expression, ['constant_value']);
    return value === undefined ? UNRESOLVED : { certainty: 'constant', value };
  }
  const references = new Map(longest(written).map((text) => [text, evaluateReference(plan, text, modules)]));
  const [only = UNRESOLVED] = references.size === 1 ? references.values() : [];
  return { ...only, references };
}

/** Terraform lists each reference with all its prefixes: `var.cfg.region`, then `var.cfg`. */
function longest(references: readonly string[]): string[] {
  const isPrefix = (text: string): boolean =>
    references.some((other) => other.startsWith(`${text}.`) || other.startsWith(`${text}[`));
  return references.filter((text) => !isPrefix(text));
}

function evaluateReference(plan: Plan, reference: string, modules: readonly string[]): Evaluation {
  const [root, name, ...path]: DataPath = parseTraversal(reference) ?? [];
  if (root !== 'var' || typeof name !== 'string') return UNRESOLVED;
  const declaration = valueAt(moduleConfiguration(plan, modules), ['variables', name]);
  const given = givenValue(plan, name, declaration, modules);
  const value = valueAt(asDeclared(given.value, valueAt(declaration, ['type'])), path);
  if (value === undefined) return UNRESOLVED;
  const isMarked = valueAt(declaration, ['sensitive']) === true;
  const isNamedSo = isCredential(String(path.findLast((key) => typeof key === 'string') ?? name), value);
  return { certainty: 'inferred', value, sensitive: given.sensitive || isMarked || isNamedSo };
}

function givenValue(plan: Plan, name: string, declaration: unknown, modules: readonly string[]): Partial<Evaluation> {
  const byDefault = { value: valueAt(declaration, ['default']) };
  const call = modules.at(-1);
  if (call === undefined) {
    // A plan does not keep the value of an ephemeral variable.
    if (valueAt(declaration, ['ephemeral']) === true) return UNRESOLVED;
    const value = valueAt(plan.document, ['variables', name, 'value']);
    return value === undefined ? byDefault : { value };
  }
  const caller = modules.slice(0, -1);
  const argument = valueAt(moduleConfiguration(plan, caller), ['module_calls', call, 'expressions', name]);
  return argument === undefined ? byDefault : evaluate(plan, argument, caller);
}

/** A variable set with -var or TF_VAR_ is recorded as text, whatever its type. */
function asDeclared(value: unknown, type: unknown): unknown {
  if (type === 'bool' && (value === 'true' || value === 'false')) return value === 'true';
  return type === 'number' && typeof value === 'string' && String(Number(value)) === value ? Number(value) : value;
}
