/** One `${...}` of Flux's substitution grammar. */
export interface Expression {
  readonly name: string;
  /** Empty for a bare `${NAME}`. The length, `${#NAME}`, is `#` with no argument. */
  readonly operator: string;
  readonly args: Template;
  /** As it was written. */
  readonly source: string;
}

/** Text and expressions, in order. */
export type Template = readonly (string | Expression)[];

/** Text that Flux's substitution refuses. The message is Flux's own, so that users can search for it. */
export class EnvsubstError extends Error {}

const MAX_NESTING = 100;

const TEXT = /(?:\$\$|[^$]+|\$(?!\{))+/y;
const NAME = /[\p{L}\p{Nd}_]+/uy;
const OPERATOR = /:[=?+-]|[=:]|[,^]{1,2}|\/[/#%]?|##?|%%?/y;
const ARGUMENT = /(?:[^$}]|\$(?!\{))+/y;
const POSITION = /(?:[^$:}]|\$(?!\{))+/y;
// Only the two arguments of a replacement have escapes.
const SEARCHED = /(?:\$\$|\\[/\\]|[^$/]|\$(?!\{))+/y;
const REPLACEMENT = /(?:\$\$|\\[/\\]|[^$}]|\$(?!\{))+/y;

export function isDefault(operator: string): boolean {
  return /^(?:=|:[=?+-])$/.test(operator);
}

export function parseTemplate(text: string): Template {
  let at = 0;
  let depth = 0;

  function take(pattern: RegExp): string | undefined {
    pattern.lastIndex = at;
    const found = pattern.exec(text)?.[0];
    at += found?.length ?? 0;
    return found;
  }

  function expression(): Expression {
    const start = at;
    at += 2;
    if (++depth > MAX_NESTING) refuse(`expressions nest more than ${MAX_NESTING} deep`);
    const isLength = take(/#/y) !== undefined;
    const name = take(NAME) ?? refuse(isLength ? 'bad substitution' : 'unable to parse variable name');
    const operator = isLength ? '#' : (take(OPERATOR) ?? '');
    const args = isLength ? [] : argumentsOf(operator);
    if (text[at++] !== '}') refuse(operator === '' ? 'missing closing brace' : 'bad substitution');
    depth--;
    return { name, operator, args, source: text.slice(start, at) };
  }

  function argument(pattern: RegExp): string | Expression {
    if (text.startsWith('${', at)) return expression();
    return take(pattern) ?? refuse('unable to parse substitution within function');
  }

  function escapedArgument(pattern: RegExp): string | Expression {
    const found = argument(pattern);
    return typeof found === 'string' ? found.replace(/\$(\$)|\\([/\\])/g, '$1$2') : found;
  }

  function argumentsOf(operator: string): Template {
    const args: (string | Expression)[] = [];
    if (isDefault(operator)) {
      while (text[at] !== '}') args.push(argument(ARGUMENT));
    } else if (operator === ':') {
      args.push(argument(POSITION));
      if (take(/:+/y)) args.push(argument(ARGUMENT));
    } else if (operator.startsWith('/')) {
      args.push(escapedArgument(SEARCHED));
      if (!take(/\/+/y)) refuse('bad substitution');
      if (text[at] !== '}') args.push(escapedArgument(REPLACEMENT));
    } else if (/^[#%]/.test(operator)) {
      args.push(argument(ARGUMENT));
    }
    return args;
  }

  const parts: (string | Expression)[] = [];
  while (at < text.length) parts.push(take(TEXT)?.replaceAll('$$', '$') ?? expression());
  return parts;
}

function refuse(reason: string): never {
  throw new EnvsubstError(reason);
}

/** Every expression of a template, nested ones included. */
export function expressionsOf(template: Template): Expression[] {
  return template.flatMap((part) => (typeof part === 'string' ? [] : [...expressionsOf(part.args), part]));
}
