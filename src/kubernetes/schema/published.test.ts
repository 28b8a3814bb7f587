import { expect, it } from 'vitest';
import { faultOf } from '../../../test/support/faults.js';
import { parsePublished } from './published.js';
import { validateObject } from './validate.js';

const schemaOf = (spec) => parsePublished(JSON.stringify({ properties: { spec } }), 'widget_v1.json');
const problems = (schema, spec) =>
  validateObject({ apiVersion: 'a.io/v1', kind: 'Widget', metadata: { name: 'a' }, spec }, schemaOf(schema)).map(
    ({ problem }) => problem,
  );

it.each([
  [{ minimum: '1' }, 'properties.spec.minimum must be a number'],
  [{ items: { maxLength: [5] } }, 'properties.spec.items.maxLength must be a number'],
  [{ anyOf: [{ required: 'a' }] }, 'properties.spec.anyOf[0].required must be a list'],
  [{ pattern: 5 }, 'properties.spec.pattern must be a string'],
])('refuses %j, which would pass every object', (schema, cause) => {
  expect(faultOf(() => schemaOf(schema))).toMatchObject({
    code: 'invalid-schema',
    message: `widget_v1.json is not a JSON Schema: ${cause}`,
  });
});

it('takes the names of keywords for fields, and in defaults', () => {
  const schema = { type: 'object', properties: { minimum: { type: 'string' } }, default: { minimum: 'a' } };
  expect(problems(schema, { minimum: 1 })).toEqual(['must be a string, not a number']);
});

it.each([
  [{ exclusiveMinimum: 0 }, 0, ['may not equal its limit']],
  [{ exclusiveMinimum: 0 }, -1, ['must be at least 0']],
  [{ exclusiveMinimum: 1, minimum: 2 }, 2, []],
  [{ exclusiveMaximum: 5 }, 5, ['may not equal its limit']],
  [{ exclusiveMaximum: 5 }, 4, []],
  [{ multipleOf: 8 }, 12, ['must be a multiple of 8']],
  [{ multipleOf: 8 }, -16, []],
  [{ multipleOf: 0.1 }, 0.3, []],
  [{ type: ['integer', 'null'] }, null, []],
])('judges by %j the value %j', (schema, value, expected) => {
  expect(problems({ type: 'number', ...schema }, value)).toEqual(expected);
});
