import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { toJson } from '../yaml/json.js';
import { formatPlanMarkdown, formatPlanText } from './format.js';
import { parsePlan, plannedResources } from './plan.js';
import { gateFailures, selectChanges, summarisePlan } from './summary.js';

const fixture = (name) =>
  parsePlan(readFileSync(new URL(`../../test/fixtures/terraform/${name}/plan.json`, import.meta.url)));
const change = (address, actions, fields = {}, entry = {}) => ({ address, ...entry, change: { actions, ...fields } });
const planOf = (changes, rest = {}) =>
  parsePlan(toJson({ format_version: '1.2', planned_values: {}, resource_changes: changes, ...rest }));
const addresses = (changes) => changes.map(({ address }) => address);

describe('changes', () => {
  const plan = planOf([
    change('a.create', ['create']),
    change('a.first_delete', ['delete', 'create'], { replace_paths: [['disk', 0, 'size']] }),
    change('a.first_create', ['create', 'delete']),
    change('module.m[0].a.gone', ['delete'], {}, { deposed: 'beef' }),
    change('a.new', ['forget', 'create']),
    change('a.imported', ['no-op'], { importing: { id: 'CANARY' } }),
    change('a.both', ['update'], { importing: {} }, { previous_address: 'a.old' }),
    change('a.same', ['no-op']),
  ]);

  it('names each kind', () => {
    const kinds = ['create', 'replace', 'replace', 'delete', 'unknown', 'import', 'update', 'no-op'];
    expect(plan.changes.map(({ kind }) => kind)).toEqual(kinds);
  });

  it('filters by the exact list of actions', () => {
    expect(addresses(selectChanges(plan, { actions: ['create', 'delete'] }))).toEqual(['a.first_create']);
    expect(addresses(selectChanges(plan, { actions: ['delete'] }))).toEqual(['module.m[0].a.gone']);
    expect(addresses(selectChanges(plan, { kinds: ['replace'], addresses: ['*_delete'] }))).toEqual(['a.first_delete']);
  });

  it('prints the destructive ones first, and folds no-ops', () => {
    expect(formatPlanText(summarisePlan(plan))).toMatchInlineSnapshot(`
      "Destructive changes
        - delete   module.m[0].a.gone  (deposed object beef)
        ± replace  a.first_delete  (deletes, then creates; forced by disk[0].size)
        ± replace  a.first_create  (creates, then deletes)
        ? unknown  a.new  (actions: forget, create)

      Changes
        ~ update   a.both  (moved from a.old; imported)
        + create   a.create
        < import   a.imported

      Plan: 2 to import, 3 to add, 1 to change, 3 to destroy, 1 with unknown actions. 1 unchanged.
      "
    `);
  });

  it('lets allowed deletions through the gate, and warns of an allowance that covers none', () => {
    const summary = summarisePlan(plan, { allow: ['module.m', 'a.first_*', 'a.create'] });
    expect(gateFailures(summary, 'danger')).toEqual(['a.new']);
    expect(summary.diagnostics).toMatchObject([
      { code: 'terraform-unused-allow', message: expect.stringContaining('a.create') },
    ]);
  });

  it('keeps drift apart, and says when a plan is partial', () => {
    const summary = summarisePlan(planOf([], { resource_drift: [change('a.b', ['delete'])], complete: false }));
    expect(addresses(summary.drift)).toEqual(['a.b']);
    expect(gateFailures(summary, 'change')).toEqual([]);
    expect(summary.diagnostics).toMatchObject([{ code: 'terraform-plan-incomplete' }]);
  });

  it('counts a provider action as a change', () => {
    const summary = summarisePlan(planOf([], { action_invocations: [{ address: 'action.a.reboot' }] }));
    expect(gateFailures(summary, 'change')).toEqual(['action.a.reboot']);
  });

  it('keeps odd addresses as text', () => {
    const summary = summarisePlan(planOf([change('a.b["|<img src=x>`\x1b[2J\n"]', ['create'])]));
    expect(formatPlanText(summary)).toContain('a.b["|<img src=x>`\\u001b[2J\\n"]');
    expect(formatPlanMarkdown(summary)).not.toContain('<img');
  });
});

it('lists planned resources through nested modules', () => {
  const plan = fixture('nested-modules');
  expect(addresses(plannedResources(plan)).sort()).toEqual(addresses(plan.changes).sort());
});

it('keeps large integers exact', () => {
  expect(fixture('unknown-outputs').outputChanges[0]).toMatchObject({ name: 'big', after: 9007199254740993n });
});

describe('values', () => {
  const attributes = (plan) => summarisePlan(plan, { values: true }).changes[0].attributes;

  it('lists what differs, falsy values and unknowns included', () => {
    const before = { on: true, size: 1, same: 'x', tags: { a: 'b' } };
    const after = { on: false, size: 0, same: 'x', tags: {} };
    expect(attributes(planOf([change('a.b', ['update'], { before, after, after_unknown: { id: true } })]))).toEqual([
      { path: 'on', before: true, after: false },
      { path: 'size', before: 1, after: 0 },
      { path: 'tags.a', before: 'b' },
      { path: 'id', after: '(known after apply)' },
    ]);
  });

  it('refuses values that nest without end', () => {
    const after = JSON.parse(`${'['.repeat(300)}${']'.repeat(300)}`);
    expect(() => attributes(planOf([change('a.b', ['create'], { after })]))).toThrow(/more than 200 levels/);
  });

  it('scrubs a secret as jsonencode and urlencode spell it', () => {
    // What OpenTofu's functions make of the marked value.
    const after = {
      marked: 'Zq7&k<9>(x)! y*W',
      json: String.raw`{"db":"Zq7\u0026k\u003c9\u003e(x)! y*W"}`,
      nested: String.raw`{"a":"{\"db\":\"Zq7\\u0026k\\u003c9\\u003e(x)! y*W\"}"}`,
      data: 'eyJkYiI6IlpxN1x1MDAyNmtcdTAwM2M5XHUwMDNlKHgpISB5KlcifQ==',
      url: 'https://db/?p=Zq7%26k%3C9%3E%28x%29%21+y%2AW',
      open: 'shown',
    };
    const shown = attributes(planOf([change('a.b', ['create'], { after, after_sensitive: { marked: true } })]));
    expect(shown.filter(({ after }) => after !== '(sensitive value)')).toEqual([{ path: 'open', after: 'shown' }]);
  });

  it('scrubs unmarked copies of a secret, in any common spelling', () => {
    const secret = 'CANARY "p@ss"';
    const after = {
      marked: secret,
      script: `echo ${secret}`,
      json: JSON.stringify({ a: secret }),
      url: `https://h/?p=${encodeURIComponent(secret)}`,
      data: Buffer.from(secret).toString('base64'),
      logins: ['', 'u:', 'us:', 'use:'].map((user) => Buffer.from(`${user}${secret}@host`).toString('base64')),
      lower: secret.toLowerCase(),
      byKey: { [secret]: 1 },
      admin_password: 'never marked',
      open: 'shown',
    };
    const shown = attributes(planOf([change('a.b', ['create'], { after, after_sensitive: { marked: true } })]));
    expect(shown.filter((attribute) => attribute.after !== '(sensitive value)')).toEqual([
      { path: 'open', after: 'shown' },
    ]);
    expect(shown).toHaveLength(13);
  });
});
