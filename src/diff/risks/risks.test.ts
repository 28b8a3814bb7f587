import { describe, expect, it } from 'vitest';
import { cluster, deployment, diffOf, kustomization, object, outline } from '../../../test/support/diff.js';

const marked = (setting, value, field = 'annotations') => ({
  [field]: { [`kustomize.toolkit.fluxcd.io/${setting}`]: value },
});
const claim = (metadata, spec) => object('PersistentVolumeClaim', 'data', { metadata, spec });
const repo = (objects, spec) => ({ ...cluster('prod', [kustomization('app', spec)]), 'app/all.yaml': objects });
const changeOf = async (before, after, spec, specAfter = spec) =>
  outline(await diffOf(repo(before, spec), repo(after, specAfter))).filter(
    (line) => line !== 'update Kustomization/app',
  );

const DELETED = 'delete PersistentVolumeClaim/data danger:deletes-data';
const LEFT = 'delete PersistentVolumeClaim/data warning:left-behind';

describe('deletions', () => {
  it.each(['PersistentVolumeClaim', 'Namespace', 'CustomResourceDefinition', 'StatefulSet', 'HelmRelease'])(
    'of a %s are a danger',
    async (kind) => {
      expect(await changeOf([object(kind, 'x')], [])).toEqual([`delete ${kind}/x danger:deletes-data`]);
    },
  );

  it('of anything else carry no risk', async () => {
    expect(await changeOf([deployment('web')], [])).toEqual(['delete Deployment/web']);
  });

  it.each([marked('prune', 'disabled'), marked('prune', 'Disabled', 'labels')])(
    'are prevented by %j',
    async (metadata) => {
      expect(await changeOf([claim(metadata)], [])).toEqual([LEFT]);
    },
  );

  it.each([marked('reconcile', 'disabled'), marked('ssa', 'Ignore')])(
    'are not prevented by %j, which Flux never writes to the object',
    async (metadata) => {
      expect(await changeOf([claim(metadata)], [])).toEqual([DELETED]);
    },
  );

  it.each([
    [{ prune: false }, { prune: false }, LEFT],
    [{ prune: true }, { prune: false }, DELETED],
    [{ prune: false }, { prune: true }, DELETED],
    [{ deletionPolicy: 'Orphan' }, { deletionPolicy: 'Orphan' }, DELETED],
    [{ suspend: true }, { suspend: true }, 'delete PersistentVolumeClaim/data warning:deletes-data'],
    [{}, { suspend: true }, DELETED],
    [{ suspend: true }, { suspend: true, prune: false }, LEFT],
  ])('from a Kustomization that goes from %j to %j', async (before, after, expected) => {
    expect(await changeOf([claim()], [], before, after)).toEqual([expected]);
  });

  it('happen once a Kustomization is resumed', async () => {
    expect(await changeOf([claim()], [], { suspend: true }, {})).toEqual([
      DELETED,
      'update Kustomization/app warning:resumed',
    ]);
  });

  it.each([
    [{}, {}, DELETED],
    [{ prune: false }, {}, LEFT],
    [{ prune: false, deletionPolicy: 'Delete' }, {}, DELETED],
    [{ prune: false, deletionPolicy: 'WaitForTermination' }, {}, DELETED],
    [{ deletionPolicy: 'Orphan' }, {}, LEFT],
    [{ suspend: true }, {}, LEFT],
    [{}, marked('prune', 'disabled'), LEFT],
  ])('follow a removed Kustomization with %j and %j', async (spec, metadata, expected) => {
    const files = { ...cluster('prod', [kustomization('app', spec, metadata)]), 'app/all.yaml': claim() };
    expect(outline(await diffOf(files, cluster('prod', [])))).toContain(expected);
  });

  it.each([
    [{}, DELETED],
    [{ deletionPolicy: 'Orphan' }, LEFT],
  ])('reach down through a removed parent with %j', async (spec, expected) => {
    const files = {
      ...cluster('prod', [kustomization('parent', spec)]),
      'parent/app.yaml': kustomization('app'),
      'app/all.yaml': claim(),
    };
    expect(outline(await diffOf(files, cluster('prod', [])))).toContain(expected);
  });

  it('of a Kustomization whose content is unknown are a danger', async () => {
    const files = cluster('prod', [kustomization('far', { sourceRef: { kind: 'GitRepository', name: 'other' } })]);
    expect(outline(await diffOf(files, cluster('prod', [])))).toEqual(['delete Kustomization/far danger:deletes-data']);
  });

  it('of a suspended HelmRelease leave its release', async () => {
    expect(await changeOf([object('HelmRelease', 'db', { spec: { suspend: true } })], [])).toEqual([
      'delete HelmRelease/db warning:left-behind',
    ]);
  });

  it.each([
    [object('Namespace', 'shop'), claim(marked('prune', 'disabled'))],
    [
      object('CustomResourceDefinition', 'widgets.example.com', {
        spec: { group: 'example.com', names: { kind: 'Widget' } },
      }),
      object('Widget', 'data'),
    ],
  ])('of a $kind take along what other Kustomizations keep in it', async (parent, inside) => {
    const files = {
      ...cluster('prod', [kustomization('base'), kustomization('app')]),
      'base/all.yaml': parent,
      'app/all.yaml': inside,
    };
    const report = await diffOf(files, { 'base/all.yaml': [] });
    expect(outline(report)).toContain(`delete ${inside.kind}/data danger:deleted-with-parent`);
    expect(report.changes.find(({ kind }) => kind === parent.kind).risks[0].message).toContain(
      `${inside.kind}/shop/data`,
    );
  });
});

it('follows a deleted Namespace through a Kustomization inside it', async () => {
  const sourceRef = { kind: 'GitRepository', name: 'flux-system', namespace: 'flux-system' };
  const files = {
    ...cluster('prod', [kustomization('tenants'), kustomization('app', { sourceRef }, { namespace: 'team' })]),
    'tenants/all.yaml': object('Namespace', 'team'),
    'app/all.yaml': claim(),
  };
  expect(outline(await diffOf(files, { 'tenants/all.yaml': [] }))).toEqual([
    'delete Namespace/team danger:deletes-data',
    'delete PersistentVolumeClaim/data danger:deleted-with-parent',
    'delete Kustomization/app danger:deleted-with-parent',
  ]);
});

describe('moves', () => {
  it('do not include bootstrapping', async () => {
    const files = repo(claim());
    const report = await diffOf({ ...files, 'clusters/prod/flux-system/gotk-sync.yaml': '' }, files);
    expect(report.summary.dangers).toBe(0);
  });

  const two = (one, other) => ({
    ...cluster('prod', [kustomization('one'), kustomization('other')]),
    'one/all.yaml': one,
    'other/all.yaml': other,
  });
  const protectedClaim = claim(marked('prune', 'disabled'));

  it('are a danger unless the base protects the object', async () => {
    const moved = 'update PersistentVolumeClaim/data';
    expect(outline(await diffOf(two(claim(), []), two([], claim())))).toEqual([`${moved} danger:moved`]);
    expect(outline(await diffOf(two(claim(), []), two([], protectedClaim)))).toEqual([`${moved} danger:moved`]);
    expect(outline(await diffOf(two(protectedClaim, []), two([], claim())))).toEqual([moved]);
  });

  it('include one of two Kustomizations dropping an object', async () => {
    expect(outline(await diffOf(two(claim(), claim()), two([], claim())))).toEqual([
      'update PersistentVolumeClaim/data danger:moved',
    ]);
  });

  it.each([
    [{}, ['delete Kustomization/app danger:kustomization-renamed', 'update Deployment/web danger:moved']],
    [{ deletionPolicy: 'Orphan' }, ['delete Kustomization/app', 'update Deployment/web']],
  ])('include renaming a Kustomization with %j', async (spec, expected) => {
    const report = await diffOf(
      repo(deployment('web'), spec),
      cluster('prod', [kustomization('renamed', { path: './app' })]),
    );
    expect(outline(report)).toEqual([...expected, 'create Kustomization/renamed']);
  });
});

it.each([
  [{ 'app/all.yaml': undefined }, ''],
  [{}, ''],
  [{ 'app/all.yaml': undefined, 'app/README.md': 'Moved.' }, ' danger:moved'],
])('judges a new path by what is left at the old one, case %#', async (left, risk) => {
  const report = await diffOf(repo(claim()), { ...repo(claim(), { path: './new' }), 'new/all.yaml': claim(), ...left });
  expect(outline(report)).toEqual([`update Kustomization/app${risk}`]);
});

it('does not take the objects of a remote base for missing at the old path', async () => {
  const url = 'https://example.com/claim.yaml';
  const remote = { resources: [url] };
  const files = { ...repo(undefined), 'app/kustomization.yaml': remote, 'copy.yaml': claim() };
  const edits = { ...repo(undefined, { path: './new' }), 'new/kustomization.yaml': remote };
  expect(outline(await diffOf(files, edits, { sources: { [url]: 'copy.yaml' } }))).toEqual([
    'update Kustomization/app',
  ]);
});

describe("a ResourceSet's objects follow the operator's settings", () => {
  const FORCE = { annotations: { 'fluxcd.controlplane.io/force': 'enabled' } };
  const set = (resources, metadata) => ({
    ...object('ResourceSet', 'set', { metadata, spec: { resources } }),
    apiVersion: 'fluxcd.controlplane.io/v1',
  });

  it.each([
    ['danger', { force: true }, {}, {}],
    ['danger', {}, {}, marked('force', 'enabled')],
    ['warning', {}, FORCE, {}],
    ['warning', {}, {}, FORCE],
  ])('for an immutable field: %s with %j, %j and %j', async (severity, spec, ofSet, metadata) => {
    const [before, after] = ['a', 'b'].map((app) =>
      set([object('Deployment', 'web', { metadata, spec: { selector: { matchLabels: { app } } } })], ofSet),
    );
    expect(await changeOf(before, after, spec)).toContain(`update Deployment/web ${severity}:immutable-field`);
  });

  it('in the remedy for a deletion', async () => {
    const { changes } = await diffOf(repo(set([claim()])), repo(set([])));
    expect(changes[0].risks[0].hint).toContain('annotate it fluxcd.controlplane.io/prune: disabled');
  });
});

it.each([
  [false, 'danger'],
  [true, 'warning'],
])('a new release name, with suspend: %s, is a %s', async (suspend, severity) => {
  const release = (releaseName) => object('HelmRelease', 'db', { spec: { suspend, releaseName } });
  expect(await changeOf([release('a')], [release('b')])).toEqual([
    `update HelmRelease/db ${severity}:release-reinstalled`,
  ]);
});

describe('immutable fields', () => {
  const job = (image, metadata) => ({ ...deployment('job', image), ...object('Job', 'job', { metadata }) });

  it.each([
    [{}, {}, {}, ' danger:immutable-field'],
    [{}, {}, { force: true }, ' warning:immutable-field'],
    [{}, marked('force', 'Enabled'), {}, ' warning:immutable-field'],
    [marked('force', 'enabled'), {}, {}, ' warning:immutable-field'],
    [{}, marked('ssa', 'IfNotPresent'), {}, ''],
    [{}, marked('reconcile', 'disabled'), {}, ''],
    [marked('reconcile', 'disabled'), {}, {}, ' danger:immutable-field'],
  ])('of a Job from %j to %j under %j', async (before, after, spec, risk) => {
    expect(await changeOf(job('a:1.0.0', before), job('a:1.0.1', after), spec)).toEqual([`update Job/job${risk}`]);
  });

  it('stay a danger where force would destroy data', async () => {
    const [before, after] = ['slow', 'fast'].map((storageClassName) => claim({}, { storageClassName }));
    expect(await changeOf(before, after, { force: true })).toEqual([
      'update PersistentVolumeClaim/data danger:immutable-field',
    ]);
  });

  it("include an immutable Secret's stringData", async () => {
    const [before, after] = ['a', 'b'].map((key) => object('Secret', 's', { immutable: true, stringData: { key } }));
    expect(await changeOf(before, after)).toEqual(['update Secret/s danger:immutable-field']);
  });
});

describe('HelmReleases', () => {
  const chart = (name, version = '1.0.0') => ({ chart: { spec: { chart: name, version } } });
  const release = (spec) => object('HelmRelease', 'db', { spec: { ...chart('postgres'), ...spec } });
  const source = (name, tag) =>
    object('OCIRepository', 'db', { spec: { url: `oci://example.com/${name}`, ref: { tag } } });
  const referring = release({ chart: undefined, chartRef: { kind: 'OCIRepository', name: 'db' } });
  const REINSTALLED = ' danger:release-reinstalled';

  it.each([
    [{ releaseName: 'other' }, REINSTALLED],
    [{ targetNamespace: 'other' }, REINSTALLED],
    [{ targetNamespace: 'shop' }, REINSTALLED],
    [{ storageNamespace: 'other' }, REINSTALLED],
    [chart('mysql'), REINSTALLED],
    [{ releaseName: 'db', targetNamespace: 'shop', storageNamespace: 'shop' }, ''],
    [{ ...chart('mysql'), upgrade: { chartNameChangeStrategy: 'InPlaceUpdate' } }, ''],
    [chart('postgres', '0.9.0'), ' warning:downgrade'],
    [chart('postgres', '2.x'), ' warning:major-upgrade'],
    [chart('postgres', '>=1.1.0 <2.0.0'), ''],
    [{ values: { web: { replicaCount: 0 } } }, ' warning:scaled-to-zero'],
  ])('given %j', async (spec, risk) => {
    expect(await changeOf(release(), release(spec))).toEqual([`update HelmRelease/db${risk}`]);
  });

  it('follow chartRef', async () => {
    expect(await changeOf(release(), [referring, source('postgres', '2.0.0')])).toContain(
      'update HelmRelease/db warning:major-upgrade',
    );
    const files = {
      ...cluster('prod', [kustomization('app'), kustomization('sources')]),
      'app/a.yaml': referring,
      'sources/a.yaml': source('postgres', '1.0.0'),
    };
    expect(outline(await diffOf(files, { 'sources/a.yaml': source('mysql', '1.0.0') }))).toEqual([
      `update OCIRepository/db${REINSTALLED}`,
    ]);
  });
});

describe('warnings', () => {
  it.each([
    [deployment('web', 'web:1.9.0'), ' warning:downgrade'],
    [deployment('web', 'mirror.example.com/web:2.0.0'), ' warning:major-upgrade'],
    [deployment('web', 'web:1.11.0'), ''],
    [deployment('web', 'web:latest'), ''],
    [deployment('web', 'another:0.1.0'), ''],
    [deployment('web', 'web:1.10.0', { replicas: 0 }), ' warning:scaled-to-zero'],
  ])('for a workload, case %#', async (after, risk) => {
    expect(await changeOf(deployment('web', 'web:1.10.0'), after)).toEqual([`update Deployment/web${risk}`]);
  });

  const role = (rule) =>
    object('Role', 'r', { rules: [{ apiGroups: [''], resources: ['pods'], verbs: ['get', 'list'], ...rule }] });
  it.each([
    [{}, { verbs: ['get', 'delete'] }, true],
    [{}, { resources: ['pods', 'secrets'] }, true],
    [{}, { apiGroups: ['*'] }, true],
    [{ resourceNames: ['a'] }, {}, true],
    [{}, { resourceNames: ['a'] }, false],
    [{}, { verbs: ['list', 'get'] }, false],
    [{ verbs: ['*'] }, { verbs: ['delete'] }, false],
  ])('for a rule from %j to %j', async (before, after, widens) => {
    expect(await changeOf(role(before), role(after))).toEqual([
      `update Role/r${widens ? ' warning:rbac-widened' : ''}`,
    ]);
  });

  it("for an image that Helm's values give only a tag, and not for a later date", async () => {
    const release = (tag) => object('HelmRelease', 'db', { spec: { values: { server: { image: { tag } } } } });
    expect(await changeOf(release('2.0.0'), release('1.9.0'))).toEqual(['update HelmRelease/db warning:downgrade']);
    expect(await changeOf(release('20240101'), release('20240202'))).toEqual(['update HelmRelease/db']);
  });

  it('for a binding that is new or gains a subject', async () => {
    const binding = (...names) =>
      object('RoleBinding', 'b', {
        roleRef: { kind: 'Role', name: 'r' },
        subjects: names.map((name) => ({ kind: 'User', name })),
      });
    expect(await changeOf([], binding('a'))).toEqual(['create RoleBinding/b warning:rbac-widened']);
    expect(await changeOf(binding('a'), binding('a', 'b'))).toEqual(['update RoleBinding/b warning:rbac-widened']);
    expect(await changeOf(binding('a', 'b'), binding('a'))).toEqual(['update RoleBinding/b']);
  });
});
