import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { workspaceOf } from '../../../test/support/diff.js';
import { faultOf } from '../../../test/support/faults.js';
import { listImages } from '../inventory.js';
import { planSet } from '../set.js';
import { findImagesInText, setImageInText } from '../text.js';

const DIGEST = `sha256:${'a'.repeat(64)}`;
const SOURCE = 'chartRef: {kind: OCIRepository, name: web}';
const release = (values, more = SOURCE) =>
  `kind: HelmRelease\nmetadata: {name: web}\nspec:\n  ${more}\n  values: ${values}\n`;
const resource = (spec, kind = 'Thing') => `apiVersion: example.com/v1\nkind: ${kind}\nspec: ${spec}\n`;
const line = ({ container, image, tagSetBy }) => [container, image, tagSetBy].filter(Boolean).join(' ');
const found = (text) => findImagesInText(text).images.map(line);
const set = (text, container, image) => setImageInText(text, { container, image }).text;

/** Gives each image that has a tag another one, and then its own again. */
function expectRestored(text) {
  for (const { container, image } of findImagesInText(text).images) {
    const [, name, tag] = /^(.*):([\w.-]+)$/.exec(image.replace(/@.*/, '')) ?? [];
    if (!tag) continue;
    // A tag of the same form, since a number would gain quotes and keep them.
    const other = `${name}:${tag.replace(/\d/, '9')}`;
    const changed = set(text, container, other);
    expect(findImagesInText(changed).images).toMatchObject([{ container, image: other }]);
    expect(set(changed, container, image)).toBe(text);
  }
}

describe('in Helm values', () => {
  it.each([
    ['{workerImage: {repository: x.io/worker, tag: 1.2.0}}', 'workerImage x.io/worker:1.2.0'],
    ['{a: {init_image: "busybox:1.36"}}', 'a.init_image busybox:1.36'],
    ['{image: {name: x.io/web, version: v1}}', 'chart-image x.io/web:v1'],
    ['{image: {registry: x.io, repo: a/web, tag: v1}}', 'chart-image x.io/a/web:v1'],
    ['{image: {repository: x.io/a/web, name: main, tag: v1}}', 'chart-image x.io/a/web:v1'],
    ['{image: {registry: x.io, repository: acme, name: web, tag: v1}}', 'chart-image x.io/acme/web:v1'],
    ['{driver: {repository: x.io/acme, image: driver, version: "550.1"}}', 'driver x.io/acme/driver:550.1'],
    ['{image: {registry: x.io/sig/csi, tag: v5}}', 'chart-image x.io/sig/csi:v5'],
    ['{image: {registry: sig/csi, tag: v5}}', 'chart-image sig/csi:v5'],
    ['{files: {pod.yaml: "a: {image: job:1}\\nb: {image: logo}"}}', 'files.pod.yaml:a job:1'],
    ['{extraContainers: "- name: proxy\\n  image: acme/proxy:v7"}', 'extraContainers:0 acme/proxy:v7'],
    ['{extraObjects: ["kind: Pod\\nimage: job:1"]}', 'extraObjects.0:image job:1'],
    ['{cache: {repository: acme/redis, tag: 7.2.0, pullPolicy: Always}}', 'cache acme/redis:7.2.0'],
    ['{cache: {repository: acme/redis, tag: 7.2.0}}', 'cache acme/redis:7.2.0'],
    ['{workers: [{name: a, repository: redis, tag: v7-alpine}]}', 'workers.0 redis:v7-alpine'],
    ['{driver: {registry: x.io, repository: acme, image: driver, tag: v1}}', 'driver x.io/acme/driver:v1'],
    ['{INIT_IMAGE: init, INIT_IMAGE_TAG: v1, INIT_IMAGE_REGISTRY: x.io}', 'INIT_IMAGE x.io/init:v1'],
    ['{image: web, imageTag: v1}', 'chart-image web:v1'],
    ['{image: "web:1", version: "2"}', 'chart-image web:1'],
    ['{api: {imageRepository: x.io/api, version: 1.7.2}}', 'api.imageRepository x.io/api:1.7.2'],
    ['{images: {csi: "x.io/csi:v3"}}', 'images.csi x.io/csi:v3'],
    ['{csi: {repository: x.io/csi, tag: v3}}', 'csi x.io/csi:v3'],
    ['{env: [{name: AGENT_IMAGE, value: "agent:2"}]}', 'env.AGENT_IMAGE agent:2'],
    ['{args: ["--solver-image=x.io/solver:v1"]}', 'args.0 x.io/solver:v1'],
    ['{image: {repository: x.io/web}}', 'chart-image x.io/web chart'],
  ])('finds %s', (values, expected) => {
    expect(found(release(values))).toEqual([expected]);
    expectRestored(release(values));
  });

  it.each([
    '{image: logo.png, backgroundImage: "https://x.io/a.png", imagePullPolicy: Always, imageFormat: "2"}',
    '{imageRegistry: x.io, diskImage: ubuntu, ratioImage: "16:9", imagePullSecrets: [{name: pull}]}',
    '{git: {repository: acme/web, tag: v1}, code: {repository: github.com/acme/web, tag: v1}}',
    '{docs: {repository: acme/docs, tag: v1, path: site}, sources: [{repository: acme/web, tag: v1}]}',
    '{a: {repository: acme/web, tag: main}, b: {repository: "https://x.io/a.git", tag: v1}, c: {repository: A/B, tag: v1}}',
    '{files: {a.yaml: "site: {repository: acme/web, tag: v1}"}}',
    '{udp: {"53": "dns/core:53"}, url: "db.svc.local/app:5432", podLabels: {image: web}}',
    '{persistence: {images: {type: nfs, server: nas.internal, path: /mnt/images}}}',
  ])('finds nothing in %s', (values) => {
    expect(findImagesInText(release(values))).toEqual({ images: [], diagnostics: [] });
  });
});

describe("in an operator's resource", () => {
  it.each([
    ['{imageName: "x.io/postgres:16.2"}', ['imageName x.io/postgres:16.2']],
    ['{image: x.io/prometheus, version: v3.1.0}', ['image x.io/prometheus:v3.1.0']],
    ['{image: "x.io/prometheus:v3", version: v3.1.0}', ['image x.io/prometheus:v3']],
    ['{kafka: {image: "kafka:0.4-3.7", version: 3.7.0}}', ['kafka kafka:0.4-3.7']],
    ['{images: [{major: 16, image: "pg:16.2"}]}', ['images.0 pg:16.2']],
    ['{package: "x.io/provider:v1.2.0"}', ['package x.io/provider:v1.2.0']],
    [`{url: "oci://x.io/filter@${DIGEST}"}`, [`url x.io/filter@${DIGEST}`]],
    ['{image: x.io/web}', ['image x.io/web operator']],
    ['{image: ubuntu, version: "22.04", imageName: ami-0abc, dns: {imageRepository: x.io/k8s, imageTag: v1}}', []],
  ])('reads %s', (spec, expected) => {
    expect(found(resource(spec))).toEqual(expected);
    expectRestored(resource(spec));
  });

  it.each(['ImageRepository', 'Secret', 'CustomResourceDefinition'])('passes over a %s', (kind) => {
    expect(found(resource('{image: "x.io/web:1.0"}', kind))).toEqual([]);
  });

  it('edits only the version where the name is in three fields', () => {
    const values = (tag) => release(`{image: {registry: x.io, repository: acme, name: web, tag: ${tag}}}`);
    expect(set(values('v1'), 'chart-image', 'x.io/acme/web:v2')).toBe(values('v2'));
    expect(faultOf(() => set(values('v1'), 'chart-image', 'y.io/acme/web:v2')).code).toBe('image-does-not-fit');
  });
});

describe('across files', () => {
  const values = 'kind: DaemonSet\nimage:\n  repository: x.io/web\n  tag: 1.2.0\n';

  it('reads the values files that something names, whatever the paths', async () => {
    const workspace = workspaceOf({
      'app/kustomization.yaml': 'configMapGenerator: [{name: a, files: [values.yaml=../config/prod.yml]}]',
      'app/chart.yaml': release(
        '{}',
        'chart: {spec: {sourceRef: {kind: GitRepository}, valuesFiles: [./chart/big.yaml]}}',
      ),
      'chart/Chart.yaml': 'name: web',
      'chart/big.yaml': values,
      'chart/values.yaml': values,
      'config/prod.yml': values,
      'config/compose.yaml': 'services: {web: {image: "web:1"}}',
    });
    const places = async (paths) =>
      (await listImages(workspace, { paths })).images.map((one) => `${one.file}:${one.line}`);
    expect(await places([])).toEqual(['chart/big.yaml:4', 'config/prod.yml:4']);
    expect(await places(['config'])).toEqual(['config/prod.yml:4']);
  });

  it("gives a patch's lone tag the name that its object has, if there is one such name", async () => {
    const patch = (tag) => release(`{image: {tag: ${tag}}}`, 'interval: 1m');
    const files = {
      'base.yaml': `${release('{image: {repository: x.io/web, tag: v1}}')}---\nkind: OCIRepository\nmetadata: {name: web}\nspec: {url: "oci://x.io/chart"}`,
      'prod/web.yaml': patch('v2'),
      'test/kustomization.yaml': `patches:
  - {target: {kind: HelmRelease, name: web}, patch: '[{op: replace, path: /spec/values/image/tag, value: v3}]'}
  - {target: {kind: OCIRepository, name: web}, patch: '[{op: add, path: /spec/ref, value: {tag: 1.0.0}}]'}`,
    };
    expect((await listImages(workspaceOf(files), { paths: ['prod', 'test'] })).images.map(line)).toEqual([
      'chart-image x.io/web:v2',
      'patches.0:chart-image x.io/web:v3',
      'patches.1:web x.io/chart:1.0.0',
    ]);
    const plan = await planSet(workspaceOf(files), 'prod/web.yaml', { container: 'chart-image', image: 'x.io/web:v4' });
    expect(plan.edits.map(({ after }) => after)).toEqual([patch('v4')]);

    const rival = { ...files, 'other.yaml': release('{image: {repository: y.io/web}}') };
    expect(await listImages(workspaceOf(rival), { paths: ['prod'] })).toMatchObject({
      images: [],
      loneTags: [{ image: ':v2' }],
    });
  });

  it('leaves a marker within a text to us, since Flux does not see it', () => {
    const text = 'kind: ConfigMap\ndata:\n  values.yaml: |\n    image: web:1 # {"$imagepolicy": "a:b"}\n';
    expect(findImagesInText(text).images).toEqual([
      { file: '', line: 4, container: 'values.yaml:chart-image', image: 'web:1', kind: 'image' },
    ]);
  });
});

it('restores the bytes when an image of any shape, in any place, is set and set back', () => {
  const indent = (lines, depth) => lines.map((text) => ' '.repeat(depth) + text);
  // Each gives a container's name and its lines. `q` quotes a value, and the last line has the tag.
  const shapes = [
    (r, q) => ['initImage', ['initImage:', `  repository: ${q(r.name)}`, `  tag: ${q(r.tag)}`]],
    (r, q) => ['chart-image', ['image:', `  name: ${q(r.name)} # é`, '', `  version: ${q(r.tag)}`]],
    (r, q) => ['db.imageName', ['db:', `  imageName: ${q(`${r.name}:${r.tag}`)}`]],
    (r, q) => ['toolImage', [`toolImage: ${q(r.name)}`, `toolImageTag: ${q(r.tag)}`]],
    (r, q) => ['images.a', [`images: {a: {repo: ${q(r.name)}, tag: ${q(r.tag)}}}`]],
    (r, q) => ['args.0', ['args:', `  - ${q(`--init-image=${r.name}:${r.tag}`)}`]],
  ];
  // Each writes lines as a text under a key.
  const styles = [
    (key, lines) => [`${key}: |`, ...indent(lines, 2)],
    (key, lines) => [`${key}: |- # note`, '    ---', ...indent(lines, 4)],
    (key, lines) => [`${key}: ${JSON.stringify(lines.join('\n'))}`],
  ];
  const values = (lines) => ['spec:', '  values:', ...indent(lines, 4)];
  const patched = (style, lines) => [
    'patches:',
    '  - target: {kind: HelmRelease}',
    ...indent(style('patch', lines), 4),
  ];
  const places = [
    (name, lines) => [name, ['kind: HelmRelease', ...values(lines)]],
    (name, lines) => [name, lines],
    (name, lines) => [name.replace('chart-image', 'image'), ['kind: Prometheus', 'spec:', ...indent(lines, 2)]],
    (name, lines, style) => [`v.yaml:${name}`, ['kind: ConfigMap', 'data:', ...indent(style('v.yaml', lines), 2)]],
    (name, lines, style) => [`patches.0:${name}`, patched(style, ['kind: HelmRelease', ...values(lines)])],
    (name, lines, style) => [
      `patches.0:${name}`,
      patched(style, ['- op: add', '  path: /spec/values', '  value:', ...indent(lines, 4)]),
    ],
    (name, lines, style) => [
      `patches.0:patches.0:${name}`,
      [
        'patches:',
        '  - target: {kind: Kustomization}',
        ...indent(style('patch', ['spec:', ...indent(patched(styles[0], values(lines)), 2)]), 4),
      ],
    ],
  ];
  const reference = fc.record({
    name: fc.constantFrom('ghcr.io/web', 'localhost:5000/acme/web', 'x.io/a/b-c/d_e'),
    tag: fc.constantFrom('v1', '1.2.3', '1.25-alpine', '2.0.0_up7', `v1.1@${DIGEST}`, '1.10', '150'),
  });
  const layout = fc.record({
    shape: fc.constantFrom(...shapes),
    style: fc.constantFrom(...styles),
    place: fc.constantFrom(...places),
    quote: fc.constantFrom('', "'", '"'),
    lineEnd: fc.constantFrom('\n', '\r\n'),
    mark: fc.constantFrom('', '\ufeff'),
  });
  const write = (parts, { shape, style, place, quote, lineEnd, mark }) => {
    const [container, lines] = place(...shape(parts, (text) => quote + text + quote), style);
    return [container, mark + [...lines, ''].join(lineEnd)];
  };

  const property = fc.property(reference, reference, layout, (first, second, drawn) => {
    // A plain tag that gains quotes keeps them, by design.
    fc.pre(drawn.quote !== '' || ![first, second].some(({ tag }) => /^[\d.]{3,4}$/.test(tag)));
    const [[container, before], [, after]] = [write(first, drawn), write(second, drawn)];
    const image = ({ name, tag }) => `${name}:${tag}`;
    const [listed, ...others] = findImagesInText(before).images;
    expect([line(listed), ...others]).toEqual([`${container} ${image(first)}`]);
    expect(before.split('\n')[listed.line - 1]).toContain(first.tag);
    expect(setImageInText(before, { container, image: image(second), unpin: true }).text).toBe(after);
    expect(setImageInText(after, { container, image: image(first), unpin: true }).text).toBe(before);
  });
  fc.assert(property, { seed: 21, numRuns: 400 });
}, 60_000);

it('edits a patch in single quotes, and one that is folded', () => {
  const patch = (tag) => `[{op: add, path: /spec/containers/0/image, value: ''web:${tag}''}]`;
  const quoted = (tag) => `patches: [{patch: '${patch(tag)}'}]`;
  const folded = (tag) =>
    `patches:\n- patch: >-\n    ${patch(tag).replaceAll("''", '"').replace(' value', '\n    value')}\n`;
  for (const text of [quoted, folded]) expect(set(text('1'), 'patches.0:containers.0', 'web:2.0')).toBe(text('2.0'));
});

it('lists and edits an image in a text that has a no-break space before another key', () => {
  const text = (tag) => `kind: ConfigMap\ndata:\n  v.yaml: |\n    image: web:${tag}\n    \xa0note: a\n`;
  expect(found(text('1'))).toEqual(['v.yaml:chart-image web:1']);
  expect(set(text('1'), 'v.yaml:chart-image', 'web:2')).toBe(text('2'));
});
