import { type DataPath, listAt, mapAt, stringAt, valueAt } from '../base/data.js';

/** What a Namespace's labels ask of its pods, in one mode. */
export interface PodSecurityLevel {
  readonly level: 'baseline' | 'restricted';
  /** The minor version of Kubernetes whose standard applies. */
  readonly minor: number;
}

export interface Breach {
  /** Below the pod or the template. */
  readonly path: DataPath;
  /** Follows the field's name. */
  readonly problem: string;
}

const LABEL = 'pod-security.kubernetes.io';
const LEVEL_LABELS = { enforce: [`${LABEL}/enforce`], warn: [`${LABEL}/warn`] };

/** Nothing for `privileged`. A standard that is newer than the cluster means the cluster's own. */
export function podSecurityLevel(
  labels: unknown,
  mode: 'enforce' | 'warn',
  clusterMinor: number,
): PodSecurityLevel | undefined {
  const level = stringAt(labels, LEVEL_LABELS[mode]);
  if (level !== 'baseline' && level !== 'restricted') return undefined;
  const pinned = /^v1\.(\d+)$/.exec(stringAt(labels, [`${LABEL}/${mode}-version`]) ?? '')?.[1];
  return { level, minor: Math.min(Number(pinned ?? Infinity), clusterMinor) };
}

const CAPABILITIES =
  'AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_BIND_SERVICE SETFCAP SETGID SETPCAP SETUID SYS_CHROOT'.split(
    ' ',
  );
const VOLUME_FIELDS =
  'name configMap csi downwardAPI emptyDir ephemeral image persistentVolumeClaim projected secret'.split(' ');
const PROFILES = ['RuntimeDefault', 'Localhost'];
const HANDLERS = [
  ['livenessProbe'],
  ['readinessProbe'],
  ['startupProbe'],
  ['lifecycle', 'postStart'],
  ['lifecycle', 'preStop'],
];

/** By the minor version that first allows them. */
const SYSCTLS: readonly (readonly [number, string])[] = [
  [0, 'ip_local_port_range tcp_syncookies ping_group_range ip_unprivileged_port_start'],
  [27, 'ip_local_reserved_ports'],
  [29, 'tcp_keepalive_time tcp_fin_timeout tcp_keepalive_intvl tcp_keepalive_probes'],
  [32, 'tcp_rmem tcp_wmem'],
  [37, 'tcp_slow_start_after_idle tcp_notsent_lowat'],
];

/** The fields of a pod, or of a template, that break a Pod Security Standard. */
export function podSecurityBreaches(pod: unknown, { level, minor }: PodSecurityLevel): Breach[] {
  const inspection = new Inspection(pod, minor);
  inspection.baseline(level === 'restricted');
  if (level === 'restricted') inspection.restricted();
  return inspection.breaches;
}

class Inspection {
  readonly breaches: Breach[] = [];
  readonly #pod: unknown;
  readonly #minor: number;
  readonly #containers: readonly DataPath[];
  readonly #ownContexts: readonly DataPath[];
  /** The pod's securityContext, then each container's. */
  readonly #contexts: readonly DataPath[];
  /** Root in a user namespace is no root on the node. */
  readonly #isConfined: boolean;
  /** Windows has none of the settings that `restricted` asks of Linux. */
  readonly #isWindows: boolean;

  constructor(pod: unknown, minor: number) {
    this.#pod = pod;
    this.#minor = minor;
    this.#containers = ['initContainers', 'containers', 'ephemeralContainers'].flatMap((list) =>
      this.#items(['spec', list]),
    );
    this.#ownContexts = this.#containers.map((container) => [...container, 'securityContext']);
    this.#contexts = [['spec', 'securityContext'], ...this.#ownContexts];
    this.#isConfined = minor >= 35 && valueAt(pod, ['spec', 'hostUsers']) === false;
    this.#isWindows = minor >= 25 && valueAt(pod, ['spec', 'os', 'name']) === 'windows';
  }

  baseline(isRestricted: boolean): void {
    const minor = this.#minor;
    const onlyNetBind = isRestricted && minor >= 22;
    for (const field of ['hostNetwork', 'hostPID', 'hostIPC'])
      this.#allow(['spec', field], [false], 'must not be true');
    for (const volume of isRestricted ? [] : this.#items(['spec', 'volumes'])) this.#allow([...volume, 'hostPath'], []);
    for (const container of this.#containers) {
      for (const port of this.#items([...container, 'ports'])) this.#allow([...port, 'hostPort'], [0]);
      for (const handler of minor >= 34 ? HANDLERS : [])
        for (const action of ['httpGet', 'tcpSocket']) this.#allow([...container, ...handler, action, 'host'], ['']);
    }
    for (const context of this.#ownContexts) {
      this.#allow([...context, 'privileged'], [false], 'must not be true');
      if (isRestricted || !this.#isConfined) this.#allow([...context, 'procMount'], ['Default'], 'must be Default');
      for (const added of onlyNetBind && this.#isWindows ? [] : this.#items([...context, 'capabilities', 'add'])) {
        if (onlyNetBind) this.#allow(added, ['NET_BIND_SERVICE'], 'may add only NET_BIND_SERVICE');
        else this.#allow(added, CAPABILITIES, 'may add only a capability of the default set');
      }
    }
    const seLinuxTypes = [
      '',
      'container_t',
      'container_init_t',
      'container_kvm_t',
      ...(minor >= 31 ? ['container_engine_t'] : []),
    ];
    const profiles =
      minor >= 19 && !(isRestricted && this.#isWindows) ? ['appArmorProfile', 'seccompProfile'] : ['appArmorProfile'];
    for (const context of this.#contexts) {
      this.#allow([...context, 'windowsOptions', 'hostProcess'], [false], 'must not be true');
      this.#allow([...context, 'seLinuxOptions', 'type'], seLinuxTypes, 'must be a container type');
      for (const field of ['user', 'role']) this.#allow([...context, 'seLinuxOptions', field], ['']);
      for (const profile of profiles)
        this.#allow([...context, profile, 'type'], PROFILES, 'must be RuntimeDefault or Localhost');
    }
    const sysctls = SYSCTLS.flatMap(([since, names]) => (minor >= since ? names.split(' ') : []));
    const safe = ['kernel.shm_rmid_forced', ...sysctls.map((name) => `net.ipv4.${name}`)];
    for (const sysctl of this.#items(['spec', 'securityContext', 'sysctls']))
      this.#allow([...sysctl, 'name'], safe, 'must be a safe sysctl');
    for (const [key, value] of Object.entries(mapAt(this.#pod, ['metadata', 'annotations']))) {
      if (
        key.startsWith('container.apparmor.security.beta.kubernetes.io/') &&
        !/^(?:$|runtime\/default$|localhost\/)/.test(String(value))
      )
        this.breaches.push({
          path: ['metadata', 'annotations', key],
          problem: 'must be runtime/default or localhost/NAME',
        });
    }
  }

  restricted(): void {
    const minor = this.#minor;
    for (const volume of this.#items(['spec', 'volumes'])) {
      for (const field of Object.keys(mapAt(this.#pod, volume)))
        if (!VOLUME_FIELDS.includes(field))
          this.#allow([...volume, field], [], 'is a type of volume that is not allowed');
    }
    for (const context of this.#isConfined ? [] : this.#contexts) {
      this.#allow([...context, 'runAsNonRoot'], [true], 'must be true');
      const path = [...context, 'runAsUser'];
      if (minor >= 23 && valueAt(this.#pod, path) === 0) this.breaches.push({ path, problem: 'must not be 0' });
    }
    if (!this.#isConfined) this.#requireHereOrInPod(['runAsNonRoot'], 'must be true, here or for the whole pod');
    if (this.#isWindows) return;
    if (minor >= 19)
      this.#requireHereOrInPod(
        ['seccompProfile', 'type'],
        'must be RuntimeDefault or Localhost, here or for the whole pod',
      );
    for (const context of this.#ownContexts) {
      const [escalation, drop] = [
        [...context, 'allowPrivilegeEscalation'],
        [...context, 'capabilities', 'drop'],
      ];
      if (minor >= 8 && valueAt(this.#pod, escalation) !== false)
        this.breaches.push({ path: escalation, problem: 'must be false' });
      if (minor >= 22 && !listAt(this.#pod, drop).includes('ALL'))
        this.breaches.push({ path: drop, problem: 'must include ALL' });
    }
  }

  #items(path: DataPath): DataPath[] {
    return listAt(this.#pod, path).map((_, index) => [...path, index]);
  }

  /** The field must be left out, or have one of these values. */
  #allow(path: DataPath, allowed: readonly unknown[], problem = 'must not be set'): void {
    const value = valueAt(this.#pod, path) ?? undefined;
    if (value !== undefined && !allowed.includes(value)) this.breaches.push({ path, problem });
  }

  #requireHereOrInPod(field: DataPath, problem: string): void {
    const isSet = (context: DataPath): boolean =>
      (valueAt(this.#pod, [...context, ...field]) ?? undefined) !== undefined;
    if (isSet(['spec', 'securityContext'])) return;
    for (const context of this.#ownContexts)
      if (!isSet(context)) this.breaches.push({ path: [...context, ...field], problem });
  }
}
