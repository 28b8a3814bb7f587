import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { tempFolder } from '../../../test/support/files.js';
import { parsePlan } from '../../terraform/plan.js';
import { readText } from '../../workspace/tree/tree.js';
import { openWorkspace } from '../../workspace/workspace.js';
import { overlayPlans } from './overlay.js';

const planText = (name) =>
  readFileSync(new URL(`../../../test/fixtures/terraform/${name}/plan.json`, import.meta.url), 'utf8');

function overlay(plan, values, stored = {}, patterns = ['a']) {
  const resource = (apiVersion, kind, spec) => ({ apiVersion, kind, metadata: { name: 'a' }, spec });
  const folder = tempFolder({
    'kustodian.yaml': resource('kustodian.io/v1', 'Project'),
    'clusters/a/cluster.yaml': resource('kustodian.io/v1', 'Cluster', {
      git: { source: 'git' },
      terraform: { values },
    }),
    'clusters/a/terraform.yaml': resource('fleetwright/v1', 'TerraformOutputs', { values: stored }),
  });
  const plans = patterns.map((cluster) => ({ cluster, plan: parsePlan(plan) }));
  const result = overlayPlans(openWorkspace(folder), plans);
  return {
    ...result,
    codes: result.diagnostics.map(({ code }) => code),
    file: readText(result.workspace.tree, 'clusters/a/terraform.yaml'),
  };
}

it('gives the values that change, with the known part of a partly unknown output', () => {
  const mapping = { same: 'flag', known: 'partial.known', later: 'partial.later', whole: 'partial', deep: 'id.name' };
  const { values, file } = overlay(planText('unknown-outputs'), mapping, { same: 'false', known: 'no' });
  expect(values).toMatchObject([
    { name: 'known', output: 'partial.known', before: 'no', after: 'yes', unknown: false },
    { name: 'later', after: '(known after apply)', unknown: true },
    { name: 'whole', after: '{"known":"yes","later":"(known after apply)"}', unknown: true },
    { name: 'deep', after: '(known after apply)', unknown: true },
  ]);
  expect(file).toContain('later: (known after apply)');
});

it('refuses an output that the plan deletes, and keeps the stored value', () => {
  const { codes, file } = overlay(planText('delete'), { old: 'old' }, { old: 'stored' });
  expect(codes).toEqual(['terraform-missing-output']);
  expect(file).toContain('stored');
});

it('hides a secret that reaches an unmarked output', () => {
  const plan = JSON.parse(planText('sensitive'));
  plan.output_changes.host.after = 'app:CANARY-old-secret@db';
  const { codes, values, file } = overlay(JSON.stringify(plan), { host: 'host' });
  expect(codes).toEqual(['terraform-sensitive-output']);
  expect(JSON.stringify([values, file])).not.toContain('CANARY');
});

it('refuses an unknown cluster, and two plans for one', () => {
  const { codes } = overlay(planText('create'), { site: 'name' }, {}, ['b', 'a', '*']);
  expect(codes).toEqual(['no-match', 'terraform-two-plans']);
});
