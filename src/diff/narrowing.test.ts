import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { workspaceOf } from '../../test/support/diff.js';
import { PROJECT, REPOSITORY } from '../../test/support/entangled.js';
import { diffFleet } from './fleet.js';

/** Two states of the files that differ in up to three of them. */
function edits(choices) {
  const pick = (path) => fc.constantFrom(...choices[path]);
  const paths = Object.keys(choices);
  const edit = fc.constantFrom(...paths).chain((path) => fc.tuple(fc.constant(path), pick(path)));
  return fc
    .tuple(
      fc.record(Object.fromEntries(paths.map((path) => [path, pick(path)]))),
      fc.array(edit, { minLength: 1, maxLength: 3 }),
    )
    .map(([files, changed]) => [files, { ...files, ...Object.fromEntries(changed) }]);
}

describe.each([
  ['a Flux repository', REPOSITORY],
  ['a project', PROJECT],
])('in %s', (_name, choices) => {
  it('the shortcut finds what two full renders find', async () => {
    const seen = new Set();
    const property = fc.asyncProperty(edits(choices), async (sides) => {
      const [quick, full] = await Promise.all(
        [true, false].map(async (shortcut) => {
          const { summary, changes, diagnostics } = await diffFleet(workspaceOf(sides[0]), workspaceOf(sides[1]), {
            shortcut,
          });
          return { summary, changes, errors: diagnostics.filter(({ severity }) => severity === 'error') };
        }),
      );
      expect(quick).toEqual(full);
      for (const { action, risks } of full.changes)
        for (const what of [action, ...risks.map(({ code }) => code)]) seen.add(what);
      if (full.errors.length > 0) seen.add('error');
    });
    await fc.assert(property, { seed: 4, numRuns: 150 });
    // The edits must be worth comparing.
    const expected = [
      'create',
      'update',
      'delete',
      'error',
      'moved',
      'deletes-data',
      'deleted-with-parent',
      'left-behind',
    ];
    expect([...seen]).toEqual(expect.arrayContaining(expected));
  }, 120_000);
});
