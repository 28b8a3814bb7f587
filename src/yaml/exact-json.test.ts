import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseExactJson } from './exact-json.js';
import { toJson } from './json.js';

it('keeps large integers exact, and leaves digits within strings alone', () => {
  const large = fc.bigInt({ min: 2n ** 53n, max: 10n ** 30n });
  const decoy = fc.tuple(fc.constantFrom('', '\\', '":', '\\":'), large).map(([before, n]) => `${before} ${n},`);
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(
        large,
        large.map((n) => -n),
        decoy,
        fc.maxSafeInteger(),
        fc.constantFrom(1 / 3, 1e40 / 3),
      ),
      fc.array(tie('value')),
      fc.dictionary(fc.oneof(decoy, fc.constant('__proto__')), tie('value')),
    ),
  }));
  fc.assert(
    fc.property(value, fc.constantFrom(0, 2), (data, indent) => {
      expect(toJson(parseExactJson(toJson(data, indent)))).toBe(toJson(data));
    }),
    { seed: 7, numRuns: 500 },
  );
});
