import fc from 'fast-check';

/** YAML whose spelling matters, so it is written as it stands. */
class Raw {
  constructor(text) {
    this.text = text;
  }
}

function yaml(value, indent = '') {
  if (value instanceof Raw) return ` ${value.text.replaceAll('\n', `\n${indent}  `)}\n`;
  if (typeof value !== 'object') return ` ${value}\n`;
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  if (entries.length === 0) return Array.isArray(value) ? ' []\n' : ' {}\n';
  const lead = (key) => (Array.isArray(value) ? '-' : `${key}:`);
  return `\n${entries.map(([key, item]) => `${indent}${lead(key)}${yaml(item, `${indent}  `)}`).join('')}`;
}

const one = (...values) => fc.constantFrom(...values);
const maybe = (arbitrary, share = 0.5) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: 100 - share * 100 }, { arbitrary, weight: share * 100 });
const few = (arbitrary, maxLength = 3) => fc.array(arbitrary, { maxLength });
const some = (arbitrary, maxLength = 2) => fc.array(arbitrary, { minLength: 1, maxLength });
/** A map from a mix of arbitraries and constants. */
const map = (fields) =>
  fc.record(
    Object.fromEntries(
      Object.entries(fields).map(([key, value]) => [key, value instanceof fc.Arbitrary ? value : fc.constant(value)]),
    ),
    { noNullPrototype: true },
  );
const pairs = (value) => fc.dictionary(one('a', 'b', 'c/d'), value, { maxKeys: 2 });

const name = one('web', 'db', 'default');
const namespace = one('default', 'shop', 'ops');
const text = one('x', '"1"', "'yes'", '"q"', '${V}');
const scalar = one(
  ...['x', '"q"', '2', '"3"', '1.10', '0755', '1e3', 'True', 'false', 'yes', '""', 'null', '~', '', '2024-01-02'],
  ...['9007199254740993', '2001-12-14 21:59:43.10', '"a: b"', '1000000'],
  ...['>-\none\n  two\nthree', '|\nl1\nl2', '>\na\nb\n\nc'].map((block) => new Raw(block)),
);
const directive = (patching) => (patching ? maybe(one('delete', 'replace', 'merge'), 0.08) : undefined);
const freeForm = (patching) =>
  map({
    $patch: directive(patching),
    p: maybe(scalar),
    q: maybe(scalar),
    list: maybe(few(map({ name, v: scalar }), 2), 0.3),
    nested: maybe(fc.oneof(one('null', ''), map({ $patch: directive(patching), p: scalar, q: maybe(scalar) }))),
  });

function podSpec(patching) {
  const keyed = (fields) => {
    const item = map({ ...fields, $patch: directive(patching) });
    return few(patching ? fc.oneof({ arbitrary: item, weight: 12 }, map({ $patch: 'replace' })) : item);
  };
  const container = {
    name: maybe(one('app', 'side', 'log'), 0.95),
    image: maybe(one('nginx', 'nginx:1.0', 'r.io:5000/nginx:2@sha256:ab', 'redis@sha256:cd')),
    args: maybe(few(text), 0.3),
    env: maybe(keyed({ name: one('A', 'B', 'C'), value: maybe(scalar, 0.9) })),
    envFrom: maybe(few(fc.oneof(map({ configMapRef: map({ name }) }), map({ secretRef: map({ name }) }))), 0.4),
    ports: maybe(keyed({ containerPort: one(80, 53), protocol: maybe(one('TCP', 'UDP')), name: maybe(name) }), 0.4),
  };
  return map({
    containers: maybe(keyed(container), 0.9),
    serviceAccountName: maybe(name),
    volumes: maybe(keyed({ name: one('v', 'w'), configMap: maybe(map({ name })) }), 0.4),
  });
}

function object(patching) {
  const metadata = map({
    name,
    namespace: maybe(namespace, 0.25),
    labels: maybe(pairs(patching ? scalar : text), 0.4),
    annotations: maybe(fc.oneof({ arbitrary: pairs(scalar), weight: 6 }, one('null', '')), 0.3),
    finalizers: maybe(few(one('f', 'g', 'h')), 0.15),
  });
  const of = (apiVersion, kind, fields = {}) => map({ apiVersion, kind, metadata, ...fields });
  const workload = map({ replicas: maybe(one(1, '"${N}"')), template: map({ spec: podSpec(patching) }) });
  const subject = map({ kind: one('ServiceAccount', 'User'), name, namespace: maybe(namespace) });
  const rbac = 'rbac.authorization.k8s.io';
  const port = map({ port: one(80, 53), protocol: maybe(one('TCP', 'UDP')), targetPort: maybe(scalar) });
  return fc.oneof(
    { arbitrary: of('apps/v1', one('Deployment', 'Deployment', 'StatefulSet'), { spec: workload }), weight: 4 },
    { arbitrary: of('example.com/v1', 'Widget', { spec: freeForm(patching) }), weight: 3 },
    of('batch/v1', 'CronJob', { spec: map({ jobTemplate: map({ spec: workload }) }) }),
    of('v1', 'Service', { spec: map({ selector: maybe(pairs(text)), ports: few(port) }) }),
    of('v1', 'ConfigMap', { data: pairs(scalar) }),
    of('v1', one('ServiceAccount', 'ServiceAccount', 'Namespace')),
    of(`${rbac}/v1`, one('Role', 'ClusterRole'), { rules: few(map({ resourceNames: few(name) }), 1) }),
    of(`${rbac}/v1`, one('RoleBinding', 'ClusterRoleBinding'), {
      roleRef: map({ apiGroup: rbac, kind: one('Role', 'ClusterRole'), name }),
      subjects: few(subject),
    }),
  );
}

const pointer = one('/spec/p', '/spec/q', '/metadata/annotations/c~1d', '/metadata/labels', '/spec/list/-', '/extra');
const operation = fc.oneof(
  {
    arbitrary: map({ op: one('add', 'replace'), path: one('/extra', '/metadata/annotations/a'), value: scalar }),
    weight: 4,
  },
  map({ op: one('add', 'replace'), path: one('/metadata/labels', '/metadata/annotations'), value: pairs(text) }),
  map({ op: 'replace', path: '/metadata/name', value: one('renamed', 'db') }),
  map({ op: one('add', 'remove', 'replace', 'test', 'copy', 'move'), path: pointer, from: pointer, value: scalar }),
);
const block = (value) => new Raw(`|-${yaml(value).trimEnd()}`);
const narrowing = {
  name: maybe(one('web', 'db', '.*b', 'pre-.*'), 0.3),
  namespace: maybe(namespace, 0.1),
  labelSelector: maybe(one('a', '"!a"', 'a=x', '"b notin (x,q)"'), 0.1),
};
const patch = fc.oneof(
  {
    weight: 3,
    arbitrary: map({
      document: object(true),
      target: map(narrowing),
      options: maybe(map({ allowNameChange: true }), 0.1),
    }).map(({ document, target, options }) => ({
      patch: block(document),
      target: { kind: document.kind, ...target },
      options,
    })),
  },
  map({ patch: some(operation).map(block), target: map({ kind: maybe(one('Widget', 'Config.*')), ...narrowing }) }),
);

const generatorOptions = map({
  labels: maybe(pairs(text)),
  annotations: maybe(pairs(text)),
  disableNameSuffixHash: maybe(fc.boolean()),
  immutable: maybe(fc.boolean(), 0.2),
});
const generator = (behavior) =>
  map({
    name: one('web', 'db', 'default', 'cfg', 'env', 'more'),
    behavior,
    namespace: maybe(namespace, 0.15),
    literals: maybe(fc.subarray(['k=v', 'n=1', 'q="<a&b>"', 'e=', 'u=é=ü'])),
    files: maybe(fc.subarray(['../data/long.txt', 'other=../data/bytes.bin'])),
    envs: maybe(one(['../data/vars.env']), 0.3),
    options: maybe(generatorOptions, 0.3),
  });

const containers = 'spec.template.spec.containers';
const fieldOptions = { delimiter: maybe(one('":"', 'e', '"."'), 0.25), index: maybe(one(0, 0, 1, -1, 5), 0.4) };
const replacement = map({
  source: map({
    kind: 'ConfigMap',
    name: 'facts',
    fieldPath: maybe(
      one('data.text', 'data.number', 'data.[a.b]', 'data.a\\.b', 'data', 'more.0', 'more.[k=v].n', 'more.-.k'),
      0.9,
    ),
    options: maybe(map({ ...fieldOptions, index: maybe(one(0, 1), 0.1) }), 0.3),
  }),
  targets: some(
    map({
      select: map({ kind: one('Deployment', 'Deployment|StatefulSet', 'Widget', 'Config.*', 'Service'), ...narrowing }),
      reject: maybe(some(map(narrowing), 1), 0.2),
      fieldPaths: some(
        one(
          ...['metadata.labels.a', 'metadata.annotations.[c.d/e]', 'metadata.namespace', 'spec.replicas', 'spec.p'],
          ...['spec.made.0.here', 'spec.list.[name=web].v', 'spec.tags.[=x]', 'data.text', 'spec.selector.a'],
          ...[`${containers}.0.image`, `${containers}.[name=app].env.[name=A].value`, `${containers}.*.image`],
        ),
      ),
      options: map({ ...fieldOptions, create: one(true, true, true, true, false) }),
    }),
  ),
});
const FACTS = `apiVersion: v1
kind: ConfigMap
metadata: {name: facts}
data: {text: "a:b.c", number: "7", a.b: seven}
more: [{k: v, n: 2}, {k: true}]
`;

const settings = (behavior) =>
  map({
    namespace: maybe(namespace, 0.3),
    namePrefix: maybe(one('pre-', 'x-'), 0.3),
    nameSuffix: maybe(one('-post'), 0.15),
    commonLabels: maybe(pairs(text), 0.15),
    commonAnnotations: maybe(pairs(text), 0.15),
    labels: maybe(
      some(map({ pairs: pairs(text), includeSelectors: fc.boolean(), includeTemplates: fc.boolean() })),
      0.2,
    ),
    images: maybe(
      some(
        map({
          name: one('nginx', 'redis', 'r.io:5000/nginx', '.*nginx'),
          newName: maybe(one('mirror/nginx')),
          newTag: maybe(one('"9"', 'v2')),
          digest: maybe(one('sha256:ef'), 0.25),
          tagSuffix: maybe(one('-slim'), 0.25),
        }),
      ),
      0.3,
    ),
    replicas: maybe(some(map({ name, count: one(0, 3) }), 1), 0.04),
    configMapGenerator: maybe(some(generator(behavior), 1), 0.25),
    secretGenerator: maybe(some(generator(behavior), 1), 0.2),
    generatorOptions: maybe(generatorOptions, 0.15),
    patches: maybe(some(patch, 3), 0.7),
  });

const objects = (maxLength) =>
  fc.uniqueArray(object(false), { minLength: 1, maxLength, selector: ({ kind, metadata }) => kind + metadata.name });
const overlay = settings(maybe(one('merge', 'replace'), 0.03));

/** The files of a base, a component and two overlays, with `top` as the folder to build. */
export const kustomizeTree = map({
  objects: objects(7),
  added: objects(1),
  base: settings(undefined),
  component: overlay,
  left: overlay,
  right: maybe(overlay, 0.3),
  top: overlay,
  usesComponent: fc.boolean(),
  buildMetadata: maybe(one(['originAnnotations']), 0.1),
}).map(({ objects, added, base, component, left, right, top, usesComponent, buildMetadata }) => ({
  'data/long.txt': `${'a long line, '.repeat(8)}\n  and <another>\n`,
  'data/bytes.bin': Buffer.from([0xff, 0xfe, 0, 1]),
  'data/vars.env': '# comment\r\n  A=1\r\nB="two" \n\nC\n',
  'base/objects.yaml': objects.map((item) => yaml(item)).join('---'),
  'base/kustomization.yaml': yaml({ resources: ['objects.yaml'], ...base }),
  'component/added.yaml': yaml({ ...added[0], metadata: { ...added[0].metadata, name: 'added' } }),
  'component/kustomization.yaml': yaml({ kind: 'Component', resources: ['added.yaml'], ...component }),
  'left/kustomization.yaml': yaml({
    resources: ['../base'],
    components: usesComponent ? ['../component'] : [],
    ...left,
  }),
  'right/kustomization.yaml': yaml({ resources: ['../base'], ...right, namePrefix: 'right-' }),
  'top/kustomization.yaml': yaml({ resources: right ? ['../left', '../right'] : ['../left'], buildMetadata, ...top }),
}));

/** A base, and an overlay in `top` that copies values into its objects. */
export const treeWithReplacements = map({
  objects: objects(5),
  base: map({
    namePrefix: maybe(one('pre-'), 0.3),
    namespace: maybe(namespace, 0.3),
    commonLabels: maybe(pairs(text), 0.3),
  }),
  inline: some(replacement),
  inFile: maybe(replacement, 0.2),
}).map(({ objects, base, inline, inFile }) => ({
  'base/objects.yaml': `${FACTS}---${objects.map((item) => yaml(item)).join('---')}`,
  'base/kustomization.yaml': yaml({ resources: ['objects.yaml'], ...base }),
  'top/more.yaml': yaml(inFile ?? []),
  'top/kustomization.yaml': yaml({ resources: ['../base'], replacements: [...inline, { path: 'more.yaml' }] }),
}));
