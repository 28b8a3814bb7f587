import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { diffOf, object, outline, workspaceOf } from '../../test/support/diff.js';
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

it('judges a ConfigMap by a release of another template that takes values from it', async () => {
  const resource = (kind, name, spec) => ({ apiVersion: 'kustodian.io/v1', kind, metadata: { name }, spec });
  const template = (name) => resource('Template', name, { kustomizations: [{ name: 'main', path: './main' }] });
  const values = (tag) => ({
    'templates/values/main/map.yaml': object('ConfigMap', 'values', {
      data: { 'values.yaml': `image: {tag: ${tag}}` },
    }),
  });
  const chart = { spec: { chart: 'db', sourceRef: { kind: 'HelmRepository', name: 'charts' } } };
  const files = {
    'kustodian.yaml': resource('Project', 'p', { compatibility: '1.15' }),
    'clusters/a/cluster.yaml': resource('Cluster', 'a', {
      git: { owner: 'o', repository: 'r' },
      templates: [{ name: 'values' }, { name: 'db' }],
    }),
    'templates/values/template.yaml': template('values'),
    'templates/db/template.yaml': template('db'),
    'templates/db/main/release.yaml': object('HelmRelease', 'db', {
      spec: {
        chart,
        values: { image: { repository: 'example.com/db' } },
        valuesFrom: [{ kind: 'ConfigMap', name: 'values' }],
      },
    }),
    ...values('17.1.0'),
  };
  const report = await diffOf(files, values('16.4.0'), { suspects: Object.keys(values()) });
  expect(outline(report)).toEqual(['update ConfigMap/values warning:downgrade']);
  expect(report.summary.images).toMatchObject([{ before: 'example.com/db:17.1.0', after: 'example.com/db:16.4.0' }]);
});
