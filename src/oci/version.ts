import compareSemver from 'semver/functions/compare.js';

/** A tag or chart version, taken apart: `v1.2.3-rc.1-alpine` is `v`, 1 2 3, `rc.1` and `-alpine`. */
export interface Version {
  readonly text: string;
  /** `v`, a word such as `release-`, or nothing. */
  readonly prefix: string;
  readonly numbers: readonly number[];
  /** Marks a build that comes before the release of the same numbers. Empty for a release. */
  readonly prerelease: string;
  /** Names a flavour of the release, with its separator. Flavours have no order. */
  readonly variant: string;
}

export const STEPS = ['patch', 'minor', 'major'] as const;
export type Step = (typeof STEPS)[number];

const VERSION = /^((?:[a-z]+[-_])*v?)(\d{1,15}(?:\.\d{1,15})*)(?!\.?\d)([\w.+-]*)$/i;
const PRERELEASE =
  /^[-_.]?((?:alpha|beta|rc|pre|preview|dev|snapshot|nightly|canary|next|[abm](?=\d))(?:[.-]?\d+)*)(?![a-z])(.*)$/i;
// A commit, a digest or a signature: `3f2a9c1`, `main-3f2a9c1`, `sha256-….sig`.
const HASH = /^(?:sha\d*-.*|.*\.(?:sig|att|sbom)|(?:[a-z]+[-_])*(?=\d*[a-f])[a-f\d]{7,})$/i;

// A number that names a build and says nothing of its age: that of a pull request, or the start of a commit's hash.
const PULL_REQUEST = /(?:^|[-_])(?:pr|mr|pull)[-_]$/i;
const HASH_IN_NAME = /(?:^|[-_])(?:sha[-_]?|g)?[a-f\d]{7,}(?:$|[-_])/i;
const DATE = /^20\d\d[01]\d[0-3]\d\d*$/;

/** Undefined for a tag that has no order, such as `latest` or a hash. */
export function parseVersion(text: string): Version | undefined {
  const [, prefix = '', digits, suffix = ''] = (text.length <= 256 && !HASH.test(text) && VERSION.exec(text)) || [];
  if (digits === undefined || PULL_REQUEST.test(prefix)) return undefined;
  const isCounter = !digits.includes('.') && !(DATE.test(digits) && !/^[a-f]/i.test(suffix));
  // A long number alone is a time or a count of builds, and so is one after a word unless it is as long as a short hash.
  if (isCounter && (suffix ? HASH_IN_NAME.test(digits + suffix) : /[-_]$/.test(prefix) && digits.length === 7))
    return undefined;
  const [, prerelease = '', variant = suffix] = PRERELEASE.exec(suffix) ?? [];
  return { text, prefix, numbers: digits.split('.').map(Number), prerelease, variant };
}

/** Negative if `a` is older than `b`. A missing number counts as 0; prefixes and variants do not count. */
export function compareVersions(a: Version, b: Version): number {
  return compareNumbers(a.numbers, b.numbers) || comparePrereleases(spaced(a.prerelease), spaced(b.prerelease));
}

/** How far the way from `from` to `to` goes. Undefined if neither is newer, or they cannot be compared. */
export function versionStep(from: string, to: string): Step | 'downgrade' | undefined {
  const [before, after] = [parseVersion(from), parseVersion(to)];
  if (!before || !after || !isSameSeries(before, after)) return undefined;
  // `1.2` follows the newest 1.2.x, so it is neither older nor newer than `1.2.3`.
  const shared = Math.min(before.numbers.length, after.numbers.length);
  const differing = before.numbers.slice(0, shared).findIndex((number, index) => number !== after.numbers[index]);
  if (differing < 0 && before.numbers.length !== after.numbers.length) return undefined;
  const order = compareVersions(after, before);
  if (order <= 0) return order < 0 ? 'downgrade' : undefined;
  if (differing === 0) return 'major';
  return differing === 1 ? 'minor' : 'patch';
}

/** `prod-12` is no later `test-11`, and a date or an all-digit commit is no later version of `16`. */
export function isSameSeries(a: Version, b: Version): boolean {
  const word = ({ prefix }: Version): string => prefix.toLowerCase().replace(/v$/, '');
  const isLong = ({ numbers }: Version): boolean => (numbers[0] ?? 0) >= 1_000_000;
  return word(a) === word(b) && isLong(a) === isLong(b);
}

export function compareNumbers(a: readonly number[], b: readonly number[]): number {
  for (let index = 0; index < Math.max(a.length, b.length); index++) {
    const difference = (a[index] ?? 0) - (b[index] ?? 0);
    if (difference !== 0) return difference;
  }
  return 0;
}

/** Semver's order of pre-release labels, in which the empty label comes last. */
export function comparePrereleases(a: string, b: string): number {
  const version = (label: string): string => (label === '' ? '0.0.0' : `0.0.0-${label}`);
  return a === b ? 0 : compareSemver(version(a), version(b), { loose: true });
}

/** `rc10` as `rc.10`, so that it follows `rc9`. */
function spaced(prerelease: string): string {
  return prerelease === '' ? '' : (prerelease.toLowerCase().match(/[a-z]+|\d+/g) ?? []).join('.');
}
