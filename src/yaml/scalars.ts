/** How plain (unquoted) scalars are read. Each returns the value, or the text itself where it stays a string. */
export type ScalarReader = (text: string) => unknown;

const NULLS = new Set(['', '~', 'null', 'Null', 'NULL']);
const spellings = (value: boolean, words: string): [string, boolean][] => words.split(' ').map((word) => [word, value]);
const BOOLEANS = new Map([...spellings(true, 'true True TRUE'), ...spellings(false, 'false False FALSE')]);
const YAML_1_1_BOOLEANS = new Map([
  ...BOOLEANS,
  ...spellings(true, 'y Y yes Yes YES on On ON'),
  ...spellings(false, 'n N no No NO off Off OFF'),
]);

const WORDS = new Set([...NULLS, ...YAML_1_1_BOOLEANS.keys()]);

/** Whether YAML 1.1 reads the text as null or a boolean. */
export function isYamlWord(text: string): boolean {
  return text.length <= 5 && WORDS.has(text);
}

const INTEGER = /^([-+]?)(0[xX][0-9a-fA-F]+|0[oO][0-7]+|0[bB][01]+|0[0-7]*|[1-9][0-9]*)$/;
const FLOAT = /^[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?$/;

/** A number as Go's YAML libraries read it: underscores allowed, a leading zero is octal, 64-bit integers exact. */
export function readGoNumber(text: string): number | bigint | undefined {
  const first = text.charCodeAt(0);
  // Digits, `+`, `-` and `.` lie between 43 and 57.
  if (!(first >= 43 && first <= 57)) return undefined;
  if (/^[1-9]\d{0,14}$/.test(text)) return Number(text);
  if (/^[-+]?\.(?:inf|Inf|INF)$/.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  if (/^\.(?:nan|NaN|NAN)$/.test(text)) return Number.NaN;
  const digits = text.replaceAll('_', '');
  const [, sign, magnitude] = INTEGER.exec(digits) ?? [];
  if (magnitude !== undefined) {
    const integer = BigInt(magnitude.replace(/^0(?=[0-7])/, '0o')) * (sign === '-' ? -1n : 1n);
    if (Number.isSafeInteger(Number(integer))) return Number(integer);
    if (integer >= -(2n ** 63n) && integer < 2n ** 64n) return integer;
  }
  return FLOAT.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : undefined;
}

/** A float as Go's `%g` or `%v` prints it. */
export function goFloat(value: number): string {
  if (!Number.isFinite(value)) return String(value);
  const [digits, exponent = '0'] = value.toExponential().split('e');
  if (Number(exponent) >= -4 && Number(exponent) < 6) return String(value);
  return `${digits}e${exponent[0]}${exponent.slice(1).padStart(2, '0')}`;
}

/** Most text starts with a letter and is longer than any of YAML's words, and needs no look-up. */
function isOrdinary(text: string): boolean {
  return text.length > 5 && text.charCodeAt(0) > 57;
}

function wordOrNumber(text: string, booleans: ReadonlyMap<string, boolean>): unknown {
  if (isOrdinary(text)) return text;
  return NULLS.has(text) ? null : (booleans.get(text) ?? readGoNumber(text) ?? text);
}

export const scalarReaders = {
  /** Manifests as kustomize reads them: `yes` and `on` are strings. */
  kustomize: (text) => wordOrNumber(text, BOOLEANS),
  /** YAML 1.1, as kubectl, Helm and Flux's substitution read it: `yes` and `on` are booleans. */
  kubernetes: (text) => wordOrNumber(text, YAML_1_1_BOOLEANS),
  /** Project files: a number or boolean only where printing it gives the same text, so `1.10` and `007` survive. */
  verbatim: (text) => {
    const value = wordOrNumber(text, BOOLEANS);
    return value === null || (typeof value !== 'bigint' && String(value) === text) ? value : text;
  },
} as const satisfies Record<string, ScalarReader>;

export type ScalarMode = keyof typeof scalarReaders;

const TIMESTAMP =
  /^(\d{4})-(\d\d?)-(\d\d?)(?:([Tt]| +)(\d\d?):(\d\d?):(\d\d?)(?:[.,](\d+))?(Z|[-+](?:[01]\d|2[0-3]):[0-5]\d)?)?$/;

/** A plain scalar that Go reads as a time, in the form that it then takes in JSON. */
export function readGoTimestamp(text: string): string | undefined {
  const match = text[4] === '-' && TIMESTAMP.exec(text);
  if (!match) return undefined;
  const [, year, month, day, separator, hour, minute, second, fraction = '', zone] = match;
  // A time after `T` needs a zone, and one after a space may have none.
  if (separator !== undefined && separator.startsWith(' ') === (zone !== undefined)) return undefined;
  const two = (digits = '0'): string => digits.padStart(2, '0');
  const time = `${year}-${two(month)}-${two(day)}T${two(hour)}:${two(minute)}:${two(second)}`;
  if (!new Date(`${time}Z`).toJSON()?.startsWith(time)) return undefined;
  const nanoseconds = `.${fraction.slice(0, 9)}`.replace(/\.?0*$/, '');
  return time + nanoseconds + (zone === undefined || zone.endsWith('00:00') ? 'Z' : zone);
}
