import { compareNumbers, comparePrereleases } from './version.js';

/**
 * Version ranges as Flux and Helm read them. They differ from npm's: terms may be joined by commas, `!=` exists,
 * `1.2` is a version, and one pre-release in a range lets in every pre-release that fits.
 */
export type VersionRange = (version: string) => boolean;

interface Semver {
  readonly numbers: readonly [number, number, number];
  readonly prerelease: string;
}

interface Bound extends Semver {
  /** How many numbers were written before a wildcard or the end. */
  readonly given: number;
}

type Test = (version: Semver, bound: Bound) => boolean;

const LABELS = String.raw`[\dA-Za-z-]+(?:\.[\dA-Za-z-]+)*`;
const SUFFIXES = String.raw`(?:-(${LABELS}))?(?:\+${LABELS})?`;
const SEMVER = new RegExp(String.raw`^v?(\d+(?:\.\d+){0,2})${SUFFIXES}$`);
const TERM = new RegExp(String.raw`^(!=|>=|=>|<=|=<|~>|[=<>~^]|)v?((?:\d+|[xX*])(?:\.(?:\d+|[xX*])){0,2})${SUFFIXES}$`);
const MAX_LENGTH = 200;

const compare = (a: Semver, b: Semver): number =>
  compareNumbers(a.numbers, b.numbers) || comparePrereleases(a.prerelease, b.prerelease);
const compareFirst = (count: number, a: Semver, b: Semver): number =>
  compareNumbers(a.numbers.slice(0, count), b.numbers.slice(0, count));
const isPartial = ({ given }: Bound): boolean => given === 1 || given === 2;

const atLeast: Test = (version, bound) => compare(version, bound) >= 0;
const atMost: Test = (version, bound) =>
  (bound.given === 3 ? compare(version, bound) : compareFirst(bound.given || 2, version, bound)) <= 0;
const tilde: Test = (version, bound) => {
  const isAnything = !isPartial(bound) && bound.numbers.every((number) => number === 0);
  return atLeast(version, bound) && (isAnything || compareFirst(Math.min(bound.given, 2), version, bound) === 0);
};
const caret: Test = (version, bound) => {
  const fixed = bound.numbers.findIndex((number) => number > 0) + 1 || bound.given || 3;
  return atLeast(version, bound) && compareFirst(fixed, version, bound) === 0;
};
const equal: Test = (version, bound) => (bound.given === 3 ? compare(version, bound) === 0 : tilde(version, bound));
const unequal: Test = (version, bound) => {
  if (!isPartial(bound)) return compare(version, bound) !== 0;
  return (
    compareFirst(bound.given, version, bound) !== 0 || (bound.given === 2 && version.prerelease !== bound.prerelease)
  );
};

const TESTS: Readonly<Record<string, Test>> = {
  '': equal,
  '=': equal,
  '!=': unequal,
  '>': (version, bound) => (isPartial(bound) ? compareFirst(bound.given, version, bound) : compare(version, bound)) > 0,
  '<': (version, bound) => compare(version, bound) < 0,
  '>=': atLeast,
  '=>': atLeast,
  '<=': atMost,
  '=<': atMost,
  '~': tilde,
  '~>': tilde,
  '^': caret,
};

export interface RangeOptions {
  /** Let in pre-releases although the range names none. */
  readonly includePrerelease?: boolean;
}

/** A range as a test of versions, or undefined if Flux would refuse it. Text that is not semver is in no range. */
export function parseRange(text: string, { includePrerelease = false }: RangeOptions = {}): VersionRange | undefined {
  const groups = text.split('||').map((group) => parseGroup(group, includePrerelease));
  if (!groups.every((group) => group !== undefined)) return undefined;
  return (candidate) => {
    const version = parseSemver(candidate);
    return version !== undefined && groups.some((allows) => allows(version));
  };
}

/** Whether `text` is one version that a range can judge, such as `v1.2.3` or `1.2`. */
export function isSemver(text: string): boolean {
  return parseSemver(text) !== undefined;
}

/** Whether Flux takes a tag for a version. It needs all three numbers. */
export function isFluxVersion(text: string): boolean {
  return /^v?\d+\.\d+\.\d/.test(text) && isSemver(text);
}

/** The version that Flux would choose for `range`. It passes over one that lacks any of the three numbers. */
export function newestInRange(versions: Iterable<string>, range: VersionRange): string | undefined {
  let newest: { text: string; version: Semver } | undefined;
  for (const text of versions) {
    const version = isFluxVersion(text) && range(text) && parseSemver(text);
    if (version && (!newest || compare(version, newest.version) > 0)) newest = { text, version };
  }
  return newest?.text;
}

function parseGroup(text: string, includePrerelease: boolean): ((version: Semver) => boolean) | undefined {
  const terms = text
    .trim()
    .replace(/\s+/g, ' ')
    .replace(/ ?(?<![^ ,])([^ ,]+) - /g, '>=$1 <=')
    .replace(/([=<>~^]) /g, '$1')
    .split(/ ?, ?| /)
    .map(parseTerm);
  if (!terms.every((term) => term !== undefined)) return undefined;
  const takesPrereleases = includePrerelease || terms.some(({ bound }) => bound.prerelease !== '');
  return (version) =>
    (takesPrereleases || version.prerelease === '') && terms.every(({ test, bound }) => test(version, bound));
}

function parseTerm(text: string): { test: Test; bound: Bound } | undefined {
  const [, operator = '', parts, prerelease = ''] = (text.length <= MAX_LENGTH && TERM.exec(text)) || [];
  const test = TESTS[operator];
  if (parts === undefined || !test) return undefined;
  const written =
    parts
      .match(/^[\d.]*/)?.[0]
      .split('.')
      .filter(Boolean) ?? [];
  return { test, bound: { numbers: padded(written), prerelease, given: written.length } };
}

function parseSemver(text: string): Semver | undefined {
  const [, numbers, prerelease = ''] = (text.length <= MAX_LENGTH && SEMVER.exec(text)) || [];
  return numbers === undefined ? undefined : { numbers: padded(numbers.split('.')), prerelease };
}

function padded([major = '0', minor = '0', patch = '0']: readonly string[]): Semver['numbers'] {
  return [Number(major), Number(minor), Number(patch)];
}
