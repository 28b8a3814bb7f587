import type { SemVer } from 'semver';
import { NANOS_IN_ONE, Quantity } from '../../quantity.js';
import type { Extension, Functions } from '../library.js';
import { refuse } from '../run.js';

class Version {
  constructor(readonly parsed: SemVer) {}

  /** Normalising drops a `v` and leading zeros, and fills in a missing minor or patch number. */
  static parse(text: string, normalise = false): Version | undefined {
    const [, numbers, rest] = (normalise && /^v?(\d+(?:\.\d+){0,2})(.*)$/.exec(text)) || [];
    const full = numbers ? `${`${numbers}.0.0`.split('.', 3).map(BigInt).join('.')}${rest}` : text;
    const parsed = /^\d\S*$/.test(full) && (require('semver') as typeof import('semver')).parse(full);
    return parsed ? new Version(parsed) : undefined;
  }

  toString(): string {
    return this.parsed.version;
  }
}

function comparisons<Value>(type: string, compare: (left: Value, right: Value) => number): Functions {
  return {
    [`${type}.compareTo(${type}): int`]: (left: Value, right: Value) => BigInt(compare(left, right)),
    [`${type}.isLessThan(${type}): bool`]: (left: Value, right: Value) => compare(left, right) < 0,
    [`${type}.isGreaterThan(${type}): bool`]: (left: Value, right: Value) => compare(left, right) > 0,
  };
}

const sign = (amount: bigint): number => Math.sign(Number(amount));
const fitsInt = ({ isInteger, nanos }: Quantity): boolean =>
  isInteger && BigInt.asIntN(64, nanos / NANOS_IN_ONE) === nanos / NANOS_IN_ONE;
const semver = (text: string, normalise?: boolean): Version =>
  Version.parse(text, normalise) ?? refuse('the text is not a semantic version');
const isSemver = (text: string, normalise?: boolean): boolean => Version.parse(text, normalise) !== undefined;

/** Kubernetes' quantity and semver libraries. */
export const ORDERED: Extension = {
  types: { Quantity: [Quantity, ({ nanos }: Quantity) => nanos], Semver: [Version, String] },
  functions: {
    'quantity(string): Quantity': (text: string) => Quantity.parse(text) ?? refuse('the text is not a quantity'),
    'isQuantity(string): bool': (text: string) => Quantity.parse(text) !== undefined,
    'sign(Quantity): int': ({ nanos }: Quantity) => BigInt(sign(nanos)),
    'Quantity.sign(): int': ({ nanos }: Quantity) => BigInt(sign(nanos)),
    'Quantity.isInteger(): bool': fitsInt,
    'Quantity.asInteger(): int': (amount: Quantity) =>
      fitsInt(amount) ? amount.nanos / NANOS_IN_ONE : refuse('cannot convert value to integer'),
    'Quantity.asApproximateFloat(): double': ({ nanos }: Quantity) => Number(nanos) / 1e9,
    'Quantity.add(Quantity): Quantity': (left: Quantity, right: Quantity) => new Quantity(left.nanos + right.nanos),
    'Quantity.sub(Quantity): Quantity': (left: Quantity, right: Quantity) => new Quantity(left.nanos - right.nanos),
    'Quantity.add(int): Quantity': (left: Quantity, right: bigint) => new Quantity(left.nanos + right * NANOS_IN_ONE),
    'Quantity.sub(int): Quantity': (left: Quantity, right: bigint) => new Quantity(left.nanos - right * NANOS_IN_ONE),
    ...comparisons<Quantity>('Quantity', (left, right) => sign(left.nanos - right.nanos)),
    'semver(string): Semver': semver,
    'semver(string, bool): Semver': semver,
    'isSemver(string): bool': isSemver,
    'isSemver(string, bool): bool': isSemver,
    'Semver.major(): int': ({ parsed }: Version) => BigInt(parsed.major),
    'Semver.minor(): int': ({ parsed }: Version) => BigInt(parsed.minor),
    'Semver.patch(): int': ({ parsed }: Version) => BigInt(parsed.patch),
    ...comparisons<Version>('Semver', (left, right) => left.parsed.compare(right.parsed)),
  },
};
