import type { DataPath } from '../base/data.js';
import { isCollection, listAt, stringAt, valueAt } from '../base/data.js';
import { builtInKind } from '../kubernetes/kinds.js';
import type { KubeObject } from '../kubernetes/object.js';
import { groupOf } from '../kubernetes/object.js';

/** What goes with an object of each kind, by `GROUP/KIND`. */
const LOSSES = new Map([
  ['/PersistentVolumeClaim', 'the data on its volume'],
  ['/PersistentVolume', 'the data on it'],
  ['/Namespace', 'everything inside it'],
  ['apiextensions.k8s.io/CustomResourceDefinition', 'every object of that kind'],
  ['apiextensions.crossplane.io/CompositeResourceDefinition', 'every object of that kind'],
  ['project.openshift.io/Project', 'everything inside it'],
  ['capsule.clastix.io/Tenant', 'its namespaces, and everything inside them'],
  ['helm.cattle.io/HelmChart', "everything that its chart installed, the chart's volume claims included"],
  ['apps/StatefulSet', 'its pods, and whatever data they keep outside retained volume claims'],
  ['helm.toolkit.fluxcd.io/HelmRelease', "everything that its chart installed, the chart's volume claims included"],
]);

/** The kinds of database, broker and storage operators, by API group. */
const OPERATOR_KINDS = new Map(
  Object.entries({
    'acid.zalan.do': 'postgresql',
    'apps.emqx.io': 'EMQX',
    'cassandra.datastax.com': 'CassandraDatacenter',
    'cdi.kubevirt.io': 'DataVolume',
    'ceph.rook.io': 'CephCluster CephBlockPool CephFilesystem CephFilesystemSubVolumeGroup CephObjectStore',
    'clickhouse.altinity.com': 'ClickHouseInstallation',
    'cluster.redpanda.com': 'Redpanda Topic',
    'cluster.x-k8s.io': 'Cluster',
    'couchbase.com': 'CouchbaseCluster CouchbaseBucket',
    'crdb.cockroachlabs.com': 'CrdbCluster',
    'databases.spotahome.com': 'RedisFailover',
    'dragonflydb.io': 'Dragonfly',
    'elasticsearch.k8s.elastic.co': 'Elasticsearch',
    'jetstream.nats.io': 'Stream KeyValue ObjectStore',
    'k8s.mariadb.com': 'MariaDB Database',
    'k8ssandra.io': 'K8ssandraCluster',
    'kafka.strimzi.io': 'Kafka KafkaNodePool KafkaTopic',
    'kubedb.com': 'Postgres MySQL MariaDB MongoDB Redis Elasticsearch Kafka',
    'longhorn.io': 'Volume Backup',
    'minio.min.io': 'Tenant',
    'moco.cybozu.com': 'MySQLCluster',
    'mongodb.com': 'MongoDB',
    'mongodbcommunity.mongodb.com': 'MongoDBCommunity',
    'mysql.oracle.com': 'InnoDBCluster',
    'objectbucket.io': 'ObjectBucketClaim ObjectBucket',
    'opensearch.opster.io': 'OpenSearchCluster',
    'opensearch.org': 'OpenSearchCluster',
    'pgv2.percona.com': 'PerconaPGCluster',
    'pingcap.com': 'TidbCluster',
    'planetscale.com': 'VitessCluster',
    'platform.confluent.io': 'Kafka KafkaTopic',
    'postgres-operator.crunchydata.com': 'PostgresCluster',
    'postgresql.cnpg.io': 'Cluster',
    'ps.percona.com': 'PerconaServerMySQL',
    'psmdb.percona.com': 'PerconaServerMongoDB',
    'pxc.percona.com': 'PerconaXtraDBCluster',
    'rabbitmq.com': 'RabbitmqCluster Queue Vhost',
    'redis.redis.opstreelabs.in': 'Redis RedisCluster RedisReplication',
    'scylla.scylladb.com': 'ScyllaCluster',
    'snapshot.storage.k8s.io': 'VolumeSnapshot VolumeSnapshotContent',
    'stackgres.io': 'SGCluster SGShardedCluster',
  }).map(([group, kinds]) => [group, kinds.split(' ')]),
);

// Crossplane, AWS Controllers for Kubernetes, Config Connector and Azure Service Operator have thousands of kinds.
const CLOUD_GROUP = /\.(?:upbound\.io|crossplane\.io|services\.k8s\.aws|cnrm\.cloud\.google\.com|azure\.com)$/;
const CLOUD_STORE =
  /(?:Bucket|Database|DatabaseAccount|Dataset|(?<!Route)Table|Disk|Volume|FileSystem|FileShare|StorageAccount|BlobServicesContainer|FlexibleServer|Queue|Topic|Vault|ResourceGroup)$/;
const CLOUD_DATA_SERVICE =
  /^(?:rds|sql|cloudsql|database|dbfor\w+|docdb|documentdb|neptune|redshift|spanner|bigtable|alloydb|filestore|redis|cache|elasticache|memorydb|kafka|opensearch\w*|storage|servicebus|eventhub)\./;
const CLOUD_SERVER = /(?:Instance|Cluster|Server|Redis|ReplicationGroup|Domain|Account|Container|Share|Namespace)$/;

/** The settings by which those controllers leave the cloud's resource in place. */
const CLOUD_RETENTION: readonly (readonly [DataPath, RegExp])[] = [
  [['spec', 'deletionPolicy'], /^Orphan$/],
  [['metadata', 'annotations', 'services.k8s.aws/deletion-policy'], /^retain$/],
  [['metadata', 'annotations', 'cnrm.cloud.google.com/deletion-policy'], /^abandon$/],
  [['metadata', 'annotations', 'serviceoperator.azure.com/reconcile-policy'], /^(?:skip|detach-on-delete)$/],
];

/** Kinds that delete their data only if a field of the spec says so. */
const DELETES_IF = new Map<string, readonly [field: string, value: unknown]>([
  ['postgresql.cnpg.io/Database', ['databaseReclaimPolicy', 'delete']],
  ['infra.contrib.fluxcd.io/Terraform', ['destroyResourcesOnDeletion', true]],
]);

/**
 * What goes with this object when it is deleted, if it holds data or other objects. `dataKinds` are the user's own,
 * each as `Kind.group`.
 */
export function dataIn(object: KubeObject, dataKinds: readonly string[] = []): string | undefined {
  const { apiVersion, kind, spec } = object;
  const group = groupOf(apiVersion);
  const core = LOSSES.get(`${group}/${kind}`);
  if (core) return core;
  const [field, value] = DELETES_IF.get(`${group}/${kind}`) ?? [];
  const isListed = dataKinds.includes(group ? `${kind}.${group}` : kind) || OPERATOR_KINDS.get(group)?.includes(kind);
  if (isListed || (field && valueAt(spec, [field]) === value)) return 'the data that it holds';
  if (CLOUD_GROUP.test(group)) {
    const isStore = CLOUD_STORE.test(kind) || (CLOUD_DATA_SERVICE.test(group) && CLOUD_SERVER.test(kind));
    const mayDo = listAt(spec, ['managementPolicies']);
    const isRetained =
      CLOUD_RETENTION.some(([path, keeps]) => keeps.test(stringAt(object, path) ?? '')) ||
      (mayDo.length > 0 && !mayDo.includes('*') && !mayDo.includes('Delete'));
    return isStore && !isRetained ? "the cloud's resource, and the data in it" : undefined;
  }
  // A policy or a template may quote a claim, and holds none.
  if (builtInKind(apiVersion, kind) || /(?:Policy|Template|Quota|Class|ResourceSet)$/.test(kind)) return undefined;
  return asksForStorage(spec, false) ? 'the storage that it asks for' : undefined;
}

const SIZE = /^(?:\d+(?:\.\d+)?[MGTP]i?B?|\$\{.*\}.*)$/;
/** Cloud APIs, and the claims built on them, give a bare number, as in `storageGB: 20`. */
const SIZE_WITH_UNIT_IN_KEY = /^(?:allocatedStorage|(?:storage|disk|volume)_?(?:size_?(?:[mgt]i?b?)?|[mgt]i?b))$/i;

function asksForStorage(value: unknown, isAboutStorage: boolean): boolean {
  if (!isCollection(value) || valueAt(value, ['enabled']) === false) return false;
  const hasClass = Object.keys(value).some((key) => /^storageClass(?:Name)?$/.test(key));
  return Object.entries(value).some(([key, inner]) => {
    if (/ephemeral|emptyDir|cache|limit|memory/i.test(key)) return false;
    if (SIZE_WITH_UNIT_IN_KEY.test(key) && Number(inner) > 0) return true;
    if (/^volumeClaimTemplates?$/.test(key)) return isCollection(inner) && Object.keys(inner).length > 0;
    const isStorage = isAboutStorage || /storage|persisten|volume|disk|pvc/i.test(key);
    if (typeof inner !== 'string') return asksForStorage(inner, isStorage);
    return (isStorage || hasClass) && /(?:storage|size|capacity)$/i.test(key) && SIZE.test(inner);
  });
}
