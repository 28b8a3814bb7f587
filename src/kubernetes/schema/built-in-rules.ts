import { type DataMap, isMap, listAt, mapAt, stringAt, valueAt } from '../../base/data.js';
import { suggest } from '../../diagnostics/wording.js';
import type { Report } from './fault.js';
import { checkLabels, checkMetadata, checkName, DNS_LABEL, DNS_SUBDOMAIN, type NameForm } from './metadata.js';
import { quantityAmount } from './values.js';

/** A value of the wrong type has been reported already, so a rule passes over it. */
type Rule = (value: Readonly<DataMap>, report: Report) => void;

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
const MAX_DATA_BYTES = 1024 * 1024;

const all =
  (...rules: Rule[]): Rule =>
  (value, report) => {
    for (const rule of rules) rule(value, report);
  };

const named =
  (form: NameForm, field = 'name'): Rule =>
  (value, report) => {
    if (value[field]) checkName(form, value[field], report, field);
  };

const between =
  (field: string, least: number, most = Infinity): Rule =>
  (value, report) => {
    const number = value[field];
    if (typeof number !== 'number' || (number >= least && number <= most)) return;
    const range = most < Infinity ? `from ${least} to ${most}` : `at least ${least}`;
    report('invalid-value', `must be ${range}`, 'Correct the value.', field);
  };

/** A field, by its dotted path, that may be neither missing nor empty. */
const needs = (field: string): Rule => {
  const path = field.split('.');
  return (value, report) => {
    const given = valueAt(value, path) ?? '';
    const isMistyped = (): boolean => path.some((_, depth) => !isMap(valueAt(value, path.slice(0, depth)) ?? {}));
    if ((given === '' || (Array.isArray(given) && given.length === 0)) && !isMistyped()) {
      report('missing-field', 'is required', `Give "${path.at(-1)}" a value.`, ...path);
    }
  };
};

const oneOf =
  (...fields: string[]): Rule =>
  (value, report) => {
    const given = fields.filter((field) => value[field]).length;
    if (given === 1) return;
    report(
      given > 1 ? 'invalid-value' : 'missing-field',
      `must have exactly one of ${fields.join(', ')}`,
      'Set one of them.',
    );
  };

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
    ...Object.fromEntries(NEED_A_SPEC.map((name) => [name, needs('spec')])),
    'apps.v1.DaemonSetSpec': workload,
    'apps.v1.DeploymentSpec': workload,
    'apps.v1.ReplicaSetSpec': workload,
    'apps.v1.StatefulSetSpec': workload,
    'batch.v1.CronJobSpec': cronSchedule,
    'batch.v1.JobSpec': all(runsToCompletion, mountsOwnVolumes),
    'core.v1.ConfigMap': dataKeys('data', 'binaryData'),
    'core.v1.Container': all(named(DNS_LABEL), needs('image')),
    'core.v1.ContainerPort': all(between('containerPort', 1, 65535), named(PORT_NAME)),
    'core.v1.EnvVar': oneValueSource,
    'core.v1.HTTPGetAction': port('port'),
    'core.v1.PersistentVolumeClaimSpec': all(needs('accessModes'), needs('resources.requests.storage')),
    'core.v1.PodSpec': (pod, report) => checkLabels(pod, 'nodeSelector', report),
    'core.v1.Probe': oneOf('exec', 'httpGet', 'tcpSocket', 'grpc'),
    'core.v1.ResourceRequirements': requestsWithinLimits,
    'core.v1.Secret': dataKeys('stringData', 'data'),
    'core.v1.ServicePort': all(between('port', 1, 65535), port('targetPort', 0), named(DNS_LABEL)),
    'core.v1.ServiceSpec': all(servicePorts, (spec, report) => checkLabels(spec, 'selector', report)),
    'core.v1.TCPSocketAction': port('port'),
    'core.v1.Volume': named(DNS_LABEL),
    'networking.v1.IngressBackend': oneOf('service', 'resource'),
    'networking.v1.IngressRule': named(HOST, 'host'),
    'networking.v1.IngressServiceBackend': needs('port'),
  } satisfies Record<string, Rule>),
);
