import { expect, it } from 'vitest';
import { dataIn } from './data-kinds.js';

const custom = (group, kind, spec, annotations) => ({
  apiVersion: `${group}/v1`,
  kind,
  metadata: { name: 'a', annotations },
  spec,
});

it.each([
  [true, 'postgresql.cnpg.io', 'Cluster'],
  [true, 'kafka.strimzi.io', 'KafkaTopic'],
  [true, 's3.aws.upbound.io', 'Bucket'],
  [true, 'rds.services.k8s.aws', 'DBInstance'],
  [true, 'dbforpostgresql.azure.com', 'FlexibleServer'],
  [true, 'example.com', 'Store', { storage: { size: '10Gi' } }],
  [true, 'example.com', 'Store', { nodes: [{ volumeClaimTemplates: [{}] }] }],
  [true, 'postgresql.cnpg.io', 'Database', { databaseReclaimPolicy: 'delete' }],
  [true, 'example.com', 'Claim', { parameters: { storageGB: 20 } }],
  [true, 'example.com', 'Claim', { diskSize: 100 }],
  [true, 'example.com', 'Store', { storageClassName: 'fast', size: '10Gi' }],
  [true, 'apiextensions.crossplane.io', 'CompositeResourceDefinition'],
  [true, 's3.aws.upbound.io', 'Bucket', { managementPolicies: ['*'] }],
  [false, 's3.aws.upbound.io', 'Bucket', { managementPolicies: ['Observe', 'Create'] }],
  [false, 'postgresql.cnpg.io', 'Database'],
  [false, 's3.aws.upbound.io', 'Bucket', { deletionPolicy: 'Orphan' }],
  [false, 's3.aws.upbound.io', 'BucketPolicy'],
  [false, 'ec2.aws.upbound.io', 'RouteTable'],
  [false, 'source.toolkit.fluxcd.io', 'Bucket'],
  [false, 'gateway.networking.k8s.io', 'HTTPRoute', { rules: [] }],
  [false, 'monitoring.coreos.com', 'ServiceMonitor', { endpoints: [] }],
  [false, 'volsync.backube', 'ReplicationSource', { restic: { storageClassName: 'a', cacheCapacity: '2Gi' } }],
  [false, 'example.com', 'Worker', { resources: { requests: { 'ephemeral-storage': '1Gi' } } }],
  [false, 'example.com', 'Store', { persistence: { enabled: false, size: '1Gi' } }],
])('holds data: %s, for %s %s with %j', (expected, group, kind, spec) => {
  expect(dataIn(custom(group, kind, spec)) !== undefined).toBe(expected);
});

it("counts the user's own kinds", () => {
  const ledger = custom('example.com', 'Ledger');
  expect([dataIn(ledger), dataIn(ledger, ['Ledger.example.com'])]).toEqual([undefined, 'the data that it holds']);
});
