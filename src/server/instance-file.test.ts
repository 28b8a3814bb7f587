import { expect, it } from 'vitest';
import { maskedFile } from './instance-file.js';

const text = { kind: 'string', required: false };
const input = {
  kind: 'struct',
  fields: [
    { ...text, name: 'title' },
    { ...text, name: 'password', secret: true },
    { kind: 'struct', name: 'db', fields: [{ ...text, name: 'pin', secret: true }] },
  ],
};

it.each([
  ['plain', '\n    title: shown\n    password: CANARY # why\n'],
  ['with CRLF', '\r\n    password: "CANARY"\r\n    title: shown\r\n'],
  ['in a flow map', ' {password: CANARY, title: shown}\n'],
  ['as a block', '\n    password: |\n      CANARY\n      CANARY\n    title: shown\n'],
  ['behind an alias', '\n    other: &a CANARY\n    password: *a\n    title: shown\n'],
  ['within a map that is written as text', '\n    db: "{pin: CANARY}"\n    title: shown\n'],
  ['behind a merge key', '\n    <<: {password: CANARY}\n    title: shown\n'],
  ['under a name that the app lacks', '\n    pasword: [CANARY, {a: CANARY}]\n    title: shown\n'],
])('masks a secret that is written %s', (_how, values) => {
  const masked = maskedFile(input, `---\nspec:\n  values:${values}`);
  expect(masked).toContain('title: shown');
  expect(masked).toContain('**MASKED**');
  expect(masked).not.toContain('CANARY');
});

it('shows a reference, masks all where the app is unknown, and gives nothing for text that is not YAML', () => {
  const file = 'spec:\n  values:\n    password: op://a/b/c\n';
  expect(maskedFile(input, file)).toBe(file);
  expect(maskedFile(undefined, 'spec:\n  values:\n    title: CANARY\n')).not.toContain('CANARY');
  expect(maskedFile(input, 'password: [CANARY')).toBeUndefined();
});
