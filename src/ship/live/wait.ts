import { setTimeout as sleep } from 'node:timers/promises';
import { stringAt } from '../../base/data.js';
import type { CompiledCluster } from '../../compile/model.js';
import { type Diagnostic, diagnosticsOf, error, warning } from '../../diagnostics/diagnostic.js';
import { count, listNames } from '../../diagnostics/wording.js';
import type { Kubectl } from '../../kubernetes/kubectl.js';
import { describeObject } from '../../kubernetes/object.js';
import {
  diagnose,
  type FluxObjects,
  indexObjects,
  isReaderOf,
  type ObjectHealth,
  type ObjectStatus,
  rootCause,
} from './health.js';
import { fluxObjectsOf, listFluxObjects, sourceName } from './objects.js';
import { REQUESTED_AT } from './ownership.js';

const DEFAULT_WAIT_SECONDS = 600;
const FIRST_POLL_MS = 250;
const LONGEST_POLL_MS = 4000;

export interface WaitOptions {
  /** Of the artifact that was pushed, for a cluster that reads one. */
  readonly digest?: string;
  readonly seconds?: number;
  readonly onProgress?: (text: string) => void;
}

export interface Verdict {
  /** Root causes that waiting will not mend. */
  readonly failures: readonly ObjectHealth[];
  readonly pending: readonly ObjectStatus[];
  readonly suspended: readonly string[];
}

/** How far a rollout has come. What Flux says of an earlier revision counts neither for it nor against it. */
export function judgeRollout(roots: readonly string[], source: string, live: FluxObjects, digest?: string): Verdict {
  const field = (name: string, ...path: string[]): string | undefined => stringAt(live.get(name), ['status', ...path]);
  const fetched = field(source, 'artifact', 'revision');
  const isPushed = (revision?: string): boolean =>
    digest ? Boolean(revision?.endsWith(digest)) : revision === fetched;
  const readsSource = (name: string): boolean => isReaderOf(source, live.get(name));

  function isDone({ object, state, revision }: ObjectHealth): boolean {
    // If a Kustomization has applied the pushed artifact, the source has fetched it, whatever its status says.
    if (object === source && digest && roots.some((name) => isPushed(field(name, 'lastAppliedRevision')))) return true;
    return state === 'ready' && (!(object === source || readsSource(object)) || isPushed(revision));
  }

  /** Whether it has failed on this rollout, so that waiting will not mend it. */
  function isFinal({ object, state, reason }: ObjectHealth): boolean {
    if (object === source) {
      const requested = live.get(source)?.metadata.annotations?.[REQUESTED_AT];
      const isHandled = (field(source, 'lastHandledReconcileAt') ?? requested) === requested;
      return state === 'failed' ? isHandled : state === 'missing' || (state === 'suspended' && !isPushed(fetched));
    }
    // A Kustomization reports ArtifactFailed until it has seen the new artifact, whose paths have been checked.
    if (state !== 'failed' || reason === 'ArtifactFailed') return false;
    const attempted = field(object, 'lastAttemptedRevision');
    return !readsSource(object) || attempted === undefined || isPushed(attempted);
  }

  const statuses = diagnose(roots, live).filter(({ object }) => roots.includes(object));
  const isSkipped = (status: ObjectStatus): boolean => status.state === 'suspended' && !isFinal(status);
  return {
    failures: statuses.filter(isFinal).map(rootCause),
    pending: statuses
      .filter((status) => !isSkipped(status) && !isDone(status))
      .map((status) =>
        status.state === 'ready' ? { ...status, message: `it is still at ${status.revision}` } : status,
      ),
    suspended: statuses.filter(isSkipped).map(({ object }) => object),
  };
}

function notReady({ object, state, reason, message }: ObjectHealth): Diagnostic {
  const what = state === 'failed' ? `failed (${reason ?? 'no reason given'})` : 'is not ready';
  return error('not-ready', `${object} ${what}: ${message ?? 'no message'}`, {
    hint: 'Mend the cause and apply again, or roll back with "fleetwright apply --revision REV".',
  });
}

/** Follows a cluster until its objects are ready at the pushed revision, one fails, or the time is up. */
export async function waitForCluster(
  kubectl: Kubectl,
  compiled: CompiledCluster,
  { digest, seconds = DEFAULT_WAIT_SECONDS, onProgress }: WaitOptions,
): Promise<Diagnostic[]> {
  const built = fluxObjectsOf(compiled);
  const roots = [...new Set([sourceName(compiled), ...built.map(describeObject)])];
  const deadline = performance.now() + seconds * 1000;
  for (let pause = FIRST_POLL_MS; ; pause = Math.min(pause * 2, LONGEST_POLL_MS)) {
    let ifTimeIsUp: readonly Diagnostic[];
    try {
      const live = indexObjects(await listFluxObjects(kubectl, built));
      const { failures, pending, suspended } = judgeRollout(roots, sourceName(compiled), live, digest);
      if (failures.length > 0) return failures.map(notReady);
      if (pending.length === 0) return suspended.length > 0 ? [suspendedWarning(suspended)] : [];
      onProgress?.(`Waiting for ${compiled.name}: ${pending.length} of ${roots.length} objects are not ready`);
      ifTimeIsUp = [timedOut(pending, seconds)];
    } catch (caught) {
      // A rollout may itself restart the network or the API server.
      ifTimeIsUp = diagnosticsOf(caught);
      if (!ifTimeIsUp.every(({ code }) => code === 'cluster-unreachable' || code === 'cluster-timeout')) throw caught;
    }
    const left = deadline - performance.now();
    if (left <= 0) return [...ifTimeIsUp];
    await sleep(Math.min(pause, left));
  }
}

function suspendedWarning(names: readonly string[]): Diagnostic {
  return warning('suspended', `suspended, so the change has not reached them: ${listNames(names)}`, {
    hint: 'Resume them with "flux resume".',
  });
}

function timedOut(pending: readonly ObjectStatus[], seconds: number): Diagnostic {
  const causes = new Set(pending.map(rootCause).map(({ object, message }) => `${object} (${message ?? 'no message'})`));
  return error(
    'wait-timeout',
    `after ${seconds} s, ${count(pending.length, 'object is', 'objects are')} not ready, held up by ${listNames(causes, 3)}`,
    { hint: 'See "fleetwright status". The change stays applied; to wait longer, raise --timeout.' },
  );
}
