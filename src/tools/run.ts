import { spawn, spawnSync } from 'node:child_process';
import { error, FleetwrightError } from '../diagnostics/diagnostic.js';
import { PROGRAMS, type ProgramName, programCommand, programSetting } from './programs.js';

export interface RunOptions {
  readonly cwd?: string;
  /** Standard input: the only way that a secret may reach a program. */
  readonly input?: string | Uint8Array;
  /** Added to this process's environment. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  readonly timeoutSeconds?: number;
  /** Ends the program, whose result then has no exit code. Not for `runProgramSync`. */
  readonly signal?: AbortSignal;
  /** When it is stopped, so are the programs that it started. It then has no terminal to ask on. */
  readonly endsChildren?: boolean;
}

export interface RunResult {
  readonly ok: boolean;
  readonly exitCode: number | null;
  readonly stdout: Buffer;
  readonly stderr: string;
}

const DEFAULT_TIMEOUT_SECONDS = 120;
const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Runs a program without a shell. Throws only if it is missing or too slow; the caller judges its exit code. */
export function runProgram(name: ProgramName, args: readonly string[], options: RunOptions = {}): Promise<RunResult> {
  const { cwd, input, env, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = options;
  return new Promise((resolve, reject) => {
    const detached = options.endsChildren === true && process.platform !== 'win32';
    const child = spawn(programCommand(name), args, { cwd, env: { ...process.env, ...env }, detached });
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    const end = (): void => {
      if (detached && child.pid) killGroup(child.pid);
      else child.kill('SIGKILL');
      // A grandchild, such as a login plugin, may hold the pipes open.
      child.stdout.destroy();
      child.stderr.destroy();
    };
    if (detached) child.on('close', endWithThisProcess(end));
    if (options.signal?.aborted) end();
    options.signal?.addEventListener('abort', end);
    const timer = setTimeout(() => {
      end();
      reject(startFailure(name, 'ETIMEDOUT', timeoutSeconds));
    }, timeoutSeconds * 1000);
    child.stdout.on('data', (chunk: Buffer) => stdout.push(chunk));
    child.stderr.on('data', (chunk: Buffer) => stderr.push(chunk));
    child.on('error', ({ code }: NodeJS.ErrnoException) => {
      clearTimeout(timer);
      reject(startFailure(name, code, timeoutSeconds));
    });
    child.on('close', (exitCode) => {
      clearTimeout(timer);
      // Its id may go to another process from here on.
      options.signal?.removeEventListener('abort', end);
      resolve({
        ok: exitCode === 0,
        exitCode,
        stdout: Buffer.concat(stdout),
        stderr: Buffer.concat(stderr).toString(),
      });
    });
    // A program that exits without reading its input says why through its exit code.
    child.stdin.on('error', () => {});
    child.stdin.end(input);
  });
}

/** `runProgram` for the synchronous stages. */
export function runProgramSync(name: ProgramName, args: readonly string[], options: RunOptions = {}): RunResult {
  const { cwd, input, env, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = options;
  const result = spawnSync(programCommand(name), args, {
    cwd,
    input,
    env: { ...process.env, ...env },
    timeout: timeoutSeconds * 1000,
    killSignal: 'SIGKILL',
    maxBuffer: Infinity,
  });
  const { code } = (result.error ?? {}) as NodeJS.ErrnoException;
  if (result.error && code !== 'EPIPE') throw startFailure(name, code, timeoutSeconds);
  return { ok: result.status === 0, exitCode: result.status, stdout: result.stdout, stderr: result.stderr.toString() };
}

function startFailure(name: ProgramName, code: string | undefined, timeoutSeconds: number): FleetwrightError {
  if (code === 'ETIMEDOUT') {
    return new FleetwrightError([
      error('program-timeout', `${name} did not finish within ${timeoutSeconds} s`, {
        hint: 'Check what it is waiting for, then run the command again.',
      }),
    ]);
  }
  const { enables, install } = PROGRAMS[name];
  const cause = code === 'ENOENT' ? 'was not found' : `could not be started (${code})`;
  return new FleetwrightError([
    error('program-missing', `${name} ${cause}; it is needed for ${enables}`, {
      hint: `Install it from ${install}, or set ${programSetting(name)} to its path.`,
    }),
  ]);
}

/**
 * Ctrl-C reaches only the terminal's own process group, so a program in a group of its own would go on without us and
 * without its limits. Gives the function that takes the listeners off again.
 */
function endWithThisProcess(end: () => void): () => void {
  const release = (): void => {
    for (const signal of ENDING_SIGNALS) process.off(signal, onSignal);
  };
  const onSignal = (signal: NodeJS.Signals): void => {
    release();
    end();
    // Listening has replaced the signal's own effect, which is to end this process.
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  };
  for (const signal of ENDING_SIGNALS) process.on(signal, onSignal);
  return release;
}

function killGroup(leader: number): void {
  try {
    process.kill(-leader, 'SIGKILL');
  } catch {
    // They have all ended.
  }
}
