import { isMap, listAt, mapAt, stringAt, valueAt } from '../../base/data.js';
import { suggest } from '../../diagnostics/wording.js';
import { all, among, between, excludes, named, needs, oneOf, type Rule, where } from './field-rules.js';
import { checkLabels, checkMetadata, checkName, DNS_LABEL, DNS_SUBDOMAIN, type NameForm } from './metadata.js';
import { quantityAmount } from './values.js';

const PORT_NAME: NameForm = {
  pattern: /^(?=.*[a-z])[a-z0-9]+(?:-[a-z0-9]+)*$/,
  maxLength: 15,
  what: 'a port name',
  characters: 'lower-case letters, digits and "-", with at least one letter',
};
const DATA_KEY: NameForm = {
  pattern: /^(?!\.$|\.\.)[-.\w]+$/,
  maxLength: 253,
  what: 'under a valid key',
  characters: 'letters, digits, "-", "_" and "."',
};
const HOST: NameForm = {
  ...DNS_SUBDOMAIN,
  pattern: new RegExp(`^(?:\\*\\.)?${DNS_SUBDOMAIN.pattern.source.slice(1)}`),
};
/** The common ones. Any other key may be a misspelling, which has a fault of its own. */
const VOLUME_SOURCES = new Set([
  ...['configMap', 'secret', 'projected', 'downwardAPI', 'image'],
  ...['emptyDir', 'hostPath', 'persistentVolumeClaim', 'ephemeral', 'csi', 'nfs'],
]);
const MAX_DATA_BYTES = 1024 * 1024;

/** A port by number, or by the name that a container gives it. */
const port = (field: string, least = 1): Rule => all(between(field, least, 65535), named(PORT_NAME, field));

const dataKeys =
  (textField: string, base64Field: string): Rule =>
  (object, report) => {
    let bytes = 0;
    for (const field of [textField, base64Field]) {
      const data = object[field];
      if (!isMap(data)) continue;
      for (const key in data) {
        checkName(DATA_KEY, key, report, field, key);
        bytes += Buffer.byteLength(String(data[key]), field === textField ? 'utf8' : 'base64');
      }
    }
    if (bytes > MAX_DATA_BYTES) report('invalid-value', 'holds more than 1 MiB of data', 'Split it in two.');
  };

const selectsOwnPods: Rule = (spec, report) => {
  const labels = mapAt(spec, ['template', 'metadata', 'labels']);
  for (const [key, wanted] of Object.entries(mapAt(spec, ['selector', 'matchLabels']))) {
    if (String(valueAt(labels, [key]) ?? '') === String(wanted ?? '')) continue;
    const hint = 'Give template.metadata.labels the same label and value.';
    report('invalid-value', "must match the pod template's labels", hint, 'selector', 'matchLabels', key);
  }
};

const mountsOwnVolumes: Rule = (spec, report) => {
  const pod = mapAt(spec, ['template', 'spec']);
  const volumes = [
    ...listAt(pod, ['volumes']).map((volume) => stringAt(volume, ['name']) ?? ''),
    ...listAt(spec, ['volumeClaimTemplates']).map((claim) => stringAt(claim, ['metadata', 'name']) ?? ''),
  ];
  for (const list of ['initContainers', 'containers']) {
    for (const [index, container] of listAt(pod, [list]).entries()) {
      for (const [mountIndex, mount] of listAt(container, ['volumeMounts']).entries()) {
        const name = stringAt(mount, ['name']);
        if (!name || volumes.includes(name)) continue;
        const path = ['template', 'spec', list, index, 'volumeMounts', mountIndex, 'name'];
        report('invalid-value', 'must name a volume of the pod', suggest(name, volumes, 'volumes'), ...path);
      }
    }
  }
};

const runsToCompletion: Rule = (spec, report) => {
  const pod = valueAt(spec, ['template', 'spec']);
  if (!isMap(pod) || (pod.restartPolicy || 'Always') !== 'Always') return;
  const hint = 'Set restartPolicy to OnFailure or Never.';
  report('invalid-value', 'must be OnFailure or Never in a Job', hint, 'template', 'spec', 'restartPolicy');
};

const requestsWithinLimits: Rule = (resources, report) => {
  for (const [name, request] of Object.entries(mapAt(resources, ['requests']))) {
    const limit = valueAt(resources, ['limits', name]);
    if (limit === null && quantityAmount(request) > 0) {
      report('invalid-value', 'is null, which the server reads as 0', 'Remove the key.', 'limits', name);
    } else if (quantityAmount(request) > quantityAmount(limit)) {
      report('invalid-value', 'must not exceed its limit', 'Lower the request, or raise the limit.', 'requests', name);
    }
  }
};

const servicePorts: Rule = (spec, report) => {
  const ports = spec.ports ?? [];
  if (!Array.isArray(ports)) return;
  const isHeadless = (spec.clusterIP ?? valueAt(spec, ['clusterIPs', 0])) === 'None';
  if (ports.length === 0 && !isHeadless && spec.type !== 'ExternalName') {
    report('missing-field', 'is required', 'Add a port, or make the Service headless with clusterIP: None.', 'ports');
  }
  for (const [index, each] of ports.entries()) {
    if (ports.length === 1 || valueAt(each, ['name'])) continue;
    report('missing-field', 'is required where there are several ports', 'Name every port.', 'ports', index, 'name');
  }
};

const oneValueSource: Rule = (variable, report) => {
  if (!variable.value || !variable.valueFrom) return;
  report('invalid-value', 'may not be set beside a value', 'Keep one of value and valueFrom.', 'valueFrom');
};

const cronSchedule: Rule = ({ schedule }, report) => {
  if (
    typeof schedule !== 'string' ||
    /^(?:$|@|\s*(?:CRON_)?TZ=)/.test(schedule) ||
    schedule.trim().split(/\s+/).length === 5
  )
    return;
  report(
    'invalid-value',
    'must have five fields',
    'Write minute, hour, day, month and weekday, as in "0 3 * * *".',
    'schedule',
  );
};

/** A patch that gives a volume another source leaves the old one beside it. */
const oneVolumeSource: Rule = (volume, report) => {
  const [first, second] = Object.keys(volume).filter((key) => isMap(volume[key]));
  if (first && second && VOLUME_SOURCES.has(first) && VOLUME_SOURCES.has(second))
    excludes(second, first)(volume, report);
};

const absolutePath: Rule = ({ path, pathType }, report) => {
  const given = path ?? '';
  if (typeof given !== 'string' || given.startsWith('/')) return;
  if (given === '' && pathType !== 'Prefix' && pathType !== 'Exact') return;
  report('invalid-value', 'must start with "/"', 'Write "/" for every path.', 'path');
};

const replicaRange: Rule = ({ minReplicas: least, maxReplicas: most }, report) => {
  if (typeof least === 'number' && typeof most === 'number' && least > most)
    report('invalid-value', 'must not exceed maxReplicas', 'Lower it, or raise maxReplicas.', 'minReplicas');
};

// The fault is the whole's, since either field may be unknown offline.
const oneBudget: Rule = (spec, report) => {
  if ((spec.minAvailable ?? null) !== null && (spec.maxUnavailable ?? null) !== null)
    report('invalid-value', 'may not have both minAvailable and maxUnavailable', 'Keep one of the two.');
};

const needsResources = all(needs('apiGroups'), needs('resources'));

const namesResources: Rule = (rule, report) => {
  const urls = rule.nonResourceURLs ?? [];
  if (Array.isArray(urls) && urls.length === 0) needsResources(rule, report);
};

/** With no namespace of its own, the binding has none to lend its subjects. */
const bindsClusterWide: Rule = (binding, report) => {
  if (valueAt(binding, ['roleRef', 'kind']) === 'Role')
    report('invalid-value', 'must be ClusterRole', 'Bind a Role with a RoleBinding.', 'roleRef', 'kind');
  for (const [index, subject] of listAt(binding, ['subjects']).entries()) {
    if (valueAt(subject, ['kind']) !== 'ServiceAccount' || valueAt(subject, ['namespace'])) continue;
    report('missing-field', 'is required', 'Give the namespace of the ServiceAccount.', 'subjects', index, 'namespace');
  }
};

const workload = all(between('replicas', 0), selectsOwnPods, mountsOwnVolumes);

const NEED_A_SPEC = [
  ...['DaemonSet', 'Deployment', 'StatefulSet'].map((kind) => `apps.v1.${kind}`),
  ...['CronJob', 'Job', 'JobTemplateSpec'].map((kind) => `batch.v1.${kind}`),
  ...['PersistentVolumeClaim', 'Pod', 'PodTemplateSpec', 'Service'].map((kind) => `core.v1.${kind}`),
  'autoscaling.v2.HorizontalPodAutoscaler',
  'networking.v1.Ingress',
];

/** The commonest faults that the server finds with code, since OpenAPI cannot say them. By definition name. */
export const BUILT_IN_RULES: ReadonlyMap<string, Rule> = new Map(
  Object.entries({
    'meta.v1.ObjectMeta': checkMetadata,
    'meta.v1.LabelSelector': (selector, report) => checkLabels(selector, 'matchLabels', report),
    'meta.v1.LabelSelectorRequirement': all(
      among('operator', 'In', 'NotIn', 'Exists', 'DoesNotExist'),
      where('operator', ['In', 'NotIn'], needs('values')),
      where('operator', ['Exists', 'DoesNotExist'], excludes('values', 'this operator')),
    ),
    ...Object.fromEntries(NEED_A_SPEC.map((name) => [name, needs('spec')])),
    'apps.v1.DaemonSetSpec': workload,
    'apps.v1.DeploymentSpec': workload,
    'apps.v1.DeploymentStrategy': where('type', ['Recreate'], excludes('rollingUpdate', 'the type Recreate')),
    'apps.v1.ReplicaSetSpec': workload,
    'apps.v1.StatefulSetSpec': workload,
    'autoscaling.v2.HorizontalPodAutoscalerSpec': replicaRange,
    'batch.v1.CronJobSpec': cronSchedule,
    'batch.v1.JobSpec': all(runsToCompletion, mountsOwnVolumes),
    'core.v1.ConfigMap': dataKeys('data', 'binaryData'),
    'core.v1.Container': all(named(DNS_LABEL), needs('image')),
    'core.v1.ContainerPort': all(between('containerPort', 1, 65535), named(PORT_NAME)),
    'core.v1.EnvFromSource': oneOf('configMapRef', 'secretRef'),
    'core.v1.EnvVar': oneValueSource,
    'core.v1.EnvVarSource': oneOf('configMapKeyRef', 'secretKeyRef', 'fieldRef', 'resourceFieldRef', 'fileKeyRef'),
    'core.v1.HTTPGetAction': port('port'),
    'core.v1.PersistentVolumeClaimSpec': all(needs('accessModes'), needs('resources.requests.storage')),
    'core.v1.PodSpec': (pod, report) => checkLabels(pod, 'nodeSelector', report),
    'core.v1.Probe': oneOf('exec', 'httpGet', 'tcpSocket', 'grpc'),
    'core.v1.ResourceRequirements': requestsWithinLimits,
    'core.v1.Secret': dataKeys('stringData', 'data'),
    'core.v1.ServicePort': all(between('port', 1, 65535), port('targetPort', 0), named(DNS_LABEL)),
    'core.v1.ServiceSpec': all(servicePorts, (spec, report) => checkLabels(spec, 'selector', report)),
    'core.v1.TCPSocketAction': port('port'),
    'core.v1.Toleration': all(
      where('operator', ['Exists'], excludes('value', 'the operator Exists')),
      where('operator', [undefined, 'Equal'], needs('key')),
    ),
    'core.v1.Volume': all(named(DNS_LABEL), oneVolumeSource),
    'networking.v1.HTTPIngressPath': absolutePath,
    'networking.v1.IngressBackend': oneOf('service', 'resource'),
    'networking.v1.IngressRule': named(HOST, 'host'),
    'networking.v1.IngressServiceBackend': needs('port'),
    'policy.v1.PodDisruptionBudgetSpec': oneBudget,
    'rbac.v1.ClusterRoleBinding': bindsClusterWide,
    'rbac.v1.PolicyRule': namesResources,
    'rbac.v1.RoleRef': among('kind', 'Role', 'ClusterRole'),
    'rbac.v1.Subject': among('kind', 'ServiceAccount', 'User', 'Group'),
  } satisfies Record<string, Rule>),
);
