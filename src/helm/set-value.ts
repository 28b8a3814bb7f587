/** Helm's `--set` syntax, which a `targetPath` and its value are read with. */

import { type DataMap, type DataPath, isMap, setKey, valueAt } from '../base/data.js';
import { fail } from '../diagnostics/diagnostic.js';
import { readGoNumber } from '../yaml/scalars.js';

export interface Assignment {
  readonly path: DataPath;
  readonly value: unknown;
}

const MAX_INDEX = 65_536;

function refuse(cause: string): never {
  return fail('invalid-helm-values', `a targetPath cannot be set: ${cause}`, {
    hint: 'Path and value are read as by "helm --set": write "\\," for a comma, and "\\." for a dot in a key.',
  });
}

const unescaped = (text: string): string => text.replace(/\\(.?)/gs, '$1');

function typed(text: string): unknown {
  const word = text.toLowerCase();
  if (word === 'true' || word === 'false') return word === 'true';
  if (word === 'null') return null;
  if (!/^(?:0|[1-9]\d*|[-+]\d+)$/.test(text)) return text;
  const integer = BigInt(text.replace('+', ''));
  return BigInt.asIntN(64, integer) === integer ? readGoNumber(String(integer)) : text;
}

function pathOf(key: string): DataPath {
  const steps = [...key.matchAll(/\[([^\]]*)\]|((?:\\.|[^\\.[])+)/gs)].map(([, index, name = '']) => {
    if (index === undefined) return unescaped(name);
    return /^\d+$/.test(index) && Number(index) <= MAX_INDEX ? Number(index) : refuse('an index is not a small number');
  });
  return typeof steps[0] === 'string' ? steps : refuse('it does not start with a key');
}

/** What `path=text` sets. A comma in the text starts another assignment, unless the text is `literal`. */
export function parseAssignments(path: string, text: string, literal: boolean): Assignment[] {
  if (literal) return [{ path: pathOf(path), value: text }];
  const quoted = /^(?:'.*'|".*"|['"])$/s.test(text);
  const read = (item: string): unknown => (quoted ? unescaped(item) : typed(unescaped(item)));
  const line = `${path}=${quoted ? text.replace(/^['"]+|['"]+$/g, '') : text}`;
  const assignment = /((?:\\.|[^\\=,])+)=(?:\{((?:\\.|[^\\}])*)\}|(?!\{)((?:\\.?|[^\\,])*)),?/sy;
  const assignments: Assignment[] = [];
  while (assignment.lastIndex < line.length) {
    const [, key = '', list, value = ''] = assignment.exec(line) ?? refuse('the value holds a comma or an open brace');
    assignments.push({ path: pathOf(key), value: list === undefined ? read(value) : list.split(/(?<!\\),/).map(read) });
  }
  return assignments;
}

/** Sets a value in place, making the maps and lists on the way. */
export function assign(values: DataMap, { path, value }: Assignment): void {
  const place = (parent: unknown, depth: number): unknown => {
    const step = path[depth];
    if (step === undefined) return value;
    const container = parent ?? (typeof step === 'number' ? [] : {});
    const child = place(valueAt(container, [step]), depth + 1);
    if (typeof step === 'string' && isMap(container)) setKey(container, step, child);
    else if (typeof step === 'number' && Array.isArray(container)) {
      while (container.length < step) container.push(null);
      container[step] = child;
    } else refuse('it leads through a value of another type');
    return container;
  };
  place(values, 0);
}
