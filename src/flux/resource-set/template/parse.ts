// Reads Go's text/template, with the delimiters of the Flux Operator.

/** The operator would refuse the template. The message never quotes a value, which may be a secret. */
export class TemplateError extends Error {}

/** The operator may accept the template, but what it makes cannot be told offline. */
export class UnknownResult extends Error {}

export type Operand =
  | { readonly type: 'literal'; readonly value: unknown }
  | { readonly type: 'variable'; readonly name: string }
  | { readonly type: 'function'; readonly name: string }
  | { readonly type: 'field'; readonly of: Operand; readonly name: string }
  | Pipeline;

export interface Pipeline {
  readonly type: 'pipeline';
  readonly variables: readonly string[];
  /** With `=`, which sets variables that exist. */
  readonly assigns: boolean;
  /** Each is a function with its arguments, or one value. */
  readonly commands: readonly (readonly Operand[])[];
}

export type Node =
  | string
  | Pipeline
  | {
      readonly type: 'if' | 'with' | 'range';
      readonly pipeline: Pipeline;
      readonly body: Node[];
      readonly otherwise: Node[];
    }
  | { readonly type: 'template'; readonly name: string; readonly pipeline?: Pipeline }
  | { readonly type: 'break' | 'continue' };

export interface Template {
  readonly nodes: readonly Node[];
  readonly defined: ReadonlyMap<string, readonly Node[]>;
  /** Go refuses an unknown function even in a branch that is never taken. */
  readonly functions: ReadonlySet<string>;
}

const MAX_DEPTH = 200;
const SPACE = /[ \t\r\n]*/y;
const END = /(?:[ \t\r\n]+-)?>>/y;
const COMMENT = /\/\*[\s\S]*?\*\//y;
const WORD = /[\p{L}_][\p{L}\d_]*/uy;
const FIELD = /\.[\p{L}_][\p{L}\d_]*/uy;
const VARIABLE = /\$[\p{L}\d_]*/uy;
const DECLARATION = /\$[\p{L}\d_]*(?:\s*,\s*\$[\p{L}\d_]*)?\s*:?=/uy;
const NUMBER = /[-+]?\.?\d[\w.]*/y;
const QUOTED = /"(?:[^"\\\n]|\\.)*"|`[^`]*`/y;
const CONSTANTS = new Map<string, unknown>([
  ['true', true],
  ['false', false],
  ['nil', null],
]);
const ESCAPES: Readonly<Record<string, string>> = {
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
  '\\': '\\',
  '"': '"',
};

/** The dot is kept among the variables, under a name that no variable can have. */
const DOT: Operand = { type: 'variable', name: '.' };

export function parseTemplate(text: string): Template {
  const parser = new Parser(text);
  const [nodes, closer] = parser.list();
  if (closer) throw new TemplateError(`"${closer}" has nothing to close`);
  return { nodes, defined: parser.defined, functions: parser.functions };
}

class Parser {
  readonly defined = new Map<string, Node[]>();
  readonly functions = new Set<string>();
  private at = 0;
  private depth = 0;

  constructor(private readonly text: string) {}

  /** The nodes up to the end of the text, or up to an `end` or `else`, whose action is left open. */
  list(): [Node[], closer?: 'end' | 'else'] {
    const nodes: Node[] = [];
    while (this.at < this.text.length) {
      const open = this.text.indexOf('<<', this.at);
      const plain = this.text.slice(this.at, open < 0 ? undefined : open);
      this.at = open < 0 ? this.text.length : open + 2;
      nodes.push(this.take(/-[ \t\r\n]/y) ? plain.trimEnd() : plain);
      if (open < 0) break;
      if (this.take(COMMENT)) {
        this.close();
        continue;
      }
      const keyword = this.take(/\s*(?:end|else|if|with|range|define|block|template|break|continue)\b/y)?.trim();
      if (keyword === 'end' || keyword === 'else') return [nodes, keyword];
      nodes.push(this.nested(() => this.action(keyword)));
    }
    return [nodes];
  }

  private action(keyword: string | undefined): Node {
    if (keyword === 'if' || keyword === 'with' || keyword === 'range') return this.control(keyword);
    if (keyword === 'break' || keyword === 'continue') return this.closed({ type: keyword });
    if (keyword === undefined) return this.closed(this.pipeline());
    this.take(SPACE);
    const name = unquote(this.take(QUOTED) ?? this.refuse(`"${keyword}" needs a name in quotes`));
    const pipeline = this.closed(this.isAtEnd() ? undefined : this.pipeline());
    if (keyword !== 'template') this.defined.set(name, this.untilEnd(keyword));
    return keyword === 'define' ? '' : { type: 'template', name, pipeline };
  }

  private control(type: 'if' | 'with' | 'range'): Node {
    const pipeline = this.closed(this.pipeline());
    const [body, closer] = this.list();
    if (!closer) this.refuse(`"${type}" has no "end"`);
    const isChained = closer === 'else' && type !== 'range' && this.take(type === 'if' ? /\s*if\b/y : /\s*with\b/y);
    if (isChained) return { type, pipeline, body, otherwise: [this.nested(() => this.control(type))] };
    this.close();
    return { type, pipeline, body, otherwise: closer === 'else' ? this.untilEnd(type) : [] };
  }

  private untilEnd(keyword: string): Node[] {
    const [nodes, closer] = this.list();
    return closer === 'end' ? this.closed(nodes) : this.refuse(`"${keyword}" has no "end"`);
  }

  private pipeline(): Pipeline {
    this.take(SPACE);
    const declaration = this.take(DECLARATION) ?? '';
    const commands: Operand[][] = [];
    do {
      const operands: Operand[] = [];
      while (!this.isAtEnd()) operands.push(this.operand());
      if (operands.length === 0) this.refuse('a value is missing');
      commands.push(operands);
    } while (this.take(/\s*\|/y));
    const variables = declaration.match(/\$[^\s,:=]*/g) ?? [];
    return { type: 'pipeline', variables, assigns: !declaration.includes(':'), commands };
  }

  private operand(): Operand {
    this.take(SPACE);
    let operand = this.term();
    for (let field = this.take(FIELD); field; field = this.take(FIELD)) {
      operand = { type: 'field', of: operand, name: field.slice(1) };
    }
    if (!this.sees(/[\s|)]|>>/y))
      this.refuse('a name or value has a stray character; write a key with "-" as: index MAP "KEY"');
    return operand;
  }

  private term(): Operand {
    if (this.sees(FIELD)) return DOT;
    if (this.take(/\(/y)) {
      const inner = this.nested(() => this.pipeline());
      return this.take(/\s*\)/y) ? inner : this.refuse('a parenthesis is not closed');
    }
    const quoted = this.take(QUOTED);
    if (quoted) return { type: 'literal', value: unquote(quoted) };
    const number = this.take(NUMBER);
    if (number) return { type: 'literal', value: numberOf(number) };
    const variable = this.take(VARIABLE) ?? this.take(/\./y);
    if (variable) return { type: 'variable', name: variable };
    if (this.sees(/'(?:[^']|\\.+)'/uy)) throw new UnknownResult('uses a character constant');
    const name = this.take(WORD) ?? this.refuse('an expression is not closed, or has a stray character');
    if (CONSTANTS.has(name)) return { type: 'literal', value: CONSTANTS.get(name) };
    this.functions.add(name);
    return { type: 'function', name };
  }

  private isAtEnd(): boolean {
    return this.sees(/\s*[|)]|\s+->>|\s*>>/y);
  }

  private closed<Value>(value: Value): Value {
    this.close();
    return value;
  }

  private close(): void {
    const end = this.take(END) ?? this.take(/\s*>>/y) ?? this.refuse('an expression is not closed with ">>"');
    if (end.includes('-')) this.take(SPACE);
  }

  private nested<Value>(parse: () => Value): Value {
    if (++this.depth > MAX_DEPTH) throw new UnknownResult(`nests deeper than the limit of ${MAX_DEPTH} levels`);
    const value = parse();
    this.depth--;
    return value;
  }

  private sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    return pattern.test(this.text);
  }

  private take(pattern: RegExp): string | undefined {
    if (!this.sees(pattern)) return undefined;
    const taken = this.text.slice(this.at, pattern.lastIndex);
    this.at = pattern.lastIndex;
    return taken;
  }

  private refuse(cause: string): never {
    throw new TemplateError(cause);
  }
}

function numberOf(text: string): number {
  const value = Number(text.replaceAll('_', '').replace(/^0(?=\d+$)/, '0o'));
  if (Number.isNaN(value)) throw new TemplateError('a number is not valid');
  return value;
}

function unquote(quoted: string): string {
  const inner = quoted.slice(1, -1);
  if (quoted.startsWith('`')) return inner;
  return inner.replace(/\\(x[\da-f]{2}|u[\da-f]{4}|[0-7]{3}|.)/gi, (_, code: string) => {
    if (code.length > 1) return String.fromCodePoint(Number(/^\d/.test(code) ? `0o${code}` : `0x${code.slice(1)}`));
    if (ESCAPES[code] === undefined) throw new TemplateError('a string has an escape that Go does not know');
    return ESCAPES[code];
  });
}
