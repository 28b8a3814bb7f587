import { fail } from '../../diagnostics/diagnostic.js';
import { parseRange, type VersionRange } from '../../oci/range.js';
import {
  compareNumbers,
  compareVersions,
  isSameSeries,
  parseVersion,
  STEPS,
  type Step,
  type Version,
} from '../../oci/version.js';
import type { VersionRules } from '../model.js';

export interface Choice {
  /** The newest version within the rules and the step; the current one if none is newer. */
  readonly allowed: string;
  /** The newest version of the same form, whatever the constraint and the step. */
  readonly latest: string;
}

export interface ChoiceOptions extends VersionRules {
  /** The longest step to take. */
  readonly step: Step;
  /** Chart versions are semver, in which neither a `v` nor a `+build` is part of the form. */
  readonly isChart?: boolean;
}

/** Chooses among `tags` for one that is now at `current`. Never goes down. */
export function chooseVersion(current: Version, tags: readonly string[], options: ChoiceOptions): Choice {
  const pattern = patternOf(options.tagPattern);
  const range = rangeOf(options.constraint);
  const flavour = ({ variant }: Version): string => (options.isChart ? variant.replace(/\+.*/, '') : variant);
  const hasForm = (version: Version): boolean =>
    (options.isChart || version.prefix === current.prefix) &&
    version.numbers.length === current.numbers.length &&
    isSameSeries(current, version) &&
    flavour(version) === flavour(current);
  // A pattern lets the suffix vary, and then its numbers count too, as in `-ls99` and `-ls100`.
  const compare = (a: Version, b: Version): number =>
    compareVersions(a, b) || (pattern && wordsOf(a) === wordsOf(b) ? compareNumbers(numbersOf(a), numbersOf(b)) : 0);

  const newer = tags
    .flatMap((tag) => parseVersion(tag) ?? [])
    .filter((version) => (pattern ? pattern.test(version.text) : hasForm(version)))
    .filter((version) => (options.includePrerelease || version.prerelease === '') && compare(version, current) > 0)
    .sort((a, b) => compare(b, a) || Number(hasForm(b)) - Number(hasForm(a)) || a.text.length - b.text.length);
  const fixed = STEPS.length - 1 - STEPS.indexOf(options.step);
  const allowed = newer.find(
    (version) =>
      compareNumbers(version.numbers.slice(0, fixed), current.numbers.slice(0, fixed)) === 0 &&
      range(asSemver(version)),
  );
  return { allowed: (allowed ?? current).text, latest: (newer[0] ?? current).text };
}

const wordsOf = ({ variant }: Version): string => variant.replace(/\d+/g, '0');
const numbersOf = ({ variant }: Version): number[] => (variant.match(/\d+/g) ?? []).map(Number);

/** A constraint judges the numbers: `1.25.3-alpine` is within `^1.25`, although semver calls it a pre-release. */
function asSemver({ numbers, prerelease }: Version): string {
  return numbers.slice(0, 3).join('.') + (prerelease && `-${prerelease}`);
}

function patternOf(source: string | undefined): RegExp | undefined {
  try {
    return source === undefined ? undefined : new RegExp(source);
  } catch {
    return fail('unusable-rule', `"${source}" is not a regular expression`, { hint: 'Correct the tag_pattern.' });
  }
}

function rangeOf(constraint: string | undefined): VersionRange {
  if (constraint === undefined) return () => true;
  return (
    parseRange(constraint, { includePrerelease: true }) ??
    fail('unusable-rule', `"${constraint}" is not a version range`, { hint: 'Write one such as ^1.2.0 or >=1.2, <2.' })
  );
}
