import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { faultOf } from '../../test/support/faults.js';
import { parseYaml } from '../yaml/parse.js';
import { imageMapping, mapImage, withImage } from './edit/object.js';
import { findImagesInText, setImageInText } from './text.js';

const [OLD, NEW] = ['a', 'b'].map((digit) => `sha256:${digit.repeat(64)}`);
const release = (values, annotations = '{}') =>
  `kind: HelmRelease\nmetadata: {name: demo, annotations: ${annotations}}\nspec:\n  values: ${values}\n`;
const found = (text) => findImagesInText(text).images.map(({ container, image }) => `${container} ${image}`);
const set = (text, container, image, options) => setImageInText(text, { container, image, ...options }).text;

it.each([
  ['an empty registry', release('{image: {registry: "", repository: ghcr.io/a/web, tag: v1}}'), 'chart-image', ''],
  [
    "a digest in an OCIRepository's tag",
    `kind: OCIRepository\nmetadata: {name: web}\nspec: {url: "oci://ghcr.io/a/web", ref: {tag: v1@${OLD}}}\n`,
    'web',
    `@${NEW}`,
  ],
])('changes only the version beside %s', (_name, text, container, digest) => {
  expect(set(text, container, `ghcr.io/a/web:v2${digest}`)).toBe(text.replace('v1', 'v2').replace(OLD, NEW));
});

it.each([
  ['{image: {repository: acme/web}}', ['no-tag-key']],
  ['{image: {repository: acme/web, tag: ""}}', []],
  ['{image: {repository: "acme/web:v1"}}', []],
  ['{image: acme/web}', []],
])('warns only where a chart would put its tag after the new one: %s', (values, codes) => {
  const { diagnostics } = setImageInText(release(values), { container: 'chart-image', image: 'acme/web:v2' });
  expect(diagnostics.map(({ code }) => code)).toEqual(codes);
});

describe('finding', () => {
  it.each([
    ['{image: {registry: "box:5000/team", repository: quay.io/web, tag: 150}}', 'box:5000/team/quay.io/web:150'],
    ['{image: {repository: web, tag: "", digest: ""}}', 'web'],
    ['{image: "web:1", tag: v2}', 'web:v2'],
    [`{image: {repository: web, tag: v1, sha: ${'a'.repeat(64)}}}`, `web:v1@${OLD}`],
  ])('joins %s', (values, image) => {
    expect(found(release(values))).toEqual([`chart-image ${image}`]);
  });

  it('passes over what is no reference, and warns where one was meant', () => {
    const text = release(
      '{a: {image: "web:${v}"}, b: {image: "https://x.test/a.png"}, c: {image: Web, tag: v1}, d: {image: {}}}',
    );
    expect(findImagesInText(text)).toMatchObject({ images: [], diagnostics: [{ code: 'bad-image', line: 4 }] });
  });

  it('finds images outside Helm values', () => {
    const text = `
kind: CronJob
spec: {jobTemplate: {spec: {template: {spec: {initContainers: [{name: init, image: "a:1"}], containers: [{name: job, image: b}]}}}}}
---
kind: List
items: [{kind: Pod, spec: {containers: [{name: pod, image: "c:1"}], volumes: [{name: data, image: {reference: "d:1"}}]}}]
---
images: [{name: e, newName: ghcr.io/e, newTag: "2"}, {name: f, digest: ${OLD}}, {name: untouched}]
---
kind: Kustomization
spec: {images: [{name: g, newTag: v3}]}
---
kind: OCIRepository
metadata: {name: source}
spec: {url: "oci://ghcr.io/h", ref: {tag: 1.0.0, semver: ^2}}
---
kind: HelmRelease
spec: {chart: {spec: {chart: i, version: 6.x}}}`;
    expect(found(text)).toEqual([
      'init a:1',
      'job b',
      'data d:1',
      'pod c:1',
      'e ghcr.io/e:2',
      `f f@${OLD}`,
      'g g:v3',
      'source ghcr.io/h:^2',
      'chart-version i:6.x',
    ]);
  });

  it.each([
    ['1.10', 'Helm turns it into 1.1'],
    ['20240101', 'Helm turns it into 2.0240101e+07'],
    ['0755', 'Helm turns it into 493'],
    ['on', 'Helm turns it into true'],
    ['150', undefined],
    ['1.9', undefined],
    ['"1.10"', undefined],
  ])('judges the tag %s', (tag, effect) => {
    const { diagnostics } = findImagesInText(release(`{image: web, tag: ${tag}}`));
    expect(diagnostics.map(({ message }) => message.split(', so ')[1])).toEqual(effect ? [effect] : []);
  });

  it('lists a mapped image once, and keeps the found one where its annotation is broken', () => {
    const values = '{a: {image: web, tag: v1}, b: {image: "db:2"}}';
    const text = release(
      values,
      '{repository.fluxcd.io/x: a.image, tag.fluxcd.io/x: a.tag, repository.fluxcd.io/b: no.such}',
    );
    expect(found(text)).toEqual(['b db:2', 'x web:v1']);
    expect(findImagesInText(text).diagnostics).toMatchObject([{ code: 'broken-image-annotation', line: 2 }]);
  });

  it('tells who else writes an image', () => {
    const marked = release('\n    image: web:1 # {"$imagepolicy": "flux-system:web"}\n    db:\n      image: db:1');
    expect(findImagesInText(marked).images.map(({ heldBy }) => heldBy)).toEqual(['image-policy', undefined]);
    expect(faultOf(() => set(`${release('{image: "web:1"}')}sops: {mac: x}`, 'chart-image', 'web:2')).code).toBe(
      'sops-encrypted',
    );
  });
});

describe('setting', () => {
  it.each([
    ['{image: {repository: web}}', 'x.io/web:v2', '{image: {repository: x.io/web:v2}}'],
    ['{image: web, tag: }', 'web:v2', '{image: web, tag: v2}'],
    ['{registry: x.io/team, image: web, tag: v1}', 'x.io/team/web:v2', '{registry: x.io/team, image: web, tag: v2}'],
    ['{registry: x.io, image: web, tag: v1}', 'acme/web:v1', '{registry: docker.io, image: acme/web, tag: v1}'],
    ['{image: web, tag: v1, digest: ""}', `web:v2@${NEW}`, `{image: web, tag: v2, digest: "${NEW}"}`],
    [`{image: web, tag: v1@${OLD}, digest: ""}`, `web:v2@${NEW}`, `{image: web, tag: v2@${NEW}, digest: ""}`],
    [`{image: web, tag: v1, sha: ${'a'.repeat(64)}}`, `web:v2@${NEW}`, `{image: web, tag: v2, sha: ${'b'.repeat(64)}}`],
  ])('keeps the shape %s', (before, image, after) => {
    expect(set(release(before), 'chart-image', image)).toBe(release(after));
  });

  it.each([
    [`{image: web, tag: v1, digest: ${OLD}}`, 'web:v2', 'digest-needed'],
    [`{image: web:v1@${OLD}}`, `web:v2@${OLD}`, 'stale-digest'],
    [`{image: web, tag: &v v1, b: {image: db, tag: *v, digest: ${OLD}}}`, 'web:v2', 'stale-digest'],
    ['{v: &v v1, image: web, tag: *v}', 'web:v2', 'yaml-alias'],
    ['{image: web, tag: v1}', `web@${NEW}`, 'image-does-not-fit'],
    ['{image: web, tag: v1}', '1.2.3', 'bad-image'],
    ['{image: web, tag: v1}', 'web:1\nkind: Other', 'bad-image'],
  ])('refuses %s with %s', (values, image, code) => {
    expect(faultOf(() => set(release(values), 'chart-image', image)).code).toBe(code);
  });

  it('drops a digest when told to', () => {
    const text = set(release(`{image: web, tag: v1, digest: ${OLD}}`), 'chart-image', 'web:v2', { unpin: true });
    expect(text).toBe(release('{image: web, tag: v2, digest: ""}'));
  });

  it("sets a chart's range, and never the name that a kustomize entry matches by", () => {
    const chart = (version) => `kind: HelmRelease\nspec: {chart: {spec: {chart: web, version: ${version}}}}`;
    expect(set(chart('1.0.0'), 'chart-version', 'web:>=1.2, <2')).toBe(chart('">=1.2, <2"'));
    expect(faultOf(() => set('images: [{name: web, newTag: v1}]', 'web', 'other:v2')).code).toBe('image-does-not-fit');
  });

  it('restores the bytes when an image is set and set back', () => {
    const reference = fc.record({
      host: fc.constantFrom('ghcr.io', 'localhost:5000', 'docker.io'),
      path: fc.constantFrom('web', 'acme/web', 'a/b-c/d_e'),
      tag: fc.constantFrom('v1', '1.2.3', '1.25-alpine', 'latest', '1.10', '150', '1e3', 'no', '2024-01-01'),
      digest: fc.constantFrom(OLD, NEW),
    });
    const shapes = [
      (r, pin) => ({ NAME: `${r.host}/${r.path}:${r.tag}${pin}` }),
      (r, pin) => ({ NAME: `${r.host}/${r.path}`, tag: r.tag + pin }),
      (r, pin) => ({ registry: r.host, NAME: `${r.path}:${r.tag}${pin}` }),
      (r, pin) => ({ tag: r.tag + pin, NAME: r.path, registry: r.host }),
      (r, pin) => ({ NAME: `${r.host}/${r.path}`, tag: r.tag, ...(pin && { digest: r.digest }) }),
    ];
    const layout = fc.record({
      shape: fc.constantFrom(...shapes),
      quote: fc.constantFrom('', "'", '"'),
      lineEnd: fc.constantFrom('\n', '\r\n'),
      mark: fc.constantFrom('', '\ufeff'),
      comment: fc.constantFrom('', '  # tag: v1'),
      ...Object.fromEntries(['isMap', 'isFlow', 'isPinned', 'inList', 'endsLine'].map((name) => [name, fc.boolean()])),
    });
    function write(parts, { shape, quote, lineEnd, mark, comment, isMap, isFlow, isPinned, inList, endsLine }) {
      const pairs = Object.entries(shape(parts, isPinned ? `@${parts.digest}` : '')).map(
        ([key, value]) => `${key.replace('NAME', isMap ? 'repository' : 'image')}: ${quote}${value}${quote}`,
      );
      const fields = isFlow ? [`{ ${pairs.join(', ')} }`] : pairs;
      const body = isMap ? ['image:', ...fields.map((line) => `   ${line}`)] : fields;
      const nested = body.map((line, index) => `      ${inList && index === 0 ? '-' : ' '} ${line}${comment}`);
      return (
        mark +
        [
          '# é',
          '---',
          'kind: HelmRelease',
          'spec:',
          '  values:',
          '    app:',
          ...nested,
          ...(endsLine ? [''] : []),
        ].join(lineEnd)
      );
    }
    const isWord = ({ tag }) => /^(v1|1\.2\.3|1\.25-alpine|latest)$/.test(tag);

    const property = fc.property(reference, reference, layout, (first, drawn, style) => {
      // A plain tag that gains quotes keeps them, by design.
      fc.pre(style.quote !== '' || (isWord(first) && isWord(drawn)));
      const second = { ...drawn, digest: first.digest === OLD ? NEW : OLD };
      const image = ({ host, path, tag, digest }) => `${host}/${path}:${tag}${style.isPinned ? `@${digest}` : ''}`;
      const container = style.inList ? 'app.0' : 'app';
      const there = set(write(first, style), container, image(second));
      expect(there).toBe(write(second, style));
      expect(set(there, container, image(first))).toBe(write(first, style));
    });
    fc.assert(property, { seed: 5, numRuns: 500 });
  });
});

describe('on a parsed object', () => {
  const [object] = parseYaml(
    release('{db: {image: {registry: x.io, repository: db, tag: v1}}, jobs: [{image: "job:1"}]}'),
  );

  it('sets an image in a copy', () => {
    const before = structuredClone(object);
    expect(withImage(object, 'jobs.0', 'job:2').spec.values).toEqual({
      ...object.spec.values,
      jobs: [{ image: 'job:2' }],
    });
    expect(object).toEqual(before);
  });

  it('lists the known containers for an unknown one', () => {
    expect(() => withImage(object, 'web', 'web:1')).toThrow('the known ones are db, jobs.0');
  });

  it('gives a mapping, and the paths for a reference', () => {
    const mapping = imageMapping(object, 'db');
    expect(mapping).toEqual({ registry: 'db.image.registry', repository: 'db.image.repository', tag: 'db.image.tag' });
    expect(mapImage(mapping, 'y.io/acme/db:v2')).toEqual({
      'spec.values.db.image.registry': 'y.io',
      'spec.values.db.image.repository': 'acme/db',
      'spec.values.db.image.tag': 'v2',
    });
    expect(mapImage({ repository: 'a' }, 'y.io/db:v2')).toEqual({ 'spec.values.a': 'y.io/db:v2' });
  });
});
