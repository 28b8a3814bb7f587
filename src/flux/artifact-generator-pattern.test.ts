import { expect, it } from 'vitest';
import { memoryTree } from '../workspace/tree/memory.js';
import { outputsOf } from './artifact-generator-pattern.js';

const tree = memoryTree({
  'apps/Shop/env-dev/a': '',
  'apps/Shop/env-prod/a': '',
  'apps/b/env-file': '',
  'odd/a_b/a': '',
});
const outputs = (pathPattern, name) =>
  outputsOf(
    { spec: { pathPattern, artifacts: [{ name, copy: [{ from: '@repo/apps/{app}/**', to: '@artifact/' }] }] } },
    tree,
  );

it('makes an artifact for each folder, with lower case in its name alone', () => {
  expect(outputs('@repo/apps/{app}/env-{env}', '{app}-{env}')).toMatchObject([
    { name: 'shop-dev', labels: { app: 'shop', env: 'dev' }, rules: [{ from: '@repo/apps/Shop/**' }] },
    { name: 'shop-prod' },
  ]);
});

it.each([
  ['@repo/apps/{app}/env-{env}', '{app}', /twice/],
  ['@repo/apps/{app}', '{other}', /no variable/],
  ['@repo/apps/{app', '{app}', /not valid/],
  ['@repo/odd/{app}', '{app}', /cannot be a name/],
])('refuses %s with the name %s', (pattern, name, cause) => {
  expect(() => outputs(pattern, name)).toThrow(cause);
});
