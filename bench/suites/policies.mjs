import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { fleetwright, race, ratio, scratchFolder } from '../measure.mjs';

const WORKLOADS = ['apps', 'deployments'];
const CONTAINERS = 'object.spec.template.spec.containers';

/** Rules of the usual sorts. The fleet meets them all, so each runs to its end on every object that it matches. */
const RULES = [
  [WORKLOADS, `${CONTAINERS}.all(c, !has(c.securityContext) || !c.securityContext.?privileged.orValue(false))`],
  [WORKLOADS, `${CONTAINERS}.all(c, c.image.matches('^[a-z0-9.-]+(/[a-z0-9._-]+)+[:@].+$'))`],
  [WORKLOADS, `${CONTAINERS}.all(c, c.?ports.orValue([]).all(p, !has(p.hostPort)))`],
  [WORKLOADS, `${CONTAINERS}.all(c, c.?env.orValue([]).all(e, !e.name.endsWith('_PASSWORD') || !has(e.value)))`],
  [WORKLOADS, `${CONTAINERS}.all(c, quantity(c.resources.?limits.?memory.orValue('0')).isLessThan(quantity('64Gi')))`],
  [WORKLOADS, '!has(object.spec.template.spec.hostNetwork) && !has(object.spec.template.spec.hostPID)'],
  [WORKLOADS, 'object.spec.template.spec.?volumes.orValue([]).all(v, !has(v.hostPath))'],
  [WORKLOADS, 'object.spec.replicas <= 100'],
  [WORKLOADS, "object.metadata.namespace != 'default'"],
  [['', 'services'], "object.spec.type != 'NodePort'"],
  [['', 'services'], '!has(object.spec.externalIPs)'],
  [['', 'configmaps'], "object.?data.orValue({}).all(key, !key.lowerAscii().contains('password'))"],
  [['', 'namespaces'], "!object.metadata.name.startsWith('kube-')"],
  [['networking.k8s.io', 'ingresses'], "object.spec.rules.all(rule, !rule.host.startsWith('*'))"],
  [['helm.toolkit.fluxcd.io', 'helmreleases'], "object.spec.?chart.?spec.?version.orValue('') != '*'"],
  [['helm.toolkit.fluxcd.io', 'helmreleases'], "duration(object.spec.interval) >= duration('1m')"],
  [['source.toolkit.fluxcd.io', 'helmrepositories'], "!object.spec.url.startsWith('http://')"],
  [['kustomize.toolkit.fluxcd.io', 'kustomizations'], '!object.spec.?force.orValue(false)'],
  [['*', '*'], 'size(object.metadata.name) <= 63'],
];

const policyOf = ([[group, resource], expression], index) => ({
  apiVersion: 'admissionregistration.k8s.io/v1',
  kind: 'ValidatingAdmissionPolicy',
  metadata: { name: `rule-${index}` },
  spec: {
    matchConstraints: {
      resourceRules: [{ apiGroups: [group], apiVersions: ['*'], operations: ['CREATE'], resources: [resource] }],
    },
    validations: [{ expression }],
  },
});

export default function suite({ fleet, runs }) {
  const file = join(scratchFolder(), 'policies.yaml');
  writeFileSync(file, RULES.map((rule, index) => JSON.stringify(policyOf(rule, index))).join('\n---\n'));
  const example = fileURLToPath(new URL('../../examples/policies/no-latest.yaml', import.meta.url));
  const check = ['check', '-p', fleet(100, 50)];
  const times = race(
    { with: fleetwright(...check, '--policy', file, '--policy', example), without: fleetwright(...check) },
    runs,
  );
  return [ratio(`check with ${RULES.length + 1} policies, 100 × 50`, times.with, 'with none', times.without, 1.3)];
}
