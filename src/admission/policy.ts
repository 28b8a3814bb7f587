import { type DataPath, listAt, stringAt, valueAt } from '../base/data.js';
import { oneLine } from '../diagnostics/wording.js';
import { ComputedMap } from '../kubernetes/cel/lazy-map.js';
import { type Outcome, Program, type Variables } from '../kubernetes/cel/program.js';
import { Unknown } from '../kubernetes/cel/run.js';
import type { KubeObject } from '../kubernetes/object.js';
import { blame } from './blame.js';
import { MatchResources } from './match.js';
import type { AdmissionRequest, Operation } from './request.js';
import { storedView } from './stored.js';

const GROUP = 'admissionregistration.k8s.io/';

export function isPolicy({ apiVersion, kind }: Pick<KubeObject, 'apiVersion' | 'kind'>): boolean {
  return kind === 'ValidatingAdmissionPolicy' && apiVersion.startsWith(GROUP);
}

export function isBinding({ apiVersion, kind }: Pick<KubeObject, 'apiVersion' | 'kind'>): boolean {
  return kind === 'ValidatingAdmissionPolicyBinding' && apiVersion.startsWith(GROUP);
}

/** What one validation of a policy has against an object. `expression` is its path in the policy. */
export type Verdict =
  | {
      readonly is: 'refused';
      readonly expression: DataPath;
      readonly message: string;
      /** The field of the object that is at fault. It is empty if none can be named. */
      readonly path: DataPath;
      /** The expression gave an error, which the policy's `failurePolicy` turns into a refusal. */
      readonly isError: boolean;
    }
  | { readonly is: 'not-evaluated'; readonly expression: DataPath; readonly reason: string };

/** What a policy sees beside the object. */
export interface Surroundings {
  readonly operation: Operation;
  readonly params: AdmissionRequest | undefined;
  /** Undefined for a cluster-scoped object. */
  readonly namespace: AdmissionRequest | Unknown | undefined;
}

export interface Expression {
  readonly path: DataPath;
  readonly program: Program;
}

interface Validation extends Expression {
  readonly message: string;
  readonly messageExpression: Expression | undefined;
}

const LIVE: Readonly<Record<string, Unknown>> = {
  oldObject: new Unknown('the live object (oldObject)'),
  authorizer: new Unknown('the authorizer'),
};
const INPUTS = ['object', 'request', 'params', 'namespaceObject', 'variables', ...Object.keys(LIVE)];

/** A ValidatingAdmissionPolicy, compiled. */
export class Policy {
  readonly name: string;
  readonly constraints: MatchResources;
  readonly failsClosed: boolean;
  readonly paramKind: { readonly apiVersion: string; readonly kind: string } | undefined;
  readonly expressions: readonly Expression[];
  readonly readsNamespace: boolean;
  readonly readsOperation: boolean;
  readonly #conditions: readonly Expression[];
  readonly #validations: readonly Validation[];
  readonly #variables: ReadonlyMap<string, Program>;
  readonly #variableNames: readonly string[];

  constructor(object: KubeObject) {
    const { spec } = object;
    const expressions: Expression[] = [];
    const compile = (...path: DataPath): Expression => {
      const expression = { path: ['spec', ...path], program: new Program(String(valueAt(spec, path) ?? '')) };
      expressions.push(expression);
      return expression;
    };
    const [apiVersion, kind] = ['apiVersion', 'kind'].map((field) => stringAt(spec, ['paramKind', field]));
    this.name = object.metadata.name;
    this.constraints = new MatchResources(valueAt(spec, ['matchConstraints']));
    this.failsClosed = valueAt(spec, ['failurePolicy']) !== 'Ignore';
    this.paramKind = apiVersion && kind ? { apiVersion, kind } : undefined;
    this.#conditions = listAt(spec, ['matchConditions']).map((_, index) =>
      compile('matchConditions', index, 'expression'),
    );
    this.#variables = new Map(
      listAt(spec, ['variables']).map((variable, index) => [
        stringAt(variable, ['name']) ?? '',
        compile('variables', index, 'expression').program,
      ]),
    );
    this.#variableNames = [...this.#variables.keys()];
    this.#validations = listAt(spec, ['validations']).map((validation, index) => {
      const expression = compile('validations', index, 'expression');
      const hasExpression = stringAt(validation, ['messageExpression']);
      return {
        ...expression,
        message: oneLine(stringAt(validation, ['message']) || `failed expression: ${expression.program.source}`),
        messageExpression: hasExpression ? compile('validations', index, 'messageExpression') : undefined,
      };
    });
    this.expressions = expressions;
    this.readsNamespace = expressions.some(({ program }) => program.source.includes('namespaceObject'));
    this.readsOperation = expressions.some(({ program }) => program.source.includes('operation'));
  }

  /** Gives nothing if the policy takes the object. */
  judge(request: AdmissionRequest, surroundings: Surroundings): Verdict[] {
    const variables = this.#bind(request.view, request, surroundings);
    const mayQuote = !request.facts.holdsSecrets && !surroundings.params?.facts.holdsSecrets;
    const conditions = this.#conditions.map((each) => [each, each.program.evaluate(variables)] as const);
    if (conditions.some(([, outcome]) => outcome.is === 'value' && outcome.value !== true)) return [];
    const open =
      conditions.find(([, { is }]) => is === 'not-evaluated') ?? conditions.find(([, { is }]) => is === 'error');
    if (open) return this.#failure(open[0], open[1], mayQuote, () => []);

    const verdicts: Verdict[] = [];
    for (const validation of this.#validations) {
      const outcome = validation.program.evaluate(variables);
      if (outcome.is === 'value' && outcome.value === true) continue;
      const field = (): DataPath => this.#fieldAtFault(validation, outcome, request, surroundings);
      if (outcome.is === 'value') {
        const message = (mayQuote && computedMessage(validation, variables)) || validation.message;
        verdicts.push({ is: 'refused', expression: validation.path, message, path: field(), isError: false });
      } else {
        verdicts.push(...this.#failure(validation, outcome, mayQuote, field));
      }
    }
    return verdicts;
  }

  #failure({ path: expression }: Expression, outcome: Outcome, mayQuote: boolean, field: () => DataPath): Verdict[] {
    if (outcome.is === 'not-evaluated') return [{ is: 'not-evaluated', expression, reason: outcome.reason }];
    if (outcome.is !== 'error' || !this.failsClosed) return [];
    const message = `an expression fails with an error${mayQuote ? ` (${outcome.message})` : ''}`;
    return [{ is: 'refused', expression, message, path: field(), isError: true }];
  }

  #fieldAtFault(
    { program }: Expression,
    failed: Outcome,
    request: AdmissionRequest,
    surroundings: Surroundings,
  ): DataPath {
    return blame(request.known, (object) => {
      const outcome = program.evaluate(
        this.#bind(storedView(object, request.facts.schema, true), request, surroundings),
      );
      if (outcome.is === 'not-evaluated' || outcome.is !== failed.is) return undefined;
      return outcome.is === 'value' && outcome.value === true ? undefined : (outcome.lastRead ?? []);
    });
  }

  #bind(object: unknown, request: AdmissionRequest, { operation, params, namespace }: Surroundings): Variables {
    const inputs: Variables = new ComputedMap(INPUTS, (name) => {
      switch (name) {
        case 'object':
          return object;
        case 'variables':
          return new ComputedMap(this.#variableNames, (key) => this.#variables.get(key)?.evaluateWithin(inputs));
        case 'params':
          return params?.view ?? null;
        case 'namespaceObject':
          return namespace instanceof Unknown ? namespace : (namespace?.view ?? null);
        case 'request':
          return request.describe(operation);
        default:
          return LIVE[name];
      }
    });
    return inputs;
  }
}

/** As on the server, a `messageExpression` that gives no single line of text gives way to the `message`. */
function computedMessage({ messageExpression }: Validation, variables: Variables): string | undefined {
  const outcome = messageExpression?.program.evaluate(variables);
  const text = outcome?.is === 'value' && typeof outcome.value === 'string' ? outcome.value.trim() : '';
  return text.includes('\n') || text.length > 5120 ? undefined : text;
}
