import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { tempFolder } from '../../test/support/files.js';
import { realKustomize } from '../../test/support/kustomize.js';
import { kustomizeTree, treeWithReplacements } from '../../test/support/kustomize-trees.js';
import { lacks } from '../../test/support/programs.js';
import { memoryTree } from '../workspace/tree/memory.js';
import { createKustomizer } from './kustomizer.js';

const doc = (type, name, rest = '') =>
  `---\napiVersion: ${type.replace(' ', '\nkind: ')}\nmetadata:\n  name: ${name}\n${rest}\n`;
const widget = (spec, name = 'w') => doc('example.com/v1 Widget', name, `spec:\n${spec.replace(/^(?=.)/gm, '  ')}`);
const deployment = (pod, name = 'web') => doc('apps/v1 Deployment', name, `spec: {template: {spec: ${pod}}}`);
const indented = (text) => `|\n${text.replace(/^/gm, '      ')}`;
const merge = (patch) => `patches:\n  - patch: ${indented(patch)}`;
const operations = (...list) =>
  `patches:\n  - target: {kind: Widget}\n    patch: ${indented(list.map((op) => `- ${op}`).join('\n'))}`;
const folder = (objects, settings = '', more = {}) => ({
  'kustomization.yaml': `resources: [objects.yaml]\n${settings}\n`,
  'objects.yaml': objects,
  ...more,
});
const overlay = (objects, base, top) => ({
  'kustomization.yaml': `resources: [base]\n${top}\n`,
  'base/kustomization.yaml': `resources: [objects.yaml]\n${base}\n`,
  'base/objects.yaml': objects,
});
const RBAC = 'rbac.authorization.k8s.io/v1';

const BUILDS = {
  scalars: folder(
    widget('a: yes\nb: 0755\nc: 0o17\nd: 1_000\ne: 9223372036854775807\nf: 1.10\ng: 1e3\nh: ~\ni:\nj: 0x1F'),
  ),
  timestamps: folder(
    widget(
      'a: 2024-1-2\nb: 2024-01-02t03:04:05.60+01:00\nc: 2024-01-02 3:04:05\nd: 2024-02-30\ne: 2024-01-02T03:04:05',
    ),
  ),
  'folded scalars': folder(
    widget(
      'a: >-\n  x\n    y\n  z\n\n    w\nb: >+\n  x\n\nc: >2\n    x\n  y\n\n  z\nd: >\n  😀\n    y\ne: >\n  x \n    y',
    ),
  ),
  'a block scalar with no final line break': folder(widget('a: |\n  x\n  y').trimEnd()),
  'anchors and merge keys': folder(widget('a: &a {x: "1", y: 2}\nb: {<<: *a, y: 3}\nc: &c >\n  x\n    y\nd: *c')),
  'a merge key in each of several maps': folder(widget('a: &a {x: 1}\n<<: *a\nb:\n- <<: *a\n- <<: {<<: *a}')),
  'an end marker, and a tab between comments': folder(
    `${widget('a: b')}# c\n\t# d\n...\n# e\n${widget('a: b', 'x')}...\n`,
  ),
  'tabs that are content, or follow a plain scalar': folder(
    widget('a: |\n  x\n  \ty\nb: [\n\t1]\nc: "x\n\ty"\nd: x\n \t\ne:\ty\t# c').replace('[\n', '[\n\t\n'),
  ),
  'a line separator that ends a comment': folder(widget('a: x # c\u2028\nb: c')),
  'a lone dash and a final colon between brackets': folder(
    widget('a: [apply, -f, -]\nb: [-, 1.10:, http://h:]\nc: {d: -, e: f:}\ng: http://h?i\nh: :80\ni: [&j k:]\nl: *j'),
  ),
  'an empty item before one of an outer list': folder(
    widget('a:\n- b:\n  - c\n  - # d\n\n- - - e\n    -\n  -\n- -\n- |\n    f\n     -\n    - g\n- h'),
  ),
  'a JSON patch that ends in a tab': folder(widget('a: b'), 'patches: [{path: p.json, target: {}}]', {
    'p.json': '[\n\t{"op": "remove", "path": "/spec/a"}\n]\n\t\n',
  }),
  tags: folder(widget('a: !!str 1\nb: !!int "2"\nc: !custom x\nd: !custom {a: b}\ne: !!binary aGk=\nf: !!float 1')),
  'blank values in flow maps': folder(widget('a: {b: , c: null, d, e: [2024-01-02T03:04:05.0Z, 2024-01-02]}')),
  'indentation that only Go accepts': folder(widget('a: [\n1,\n2\n]\nb: "x\ny"')),
  'a byte order mark, CRLF and empty documents': folder(
    `\ufeff---\n# none\n${widget('a: |\n  x')}---\n{}\n`.replaceAll('\n', '\r\n'),
  ),
  'keys that JavaScript objects inherit': folder(
    widget('__proto__: {a: 1}\nconstructor: b'),
    merge(widget('__proto__: {b: 2}\ntoString: c')),
  ),
  'annotations become text': folder(
    doc('v1 ConfigMap', 'c', '  annotations: {a: 1.10, b: True, c: null, d: 2024-01-02}'),
  ),
  'a List alone': folder('apiVersion: v1\nkind: List\nitems:\n- {apiVersion: v1, kind: Secret, metadata: {name: a}}'),
  'Lists among other documents': folder(
    'kind: SecretList\nitems:\n- {apiVersion: v1, kind: Secret, metadata: {name: a}, at: 2024-01-02}\n' +
      `${widget('a: b')}---\nkind: List\nitems:\n${doc('example.com/v1 AllowList', 'x')}`,
  ),
  'local configuration': folder(
    ['"true"', '"false"', 'anything']
      .map((value, at) => doc('v1 ConfigMap', `c${at}`, `  annotations: {config.kubernetes.io/local-config: ${value}}`))
      .join(''),
  ),
  'a namespace on every sort of kind': folder(
    doc('v1 Namespace', 'old') +
      doc('cert-manager.io/v1 ClusterIssuer', 'i') +
      doc('admissionregistration.k8s.io/v1 ValidatingAdmissionPolicy', 'p') +
      doc('apiregistration.k8s.io/v1 APIService', 'a') +
      doc(
        'apiextensions.k8s.io/v1 CustomResourceDefinition',
        'c',
        'spec: {conversion: {webhook: {clientConfig: {service: {namespace: x}}}}}',
      ) +
      doc('v1 Service', 's') +
      doc(
        'admissionregistration.k8s.io/v1 MutatingWebhookConfiguration',
        'm',
        'webhooks: [{clientConfig: {service: {name: s}}}]',
      ) +
      doc('v1 ServiceAccount', 'sa') +
      doc(`${RBAC} ClusterRoleBinding`, 'b', 'subjects: [{name: default}, {name: sa}, {name: other, namespace: x}]'),
    'namespace: new\nnamePrefix: p-',
  ),
  'names that look like numbers': folder(widget('a: b', '"12"'), 'namespace: "34"\nnameSuffix: "5"'),
  'null and blank fields under a patch': folder(widget('a:\nb: null\nc: 1\nd: [{e: }]'), merge(widget('c: null'))),
  'a number patched over quoted text': folder(widget('a: "x"\nb: x\nc: 1'), merge(widget('a: 1\nb: 1\nc: "2"'))),
  'containers and ports': folder(
    deployment(
      '{containers: [{name: a, ports: [{containerPort: 53, protocol: TCP}, {containerPort: 53, protocol: UDP}]}, {name: b}]}',
    ),
    merge(
      deployment(
        '{containers: [{name: c}, {name: b, $patch: delete}, {name: a, ports: [{containerPort: 53, protocol: UDP, name: dns}]}]}',
      ),
    ),
  ),
  'a list replaced by a directive': folder(
    deployment('{containers: [{name: a}]}'),
    merge(deployment('{containers: [{name: c}, {$patch: replace}]}')),
  ),
  'a patch under a comment that looks like a list': folder(widget('a: b'), merge(`# see - [this]\n${widget('a: c')}`)),
  'a deleted object': folder(
    widget('a: b') + widget('a: b', 'x'),
    merge(doc('example.com/v1 Widget', 'w', '$patch: delete')),
  ),
  'a patch by an earlier name': overlay(widget('a: b'), 'namePrefix: p-\nnamespace: x', merge(widget('a: c'))),
  'JSON operations': folder(
    widget('l: [1, 2, 3]\nm: {a/b: 1}\nbig: 9007199254740993'),
    operations(
      '{op: add, path: /spec/l/-1, value: yes}',
      '{op: remove, path: /spec/l/-2}',
      '{op: replace, path: /spec/missing, value: 1000000}',
      '{op: move, from: /spec/m/a~1b, path: /spec/l/0}',
      '{op: copy, from: /spec/l, path: /spec/copy}',
      '{op: test, path: /spec/l/1, value: 1}',
      '{op: add, path: /metadata/annotations/a, value: 2000000}',
    ),
  ),
  'the legacy fields': {
    ...overlay(widget('a: b') + deployment('{containers: [{name: a, image: x}]}'), '', ''),
    'kustomization.yaml': `bases: [base]\nimageTags: [{name: x, newTag: "2"}]\npatchesStrategicMerge: [merge.yaml]
patchesJson6902: [{target: {name: w}, path: ops.json}]`,
    'merge.yaml': widget('c: d'),
    'ops.json': '[{"op": "add", "path": "/spec/e", "value": 1}]',
  },
  'repeated and oddly cased kustomization fields': folder(widget('a: b'), 'namespace: a\nnamespace: b\nnameprefix: p-'),
  "an overlay's label over a base's selector": overlay(
    deployment('{}'),
    'commonLabels: {app: a}',
    'labels: [{pairs: {app: b}}]',
  ),
  'labels at fields of their own': folder(
    widget('a: b'),
    'labels: [{pairs: {a: b}, fields: [{kind: Widget, path: spec/pod/labels, create: true}]}]',
  ),
  generators: folder(
    deployment('{volumes: [{name: v, configMap: {name: c}}, {name: w, secret: {secretName: s}}]}'),
    `configMapGenerator: [{name: c, files: [a.txt, b=b.bin, tab.txt, blank.txt], env: c.env}, {name: none}]
secretGenerator: [{name: s, type: kubernetes.io/tls, files: [a.txt], literals: ["k='v'"]}, {name: none}]`,
    {
      'a.txt': `\ufeffnot: [yaml\u2028 <&>\r\n${'x'.repeat(90)}`,
      'b.bin': Buffer.from([255, 0]),
      'tab.txt': 'a\n\tb \n\n',
      'blank.txt': '\n\n  a\n',
      'c.env': '\ufeffA=1\n # c\nB==\nC \n=x',
    },
  ),
  'generators that merge and replace': overlay(
    doc('v1 ConfigMap', 'plain', 'data: {a: 1.10}'),
    'namePrefix: p-\nconfigMapGenerator: [{name: c, literals: [a=1]}]\nsecretGenerator: [{name: s, literals: [a=1]}]',
    `configMapGenerator: [{name: c, behavior: merge, literals: [b=2]}, {name: plain, behavior: merge, literals: [b=2]}]
secretGenerator: [{name: s, behavior: replace, literals: [b=2], options: {disableNameSuffixHash: true}}]`,
  ),
  'name references from configurations': folder(
    doc('helm.toolkit.fluxcd.io/v2 HelmRelease', 'r', 'spec: {valuesFrom: [{kind: ConfigMap, name: c}]}'),
    'configurations: [names.yaml]\nconfigMapGenerator: [{name: c, literals: [a=1]}]',
    {
      'names.yaml':
        'nameReference: [{kind: ConfigMap, version: v1, fieldSpecs: [{kind: HelmRelease, path: spec/valuesFrom/name}]}]',
    },
  ),
  'a configuration that displaces a default': folder(
    widget('a: b') + deployment('{}'),
    'configurations: [names.yaml]\nnamePrefix: p-',
    { 'names.yaml': 'namePrefix: [{kind: Widget, path: metadata/name}]' },
  ),
  'origin annotations': {
    'kustomization.yaml': 'buildMetadata: [originAnnotations]\ncomponents: [./part]',
    'part/kustomization.yaml': 'kind: Component\nresources: [../w.yaml]\nsecretGenerator: [{name: s}]',
    'w.yaml': widget('a: b'),
  },
};

/** The files, then the code, file and line of the fault. */
const FAULTS = {
  'a missing file': [{ 'kustomization.yaml': 'resources:\n- gone.yaml' }, 'missing-path', 'kustomization.yaml', 2],
  'an unknown field': [folder(widget('a: b'), 'resorces: []'), 'invalid-kustomization', 'kustomization.yaml', 2],
  'an unquoted tag': [
    folder(widget('a: b'), 'images: [{name: a, newTag: 1.2}]'),
    'invalid-kustomization',
    'kustomization.yaml',
    2,
  ],
  'an empty kustomization': [
    { 'kustomization.yaml': 'kind: Kustomization' },
    'invalid-kustomization',
    'kustomization.yaml',
    1,
  ],
  'two kustomization files': [
    folder('', '', { Kustomization: 'resources: []' }),
    'invalid-kustomization',
    'Kustomization',
  ],
  'a component as a base': [overlay('', 'kind: Component', ''), 'invalid-kustomization', 'kustomization.yaml', 1],
  helmCharts: [folder('', 'helmCharts: [{name: a}]'), 'invalid-kustomization', 'kustomization.yaml', 2],
  'a cycle': [overlay('', 'bases: [..]', ''), 'kustomize-cycle', 'base/kustomization.yaml', 2],
  'YAML that is no object': [folder(`${widget('a: b')}---\nreplicas: 3`), 'not-a-resource', 'objects.yaml', 9],
  'a repeated key': [folder(widget('a: b\na: c')), 'duplicate-key', 'objects.yaml', 8],
  'a number as a key': [folder(widget('22: ssh')), 'not-json', 'objects.yaml', 2],
  'a generated key that is a number': [
    folder('', 'secretGenerator: [{name: s, literals: [22=a]}]'),
    'not-json',
    'kustomization.yaml',
    2,
  ],
  'a tab on a blank line': [folder(widget('a: b').replace('spec', '\t\nspec')), 'yaml-syntax', 'objects.yaml', 6],
  'a tab before a comment': [folder(widget('a: b').replace('spec', '\t# c\nspec')), 'yaml-syntax', 'objects.yaml', 6],
  'a tab after spaces': [folder(widget('a: b\n\t\nc: d')), 'yaml-syntax', 'objects.yaml', 8],
  'a tab in the last line': [folder(`${widget('a: b')}\t`), 'yaml-syntax', 'objects.yaml', 8],
  'a tab after a dash': [folder(widget('a:\n-\tb')), 'yaml-syntax', 'objects.yaml', 8],
  'a tab that starts a block': [folder(widget('a: |\n  \tb')), 'yaml-syntax', 'objects.yaml', 8],
  'a tab in a kustomization file': [folder('', ' \t\nnamespace: a'), 'yaml-syntax', 'kustomization.yaml', 2],
  'a line separator in a value': [folder(widget('a: b\u2028c\nd: e')), 'yaml-syntax', 'objects.yaml', 7],
  'a port between brackets': [folder(widget('a: [--listen,\n  :80]')), 'yaml-syntax', 'objects.yaml', 8],
  'a query between braces': [folder(widget('a: {b: http://h?c=d}')), 'yaml-syntax', 'objects.yaml', 7],
  'a dot in an anchor': [folder(widget('a: &b.c\n  d: e')), 'yaml-syntax', 'objects.yaml', 7],
  'a YAML directive': [folder(`%YAML 1.1\n${widget('a: b')}`), 'yaml-syntax', 'objects.yaml', 1],
  'two merge keys': [
    folder(widget('a: &a {x: 1}\nb:\n  <<: *a\n  c: {<<: *a}\n  <<: {z: 1}')),
    'yaml-syntax',
    'objects.yaml',
    11,
  ],
  'a template expression with no quotes': [folder(widget('a: [{{ b }}]')), 'not-json', 'objects.yaml', 2],
  'an escaped slash': [folder(widget('a: "\\/"')), 'yaml-syntax', 'objects.yaml', 7],
  'loose JSON in a patch': [
    folder('', 'patches: [{target: {}, patch: "[{op: add}]"}]'),
    'invalid-patch',
    'kustomization.yaml',
    2,
  ],
  'a comma in a name': [folder(widget('a: b', '${A,,}'), 'namespace: x'), 'invalid-field', 'kustomization.yaml', 2],
  'a repeated object': [folder(widget('a: b').repeat(2)), 'duplicate-resource', 'objects.yaml', 9],
  'two Namespaces under one namespace': [
    folder(doc('v1 Namespace', 'a') + doc('v1 Namespace', 'b'), 'namespace: c'),
    'duplicate-resource',
    'objects.yaml',
    8,
  ],
  'a patch for nothing': [
    folder(widget('a: b'), merge(widget('a: c', 'x'))),
    'no-such-target',
    'kustomization.yaml',
    3,
  ],
  'a patch of another shape': [
    folder(widget('a: b'), merge(widget('a: [c]'))),
    'patch-failed',
    'kustomization.yaml',
    3,
  ],
  'a missing JSON path': [
    folder(widget('a: b'), operations('{op: remove, path: /spec/b}')),
    'patch-failed',
    'kustomization.yaml',
    3,
  ],
  'a merge into nothing': [
    folder('', 'secretGenerator: [{name: s, behavior: merge}]'),
    'invalid-generator',
    'kustomization.yaml',
    2,
  ],
  'replicas of nothing': [folder('', 'replicas: [{name: a, count: 1}]'), 'no-such-target', 'kustomization.yaml', 2],
};

const build = (files, path = '.', options = {}) => createKustomizer(memoryTree(files), options).build(path);
const objectsOf = ({ resources }) => resources.map(({ object }) => object);

describe.skipIf(lacks('kustomize'))('the engine, beside the real kustomize', () => {
  it.each(Object.entries(BUILDS))('builds %s', (_name, files) => {
    const result = build(files);
    expect(result).toMatchObject({ diagnostics: [] });
    expect(result.handedOff).toBeUndefined();
    expect({ objects: objectsOf(result) }).toEqual(realKustomize(tempFolder(files)));
  });

  it.each(Object.entries(FAULTS))('refuses %s', (_name, [files, code, file, line]) => {
    expect(build(files).diagnostics.map((fault) => [fault.code, fault.file, fault.line])).toEqual([[code, file, line]]);
    expect(realKustomize(tempFolder(files)).error).toMatch(/Error|panic/);
  });

  it.each([
    ['overlays, components, patches and generators', kustomizeTree, 40],
    ['replacements', treeWithReplacements, 30],
  ])(
    'agrees on generated trees of %s',
    (_name, trees, least) => {
      let built = 0;
      const agrees = (files) => {
        const [result, real] = [build(files, 'top'), realKustomize(tempFolder(files), 'top')];
        expect(result.diagnostics.length > 0 ? undefined : objectsOf(result)).toEqual(real.objects);
        if (real.objects && !result.handedOff) built += 1;
      };
      fc.assert(fc.property(trees, agrees), {
        seed: 1,
        numRuns: 100,
        unbiased: true,
        endOnFailure: true,
      });
      expect(built).toBeGreaterThan(least);
    },
    180_000,
  );

  it('agrees on where a tab may stand', () => {
    const nodes = ['b', '"b"', '\n  - b', '\n    - c: d', '|\n    x', '|', '|2\n    x', '{}', '', 'b\n  # c'];
    const text = fc.tuple(
      fc.constantFrom(...nodes),
      fc.nat(6).map((spaces) => `\n${' '.repeat(spaces)}\t`),
      fc.constantFrom('', '# d', 'y'),
      fc.constantFrom('', '\n  z: 1', '\n  # e'),
    );
    let built = 0;
    const agrees = (parts) => {
      const files = folder(widget('a: b').replace('a: b', `a: ${parts.join('')}`));
      const [result, real] = [build(files), realKustomize(tempFolder(files))];
      expect(result.diagnostics.length > 0 ? undefined : objectsOf(result)).toEqual(real.objects);
      if (real.objects) built += 1;
    };
    fc.assert(fc.property(text, agrees), { seed: 1, numRuns: 100, unbiased: true, endOnFailure: true });
    expect(built).toBeGreaterThan(10);
  }, 180_000);
});

describe('a build', () => {
  it.skipIf(lacks('kustomize'))('refuses a document after "...", which kustomize drops without a word', () => {
    const files = folder(widget('a: b') + widget('a: b', 'x').replace('---', '...'));
    expect(realKustomize(tempFolder(files)).objects).toHaveLength(1);
    expect(build(files).diagnostics).toMatchObject([{ code: 'yaml-syntax', file: 'objects.yaml', line: 8 }]);
  });

  it('reports every broken entry at once', () => {
    const files = { 'kustomization.yaml': 'resources: [a.yaml, b.yaml, c]', 'b.yaml': 'a: [', 'c/x': '' };
    expect(build(files).diagnostics.map(({ code }) => code)).toEqual([
      'missing-path',
      'yaml-syntax',
      'missing-kustomization',
    ]);
  });

  it.each(['../outside.yaml', '/etc/hostname'])('does not read %s', (path) => {
    const files = { 'kustomization.yaml': `secretGenerator: [{name: s, files: [${path}]}]` };
    expect(build(files).diagnostics).toMatchObject([{ code: 'path-outside-root', line: 1 }]);
  });

  it.each([
    ['hunter2', 'missing-path'],
    ['hunter2==', 'invalid-generator'],
    ['/hunter2', 'path-outside-root'],
  ])('does not quote the value %s, written among the files of a Secret', (value, code) => {
    const faultsOf = (list) =>
      build({ 'kustomization.yaml': `${list}:\n- name: s\n  files: [password=${value}]` }).diagnostics;
    expect(faultsOf('secretGenerator')).toMatchObject([{ code, file: 'kustomization.yaml', line: 3 }]);
    expect(JSON.stringify(faultsOf('secretGenerator'))).not.toContain('hunter2');
    expect(JSON.stringify(faultsOf('configMapGenerator'))).toContain('hunter2');
  });

  it('says where each object and its patches were written', () => {
    const files = folder(
      widget('a: b', 'x') + widget('a: b'),
      'patches: [{path: p.yaml}]\nsecretGenerator: [{name: s}]',
      {
        'p.yaml': widget('a: c'),
      },
    );
    expect(build(files).resources).toMatchObject([
      { source: { file: 'objects.yaml', document: 0 }, patches: [] },
      { source: { file: 'objects.yaml', document: 1 }, patches: [{ file: 'p.yaml', document: 0 }] },
      { source: { file: 'kustomization.yaml', path: ['secretGenerator', 0] } },
    ]);
  });

  it('shares a base between builds, and still lists its files for each, also on failure', () => {
    const engine = createKustomizer(memoryTree(overlay(widget('a: b'), '', '')));
    const [first, second, broken] = [{}, { namespace: 'n' }, { patches: [{ path: 'gone.yaml' }] }].map((edits) =>
      engine.build('.', { kustomization: { resources: ['base'], ...edits } }),
    );
    expect(second.resources[0].object.spec).toBe(first.resources[0].object.spec);
    expect([...broken.inputs]).toEqual(
      expect.arrayContaining(['base/objects.yaml', 'base/kustomization.yml', 'gone.yaml']),
    );
  });

  it('reads a given kustomization as loosely as Flux does, and blames its entries on their own source', () => {
    const engine = createKustomizer(memoryTree({ 'w.yaml': widget('a: b'), 'ks.yaml': 'a: 1\npatch: {}' }));
    const kustomization = { resources: ['w.yaml'], unknown: 1, commonAnnotations: { a: 1.1 } };
    expect(objectsOf(engine.build('.', { kustomization }))[0].metadata.annotations).toEqual({ a: '1.1' });
    const sources = { 'patches/0': { file: 'ks.yaml', document: 0, path: ['patch'] } };
    const { diagnostics } = engine.build('.', { kustomization: { ...kustomization, patches: [{}] }, sources });
    expect(diagnostics).toMatchObject([{ code: 'invalid-patch', file: 'ks.yaml', line: 2 }]);
  });
});

describe('the hand-off', () => {
  const replacing = folder(
    widget('a: b') + doc('v1 ConfigMap', 'c', 'data: {x: y}'),
    'replacements: [{path: r.yaml}]\nvars: [{name: V, objref: {apiVersion: v1, kind: ConfigMap, name: c}}]',
    {
      'r.yaml':
        'source: {kind: ConfigMap, fieldPath: data.x}\ntargets: [{select: {kind: Widget}, fieldPaths: [spec.a]}]',
    },
  );
  const plugin = (path) =>
    folder(widget('a: b'), 'transformers: [t.yaml]', {
      't.yaml': doc('builtin PatchTransformer', 't', `Path: ${path}`),
      'p.yaml': widget('a: patched'),
    });

  it.skipIf(lacks('kustomize'))('builds what the engine lacks, in input order and traced to its files', () => {
    const { resources, handedOff, inputs } = build(replacing);
    expect(handedOff).toBe('vars in kustomization.yaml');
    expect(resources).toMatchObject([
      { object: { spec: { a: 'y' } }, source: { file: 'objects.yaml', document: 0 } },
      { object: { kind: 'ConfigMap' }, source: { document: 1 } },
    ]);
    expect(inputs).toContain('r.yaml');
    expect(objectsOf(build(plugin('p.yaml')))[0].spec).toEqual({ a: 'patched' });
  });

  it.skipIf(lacks('kustomize'))('takes every folder when asked to', () => {
    const result = build(BUILDS.generators, '.', { engine: 'kustomize' });
    expect(result.handedOff).toBeDefined();
    expect(objectsOf(result)).toEqual(objectsOf(build(BUILDS.generators)));
  });

  it.skipIf(lacks('kustomize'))("keeps secret values out of kustomize's errors", () => {
    const files = folder('', 'secretGenerator: [{name: s, literals: [a=hunter2, hunter3]}]');
    const { diagnostics } = build(files, '.', { engine: 'kustomize' });
    expect(diagnostics).toMatchObject([{ code: 'kustomize-failed' }]);
    expect(diagnostics[0].message).not.toContain('hunter');
  });

  it.each([
    [plugin('../outside.yaml'), 'path-outside-root'],
    [plugin('https://example.invalid/p.yaml'), 'remote-base'],
    [{ 'kustomization.yaml': 'resources: [file:///etc/a]' }, 'path-outside-root'],
  ])('lets kustomize reach nothing outside the tree (%#)', (files, code) => {
    expect(build(files).diagnostics).toMatchObject([{ code, file: 'kustomization.yaml' }]);
  });
});
