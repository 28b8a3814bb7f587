import { splitAt, stringValue, type Token, tokenize } from './tokens.js';

/** What `cue def` says of a value, with its references followed. Only structure is read; nothing is evaluated. */
export type Shape =
  | { readonly type: 'all'; readonly parts: readonly Shape[] }
  | { readonly type: 'either'; readonly options: readonly Shape[]; readonly preferred?: Shape }
  | { readonly type: 'struct'; readonly members: readonly Member[]; readonly others?: Shape }
  | { readonly type: 'list'; readonly items: readonly Shape[]; readonly others?: Shape }
  | { readonly type: 'literal'; readonly value: unknown }
  /** A string with interpolations, each shown as `<name>` in `template`. */
  | { readonly type: 'template'; readonly template: string; readonly text: string }
  /** A type, a bound, a call or any other expression. */
  | { readonly type: 'expression'; readonly text: string };

export interface Member {
  readonly name: string;
  readonly optional: boolean;
  /** Declared under an `if`. */
  readonly conditional?: boolean;
  readonly shape: Shape;
  readonly attributes: readonly string[];
  readonly comment: string;
}

/** `cue def` moves everything that a value refers to into `let` clauses, each under a comment with its real path. */
interface Binding {
  readonly path: string;
  readonly tokens: readonly Token[];
}

interface Scope {
  readonly bindings: ReadonlyMap<string, Binding>;
  /** The bindings being followed, so that a recursive definition ends. */
  readonly following: readonly string[];
}

interface Declaration {
  readonly tokens: readonly Token[];
  readonly comment: string;
}

export const ANYTHING: Shape = { type: 'expression', text: '_' };
const KEYWORDS = new Map<string, unknown>([
  ['true', true],
  ['false', false],
  ['null', null],
]);

/** Reads the output of `cue def -e FIELD`. */
export function parseDefinition(source: string): Shape {
  return readBlock(tokenize(source), { bindings: new Map(), following: [] });
}

/** Splits a block at its commas and line ends. A line that ends in an operator goes on. */
function declarationsOf(tokens: readonly Token[]): Declaration[] {
  const endsLine = (index: number): boolean => {
    const last = tokens[index - (tokens[index - 1]?.type === 'comment' ? 2 : 1)];
    return last?.type !== 'symbol' || last.text === '...' || last.text === ',';
  };
  const declarations: Declaration[] = [];
  let above: string[] = [];
  for (const line of splitAt(
    tokens,
    ({ type, text }, index) => text === ',' || (type === 'newline' && endsLine(index)),
  )) {
    const code = line.filter(({ type }) => type !== 'comment' && type !== 'newline');
    const comments = line.filter(({ type }) => type === 'comment').map(({ text }) => text.slice(2).trim());
    if (code.length > 0) declarations.push({ tokens: code, comment: [...above, ...comments].join(' ') });
    above = code.length > 0 || comments.length === 0 ? [] : [...above, ...comments];
  }
  return declarations;
}

const isClause = ({ tokens }: Declaration, ...keywords: string[]): boolean =>
  keywords.includes(tokens[0]?.text ?? '') && tokens[1]?.type !== undefined && !/^[:?!]$/.test(tokens[1].text);

function readBlock(tokens: readonly Token[], outer: Scope): Shape {
  const declarations = declarationsOf(tokens);
  const bindings = new Map(outer.bindings);
  for (const { tokens, comment } of declarations.filter((declaration) => isClause(declaration, 'let'))) {
    const name = tokens[1]?.text ?? '';
    bindings.set(name, { path: /cue:path: (\S+)/.exec(comment)?.[1] ?? name, tokens: tokens.slice(3) });
  }
  // A closed struct is printed as `_#def`, a hidden definition beside it.
  for (const { tokens } of declarations) {
    const [{ text: name = '' } = {}, colon, ...value] = tokens;
    if (/^[_#]/.test(name) && colon?.text === ':') bindings.set(name, { path: name, tokens: value });
  }
  const parts = declarations
    .filter((declaration) => !isClause(declaration, 'let', 'import') && declaration.tokens[0]?.type !== 'attribute')
    .map((declaration) => readDeclaration(declaration, { ...outer, bindings }));
  return parts.length === 0 ? { type: 'struct', members: [] } : { type: 'all', parts };
}

function readDeclaration({ tokens, comment }: Declaration, scope: Scope): Shape {
  const [first, second] = tokens;
  if (first?.text === '...' || first?.text === 'for') {
    if (second?.text !== ':') return { type: 'struct', members: [], others: ANYTHING };
  }
  if (first?.text === 'if' && second?.text !== ':') return conditional(readBlock(tokens.at(-1)?.children ?? [], scope));
  const colon = tokens.findIndex(({ text }) => text === ':');
  if (colon < 0) return readExpression(tokens, scope);

  const mark = /^[?!]$/.exec(tokens[colon - 1]?.text ?? '')?.[0];
  const label = tokens[colon - (mark ? 2 : 1)];
  const rest = tokens.slice(colon + 1);
  // In `a: b: string @name(B)`, the attribute is the innermost field's.
  const nested = rest.some(({ text }) => text === ':');
  const attributes = nested ? [] : rest.filter(({ type }) => type === 'attribute');
  const value = rest.filter((token) => !attributes.includes(token));
  const shape = nested ? readDeclaration({ tokens: rest, comment: '' }, scope) : readExpression(value, scope);
  if (!label || label.children.length > 0) return { type: 'struct', members: [], others: shape };
  if (/^[_#]/.test(label.text) && label.text !== '#x') return { type: 'struct', members: [] };
  const name = label.type === 'string' ? stringValue(label) : label.text;
  const member = { name, optional: mark === '?', shape, comment, attributes: attributes.map(({ text }) => text) };
  return { type: 'struct', members: [member] };
}

/** The fields under an `if` may or may not be there. */
function conditional(shape: Shape): Shape {
  if (shape.type === 'all') return { ...shape, parts: shape.parts.map(conditional) };
  if (shape.type !== 'struct') return shape;
  const mark = (member: Member): Member => ({
    ...member,
    optional: true,
    conditional: true,
    shape: conditional(member.shape),
  });
  return { ...shape, members: shape.members.map(mark) };
}

function readExpression(tokens: readonly Token[], scope: Scope): Shape {
  const hasAlias = tokens[1]?.text === '=';
  if (hasAlias) return readExpression(tokens.slice(2), scope);
  const options = splitAt(tokens, ({ text }) => text === '|');
  if (options.length > 1) {
    const shapes = options.map((option) => readExpression(option.slice(option[0]?.text === '*' ? 1 : 0), scope));
    return { type: 'either', options: shapes, preferred: shapes[options.findIndex(([first]) => first?.text === '*')] };
  }
  const parts = splitAt(tokens, ({ text }) => text === '&');
  if (parts.length > 1) return { type: 'all', parts: parts.map((part) => readExpression(part, scope)) };
  return readTerm(tokens, scope) ?? { type: 'expression', text: textOf(tokens, scope) };
}

function readTerm(tokens: readonly Token[], scope: Scope): Shape | undefined {
  const [first, second] = tokens;
  const text = tokens.map((token) => token.text).join('');
  if (/^-?\d+(?:\.\d+)?$/.test(text)) return { type: 'literal', value: Number(text) };
  if (KEYWORDS.has(text)) return { type: 'literal', value: KEYWORDS.get(text) };
  if (first?.text === 'close' && second && tokens.length === 2) return readTerm([second], scope);
  if (!first || second) return undefined;
  switch (first.type) {
    case '{':
    case '(':
      return readBlock(first.children, scope);
    case '[':
      return readList(first.children, scope);
    case 'string':
      return readString(first, scope);
    default:
      return follow(text, scope);
  }
}

function readList(tokens: readonly Token[], scope: Scope): Shape {
  const items: Shape[] = [];
  let others: Shape | undefined;
  for (const item of declarationsOf(tokens)) {
    const [first, ...rest] = item.tokens;
    if (first?.text === '...' && rest.length > 0) others = readExpression(rest, scope);
    else if (first?.text === '...' || isClause(item, 'for', 'if')) others = ANYTHING;
    else items.push(readExpression(item.tokens, scope));
  }
  return { type: 'list', items, others };
}

function readString(token: Token, scope: Scope): Shape {
  if (token.children.length === 0) return { type: 'literal', value: stringValue(token) };
  const template = stringValue(token, ({ children }) => {
    const text = conjuncts(readExpression(children, scope)).flatMap((part) => {
      if (part.type === 'literal') return [String(part.value)];
      return part.type === 'template' ? [part.template] : [];
    });
    return text[0] ?? `<${textOf(children, scope).replace(/^input\./, '')}>`;
  });
  return { type: 'template', template, text: JSON.stringify(template) };
}

/** A reference such as `SERVER.#x.port`, where `#x` is the wrapper that `cue def` puts around a definition. */
function follow(reference: string, scope: Scope): Shape | undefined {
  const [name = '', ...selectors] = reference.split('.');
  const binding = scope.bindings.get(name);
  if (!binding || scope.following.includes(name)) return undefined;
  let shape = readDeclaration(
    { tokens: binding.tokens, comment: '' },
    { ...scope, following: [...scope.following, name] },
  );
  for (const selector of selectors) {
    const parts = membersOf(shape).flatMap((member) => (member.name === selector ? [member.shape] : []));
    if (parts.length === 0) return undefined;
    shape = { type: 'all', parts };
  }
  // The environment's values are open while an app is described. Their names say more than `_` does.
  return conjuncts(shape).every((part) => part.type === 'expression' && part.text === '_') ? undefined : shape;
}

/** An expression on one line, with references as the app wrote them. */
function textOf(tokens: readonly Token[], scope: Scope): string {
  const spell = ({ type, text, children }: Token): string => {
    if (type === '(') return `(${textOf(children, scope)})`;
    // `cue def` may print what a reference leads to in place of its name.
    if (type === '{') return '…';
    if (type !== 'word') return text.replace(/\s*\n\s*/g, ' ');
    const [name = '', ...selectors] = text.split('.');
    const path = scope.bindings
      .get(name)
      ?.path.replace(/^#(?:Network|SSHKey|Auth)/, (kind) => kind.slice(1).toLowerCase());
    return [path ?? name, ...selectors.filter((selector) => selector !== '#x')].join('.');
  };
  return tokens.map((token, index) => (index > 0 && token.spaced ? ' ' : '') + spell(token)).join('');
}

/** The shapes that a value must have all of. */
export function conjuncts(shape: Shape): Shape[] {
  return shape.type === 'all' ? shape.parts.flatMap(conjuncts) : [shape];
}

export function membersOf(shape: Shape): Member[] {
  return conjuncts(shape).flatMap((part) => (part.type === 'struct' ? part.members : []));
}
