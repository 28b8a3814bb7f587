import { expect, it } from 'vitest';
import { cluster, deployment, diffOf, kustomization, object, outline } from '../../../test/support/diff.js';

const repo = (files) => ({ ...cluster('prod', [kustomization('app')]), ...files });
const custom = (apiVersion, kind, spec) => ({ 'app/all.yaml': { ...object(kind, 'db', { spec }), apiVersion } });
const release = (spec) => object('HelmRelease', 'db', { spec });
const valuesFrom = (more) => [{ kind: 'ConfigMap', name: 'values', ...more }];
const values = (text) => object('ConfigMap', 'values', { data: { 'values.yaml': text } });
const NAME_REFERENCE = {
  nameReference: [{ kind: 'ConfigMap', fieldSpecs: [{ kind: 'HelmRelease', path: 'spec/valuesFrom/name' }] }],
};

it.each([
  ['Cluster/db', (v) => custom('postgresql.cnpg.io/v1', 'Cluster', { imageName: `x.io/postgres:${v}` })],
  ['Kafka/db', (v) => custom('kafka.strimzi.io/v1', 'Kafka', { kafka: { version: v } })],
  ['VMSingle/db', (v) => custom('operator.victoriametrics.com/v1beta1', 'VMSingle', { image: { tag: v } })],
  ['Prometheus/db', (v) => custom('monitoring.coreos.com/v1', 'Prometheus', { image: `x.io/p:${v}`, version: v })],
  ['HelmRelease/db', (v) => ({ 'app/all.yaml': release({ values: { dbImage: { name: 'pg', version: v } } }) })],
  ['HelmRelease/db', (v) => ({ 'app/all.yaml': release({ values: { db: { imageTag: v } } }) })],
  [
    'ConfigMap/values',
    (v) => ({ 'app/all.yaml': [release({ valuesFrom: valuesFrom() }), values(`image: {name: pg, tag: "${v}"}`)] }),
  ],
  [
    'ConfigMap/values',
    (v) => ({ 'app/all.yaml': [release({ valuesFrom: valuesFrom({ targetPath: 'image.tag' }) }), values(v)] }),
  ],
  [
    'HelmRelease/db',
    (v) => ({
      'app/all.yaml': release({ valuesFrom: valuesFrom(), values: { image: { repository: 'pg' } } }),
      'app/values.yaml': { image: { tag: v } },
      'app/names.yaml': NAME_REFERENCE,
      'app/kustomization.yaml': {
        namespace: 'shop',
        resources: ['all.yaml'],
        configurations: ['names.yaml'],
        configMapGenerator: [{ name: 'values', files: ['values.yaml'] }],
      },
    }),
  ],
])('sees %s go down a major version, once (%#)', async (name, files) => {
  const report = await diffOf(repo(files('16.2')), files('15.6'));
  expect(outline(report).filter((line) => line.includes(':'))).toEqual([`update ${name} warning:downgrade`]);
});

it("reports an operator's version beside another image that goes down", async () => {
  const files = (version, tag) =>
    custom('kafka.strimzi.io/v1', 'Kafka', { kafka: { version }, image: `x.io/ui:${tag}` });
  const { changes } = await diffOf(repo(files('4.0.0', '0.2')), files('3.9.0', '0.1'));
  expect(changes[0].risks.map(({ message }) => message)).toEqual([
    'the image x.io/ui goes down from 0.2 to 0.1',
    'spec.kafka.version goes down from 4.0.0 to 3.9.0',
  ]);
});

it('says nothing of a value that the release overrides', async () => {
  const inline = release({ valuesFrom: valuesFrom(), values: { image: { tag: '16' } } });
  const files = (tag) => ({ 'app/all.yaml': [inline, values(`image: {repository: pg, tag: "${tag}"}`)] });
  expect(outline(await diffOf(repo(files('16')), files('15')))).toEqual(['update ConfigMap/values']);
});

it('follows an image to its new place in a list', async () => {
  const files = (...images) => custom('example.com/v1', 'Catalog', { images });
  expect((await diffOf(repo(files('pg:16.2')), files('pg:15.6', 'pg:16.2'))).summary.images).toEqual([]);
});

it('calls tags that cannot be compared different, and no more', async () => {
  const files = (tag) => ({ 'app/all.yaml': deployment('web', `web:${tag}`) });
  const report = await diffOf(repo(files('pr-2399-4c1d2aa-20250101')), files('prod-0e6e22b-20250102'));
  expect([outline(report), report.summary.images.length]).toEqual([['update Deployment/web'], 1]);
});
