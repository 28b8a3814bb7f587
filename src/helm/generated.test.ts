import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { GENERATED, markedText } from './generated.js';
import { mayGenerate, withNextRevision, withOtherResults } from './generators.js';

describe('generated text', () => {
  const noise = (seed, encoding) => createHash('sha512').update(seed).digest(encoding);
  const password = (seed) => noise(seed, 'hex').slice(0, 12);
  const pem = (seed) => {
    const lines = Array.from({ length: 2 + (seed.length % 3) }, (_, at) => noise(seed + at, 'base64').slice(0, 64));
    return `-----BEGIN CERTIFICATE-----\nMIIDEzCCAfug\n${lines.join('\n')}\n-----END CERTIFICATE-----\n`;
  };

  it('is marked alike whatever was made up, and the text around it is kept', () => {
    const file = (seed) =>
      `mode=fast\nurl=db://me:${password(seed)}@db/shop\nca: ${pem(seed)}key ${noise(seed, 'base64')};`;
    const seeds = fc.uniqueArray(fc.string(), { minLength: 2, maxLength: 2 });
    fc.assert(
      fc.property(seeds, ([one, other]) => {
        expect(markedText(file(one), file(other))).toBe(
          `mode=fast\nurl=db://me:${GENERATED}@db/shop\nca: ${GENERATED}\nkey ${GENERATED};`,
        );
      }),
      { seed: 17 },
    );
  });

  it.each([
    ['db://abc@one/xyz', 'db://def@one/uvw', 'db://#@one/#'],
    ['{"a":"k1","m":1,"z":"k2"}', '{"a":"k3","m":1,"z":"k4"}', '{"a":"#","m":1,"z":"#"}'],
    ['at 2026-12-30T02:44:12Z', 'at 2025-11-12T13:12:41Z', 'at #'],
  ])('leaves what lies between two parts of %s', (text, other, marked) => {
    expect(markedText(text, other)).toBe(marked.replaceAll('#', GENERATED));
  });

  it('moves the revision on, from whatever root it is read', () => {
    expect(withNextRevision('.Release.Revision {{ .Release.Revision }} {{ int $.root.Release.Revision }}')).toBe(
      '.Release.Revision {{ (add1 .Release.Revision) }} {{ int (add1 $.root.Release.Revision) }}',
    );
  });

  it.each([
    ['{{ randAlphaNum 8 }}', true],
    ['{{ $ca := genCA "a" 1 }}', true],
    ['{{ now | date "2006" }}', true],
    ['{{ tpl "{{ now }}" . }}', true],
    ['{{ htpasswd .a .b }}', true],
    ['from: now-1h {{ .Values.now }} {{ $now }} {{ print "now" }} {{/* for now */}}', false],
  ])('can come from %s: %s', (template, generates) => {
    expect(mayGenerate(template)).toBe(generates);
  });

  it('sets back the clock, and no other "now"', () => {
    expect(withOtherResults('now {{ now | date "now" }} {{ .now }}')).toMatch(
      /^now \{\{ \(dateModify `-\w+` now\) \| date "now" \}\} \{\{ \.now \}\}$/,
    );
  });
});
