import type { Environment } from '@marcbachmann/cel-js';
import type { DataPath } from '../../base/data.js';
import type { GoPattern } from '../../base/go-pattern.js';
import { formatNumber } from '../../diagnostics/wording.js';
import { COLLECTIONS } from './functions/collections.js';
import { FORMATS } from './functions/formats.js';
import { NETWORK } from './functions/network.js';
import { ORDERED } from './functions/ordered.js';
import { TEXT } from './functions/text.js';
import { celLibrary, extend } from './library.js';
import { rewrite } from './rewrite.js';
import { CelError, MAX_STEPS, meetUnknown, run, Unknown } from './run.js';

export type Variables = ReadonlyMap<string, unknown>;

export type Outcome =
  /** `lastRead` is the field of a traced view that was read last. */
  | { readonly is: 'value'; readonly value: unknown; readonly lastRead?: DataPath }
  /** The server's evaluation fails too. The message may quote the data. */
  | { readonly is: 'error'; readonly message: string; readonly lastRead?: DataPath }
  /** `reason` follows the name of the rule, as in "needs the live object". */
  | { readonly is: 'not-evaluated'; readonly reason: string };

const MAX_STOPS = 3;
export const TOO_LONG = `was stopped after ${formatNumber(MAX_STEPS)} steps`;
const STOPPED: Outcome = { is: 'not-evaluated', reason: TOO_LONG };

/** The library's codes for errors that cel-go raises too. Any other may be a gap in the library. */
const SHARED_ERRORS = new Set([
  'no_such_key',
  'index_out_of_bounds',
  'division_by_zero',
  'modulo_by_zero',
  'numeric_overflow',
  'optional_value_missing',
  'int_conversion_error',
]);

/** Optional items in a literal, and field names in backquotes: valid CEL that the library cannot parse. */
const UNPARSED_SYNTAX = /(?:(?<![\w)\]])\[|[{,])\s*\?|\.`/;

/** It holds only declarations, so it is a constant that is made on first use. */
let shared: Environment | undefined;

function kubernetesEnvironment(): Environment {
  if (shared) return shared;
  shared = new (celLibrary().Environment)({
    enableOptionalTypes: true,
    homogeneousAggregateLiterals: false,
    limits: { maxDepth: 1000 },
  });
  for (const name of 'self oldSelf object oldObject request params namespaceObject authorizer variables'.split(' '))
    shared.registerVariable(name, 'dyn');
  for (const extension of [COLLECTIONS, TEXT, NETWORK, ORDERED, FORMATS]) extend(shared, extension);
  return shared;
}

/** An expression in the CEL of Kubernetes, compiled once. */
export class Program {
  /** Why it cannot run here. `isInvalid` if the server would not compile it either. */
  readonly fault: { readonly problem: string; readonly isInvalid: boolean } | undefined;
  readonly #evaluate: (variables: Variables) => unknown;
  readonly #patterns = new Map<string, GoPattern>();
  /** How often it has run out of steps. */
  #stops = 0;

  constructor(readonly source: string) {
    const environment = kubernetesEnvironment();
    let isParsed = false;
    try {
      const { ast } = environment.parse(source);
      isParsed = true;
      const compiled = environment.parse(rewrite(ast, source));
      const { error } = compiled.check();
      // The authorizer's functions are not declared, since no offline run could answer them.
      if (error && !/\bauthorizer\b/.test(source)) throw error;
      this.#evaluate = error ? (variables) => variables.get('authorizer') : (variables) => compiled(variables);
    } catch (caught) {
      const isInvalid = isParsed ? codeOf(caught) === 'unknown_variable' : !UNPARSED_SYNTAX.test(source);
      this.fault = { problem: summaryOf(caught), isInvalid };
      const unsupported = new Unknown(`CEL that cannot be evaluated here (${this.fault.problem})`);
      this.#evaluate = () => meetUnknown(unsupported);
    }
  }

  evaluate(variables: Variables): Outcome {
    // An expression that is too slow for a few objects would hold up a run over thousands.
    if (this.#stops >= MAX_STOPS) return STOPPED;
    run.steps = 0;
    run.patterns = this.#patterns;
    try {
      const value = this.#evaluate(variables);
      return run.steps > MAX_STEPS ? STOPPED : { is: 'value', value, lastRead: lastRead() };
    } catch (caught) {
      return failure(caught);
    } finally {
      if (run.steps > MAX_STEPS) this.#stops++;
      run.unknown = run.lastMap = run.lastKey = run.patterns = undefined;
    }
  }

  /** Runs as a part of the expression that is running, as a policy's variable does. */
  evaluateWithin(variables: Variables): unknown {
    return this.#evaluate(variables);
  }
}

function failure(caught: unknown): Outcome {
  if (run.steps > MAX_STEPS) return STOPPED;
  if (run.unknown) return { is: 'not-evaluated', reason: `needs ${run.unknown.what}` };
  if (caught instanceof CelError || SHARED_ERRORS.has(codeOf(caught)))
    return { is: 'error', message: summaryOf(caught), lastRead: lastRead() };
  // The message could quote a secret value, so only its code is kept.
  return {
    is: 'not-evaluated',
    reason: `fails here, and may not on the server (${codeOf(caught).replaceAll('_', ' ')})`,
  };
}

function lastRead(): DataPath | undefined {
  return run.lastMap && [...run.lastMap.path(), run.lastKey ?? ''];
}

function codeOf(caught: unknown): string {
  return String((caught as { code?: unknown }).code ?? (caught as Error).name);
}

function summaryOf(caught: unknown): string {
  // The library may quote half of a character, which strict readers of JSON refuse.
  const summary = ((caught as { summary?: string }).summary ?? (caught as Error).message).replace(
    /\p{Surrogate}/gu,
    '\uFFFD',
  );
  return summary.replaceAll('k8s_', '').replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase());
}
