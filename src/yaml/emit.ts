import type { DataMap } from '../base/data.js';
import { emitInline, emitScalar, isPlainWord } from './emit-scalar.js';

export { emitScalar };

export interface EmitOptions {
  /** Sort keys and fold lines at 80 columns, to give the very text in which Flux substitutes variables. */
  readonly likeGo?: boolean;
}

/** A longer key must be written in the explicit form, after `? `. */
const MAX_SIMPLE_KEY_BYTES = 128;

/**
 * One YAML document that ends in a line break, quoted as Go's sigs.k8s.io/yaml quotes it, so that every Kubernetes
 * tool reads the same data back. Keys keep their order, and fields that are `undefined` are left out.
 */
export function emitYaml(value: unknown, { likeGo = false }: EmitOptions = {}): string {
  if (typeof value === 'string') return `${emitInline(value, likeGo)}\n`;
  return emitAfterIndicator(value, 0, likeGo);
}

/** A value that starts at column `indent`, where the document begins or after `- `. */
function emitAfterIndicator(value: unknown, indent: number, likeGo: boolean): string {
  if (typeof value !== 'object' || value === null) return `${emitScalar(value, indent, likeGo ? indent : undefined)}\n`;
  if (Array.isArray(value)) return emitList(value, indent, likeGo) || '[]\n';
  return emitMap(value as DataMap, indent, likeGo) || '{}\n';
}

// A block's first line is not indented, since it may follow a dash. An empty block is the empty string.
function emitList(list: readonly unknown[], indent: number, likeGo: boolean): string {
  let text = '';
  for (const item of list) text += `${text && margin(indent)}- ${emitAfterIndicator(item, indent + 2, likeGo)}`;
  return text;
}

function emitMap(map: DataMap, indent: number, likeGo: boolean): string {
  let text = '';
  for (const key of likeGo ? Object.keys(map).sort(compareGoKeys) : Object.keys(map)) {
    const value = map[key];
    if (value !== undefined) text += (text && margin(indent)) + emitField(key, value, indent, likeGo);
  }
  return text;
}

function emitField(key: string, value: unknown, indent: number, likeGo: boolean): string {
  const name = simpleKey(key, likeGo);
  if (name === undefined) {
    const [long, content] = [key, value].map((part) => emitAfterIndicator(part, indent + 2, likeGo));
    return `? ${long}${margin(indent)}: ${content}`;
  }
  if (typeof value !== 'object' || value === null) {
    return `${name}: ${emitScalar(value, indent + 2, likeGo ? indent + name.length + 2 : undefined)}\n`;
  }
  if (Array.isArray(value)) {
    return value.length > 0 ? `${name}:\n${margin(indent)}${emitList(value, indent, likeGo)}` : `${name}: []\n`;
  }
  const block = emitMap(value as DataMap, indent + 2, likeGo);
  return block ? `${name}:\n${margin(indent + 2)}${block}` : `${name}: {}\n`;
}

const margins: string[] = [];

function margin(indent: number): string {
  margins[indent] ??= ' '.repeat(indent);
  return margins[indent];
}

/** The key as it stands before its colon, unless it needs the explicit form. */
function simpleKey(key: string, likeGo: boolean): string | undefined {
  if (key.length <= MAX_SIMPLE_KEY_BYTES && isPlainWord(key)) return key;
  if (/[\n\r]/.test(key) || Buffer.byteLength(key) > MAX_SIMPLE_KEY_BYTES) return undefined;
  return emitInline(key, likeGo);
}

/** Go's order of keys: letters after all other characters, and runs of digits by their value. */
function compareGoKeys(left: string, right: string): number {
  let at = 0;
  while (at < left.length && left[at] === right[at]) at++;
  if (at === left.length || at === right.length) return left.length - right.length;
  const byCharacter = left.charCodeAt(at) - right.charCodeAt(at);
  const [leftIsLetter, rightIsLetter] = [left, right].map((key) => /\p{L}/u.test(key.charAt(at)));
  if (leftIsLetter && rightIsLetter) return byCharacter;
  if (leftIsLetter || rightIsLetter) return leftIsLetter ? 1 : -1;
  // A zero that continues a number is not a leading zero.
  const carry = /[1-9]0*$/.test(left.slice(0, at)) ? '1' : '';
  const digits = (key: string): string => carry + (/^\d*/.exec(key.slice(at))?.[0] ?? '');
  const [leftDigits, rightDigits] = [digits(left), digits(right)];
  return Number(leftDigits) - Number(rightDigits) || leftDigits.length - rightDigits.length || byCharacter;
}
