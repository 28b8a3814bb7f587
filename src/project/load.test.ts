import { describe, expect, it } from 'vitest';
import {
  clusterFile,
  groupFile,
  nodeFile,
  OCI,
  profileFile,
  projectFile,
  projectOf,
  templateFiles,
} from '../../test/support/project.js';
import { loadProject } from './load.js';

const load = (...parts) => loadProject(projectOf(...parts));
const faults = (...parts) => load(...parts).diagnostics.map(({ severity, code }) => `${severity} ${code}`);
const deploys = (...names) =>
  clusterFile('prod', { templates: names.map((name) => (typeof name === 'string' ? { name } : name)) });
const web = (fields = {}) => templateFiles('web', { app: fields });
const declares = (...substitutions) => web({ substitutions });
const valuesOf = ({ project }) =>
  Object.fromEntries([...project.clusters[0].instances[0].parts[0].values].map(([name, { text }]) => [name, text]));
const edited = (files, from, to) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replace(from, to)]));

describe('errors', () => {
  it.each([
    ['unknown-key', 'Did you mean "depends_on"?', [web({ dependsOn: [] }), deploys('web')]],
    ['invalid-field', 'Did you mean "version"?', [declares({ name: 'a', type: 'versoin' }), deploys('web')]],
    ['invalid-field', 'image_tag, not image-tag', [declares({ name: 'image-tag', default: '1' }), deploys('web')]],
    ['invalid-field', 'A day is 24h', [web({ timeout: '1d' }), deploys('web')]],
    ['invalid-field', 'at most 63', [clusterFile('Prod')]],
    ['invalid-field', 'Add "tag"', [clusterFile('prod', { oci: { ...OCI, tag_strategy: 'manual' } })]],
    ['invalid-field', 'Add "git" or "oci"', [clusterFile('prod', { oci: undefined })]],
    ['invalid-field', 'patch: |', [clusterFile('prod', { flux: { patches: [{ patch: 'a: [' }] } })]],
    ['invalid-field', '512Mi', [clusterFile('prod', { scheduling: { resources: { limits: { memory: '512MB' } } } })]],
    ['missing-field', 'Add "namespace"', [web({ depends_on: [{ raw: { name: 'x' } }] }), deploys('web')]],
    ['null-value', 'Give it a value', [declares({ name: 'a' }), deploys({ name: 'web', values: { a: null } })]],
    ['unknown-template', 'Did you mean "web"?', [web(), deploys('wbe')]],
    ['unknown-kustomization', '"app"', [web(), deploys({ name: 'web', kustomizations: { ap: {} } })]],
    ['unknown-profile', '"big"', [deploys(), profileFile('big', {}), nodeFile('prod', 'n', { profile: 'bg' })]],
    ['unknown-dependency', '"app"', [web({ depends_on: ['ap'] }), deploys('web')]],
    ['unknown-dependency', '"db"', [web({ depends_on: ['bd/app'] }), templateFiles('db'), deploys('web', 'db')]],
    [
      'dependency-not-deployed',
      'Deploy "db"',
      [web({ depends_on: ['db/app'] }), templateFiles('db'), deploys('web', { name: 'db', enabled: false })],
    ],
    [
      'undeclared-value',
      '"replicas"',
      [declares({ name: 'replicas', default: '1' }), deploys({ name: 'web', values: { replica: 2 } })],
    ],
    [
      'invalid-field',
      'in quotes',
      [declares({ name: 'a' }), edited(deploys({ name: 'web', values: { a: 'X' } }), 'X', '{{ a }}')],
    ],
    [
      'invalid-field',
      'version alone',
      [declares({ name: 'a', type: 'version' }), deploys({ name: 'web', values: { a: { tag: 1 } } })],
    ],
    ['missing-value', 'default', [declares({ name: 'a' }), deploys('web')]],
    ['invalid-namespace', 'lower-case', [declares({ name: 'ns', type: 'namespace', default: 'A_b' }), deploys('web')]],
    [
      'name-collision',
      'flux.name',
      [templateFiles('web', { 'db-app': {} }), templateFiles('web-db'), deploys('web', 'web-db')],
    ],
    ['name-too-long', 'Shorten', [web(), deploys({ name: 'w'.repeat(60), template: 'web' })]],
    ['duplicate-name', 'The other is at', [web(), deploys('web', 'web')]],
    [
      'duplicate-name',
      'The other is at',
      [declares({ name: 'a', default: '' }, { name: 'a', default: '' }), deploys('web')],
    ],
    ['duplicate-name', 'The other is at', [clusterFile('a'), clusterFile('b', {}, { name: 'a' })]],
    ['duplicate-key', 'Keep one', [edited(deploys(), 'spec:', 'kind: Cluster\nspec:')]],
    ['missing-path', '"app"', [web({ path: './ap' }), deploys('web')]],
    ['missing-path', 'node files', [clusterFile('prod', { nodes: ['gone.yaml'] })]],
    ['path-outside-project', 'within the project', [web({ path: '../../../x' }), deploys('web')]],
    [
      'missing-api-version',
      'api_version',
      [web({ health_checks: [{ kind: 'Certificate', name: 'x' }] }), deploys('web')],
    ],
    ['wrong-cluster', 'metadata.cluster', [deploys(), edited(nodeFile('prod', 'n'), 'cluster: prod', 'cluster: dev')]],
    [
      'requirement-not-met',
      'Label more',
      [templateFiles('web', undefined, { requirements: [{ type: 'nodeLabel', key: 'ssd' }] }), deploys('web')],
    ],
    ['yaml-syntax', 'Indent', [{ 'kustodian.yaml': 'a: [1\nb: 2\n' }]],
    [
      'terraform-not-pulled',
      'terraform pull',
      [
        declares({ name: 'a' }),
        clusterFile('prod', { terraform: { values: { a: 'a' } }, templates: [{ name: 'web' }] }),
      ],
    ],
  ])('%s: %s', (code, hint, parts) => {
    const { project, diagnostics } = load(...parts);
    expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([
      expect.objectContaining({
        code,
        file: expect.any(String),
        line: expect.any(Number),
        hint: expect.stringContaining(hint),
      }),
    ]);
    expect(project?.clusters ?? []).toEqual([]);
  });

  it('points at the line and column', () => {
    const [fault] = load(web(), edited(deploys('web'), 'name: web', 'name: wbe')).diagnostics;
    expect(fault).toMatchObject({ file: 'clusters/prod/cluster.yaml', line: 10, column: 11, clusters: ['prod'] });
  });

  it('prints a cycle through instances', () => {
    const { diagnostics } = load(
      web({ depends_on: ['main/app'] }),
      templateFiles('db', { app: { depends_on: ['web/app'] } }),
      deploys('web', { name: 'main', template: 'db' }),
    );
    expect(diagnostics.map(({ message }) => message)).toEqual(['dependency cycle: main/app -> web/app -> main/app']);
  });

  it("takes a template's name for its only instance, and lists several", () => {
    const parts = [web({ depends_on: ['db/app'] }), templateFiles('db')];
    const instance = (name) => ({ name, template: 'db' });
    expect(load(...parts, deploys('web', instance('a'))).project.clusters[0].instances[0].parts[0].dependsOn).toEqual([
      { name: 'a-app' },
    ]);
    expect(load(...parts, deploys('web', instance('a'), instance('b'))).diagnostics[0].message).toContain(
      'several instances: a, b',
    );
  });

  it('reports all faults in one run, and one fault of many clusters once', () => {
    const entries = { templates: [{ name: 'web' }] };
    const { diagnostics, project } = load(
      declares({ name: 'a' }),
      clusterFile('one', entries),
      clusterFile('two', entries),
      clusterFile('three', { valuse: {}, templates: [{ name: 'nope' }] }),
      clusterFile('fine'),
    );
    expect(diagnostics.map(({ code, clusters }) => [code, clusters])).toEqual([
      ['missing-value', ['one', 'two']],
      ['unknown-key', ['three']],
      ['unknown-template', ['three']],
    ]);
    expect(project.clusters.map(({ name }) => name)).toEqual(['fine']);
  });

  it.each([
    ['a bad variable name', { substitutions: [{ name: 'image-tag', default: '1' }] }, 'invalid-field'],
    ['an unknown type', { substitutions: [{ name: 'a', type: '1pasword', ref: 'op://a/b/c' }] }, 'invalid-field'],
    ['a bad reference', { substitutions: [{ name: 'a', type: '1password', ref: 'op://a' }] }, 'invalid-field'],
    ['a bad namespace', { namespace: { default: 'Web' } }, 'invalid-field'],
    ['a missing field', { health_checks: [{ kind: 'Deployment' }] }, 'missing-field'],
  ])('checks the rest of a template that has %s', (_fault, fields, code) => {
    expect(faults(web({ ...fields, path: './gone', depends_on: ['db'] }), deploys('web'))).toEqual(
      [code, 'missing-path', 'unknown-dependency'].map((each) => `error ${each}`),
    );
  });

  it.each([
    { oci: undefined, git: { url: 'https://me:CANARY@git.test/fleet' } },
    { oci: undefined, git: { url: 'https://me@corp.test:CANARY@git.test/fleet' } },
    { oci: { ...OCI, registry: 'me:CANARY@registry.test' } },
    { oci: { ...OCI, registry: 'https://me:CANARY@registry.test' } },
    { global: { sources: [{ kind: 'HelmRepository', name: 'a', url: 'https://me@corp.test:CANARY@charts.test' }] } },
  ])('refuses the password in %j, and does not quote it', (spec) => {
    const { diagnostics } = load(clusterFile('prod', spec));
    expect(diagnostics.map(({ code }) => code)).toEqual(['invalid-field']);
    expect(JSON.stringify(diagnostics)).not.toContain('CANARY');
  });

  it('reports a null value once, whatever its type asks of it', () => {
    const template = declares({ name: 'a', type: 'namespace' }, { name: 'b', type: 'version', constraint: '^1' });
    expect(faults(template, deploys({ name: 'web', values: { a: null, b: null } }))).toEqual([
      'error null-value',
      'error null-value',
    ]);
  });

  it('checks the rest of a cluster and a node that have faults', () => {
    const node = nodeFile('prod', 'n', { role: 'wrker', profile: 'big' });
    expect(faults(web(), deploys('wbe', { name: 'Web', template: 'web' }), node)).toEqual(
      ['invalid-field', 'unknown-template', 'invalid-field', 'unknown-profile'].map((code) => `error ${code}`),
    );
  });

  it('judges values against a faulty template, unless its declarations are in doubt', () => {
    const entry = deploys({ name: 'web', values: { hots: 'a' } });
    expect(faults(web({ timeout: '1d', substitutions: [{ name: 'host' }] }), entry)).toEqual(
      ['invalid-field', 'undeclared-value', 'missing-value'].map((code) => `error ${code}`),
    );
    expect(faults(web({ substitution: [{ name: 'hots' }] }), entry)).toEqual(['error unknown-key']);
  });

  it('refuses an instance that takes the name of a template which 1.0 deploys unlisted', () => {
    const parts = [web(), templateFiles('db'), deploys({ name: 'web', template: 'db' })];
    expect(faults(projectFile({ compatibility: '1.0' }), ...parts)).toEqual(['error name-collision']);
  });

  it("leaves out another cluster's faults under a filter", () => {
    const workspace = projectOf(clusterFile('good'), clusterFile('bad', { typo: 1 }));
    expect(loadProject(workspace, { filter: { clusters: ['good'] } }).diagnostics).toEqual([]);
    expect(() => loadProject(workspace, { filter: { clusters: ['none*'] } })).toThrow('no cluster matches');
  });
});

describe('warnings', () => {
  const version = { type: 'version', name: 'tag', constraint: '^1.2.0', registry: { image: 'a' } };
  it.each([
    ['outside-constraint', [declares({ ...version, default: '2.0.0' }), deploys('web')]],
    ['unused-value', [web(), clusterFile('prod', { values: { a: 1 }, templates: [{ name: 'web' }] })]],
    ['namespace-ignored', [web(), deploys({ name: 'web', values: { namespace: 'x' } })]],
    ['namespace-ignored', [declares({ name: 'namespace', default: 'x' }), deploys('web')]],
    ['secret-overridden', [declares({ name: 'a', secret: 's' }), deploys({ name: 'web', values: { a: 'x' } })]],
    ['nothing-preserved', [web({ preservation: { mode: 'custom' } }), deploys('web')]],
    ['missing-path', [web({ path: './gone' }), deploys()]],
    ['unknown-dependency', [web({ depends_on: ['gone'] }), deploys()]],
    ['misnamed-file', [deploys(), { 'templates/web/templates.yaml': 'a: 1' }]],
    ['misnamed-file', [deploys(), { 'clusters/eu/dev/cluster.yaml': 'apiVersion: kustodian.io/v1\nkind: Cluster' }]],
    ['misnamed-file', [deploys(), { 'groups/prod/group.yaml': 'apiVersion: fleetwright/v1\nkind: ClusterGroup' }]],
    ['misnamed-file', [deploys(), { 'clusters/dev/dev.yaml': 'apiVersion: kustodian.io/v1\nkind: Cluster' }]],
    [
      'no-effect',
      [web({ auth: {} }), clusterFile('prod', { flux: { controllers: {} }, plugins: [{ name: 'other' }] })],
    ],
    ['unused-group', [deploys(), groupFile('g', { selector: { tier: 'prdo' } })]],
    ['no-clusters', [web()]],
  ])('%s', (code, parts) => expect(faults(...parts)).toEqual([`warning ${code}`]));

  it("warns of a source that would replace Flux's own", () => {
    const withGit = (git) => clusterFile('prod', { git, defaults: { oci_repository_name: 'flux-system' } });
    expect(faults(withGit({ owner: 'a', repository: 'b' }))).toEqual(['warning replaces-bootstrap']);
    expect(faults(withGit({ source: 'flux-system' }))).toEqual([]);
  });

  it("guards the names of a git cluster's root and bootstrap Kustomizations", () => {
    const named = (name) =>
      clusterFile('prod', {
        git: { source: 'repo' },
        templates: [{ name: 'web', kustomizations: { app: { flux: { name } } } }],
      });
    expect(faults(web(), named('flux-system'))).toEqual(['warning replaces-bootstrap']);
    expect(faults(web(), named('fleetwright'))).toEqual(['error name-collision']);
  });

  it('judges a variant tag by its numbers', () => {
    expect(faults(declares({ ...version, default: '1.25-alpine' }), deploys('web'))).toEqual([]);
  });
});

describe('dialect', () => {
  const old = (name, templates = []) => clusterFile(name, { domain: 'example.com', templates });
  const read = (spec, ...parts) => {
    const { project, diagnostics } = load(projectFile(spec), web(), ...parts);
    return [project.dialect, project.clusters[0]?.instances.length, ...diagnostics.map(({ code }) => code)];
  };

  it('is inferred only where a wrong guess cannot prune', () => {
    expect(read({}, deploys())).toEqual(['1.15', 0]);
    expect(read({}, old('a'))).toEqual(['1.0', 1, 'dialect-inferred']);
    expect(read({ defaults: {} }, old('a', [{ name: 'web' }]))).toEqual(['1.15', 1, 'dialect-inferred']);
    expect(read({ defaults: {} }, old('a'))).toEqual(['1.15', undefined, 'dialect-ambiguous']);
    expect(read({}, old('a'), deploys('web'))).toEqual(['1.15', undefined, 'dialect-ambiguous']);
  });

  it('follows the setting, quoted or not, and enabled: false in both', () => {
    expect(read({ compatibility: '1.15' }, old('a'))).toEqual(['1.15', 0]);
    expect(load(edited(projectFile({ compatibility: '1.0' }), '"1.0"', '1.0'), deploys()).project.dialect).toBe('1.0');
    expect(read({ compatibility: '1.0' }, deploys({ name: 'web', enabled: false }))).toEqual(['1.0', 0]);
  });
});

describe('values', () => {
  it('ranks the layers, and remembers what each overrode', () => {
    const { project } = load(
      templateFiles(
        'web',
        { app: { substitutions: [{ name: 'a', default: 'default' }] } },
        { versions: [{ name: 'a', default: 'versions', registry: { image: 'x' } }] },
      ),
      groupFile('all', { values: { a: 'group' }, templates: [{ name: 'web', values: { a: 'group-entry' } }] }),
      clusterFile('prod', { values: { a: 'cluster' }, templates: [{ name: 'web', values: { a: 'entry' } }] }),
    );
    const chain = [];
    for (let value = project.clusters[0].instances[0].parts[0].values.get('a'); value; value = value.overrides) {
      expect(value.text).toBe(value.layer);
      chain.push(value.layer);
    }
    expect(chain).toEqual(['entry', 'cluster', 'group-entry', 'group', 'default', 'versions']);
  });

  it.each(['1.10', '007', '0x1F', '1e3', '1_000', 'True', 'on', 'false', '12345678901234567890', '-0', '2024-01-02'])(
    'keeps unquoted %s as typed',
    (text) => {
      const loaded = load(
        declares({ name: 'a' }),
        edited(deploys({ name: 'web', values: { a: 'VALUE' } }), 'VALUE', text),
      );
      expect(valuesOf(loaded)).toEqual({ a: text });
    },
  );

  it('takes an empty string, and names such as __proto__, as data', () => {
    const values = JSON.parse('{"__proto__": "p", "a": ""}');
    const loaded = load(
      declares({ name: '__proto__' }, { name: 'a', default: 'x' }, { name: 'constructor', default: 'c' }),
      deploys({ name: 'web', values }),
    );
    expect(Object.entries(valuesOf(loaded))).toEqual([
      ['__proto__', 'p'],
      ['a', ''],
      ['constructor', 'c'],
    ]);
  });

  it('reads files as people save them', () => {
    const clean = { ...projectFile(), ...declares({ name: 'a' }), ...deploys({ name: 'web', values: { a: 'x' } }) };
    const saved = Object.entries(clean).map(([path, text]) => [
      path.replace('.yaml', '.yml'),
      `\uFEFF---\n# note\n---\n${text}---\n`.replaceAll('\n', '\r\n'),
    ]);
    const loaded = load({ 'kustodian.yaml': null }, Object.fromEntries(saved));
    expect([loaded.diagnostics, valuesOf(loaded)]).toEqual([[], { a: 'x' }]);
  });
});

describe('groups', () => {
  const one = groupFile('one', { values: { a: '1' }, templates: [{ name: 'web' }] });

  it.each([
    [{ tier: 'prod' }, 1],
    [{ tier: 'dev' }, 0],
    [{ matchLabels: { tier: 'prod' }, matchExpressions: [{ key: 'zone', operator: 'DoesNotExist' }] }, 1],
    [{ matchExpressions: [{ key: 'tier', operator: 'NotIn', values: ['prod'] }] }, 0],
    ['tier in (prod, dev)', 1],
  ])('selects by %j', (selector, instances) => {
    const { project } = load(
      web(),
      groupFile('g', { selector, templates: [{ name: 'web' }] }),
      clusterFile('prod', {}, { labels: { tier: 'prod' } }),
    );
    expect(project.clusters[0].instances).toHaveLength(instances);
  });

  it('refuses a disagreement that the cluster does not settle', () => {
    const parts = [declares({ name: 'a' }), one, groupFile('two', { values: { a: '2' } })];
    expect(faults(...parts, deploys())).toEqual(['error group-conflict']);
    expect(valuesOf(load(...parts, clusterFile('prod', { values: { a: '3' } })))).toEqual({ a: '3' });
  });

  it('refuses two groups that give different parts of a setting which does not merge', () => {
    const decrypts = (name, fields) => groupFile(name, { flux: { decryption: { provider: 'sops', ...fields } } });
    const groups = [decrypts('a', { secretRef: { name: 'age' } }), decrypts('b', {})];
    expect(faults(deploys(), ...groups)).toEqual(['error group-conflict']);
  });

  it('refuses a disagreement on a setting too', () => {
    const parts = [
      web(),
      ...[true, false].map((enabled) => groupFile(`g-${enabled}`, { templates: [{ name: 'web', enabled }] })),
    ];
    expect(faults(...parts, deploys())).toEqual(['error group-conflict']);
    expect(faults(...parts, deploys({ name: 'web', enabled: true }))).toEqual([]);
  });
});

describe('nodes', () => {
  it('merges profiles, prefixes label keys and judges requirements on the result', () => {
    const taint = (key, value) => ({ key, value, effect: 'NoSchedule' });
    const requirements = [
      { type: 'nodeLabel', key: 'ssd', value: true },
      { type: 'nodeLabel', key: 'x.io/disks', value: 2 },
    ];
    const { project, diagnostics } = load(
      templateFiles('web', undefined, { requirements }),
      clusterFile('prod', { node_defaults: { label_prefix: 'x.io' }, templates: [{ name: 'web' }] }),
      profileFile('big', { labels: { ssd: true, disks: 4 }, taints: [taint('a', 'profile'), taint('b', 'profile')] }),
      nodeFile('prod', 'n.example.com', {
        profile: 'big',
        labels: { disks: 2, 'y.io/z': 'z' },
        taints: [taint('a', 'node')],
      }),
    );
    expect(diagnostics).toEqual([]);
    expect(project.clusters[0].nodes).toMatchObject([
      {
        labels: { 'x.io/ssd': 'true', 'x.io/disks': '2', 'y.io/z': 'z' },
        taints: [taint('b', 'profile'), taint('a', 'node')],
      },
    ]);
  });
});
