import type { DataPath } from '../base/data.js';

/** A name and the keys in brackets after it, as in `site["eu.west"]`. */
interface Step {
  readonly name: string;
  readonly keys: DataPath;
}

const NAME = /[^\s.[\]"]+/y;
const KEY = /\[(?:(\d+)|"((?:[^"\\]|\\.)*)")\]/sy;
const ESCAPE = /\\(?:u([\da-f]{4})|U(000[\da-f]{5}|0010[\da-f]{4})|(.))|([$%])\4\{/gis;
const ESCAPED: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };

function unquote(quoted: string): string {
  return quoted.replace(ESCAPE, (_match, short?: string, long?: string, character?: string, sigil?: string) => {
    if (sigil !== undefined) return `${sigil}{`;
    if (character !== undefined) return ESCAPED[character] ?? character;
    return String.fromCodePoint(Number.parseInt(short ?? long ?? '', 16));
  });
}

function parseSteps(text: string): Step[] | undefined {
  const steps: Step[] = [];
  let position = 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = position;
    const match = pattern.exec(text);
    if (match) position = pattern.lastIndex;
    return match;
  };
  do {
    const name = take(NAME)?.[0];
    if (name === undefined) return undefined;
    const keys: (string | number)[] = [];
    for (let key = take(KEY); key; key = take(KEY)) keys.push(key[2] === undefined ? Number(key[1]) : unquote(key[2]));
    steps.push({ name, keys });
    if (position === text.length) return steps;
  } while (text[position++] === '.');
  return undefined;
}

/** The names and keys of a reference such as `var.cfg.zones[1]` or `tags["a.b"]`; undefined if it is none. */
export function parseTraversal(text: string): DataPath | undefined {
  return parseSteps(text)?.flatMap(({ name, keys }) => [name, ...keys]);
}

/** Where a resource is written in the configuration, which knows nothing of instance keys. */
export interface ConfigurationAddress {
  /** The names of the module calls that lead to it. */
  readonly modules: readonly string[];
  /** Its address within that module, as in `data.aws_ami.base`. */
  readonly resource: string;
}

export function parseResourceAddress(address: string): ConfigurationAddress | undefined {
  const names = parseSteps(address)?.map(({ name }) => name) ?? [];
  const modules: string[] = [];
  while (names[0] === 'module') modules.push(names.splice(0, 2)[1] ?? '');
  const hasMode = names[0] === 'data' || names[0] === 'ephemeral';
  return names.length === (hasMode ? 3 : 2) ? { modules, resource: names.join('.') } : undefined;
}

/** Matches as `-target` does: the address itself, its instances, or all in its module. `*` stands for any text. */
export function addressMatcher(pattern: string): (address: string) => boolean {
  const [first = '', ...rest] = pattern.split('*');
  const endsStep = (address: string, end: number): boolean =>
    end === address.length || address[end] === '.' || address[end] === '[';
  const last = rest.pop();
  return (address) => {
    if (!address.startsWith(first)) return false;
    if (last === undefined) return endsStep(address, first.length);
    let position = first.length;
    for (const part of rest) {
      const found = address.indexOf(part, position);
      if (found < 0) return false;
      position = found + part.length;
    }
    for (let found = address.indexOf(last, position); found >= 0; found = address.indexOf(last, found + 1)) {
      if (endsStep(address, found + last.length)) return true;
    }
    return false;
  };
}
