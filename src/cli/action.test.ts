import { Command } from 'commander';
import { afterEach, expect, it, vi } from 'vitest';
import { action } from './action.js';

afterEach(() => {
  vi.restoreAllMocks();
  process.exitCode = undefined;
});

it('reports a failure to make the output as a diagnostic', async () => {
  const written = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const text = () => {
    throw new RangeError('too long');
  };
  await new Command().action(action(() => ({ text }))).parseAsync([], { from: 'user' });
  expect(written.mock.calls.join('')).toContain('unexpected failure: too long');
  expect(process.exitCode).toBe(1);
});
