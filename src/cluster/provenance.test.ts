import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { kustomizeTree, treeWithReplacements } from '../../test/support/kustomize-trees.js';
import { isCollection, valueAt } from '../base/data.js';
import { createArtifact } from '../flux/artifact.js';
import { buildKustomization } from '../flux/build.js';
import { locateField } from '../flux/locate.js';
import { memoryTree } from '../workspace/tree/memory.js';
import { parseYaml } from '../yaml/parse.js';
import { editedPlace, writesTo } from './provenance.js';

const definition = (spec) => `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: apps, namespace: flux-system}
spec:
  path: ./top
${spec}`;

function build(files, spec = '') {
  const tree = memoryTree({ 'ks.yaml': definition(spec), ...files });
  const [object] = parseYaml(definition(spec), undefined);
  return buildKustomization(createArtifact(tree), { object, source: { file: 'ks.yaml', document: 0, path: [] }, tree });
}

const WEB = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop
spec:
  replicas: 1
  template:
    spec:
      containers:
        - name: app
          image: nginx:1
          args: [a, b]
        - name: log
          image: fluentd:1
`;
const CONTAINERS = ['spec', 'template', 'spec', 'containers'];
const overlay = (top, more = {}) => ({
  'base/web.yaml': WEB,
  'base/kustomization.yaml': 'resources: [web.yaml]',
  'top/kustomization.yaml': `resources: [../base]\n${top}`,
  ...more,
});
const told = (object, path) =>
  writesTo(object, path).map(({ by, file, line, value }) => [by, `${file}:${line}`, value]);

describe('the writes to a field', () => {
  it('lists each in order, even one that repeats the value', () => {
    const files = overlay('components: [../more]\nreplicas:\n  - name: web\n    count: 2', {
      'more/kustomization.yaml': 'kind: Component\npatches: [{path: two.yaml}]',
      'more/two.yaml':
        'apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web, namespace: shop}\nspec:\n  replicas: 2',
    });
    const [web] = build(files).objects;
    expect(told(web, ['spec', 'replicas'])).toEqual([
      ['resource', 'base/web.yaml:7', 1],
      ['patch', 'more/two.yaml:5', 2],
      ['replicas', 'top/kustomization.yaml:5', 2],
    ]);
    expect(writesTo(web, ['spec', 'replicas'])[1].inComponent).toBe(true);
  });

  it("follows a list's item that a patch moved, into the line of a patch in the spec", () => {
    const spec = `  patches:
    - target: {kind: Deployment}
      patch: |
        - op: add
          path: /spec/template/spec/containers/0/args/0
          value: first
  images:
    - name: nginx
      newTag: "2"`;
    const [web] = build(overlay(''), spec).objects;
    expect(told(web, [...CONTAINERS, 0, 'args', 0])).toEqual([['patch', 'ks.yaml:11', 'first']]);
    expect(told(web, [...CONTAINERS, 0, 'args', 1])).toEqual([['resource', 'base/web.yaml:13', 'a']]);
    expect(told(web, [...CONTAINERS, { name: 'app' }, 'image']).at(-1)).toEqual(['image', 'ks.yaml:14', 'nginx:2']);
  });

  it('ends with the patch that removed it', () => {
    const patch = `patches:
  - target: {kind: Deployment}
    patch: |
      kind: Deployment
      metadata: {name: any}
      spec: {template: {spec: {containers: [
        {name: log, $patch: delete}]}}}`;
    expect(told(build(overlay(patch)).objects[0], [...CONTAINERS, { name: 'log' }, 'image'])).toEqual([
      ['resource', 'base/web.yaml:15', 'fluentd:1'],
      ['patch', 'top/kustomization.yaml:8', undefined],
    ]);
  });

  it('names the line of an env file, and the source of a replacement', () => {
    const top = `configMapGenerator: [{name: sizes, envs: [sizes.env]}]
replacements:
  - source: {name: sizes, fieldPath: data.web}
    targets: [{select: {name: web}, fieldPaths: [spec.replicas]}]`;
    const [web] = build(overlay(top, { 'top/sizes.env': 'db=1\nweb=5\n' })).objects;
    expect(writesTo(web, ['spec', 'replicas']).at(-1)).toMatchObject({
      by: 'replacement',
      line: 5,
      value: 5,
      copied: { object: 'ConfigMap/sizes', field: 'data.web', file: 'top/sizes.env', line: 2 },
    });
  });

  it('tells which of them a change edited', () => {
    const side = (top) => ({ object: build(overlay(top)).objects[0] });
    const sides = { before: side('replicas: [{name: web, count: 2}]'), after: side('') };
    const place = editedPlace(sides, ['spec', 'replicas'], (file) => file.startsWith('top/'));
    expect(place).toMatchObject({ file: 'top/kustomization.yaml', line: 2 });
  });
});

describe('the place of a finding', () => {
  it.each([
    ['namespace: Bad_NS', '', ['metadata', 'namespace'], 'top/kustomization.yaml', 2],
    ['namespace: fine', '  targetNamespace: Bad_NS', ['metadata', 'namespace'], 'ks.yaml', 6],
    ['namePrefix: Bad_', '', ['metadata', 'name'], 'top/kustomization.yaml', 2],
    ['commonLabels:\n  a: b\n  c: d e', '', ['metadata', 'labels', 'c'], 'top/kustomization.yaml', 4],
    ['namespace: fine', '', [...CONTAINERS, 1, 'absent'], 'base/web.yaml', 14],
  ])('with %j and %j', (top, spec, path, file, line) => {
    expect(locateField(undefined, build(overlay(top), spec).objects[0], path)).toMatchObject({ file, line });
  });

  it('is not a good prefix that was put before a bad name', () => {
    const files = overlay('namePrefix: a-', { 'base/web.yaml': WEB.replace('web', 'Bad_Name') });
    expect(locateField(undefined, build(files).objects[0], ['metadata', 'name']).file).toBe('base/web.yaml');
  });
});

function* leaves(value, path = []) {
  if (!isCollection(value)) yield path;
  else
    for (const [key, item] of Object.entries(value)) yield* leaves(item, [...path, Array.isArray(value) ? +key : key]);
}

/** Whether a patch gives one item of a list twice, so that either may win. */
function repeatsItem(value) {
  if (typeof value === 'string') return value.includes('apiVersion:') && repeatsItem(parseYaml(value));
  if (!isCollection(value)) return false;
  const keys = Array.isArray(value)
    ? value.flatMap((item) => item?.containerPort ?? item?.port ?? item?.name ?? [])
    : [];
  return new Set(keys).size < keys.length || Object.values(value).some(repeatsItem);
}

/** The files, with a digit added to the plain or quoted value that starts at a place. */
function edited(files, { file, line, column }) {
  const lines = String(files[file]).split('\n');
  const rest = lines[line - 1].slice((column ?? 1) - 1);
  const [value] = /^(["']).*?(?=\1)|^[^,}\r]*/.exec(rest);
  lines[line - 1] = `${lines[line - 1].slice(0, -rest.length)}${value}7${rest.slice(value.length)}`;
  return { ...files, [file]: lines.join('\n') };
}

it.each([
  ['overlays', kustomizeTree],
  ['replacements', treeWithReplacements],
])(
  'editing the line of the last write changes the field, in generated %s',
  (_name, trees) => {
    let changed = 0;
    const holds = (files, picks) => {
      const { objects, handedOff } = build(files);
      // Fields that only the base wrote are the most, and the least likely to be wrong.
      const fields = (handedOff ? [] : objects).flatMap((built, index) =>
        [...leaves(built.object)].map((path) => ({ index, path, writes: writesTo(built, path) })),
      );
      for (const { index, path, writes } of fields) {
        if (path[1] === 'annotations' || valueAt(objects[index].object, path) === null) continue;
        expect(String(writes.at(-1)?.value), path.join('.')).toBe(String(valueAt(objects[index].object, path)));
      }
      const written = fields.filter(({ writes }) => writes.length > 1 || writes[0]?.by !== 'resource');
      for (const pick of written.length > 0 ? picks : []) {
        const { index, path, writes } = written[pick % written.length];
        const last = writes.at(-1);
        // Nobody writes these, or no edit to a line of text could change them.
        if (!last || /^(?:kind|apiVersion|type|.*origin)$/.test(path.at(-1)) || last.file.endsWith('.bin')) continue;
        // An edit to the path of a replacement only uncovers the write before it.
        if (last.by === 'replacement' && (path.at(-1) === 'name' || writes.at(-2)?.value === last.value)) continue;
        if (last.by === 'patch' && path.some(Number.isInteger) && repeatsItem(parseYaml(files[last.file]))) continue;
        const after = build(edited(files, last));
        if (after.objects.length !== objects.length) continue;
        const [was, now] = [objects, after.objects].map((list) => valueAt(list[index].object, path));
        expect(now, `${index} ${path.join('.')} at ${last.file}:${last.line} by ${last.by}`).not.toEqual(was);
        changed += 1;
      }
    };
    fc.assert(fc.property(trees, fc.array(fc.nat(), { minLength: 6 }), holds), {
      seed: 1,
      numRuns: 60,
      unbiased: true,
      endOnFailure: true,
    });
    expect(changed).toBeGreaterThan(50);
  },
  120_000,
);
