import { readdirSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { fleetwright, fleetwrightJson, ROOT } from './support/cli.js';
import { editFile, readTree, tempFolder, writeTree } from './support/files.js';

const CASES = join(ROOT, 'test/fixtures/terraform');
const file = (path) => join(CASES, path);
const text = (path) => readFileSync(file(path), 'utf8');
const codes = ({ diagnostics }) => diagnostics.map(({ code }) => code);

const KINDS_BY_WORDING = {
  'will be created': 'create',
  'will be updated': 'update',
  'will be destroyed': 'delete',
  'must be replaced': 'replace',
  'will be removed from': 'forget',
};

describe('terraform changes', () => {
  it.each(readdirSync(CASES).filter((name) => name !== 'errored'))(
    "agrees with OpenTofu's text for %s",
    async (name) => {
      const theirs = text(`${name}/plan.txt`);
      const headings = theirs.matchAll(
        new RegExp(`^  # (\\S+) (?:(${Object.keys(KINDS_BY_WORDING).join('|')})|has moved to (\\S+))`, 'gm'),
      );
      const expected = [...headings].map(
        ([, address, wording, moved]) => `${moved ?? address} ${KINDS_BY_WORDING[wording] ?? 'move'}`,
      );
      const { code, changes, outputs } = await fleetwrightJson(['terraform', 'changes', file(`${name}/plan.json`)]);
      const changed = (list) => list.filter(({ kind }) => kind !== 'no-op');
      expect(code).toBe(0);
      expect(
        changed(changes)
          .map(({ address, kind }) => `${address} ${kind}`)
          .sort(),
      ).toEqual(expected.sort());
      const theirOutputs = theirs.split('Changes to Outputs:')[1]?.match(/(?<=^ {2}[-+~] )\w+/gm) ?? [];
      expect(changed(outputs).map((output) => output.name)).toEqual(theirOutputs);

      const { stdout } = await fleetwright(['terraform', 'changes', '-'], { input: text(`${name}/plan.json`) });
      expect(stdout).toContain(/^Plan: [^.]+|^No changes/m.exec(theirs)?.[0] ?? '1 output changes');
    },
  );

  it.each(['text', 'markdown', 'json'])('prints no secret as %s', async (format) => {
    const args = ['terraform', 'changes', file('sensitive/plan.json'), '--format', format, '--fail-on', 'change'];
    const [plain, withValues] = await Promise.all([fleetwright(args), fleetwright([...args, '--values'])]);
    expect(JSON.stringify([plain, withValues])).not.toContain('CANARY');
    expect(plain.stdout).not.toContain('open');
    expect(withValues.stdout).toContain('open');
  });

  it.each([
    ['delete', ['--fail-on', 'danger'], 1],
    ['delete', ['--fail-on', 'danger', '--allow', 'terraform_data.gone'], 1],
    ['delete', ['--fail-on', 'danger', '--allow', 'terraform_data.gone', '--allow', 'terraform_data.n[1]'], 0],
    ['forget', ['--fail-on', 'danger'], 0],
    ['outputs-only', ['--fail-on', 'change'], 1],
    ['no-changes', ['--fail-on', 'change'], 0],
    ['delete', ['--actions', 'destroy'], 2],
    ['delete', ['--address', 'terraform_data.gon'], 1],
  ])('%s with %j exits %i', async (name, flags, expected) => {
    expect((await fleetwright(['terraform', 'changes', file(`${name}/plan.json`), ...flags])).code).toBe(expected);
  });

  const secretPlan = text('sensitive/plan.json');
  it.each([
    ['terraform-plan-errored', text('errored/plan.json')],
    ['terraform-state-not-plan', text('sensitive/state.json')],
    ['terraform-state-not-plan', text('create/empty-state.json')],
    ['terraform-log-stream', text('create/not-a-plan.stream.jsonl')],
    ['terraform-wrong-input', text('sensitive/output.json')],
    ['terraform-not-json', text('sensitive/plan.txt')],
    ['terraform-not-json', secretPlan.replace('"CANARY', 'CANARY')],
    ['terraform-truncated', secretPlan.slice(0, secretPlan.indexOf('CANARY') + 8)],
    ['terraform-format-version', secretPlan.replace('"1.2"', '"2.0"')],
    ['terraform-plan-malformed', secretPlan.replace('"actions":["update"],', '')],
    ['terraform-empty-input', ''],
    ['not-utf8', Buffer.from(`\uFEFF${secretPlan}`, 'utf16le')],
  ])('refuses input with %s', async (code, input) => {
    const result = await fleetwrightJson(['terraform', 'changes', '-'], { input });
    expect([result.code, codes(result), result.changes]).toEqual([1, [code], undefined]);
    expect(JSON.stringify(result)).not.toContain('CANARY');
  });

  it('refuses a file past the size limit', async () => {
    const path = join(tempFolder({ 'plan.json': '' }), 'plan.json');
    truncateSync(path, 257 * 1024 * 1024);
    expect(codes(await fleetwrightJson(['terraform', 'changes', path]))).toEqual(['terraform-input-too-large']);
  });
});

it('terraform provider prints each setting with its certainty', async () => {
  const plan = JSON.parse(text('expressions/plan.json'));
  plan.configuration.provider_config.terraform.expressions = {
    region: { references: ['var.cfg.region', 'var.cfg'] },
    role: [{ name: { references: ['var.env', 'local.suffix'] }, token: { constant_value: 'CANARY' } }],
  };
  const args = ['terraform', 'provider', '-', 'terraform_data.bare'];
  const input = JSON.stringify(plan);
  expect((await fleetwrightJson(args, { input })).values.region).toMatchObject({
    value: 'eu-1',
    certainty: 'inferred',
  });
  expect((await fleetwright(args, { input })).stdout).toMatchInlineSnapshot(`
    "terraform  terraform.io/builtin/terraform

    ARGUMENT       VALUE              CERTAINTY   FROM
    region         "eu-1"             inferred    var.cfg.region
    role[0].name   ?                  unresolved  var.env = "prod", local.suffix
    role[0].token  (sensitive value)  constant
    "
  `);
});

describe('terraform pull', () => {
  const cluster = (name, values, spec = {}, dir = '../../infra') => ({
    [`clusters/${name}/cluster.yaml`]: {
      apiVersion: 'kustodian.io/v1',
      kind: 'Cluster',
      metadata: { name },
      spec: { git: { owner: 'o', repository: 'r' }, terraform: { dir, values }, ...spec },
    },
  });
  const project = (files) =>
    tempFolder({
      'kustodian.yaml': { apiVersion: 'kustodian.io/v1', kind: 'Project', metadata: { name: 'p' } },
      ...files,
    });
  const pull = (cwd, from, ...flags) => fleetwrightJson(['terraform', 'pull', '--from', file(from), ...flags], { cwd });
  const STORED = 'clusters/a/terraform.yaml';

  it.each(['output.json', 'state.json'])('stores exact text from %s', async (from) => {
    const cwd = project(
      cluster('a', { big: 'big', flag: 'flag', zones: 'zones', zone: 'zones[1]', known: 'partial.known' }),
    );
    const { clusters } = await pull(cwd, `unknown-outputs/${from}`);
    expect(clusters[0].changes.map(({ after }) => after)).toEqual([
      '9007199254740993',
      'false',
      '["a","b"]',
      'b',
      'yes',
    ]);
    expect(readTree(cwd)[STORED]).toContain('big: "9007199254740993"');
    expect(await pull(cwd, `unknown-outputs/${from}`, '--check')).toMatchObject({
      code: 0,
      clusters: [{ status: 'unchanged' }],
    });
  });

  it('writes nothing under --check or --dry-run', async () => {
    const cwd = project(cluster('a', { site: 'name' }));
    expect((await pull(cwd, 'create/output.json', '--dry-run')).clusters[0].status).toBe('created');
    expect(readTree(cwd)[STORED]).toBeUndefined();
    await pull(cwd, 'create/output.json');
    editFile(cwd, STORED, 'site: web', 'site: edited');
    const result = await pull(cwd, 'create/output.json', '--check');
    expect([result.code, codes(result)]).toEqual([1, ['terraform-stale']]);
    expect(readTree(cwd)[STORED]).toContain('edited');
  });

  it('reports every fault at its line, and then writes no file at all', async () => {
    const values = { clash: 'host', a: 'password', b: 'connection.host', c: 'hots', d: 'host.name', e: 'host[' };
    const cwd = project({ ...cluster('a', values, { values: { clash: 'x' } }), ...cluster('b', { fine: 'host' }) });
    const before = readTree(cwd);
    const result = await pull(cwd, 'sensitive/output.json');
    expect(codes(result)).toEqual([
      'terraform-value-clash',
      'terraform-sensitive-output',
      'terraform-sensitive-output',
      'terraform-missing-output',
      'terraform-missing-output',
      'terraform-bad-path',
    ]);
    expect(new Set(result.diagnostics.map(({ line }) => line)).size).toBe(6);
    expect(JSON.stringify(result)).not.toContain('CANARY');
    expect(readTree(cwd)).toEqual(before);
  });

  it("does not give one configuration's outputs to another's cluster, nor a plan's to any", async () => {
    const cwd = project(cluster('a', { site: 'name' }));
    expect(codes(await pull(cwd, 'create/plan.json'))).toEqual(['terraform-plan-not-state']);
    writeTree(cwd, cluster('b', { site: 'name' }, {}, '../../other'));
    expect(codes(await pull(cwd, 'create/output.json'))).toEqual(['terraform-several-dirs']);
    expect((await pull(cwd, 'create/output.json', '-c', 'b')).code).toBe(0);
  });

  it('names a missing folder or program', async () => {
    const cwd = project(cluster('a', { site: 'name' }));
    expect(codes(await fleetwrightJson(['terraform', 'pull'], { cwd }))).toEqual(['terraform-no-such-dir']);
    writeTree(cwd, { 'infra/main.tf': '' });
    const env = { FLEETWRIGHT_TOFU: join(cwd, 'none') };
    expect(codes(await fleetwrightJson(['terraform', 'pull'], { cwd, env }))).toEqual(['program-missing']);
  });
});
