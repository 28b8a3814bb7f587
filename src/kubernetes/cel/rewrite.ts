import type { ASTNode } from '@marcbachmann/cel-js';

const NAMESPACES = new Set(['sets', 'lists', 'strings', 'format', 'ip']);
const LOOPS = new Set(['all', 'exists', 'exists_one', 'map', 'filter']);

/**
 * Writes an expression in Kubernetes' CEL again, in the part of the language that the library knows. Macros that it
 * lacks are spelt out, `matches` goes to Go's engine, and all that can make an expression slow is metered.
 */
export function rewrite(root: ASTNode, source: string): string {
  const bound: string[] = [];

  const text = (node: ASTNode): string => {
    switch (node.op) {
      case 'value':
        return source.slice(node.start, node.end);
      case 'id':
        return node.args;
      case '.':
      case '.?':
        return `${operand(node.args[0])}${node.op}${node.args[1]}`;
      case '[]':
      case '[?]':
        return `${operand(node.args[0])}${node.op.slice(0, -1)}${text(node.args[1])}]`;
      case 'list':
        return `[${node.args.map(text).join(', ')}]`;
      case 'map':
        return `{${node.args.map(([key, value]) => `${text(key)}: ${text(value)}`).join(', ')}}`;
      case '!_':
      case '-_':
        return `${node.op[0]}${operand(node.args)}`;
      case '?:':
        return `${operand(node.args[0])} ? dyn(${text(node.args[1])}) : dyn(${text(node.args[2])})`;
      case '+':
        return `k8s_metered(${operand(node.args[0])} + ${operand(node.args[1])})`;
      case 'in':
        return `${operand(node.args[0])} in ${meteredOperand(node.args[1])}`;
      case 'call':
        return call(...node.args);
      case 'rcall':
        return method(...node.args);
      default:
        return `${operand(node.args[0])} ${node.op} ${operand(node.args[1])}`;
    }
  };
  const operand = (node: ASTNode): string =>
    /^(?:id|r?call|\.\??|\[\??\])$/.test(node.op) ? text(node) : `(${text(node)})`;
  const meteredOperand = (node: ASTNode): string => `k8s_metered(${text(node)})`;

  const call = (name: string, args: readonly ASTNode[]): string => {
    const [first, second] = args;
    // The library's `has` takes only a chain of names.
    if (name === 'has' && first?.op === '.' && !isChain(first))
      return `${operand(first.args[0])}.?${first.args[1]}.hasValue()`;
    if (name === 'matches' && first && second) return method(name, first, [second]);
    return `${name}(${args.map(text).join(', ')})`;
  };

  const method = (name: string, target: ASTNode, args: readonly ASTNode[]): string => {
    const namespace = target.op === 'id' && !bound.includes(target.args) ? target.args : '';
    if (NAMESPACES.has(namespace) || (namespace === 'optional' && name !== 'of' && name !== 'none'))
      return call(`${namespace}_${name}`, args);
    const names = args.slice(0, -1).flatMap((arg) => (arg.op === 'id' ? [arg.args] : []));
    const subject = operand(target);
    const isMacro = LOOPS.has(name) || Object.hasOwn(MACROS, name);
    if (isMacro) bound.push(...names);
    const parts = args.map(text);
    if (isMacro) bound.length -= names.length;
    const isPairwise = parts.length > 2 && name !== 'map';
    if (LOOPS.has(name) && !isPairwise) return `k8s_metered(${subject}).${name}(${parts.join(', ')})`;
    const macro = Object.hasOwn(MACROS, name) ? MACROS[name] : undefined;
    return macro?.(subject, parts) ?? `${subject}.${name === 'matches' ? 'k8s_matches' : name}(${parts.join(', ')})`;
  };

  return text(root);
}

function isChain(node: ASTNode): boolean {
  return node.op === 'id' || (node.op === '.' && isChain(node.args[0]));
}

type Macro = (subject: string, args: readonly string[]) => string;

/** A loop with two variables, as a loop over pairs of an index or key and its value. */
const overPairs =
  (loop: string, result = (body: string, _key: string): string => body): Macro =>
  (subject, [key = '', value, ...bodies]) => {
    const bind = (body: string): string => `cel.bind(${key}, k8s_pair[0], cel.bind(${value}, k8s_pair[1], ${body}))`;
    const steps = bodies.map((body, index) => bind(index === bodies.length - 1 ? result(body, key) : body));
    return `k8s_pairs(${subject}).${loop}(k8s_pair, ${steps.join(', ')})`;
  };

const ifPresent = (subject: string, name: string | undefined, result: string): string =>
  `cel.bind(k8s_optional, ${subject}, k8s_optional.hasValue() ? dyn(cel.bind(${name}, k8s_optional.value(), ${result})) : dyn(optional.none()))`;

const MACROS: Readonly<Record<string, Macro>> = {
  all: overPairs('all'),
  exists: overPairs('exists'),
  exists_one: overPairs('exists_one'),
  existsOne: overPairs('exists_one'),
  transformList: overPairs('map'),
  transformMap: (...call) => `k8s_merge(${overPairs('map', (body, key) => `{${key}: ${body}}`)(...call)})`,
  transformMapEntry: (...call) => `k8s_merge(${overPairs('map')(...call)})`,
  sortBy: (subject, [name, key]) => `k8s_sortPairs(k8s_metered(${subject}).map(${name}, [${key}, ${name}]))`,
  optMap: (subject, [name, body]) => ifPresent(subject, name, `optional.of(${body})`),
  optFlatMap: (subject, [name, body = '']) => ifPresent(subject, name, body),
};
