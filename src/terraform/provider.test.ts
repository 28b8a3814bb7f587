import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { parsePlan } from './plan.js';
import { providerSettings } from './provider.js';

const read = (name) =>
  JSON.parse(readFileSync(new URL(`../../test/fixtures/terraform/${name}/plan.json`, import.meta.url), 'utf8'));
const parsed = (document) => parsePlan(JSON.stringify(document));

/** No provider with arguments runs without a download, so real expressions are moved into the built-in one. */
function settingsWith(name, expressions, provider = {}) {
  const document = read(name);
  Object.assign(document.configuration.provider_config.terraform, { expressions, ...provider });
  return providerSettings(parsed(document), document.configuration.root_module.resources[0]).values;
}

it('marks each kind of expression', () => {
  const { resources } = read('expressions').configuration.root_module;
  const values = settingsWith('expressions', Object.fromEntries(resources.map((r) => [r.name, r.expressions.input])));
  expect(Object.fromEntries(Object.entries(values).map(([name, s]) => [name, [s.certainty, s.value]]))).toEqual({
    attr: ['inferred', 'eu-1'],
    bare: ['inferred', 'prod'],
    cli_number: ['inferred', 5],
    conditional: ['unresolved', undefined],
    constant: ['constant', { a: [1, 2] }],
    constant_function: ['unresolved', undefined],
    explicit_null: ['constant', null],
    function: ['inferred', 'prod'],
    index: ['inferred', 'b'],
    key: ['inferred', 'eu-1'],
    local: ['unresolved', undefined],
    template: ['inferred', 'prod'],
  });
  expect(values.conditional.candidates).toEqual([
    { reference: 'var.on', value: false },
    { reference: 'var.env', value: 'prod' },
  ]);
});

it('does not choose between two parts of one variable', () => {
  const references = ['var.cfg.region', 'var.cfg', 'var.cfg.zones[0]', 'var.cfg.zones', 'var.cfg'];
  expect(settingsWith('expressions', { zone: { references } }).zone).toMatchObject({
    certainty: 'unresolved',
    candidates: [{ value: 'eu-1' }, { value: 'a' }],
  });
});

it('recurses into blocks, which are as certain as their least certain argument', () => {
  const values = settingsWith('expressions', {
    features: [{}],
    assume_role: [{ role: { references: ['var.env'] }, tags: [{ team: { constant_value: 'a' } }] }],
    cluster: { host: { references: ['local.host'] }, port: { constant_value: 443 } },
  });
  expect(values.features).toMatchObject({ value: [{}], certainty: 'constant' });
  expect(values.assume_role).toMatchObject({ value: [{ role: 'prod', tags: [{ team: 'a' }] }], certainty: 'inferred' });
  expect(values.cluster).toMatchObject({ certainty: 'unresolved', nested: { 'cluster.port': { value: 443 } } });
  expect(values.cluster).not.toHaveProperty('value');
});

it("follows a module's variable to its call", () => {
  const expressions = { region: { references: ['var.region'] }, site: { references: ['var.name'] } };
  expect(settingsWith('nested-modules', expressions, { module_address: 'module.site' })).toMatchObject({
    region: { value: 'eu-1', certainty: 'inferred' },
    site: { certainty: 'unresolved' },
  });
});

it('finds the provider through keyed modules', () => {
  const plan = parsed(read('nested-modules'));
  for (const { address } of plan.changes) {
    expect(providerSettings(plan, address).alias).toBe(address.startsWith('module.site') ? 'second' : undefined);
  }
});

it('hides sensitive variables, credentials and copies of secrets', () => {
  const values = settingsWith('sensitive', {
    user: { references: ['var.password'] },
    either: { references: ['var.password', 'local.other'] },
    secret_key: { constant_value: 'CANARY-1' },
    endpoint: { constant_value: 'https://me:CANARY-2@host' },
    note: { constant_value: 'was CANARY-old-secret' },
    exec: [{ args: { constant_value: ['--token', 'CANARY-3'] }, env: { constant_value: { API_KEY: 'CANARY-4' } } }],
    credentials: [{ value: { constant_value: 'CANARY-5' } }],
    skip_credentials_validation: { constant_value: true },
    host: { constant_value: 'db.internal' },
  });
  expect(JSON.stringify(values)).not.toContain('CANARY');
  expect(values).toMatchObject({
    user: { certainty: 'inferred', sensitive: true },
    skip_credentials_validation: { value: true },
    host: { value: 'db.internal' },
  });
});

it('says when a key leads nowhere, or a resource has no configuration', () => {
  const old = read('create');
  old.configuration.root_module.resources[0].provider_config_key = 'foo:null';
  expect(() => providerSettings(parsed(old), 'terraform_data.web')).toThrow(
    /"foo:null", which the plan does not describe/,
  );
  expect(() => providerSettings(parsed(read('delete')), 'terraform_data.gone')).toThrow(
    /not in the plan's configuration/,
  );
});
