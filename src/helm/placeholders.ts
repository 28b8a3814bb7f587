// A chart may turn a `${NAME}` into something that no longer looks unknown, as `int` turns it into 0. So it is rendered
// a second time with numbers in their place, and the fields that come out differently are unknown too.
import { type DataMap, mapTexts, valueAt, withValueAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import type { ChartObject } from './model.js';
import { counterparts, differences } from './pairs.js';

const WHOLE_PLACEHOLDER = /^\$\{[^{}]+\}$/;
/** Valid as a port, and unlikely to be in a chart by itself. */
const FIRST_NUMBER = 47_311;

export interface Numbered {
  readonly values: DataMap;
  /** The number of each placeholder. */
  readonly numbers: ReadonlyMap<string, string>;
}

/** Only a value that is nothing but a placeholder can stand for a number. */
export function withNumbers(values: DataMap): Numbered {
  const numbers = new Map<string, string>();
  const numbered = (text: string): string =>
    WHOLE_PLACEHOLDER.test(text) ? remember(numbers, text, () => String(FIRST_NUMBER + numbers.size)) : text;
  return { values: mapTexts(values, numbered), numbers };
}

/** `others` were made with the numbers. A field that holds one of them there gets its placeholder back. */
export function withPlaceholdersTraced(
  objects: readonly ChartObject[],
  others: readonly ChartObject[],
  { numbers }: Numbered,
): ChartObject[] {
  const placeholders = new Map([...numbers].map(([text, number]) => [number, text]));
  const paired = counterparts(objects, others);
  return objects.map((item, index) => {
    const other = paired[index];
    const paths = other ? differences(item.object, other) : [];
    const object = paths.reduce((whole, path) => {
      const value = valueAt(other, path);
      const placeholder = typeof value === 'object' ? undefined : placeholders.get(String(value));
      return placeholder ? withValueAt(whole, path, placeholder) : whole;
    }, item.object);
    return paths.length > 0 ? { ...item, object, unknownPaths: [...(item.unknownPaths ?? []), ...paths] } : item;
  });
}
