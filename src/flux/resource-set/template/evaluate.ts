import { type DataMap, isMap } from '../../../base/data.js';
import { templateFunction, UNSUPPORTED } from './functions.js';
import { type Node, type Operand, type Pipeline, type Template, TemplateError, UnknownResult } from './parse.js';
import { asList, isTrue, refuseLength, show, sortedEntries } from './values.js';

const MAX_STEPS = 2_000_000;
const MAX_CALL_DEPTH = 100;
const OWN_FUNCTIONS = new Set(['inputs', 'and', 'or']);
/** These hand on text as it is, so a placeholder in it can still be seen in the result. */
const TRANSPARENT =
  /^(?:s?quote|n?indent|cat|print(?:f|ln)?|toString|toYaml|to(?:Raw|Pretty)?Json|join|list|dict|append|set)$/;

/** Variables by name, innermost scope last. */
type Scopes = readonly Map<string, unknown>[];
type Exit = 'break' | 'continue' | undefined;

/** Runs the templates of one ResourceSet, within one budget for them all. */
export class Evaluator {
  private steps = 0;
  private written = 0;
  private depth = 0;
  private output = '';
  private inputs: Readonly<DataMap> = {};
  private defined: Template['defined'] = new Map();

  /** `isUnknown` tells text that only stands in for a value. It may be copied, but nothing may depend on it. */
  constructor(private readonly isUnknown: (text: string) => boolean) {}

  render({ nodes, defined, functions }: Template, inputs: Readonly<DataMap>): string {
    const stranger = [...functions].find(
      (name) => !OWN_FUNCTIONS.has(name) && !UNSUPPORTED.has(name) && !templateFunction(name),
    );
    if (stranger) throw new TemplateError(`there is no function "${stranger}"`);
    // A template can change a map in place, and the inputs are shared.
    this.inputs = functions.has('set') || functions.has('unset') ? structuredClone(inputs) : inputs;
    this.defined = defined;
    this.output = '';
    this.run(nodes, topScope(null));
    return this.output;
  }

  private run(nodes: readonly Node[], scopes: Scopes): Exit {
    if (++this.steps > MAX_STEPS) throw new UnknownResult('takes more steps than can be followed');
    for (const node of nodes) {
      const exit = this.runNode(node, scopes);
      if (exit) return exit;
    }
    return undefined;
  }

  private runNode(node: Node, scopes: Scopes): Exit {
    if (typeof node === 'string') return this.write(node);
    switch (node.type) {
      case 'pipeline': {
        const value = this.pipeline(node, scopes);
        return node.variables.length > 0 ? undefined : this.write(value === null ? '<no value>' : show(value));
      }
      case 'if':
      case 'with': {
        const inner = new Map<string, unknown>();
        const value = this.known(this.pipeline(node.pipeline, [...scopes, inner]));
        if (node.type === 'with' && isTrue(value)) inner.set('.', value);
        return this.run(isTrue(value) ? node.body : node.otherwise, [...scopes, inner]);
      }
      case 'range':
        return this.range(node.pipeline, node.body, node.otherwise, scopes);
      case 'template':
        return this.include(node.name, node.pipeline ? this.pipeline(node.pipeline, scopes) : null);
      default:
        return node.type;
    }
  }

  private range(pipeline: Pipeline, body: readonly Node[], otherwise: readonly Node[], scopes: Scopes): Exit {
    const given = this.known(this.pipeline({ ...pipeline, variables: [] }, scopes)) ?? [];
    const value = typeof given === 'number' ? templateFunction('until')?.(Math.max(given, 0)) : given;
    const entries = isMap(value) ? sortedEntries(value) : [...asList(value).entries()];
    for (const entry of entries) {
      const inner = new Map<string, unknown>([['.', entry[1]]]);
      for (const [at, name] of pipeline.variables.entries()) inner.set(name, entry.at(at - pipeline.variables.length));
      if (this.run(body, [...scopes, inner]) === 'break') break;
    }
    return entries.length === 0 ? this.run(otherwise, [...scopes, new Map()]) : undefined;
  }

  private include(name: string, dot: unknown): undefined {
    const nodes = this.defined.get(name);
    if (!nodes) throw new TemplateError(`there is no template "${name}"`);
    if (++this.depth > MAX_CALL_DEPTH) throw new UnknownResult('calls itself more often than can be followed');
    this.run(nodes, topScope(dot));
    this.depth--;
  }

  private write(text: string): undefined {
    this.written += text.length;
    refuseLength(this.written);
    this.output += text;
  }

  private pipeline({ variables, assigns, commands }: Pipeline, scopes: Scopes): unknown {
    let piped: unknown[] = [];
    for (const [first, ...operands] of commands) {
      if (first?.type === 'function') piped = [this.call(first.name, operands, piped, scopes)];
      else if (!first || operands.length + piped.length > 0)
        throw new TemplateError('values are given to what is not a function');
      else piped = [this.operand(first, scopes)];
    }
    for (const name of variables) (assigns ? scopeOf(name, scopes) : scopes.at(-1))?.set(name, piped[0]);
    return piped[0];
  }

  private operand(operand: Operand, scopes: Scopes): unknown {
    switch (operand.type) {
      case 'literal':
        return operand.value;
      case 'variable':
        return scopeOf(operand.name, scopes).get(operand.name);
      case 'function':
        return this.call(operand.name, [], [], scopes);
      case 'pipeline':
        return this.pipeline(operand, scopes);
      case 'field': {
        const map = this.known(this.operand(operand.of, scopes));
        if (isMap(map) && Object.hasOwn(map, operand.name)) return map[operand.name];
        throw new TemplateError(`there is no value "${operand.name}"`);
      }
    }
  }

  private call(name: string, operands: readonly Operand[], piped: readonly unknown[], scopes: Scopes): unknown {
    if (name === 'inputs') return this.inputs;
    if (name === 'and' || name === 'or') {
      let value: unknown = null;
      for (const operand of operands) {
        value = this.known(this.operand(operand, scopes));
        if (isTrue(value) === (name === 'or')) return value;
      }
      return piped.length > 0 ? piped[0] : value;
    }
    const run = templateFunction(name);
    if (!run) throw new UnknownResult(`uses the function "${name}", which is not supported`);
    const values = [...operands.map((operand) => this.operand(operand, scopes)), ...piped];
    if (values.length < run.length) throw new TemplateError(`"${name}" is given too few values`);
    if (!TRANSPARENT.test(name)) for (const value of values.flat()) this.known(value);
    const result = run(...values);
    // A loop can double a value again and again without writing anything.
    this.steps += sizeOf(result, MAX_STEPS * 64) / 64;
    if (this.steps > MAX_STEPS) throw new UnknownResult('takes more steps than can be followed');
    return result;
  }

  private known(value: unknown): unknown {
    if (typeof value === 'string' && this.isUnknown(value))
      throw new UnknownResult('depends on a value that is unknown offline');
    return value;
  }
}

function sizeOf(value: unknown, limit: number): number {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' ? value.length : 1;
  let size = 0;
  for (const item of Object.values(value)) if (size < limit) size += 16 + sizeOf(item, limit - size);
  return size;
}

function topScope(dot: unknown): Scopes {
  return [new Map(['.', '$'].map((name) => [name, dot]))];
}

function scopeOf(name: string, scopes: Scopes): Map<string, unknown> {
  const scope = scopes.findLast((variables) => variables.has(name));
  if (!scope) throw new TemplateError(`there is no variable ${name}`);
  return scope;
}
