import { listAt, stringAt } from '../base/data.js';
import { jsonOrNothing } from '../base/json.js';
import { diagnosticsOf, FleetwrightError, fail } from '../diagnostics/diagnostic.js';
import { runProgram } from '../tools/run.js';
import { toJson } from '../yaml/json.js';
import { kubectlFaults, kubectlTimeout } from './kubectl-faults.js';
import type { KubeObject } from './object.js';

const FIELD_MANAGER = 'fleetwright';
const DEFAULT_TIMEOUT_SECONDS = 30;

export interface KubectlOptions {
  /** The time limit of a call, which grows with the number of objects in it. */
  readonly timeoutSeconds?: number;
  /** The server judges each write, and stores none. */
  readonly dryRun?: boolean;
  /** Takes the values of the objects that were sent out of a refusal. An admission webhook may quote them. */
  readonly redact: (message: string, sent: readonly KubeObject[]) => string;
}

/** Each method is one run of kubectl (`apply`, two), or none if it is given nothing. A failure throws a FleetwrightError. */
export interface Kubectl {
  /** Those of `objects` that exist. Only their kinds and names are sent. */
  get(objects: readonly KubeObject[]): Promise<KubeObject[]>;
  /** Every object of these resources, in all namespaces. */
  list(resources: readonly string[]): Promise<KubeObject[]>;
  /** Server-side, taking over the fields of other managers. */
  apply(objects: readonly KubeObject[]): Promise<void>;
  create(objects: readonly KubeObject[]): Promise<void>;
  /** Refused for an object that has changed since its `resourceVersion`. */
  replace(objects: readonly KubeObject[]): Promise<void>;
  /** Does not wait for finalizers. */
  delete(objects: readonly KubeObject[]): Promise<void>;
}

/** Talks to the cluster of one kubeconfig context. There is no way to use the current one. */
export function kubectlFor(context: string, options: KubectlOptions): Kubectl {
  const { timeoutSeconds = DEFAULT_TIMEOUT_SECONDS, dryRun, redact } = options;

  async function run(args: readonly string[], objects: readonly KubeObject[] = []): Promise<string> {
    const limit = timeoutSeconds + Math.floor(objects.length / 2);
    const input = objects.map((object) => toJson(object)).join('\n');
    const { ok, stdout, stderr } = await runProgram('kubectl', [...args, `--context=${context}`], {
      input,
      timeoutSeconds: limit,
      // A kuberc file can add flags, such as --prune, to any command.
      env: { KUBERC: 'off' },
    }).catch((caught: unknown) => {
      const isTimeout = caught instanceof FleetwrightError && caught.diagnostics[0]?.code === 'program-timeout';
      throw isTimeout ? new FleetwrightError([kubectlTimeout(context, limit)]) : caught;
    });
    if (ok) return stdout.toString();
    throw new FleetwrightError(
      kubectlFaults(context, stderr).map((fault) => ({ ...fault, message: redact(fault.message, objects) })),
    );
  }

  async function write(args: readonly string[], objects: readonly KubeObject[]): Promise<void> {
    if (objects.length > 0) await run([...args, ...(dryRun ? ['--dry-run=server'] : []), '-f', '-'], objects);
  }

  // The server checks every object, so kubectl need not download its schemas to do the same.
  const managed = [`--field-manager=${FIELD_MANAGER}`, '--validate=false'];
  return {
    async get(objects) {
      if (objects.length === 0) return [];
      return itemsOf(await run(['get', '--ignore-not-found', '-o', 'json', '-f', '-'], objects.map(nameOnly)));
    },
    list: async (resources) => itemsOf(await run(['get', resources.join(','), '--all-namespaces', '-o', 'json'])),
    async apply(objects) {
      // kubectl sends one object at a time, so two of it take little more than half as long.
      const middle = Math.ceil(objects.length / 2);
      const args = ['apply', '--server-side', '--force-conflicts', ...managed];
      const runs = await Promise.allSettled(
        [objects.slice(0, middle), objects.slice(middle)].map((half) => write(args, half)),
      );
      const faults = runs.flatMap((each) => (each.status === 'rejected' ? diagnosticsOf(each.reason) : []));
      if (faults.length > 0) throw new FleetwrightError(faults);
    },
    create: (objects) => write(['create', ...managed], objects),
    replace: (objects) => write(['replace', ...managed], objects),
    delete: (objects) => write(['delete', '--ignore-not-found', '--wait=false'], objects.map(nameOnly)),
  };
}

function nameOnly({ apiVersion, kind, metadata: { name, namespace } }: KubeObject): KubeObject {
  return { apiVersion, kind, metadata: { name, namespace } };
}

/** kubectl prints nothing for no object, the object for one, and a List for more. */
function itemsOf(output: string): KubeObject[] {
  if (output.trim() === '') return [];
  // The parser's own message would quote the output, which may hold a Secret.
  const parsed =
    jsonOrNothing(output) ??
    fail('cluster-refused', 'kubectl did not answer in JSON', {
      hint: 'Check that no wrapper of it prints to standard output.',
    });
  return (stringAt(parsed, ['kind']) === 'List' ? listAt(parsed, ['items']) : [parsed]) as KubeObject[];
}
