/** A parsed YAML or JSON map. Its keys are users' text, so read and write them with the helpers here. */
export type DataMap = Record<string, unknown>;

/** The keys and list indexes that lead to a value. */
export type DataPath = readonly (string | number)[];

export function isMap(value: unknown): value is DataMap {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A map or a list. */
export function isCollection(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

/** The value at `path`, through own keys only: `constructor` is a key like any other. */
export function valueAt(value: unknown, path: DataPath): unknown {
  let current = value;
  for (const key of path) {
    if (typeof current !== 'object' || current === null || !Object.hasOwn(current, key)) return undefined;
    current = (current as DataMap)[key];
  }
  return current;
}

export function stringAt(value: unknown, path: DataPath): string | undefined {
  const found = valueAt(value, path);
  return typeof found === 'string' ? found : undefined;
}

export function listAt(value: unknown, path: DataPath): readonly unknown[] {
  const found = valueAt(value, path);
  return Array.isArray(found) ? found : [];
}

export function mapAt(value: unknown, path: DataPath): Readonly<DataMap> {
  const found = valueAt(value, path);
  return isMap(found) ? found : {};
}

/** Assigns a key, treating `__proto__` as plain data. */
export function setKey<Value>(map: Record<string, Value>, key: string, value: NoInfer<Value>): void {
  if (key === '__proto__')
    Object.defineProperty(map, key, { value, enumerable: true, writable: true, configurable: true });
  else map[key] = value;
}

/** A copy of `target` with `value` at `path`. Missing maps on the way are made; `undefined` removes a key. */
export function withValueAt<Target>(target: Target, path: DataPath, value: unknown): Target {
  const [key, ...rest] = path;
  if (key === undefined) return value as Target;
  const child = withValueAt(valueAt(target, [key]), rest, value);
  if (Array.isArray(target)) return target.map((item, index) => (index === Number(key) ? child : item)) as Target;
  const copy: DataMap = isMap(target) ? { ...target } : {};
  if (child === undefined) delete copy[key];
  else setKey<unknown>(copy, String(key), child);
  return copy as Target;
}

/** Whether `path` is `start`, or leads below it. */
export function startsWithPath(path: DataPath, start: DataPath): boolean {
  return start.every((step, depth) => step === path[depth]);
}

/** The keys of a JSON pointer such as `/metadata/labels/example.com~1tier`. */
export function pointerKeys(pointer: string): string[] {
  return pointer
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
}

/** `spec.containers[0].name`, with odd keys quoted. */
export function formatPath(path: DataPath): string {
  return path.map(formatStep).join('');
}

/** The step at `index` of a path, as `formatPath` writes it. */
export function formatStep(key: string | number, index: number): string {
  if (typeof key === 'number') return `[${key}]`;
  return /^[\w$-]+$/.test(key) ? `${index > 0 ? '.' : ''}${key}` : `[${JSON.stringify(key)}]`;
}

/** A copy of any data, with each text in it changed. Keys stay as they are. */
export function mapTexts<Data>(data: Data, change: (text: string) => string): Data {
  if (typeof data === 'string') return change(data) as Data;
  if (Array.isArray(data)) return data.map((item) => mapTexts(item, change)) as Data;
  if (!isMap(data)) return data;
  return Object.fromEntries(Object.entries(data).map(([key, item]) => [key, mapTexts(item, change)])) as Data;
}

/** Visits every key and string. `path` is reused, so copy it to keep it. */
export function forEachText(root: unknown, visit: (text: string, path: DataPath, inKey: boolean) => void): void {
  const path: (string | number)[] = [];
  const walk = (value: unknown): void => {
    if (typeof value === 'string') visit(value, path, false);
    if (typeof value !== 'object' || value === null) return;
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      path.push(key);
      if (typeof key === 'string') visit(key, path, true);
      walk((value as DataMap)[key]);
      path.pop();
    }
  };
  walk(root);
}

/** Whether `path` is one of `paths`, or lies below one. */
export function covers(paths: readonly DataPath[], path: DataPath): boolean {
  return paths.some((above) => startsWithPath(path, above));
}

/** Maps merge deeply; anything else is replaced. The result shares the parts that only one side has. */
export function mergeMaps(base: DataMap, added: DataMap): DataMap {
  const merged = { ...base };
  for (const [key, value] of Object.entries(added)) {
    const old = valueAt(base, [key]);
    setKey(merged, key, isMap(old) && isMap(value) ? mergeMaps(old, value) : value);
  }
  return merged;
}
