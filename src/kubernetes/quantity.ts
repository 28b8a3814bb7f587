const FORM = /^([+-]?)(\d*)(?:\.(\d*))?(?:([KMGTPE])i|([numkMGTPE])|[eE]([+-]?\d{1,3}))?$/;
const DECIMAL_SUFFIXES = ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E'];
const BINARY_SUFFIXES = ['', 'K', 'M', 'G', 'T', 'P', 'E'];

export const NANOS_IN_ONE = 10n ** 9n;

/** An amount such as `500m` or `1Gi`, held exactly. */
export class Quantity {
  constructor(
    /** Billionths, which is as fine as Kubernetes counts. */
    readonly nanos: bigint,
    readonly notation: 'decimal' | 'binary' | 'exponent' = 'decimal',
  ) {}

  static parse(text: string): Quantity | undefined {
    const match = FORM.exec(text);
    if (!match || text === '') return undefined;
    const [, sign, whole = '', fraction = '', binary, decimal, exponent] = match;
    const digits = BigInt(whole + fraction || 0) * 1024n ** BigInt(BINARY_SUFFIXES.indexOf(binary ?? ''));
    const power = (exponent ? Number(exponent) + 9 : DECIMAL_SUFFIXES.indexOf(decimal ?? '') * 3) - fraction.length;
    const scale = 10n ** BigInt(Math.abs(power));
    // What is finer than a billionth is rounded up.
    const nanos = power >= 0 ? digits * scale : (digits + scale - 1n) / scale;
    return new Quantity(sign === '-' ? -nanos : nanos, binary ? 'binary' : exponent ? 'exponent' : 'decimal');
  }

  get isInteger(): boolean {
    return this.nanos % NANOS_IN_ONE === 0n;
  }

  /** The spelling that the server stores: no fraction, and the largest suffix that allows. */
  toString(): string {
    if (this.nanos === 0n) return '0';
    const units = this.nanos / NANOS_IN_ONE;
    if (this.notation === 'binary' && this.isInteger && (units >= 1024n || units <= -1024n)) {
      const [digits, steps] = reduced(units, 1024n, BINARY_SUFFIXES.length - 1);
      return steps === 0 ? `${digits}` : `${digits}${BINARY_SUFFIXES[steps]}i`;
    }
    const [digits, steps] = reduced(this.nanos, 1000n, DECIMAL_SUFFIXES.length - 1);
    if (this.notation !== 'exponent' || steps === 3) return `${digits}${DECIMAL_SUFFIXES[steps]}`;
    return `${digits}e${steps * 3 - 9}`;
  }
}

function reduced(amount: bigint, base: bigint, mostSteps: number): [digits: bigint, steps: number] {
  let [digits, steps] = [amount, 0];
  for (; steps < mostSteps && digits % base === 0n; steps++) digits /= base;
  return [digits, steps];
}
