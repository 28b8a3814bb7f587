import { expect, it } from 'vitest';
import { emitYaml } from './emit.js';
import { parseYaml } from './parse.js';

it('refuses deep nesting, runaway aliases and an alias of itself', () => {
  expect(() => parseYaml('['.repeat(100_000), 'a.yaml')).toThrow('limit of 200 levels');
  const laughs = Array.from(
    { length: 12 },
    (_, level) => `l${level + 1}: &l${level + 1} [${Array(9).fill(`*l${level}`)}]`,
  );
  expect(() => parseYaml(['l0: &l0 ha', ...laughs].join('\n'), 'a.yaml')).toThrow('aliases expand past the limit');
  expect(() => parseYaml('a: &a [*a]', 'a.yaml')).toThrow('aliases expand past the limit');
});

it('does not repeat text that may be a password', () => {
  for (const text of ['password: *hunter2', 'password: !hunter2']) {
    expect(() => parseYaml(text, 'a.yaml')).toThrow(/^not valid YAML(?!.*hunter2)/);
  }
});

it('writes a word that fills a whole file', () => {
  expect(emitYaml('x'.repeat(60_000_000)).length).toBe(60_000_001);
});
