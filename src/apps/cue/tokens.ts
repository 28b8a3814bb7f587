/** A token of the text that `cue def` prints. Brackets and what they hold are one token. */
export interface Token {
  readonly type: 'word' | 'symbol' | 'string' | 'attribute' | 'comment' | 'newline' | '{' | '[' | '(';
  /** As printed, brackets and quotes included. */
  readonly text: string;
  /** Whether a space comes before it. */
  readonly spaced: boolean;
  /** Within brackets, their tokens; within a string, a `(` token for each interpolation. */
  readonly children: readonly Token[];
}

const SIMPLE_TOKENS = [
  ['newline', /\n/y],
  ['comment', /\/\/.*/y],
  ['attribute', /@\w+\((?:"(?:[^"\\]|\\.)*"|\([^()]*\)|[^()"])*\)/y],
  ['word', /_\|_|\d[\w.]*(?:(?<=[eE])[-+]\d+)?|[\p{L}_#$][\p{L}\p{N}_#$]*(?:\.[\p{L}_#$][\p{L}\p{N}_#$]*)*/uy],
  ['symbol', /\.\.\.|[=!]~|[<>=!]=|&&|\|\||./suy],
] as const;
const SPACES = /[ \t\r]*/y;
const OPENING_QUOTE = /#*(?:"""|'''|"|')/y;

export function tokenize(source: string): Token[] {
  let offset = 0;

  function take(pattern: RegExp): string | undefined {
    pattern.lastIndex = offset;
    const text = pattern.exec(source)?.[0];
    offset += text?.length ?? 0;
    return text;
  }

  /** Reads up to and past the closing bracket. */
  function readTokens(): Token[] {
    const tokens: Token[] = [];
    for (let spaced = Boolean(take(SPACES)); offset < source.length; spaced = Boolean(take(SPACES))) {
      if ('}])'.includes(source.charAt(offset))) break;
      tokens.push(readToken(spaced));
    }
    offset++;
    return tokens;
  }

  function readToken(spaced: boolean): Token {
    const start = offset;
    const token = (type: Token['type'], children: Token[] = []): Token => ({
      type,
      text: source.slice(start, offset),
      spaced,
      children,
    });
    const first = source.charAt(offset);
    if (first === '{' || first === '[' || first === '(') {
      offset++;
      return token(first, readTokens());
    }
    const quote = take(OPENING_QUOTE);
    if (quote) return token('string', readString(quote));
    return token(SIMPLE_TOKENS.find(([, pattern]) => take(pattern))?.[0] ?? 'symbol');
  }

  function readString(opening: string): Token[] {
    const hashes = opening.replace(/["']+/, '');
    const closing = opening.slice(hashes.length) + hashes;
    const interpolations: Token[] = [];
    while (offset < source.length && !source.startsWith(closing, offset)) {
      const escaped = source.startsWith(`\\${hashes}`, offset);
      if (escaped) offset += 1 + hashes.length;
      if (escaped && source.charAt(offset) === '(') interpolations.push(readToken(false));
      else offset++;
    }
    offset += closing.length;
    return interpolations;
  }

  return readTokens();
}

const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v', '\n': '' };

/** A string token's text, with each interpolation replaced by what `fill` gives for it. */
export function stringValue(token: Token, fill: (interpolation: Token) => string = ({ text }) => text): string {
  const [, hashes = '', quote = ''] = /^(#*)("""|'''|"|')/.exec(token.text) ?? [];
  const margin = hashes.length + quote.length;
  let body = token.text.slice(margin, -margin);
  // A marker keeps the interpolations' own quotes and escapes out of the decoding.
  for (const { text } of token.children) body = body.replace(`\\${hashes}${text}`, '\0');
  if (quote.length === 3) {
    const lines = body.split('\n');
    const indent = lines.at(-1)?.length;
    body = lines
      .slice(1, -1)
      .map((line) => line.slice(indent))
      .join('\n');
  }
  const fillings = token.children.map(fill);
  return body.replace(new RegExp(`\\0|\\\\${hashes}(u\\w{4}|U\\w{8}|.)`, 'gs'), (_, code?: string) => {
    if (code === undefined) return fillings.shift() ?? '';
    return code.length > 1 ? String.fromCodePoint(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code);
  });
}

export function splitAt(tokens: readonly Token[], isSeparator: (token: Token, index: number) => boolean): Token[][] {
  const parts: Token[][] = [[]];
  for (const [index, token] of tokens.entries()) {
    if (isSeparator(token, index)) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts;
}
