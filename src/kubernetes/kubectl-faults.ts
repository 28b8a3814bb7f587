import { type Diagnostic, error } from '../diagnostics/diagnostic.js';

interface Cause {
  readonly pattern: RegExp;
  readonly code: string;
  readonly what: string;
  readonly hint: string;
}

/** Faults of the whole call, in the order in which they are told apart. */
const CAUSES: readonly Cause[] = [
  {
    pattern: /context was not found|context ".*" does not exist|no context exists|error loading config file/,
    code: 'unknown-context',
    what: 'is not in a kubeconfig that can be read',
    hint: 'See "kubectl config get-contexts", then correct metadata.context or KUBECONFIG.',
  },
  {
    pattern: /must be logged in|\(Unauthorized\)|provide credentials|getting credentials|Please enter Username/,
    code: 'cluster-login',
    what: 'has a login that has expired or was refused',
    hint: 'Sign in to the cluster again, then run the command again.',
  },
  {
    pattern: /^(?:The connection to the server|Unable to connect to the server)|couldn't get current server API/m,
    code: 'cluster-unreachable',
    what: 'cannot be reached',
    hint: 'Check the network, and the server address and certificate in the kubeconfig.',
  },
  {
    pattern: /doesn't have a resource type/,
    code: 'unknown-resource',
    what: 'lacks a kind of object',
    hint: 'Install its CustomResourceDefinition.',
  },
];

// The client library's log lines, which repeat the fault once for each retry.
const LOG_LINE = /^[EWI]\d{4} [\d:.]+ +\d+ [\w.]+:\d+\] /;
const FAULT_START = /^(?=Error from server|error[: ]|The \S+ ".*" is invalid)/m;

/** What kubectl's standard error means: one fault of the connection, or one for each object that was refused. */
export function kubectlFaults(context: string, stderr: string): Diagnostic[] {
  const lines = stderr.split('\n').filter((line) => !LOG_LINE.test(line) && !line.startsWith('Warning:'));
  const text = lines.join('\n').trim() || stderr.trim() || 'kubectl ended without saying why';
  const cause = CAUSES.find(({ pattern }) => pattern.test(stderr));
  if (cause) {
    const detail = text.slice(text.lastIndexOf('\n') + 1).replace(/^error: /, '');
    return [error(cause.code, `context "${context}" ${cause.what}: ${detail}`, { hint: cause.hint })];
  }
  return text.split(FAULT_START).map((fault) => refusal(fault.trim().replace(/error when \w+ "STDIN": /, '')));
}

function refusal(fault: string): Diagnostic {
  if (/\((?:Conflict|AlreadyExists)\)/.test(fault)) {
    return error('cluster-changed', `the cluster changed after it was read: ${fault}`, {
      hint: 'Make sure that nobody else is applying, then run the command again.',
    });
  }
  return error('cluster-refused', `the cluster refused a request: ${fault.replace(/^error: /, '')}`, {
    hint: 'Correct the object, or the permission or policy that forbids it, then run the command again.',
  });
}

export function kubectlTimeout(context: string, seconds: number): Diagnostic {
  return error('cluster-timeout', `context "${context}" did not answer within ${seconds} s`, {
    hint: 'Check the network and that no login is waiting for you, or raise --request-timeout.',
  });
}
