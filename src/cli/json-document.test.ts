import fc from 'fast-check';
import { expect, it } from 'vitest';
import { jsonDocument } from './json-document.js';

it('gives the text that JSON.stringify gives', () => {
  const fields = fc.record({ list: fc.array(fc.jsonValue(), { maxLength: 40 }), other: fc.jsonValue() });
  const property = fc.property(fields, (data) => {
    expect([...jsonDocument(data)].join('')).toBe(`${JSON.stringify(data, null, 2)}\n`);
  });
  fc.assert(property, { seed: 7 });
});
