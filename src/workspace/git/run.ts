import { fail } from '../../diagnostics/diagnostic.js';
import { type RunResult, runProgram, runProgramSync } from '../../tools/run.js';

// Reading must never take the index's lock from the user's own git, nor wait for a password.
const ENVIRONMENT = { GIT_OPTIONAL_LOCKS: '0', GIT_TERMINAL_PROMPT: '0', LC_ALL: 'C' };
const LITERAL = '--literal-pathspecs';

/** For a command whose exit code is part of its answer. */
export function runGit(folder: string, args: readonly string[], input?: string): RunResult {
  return runProgramSync('git', [LITERAL, ...args], { cwd: folder, env: ENVIRONMENT, input });
}

export function refused(args: readonly string[], { stderr }: RunResult): never {
  return fail('git-failed', `git ${args[0]} failed: ${stderr.trim()}`, {
    hint: 'Check that `git status` works in this folder.',
  });
}

/** The output of a git command that must work. Users' text may only follow `--` or `--end-of-options`. */
export function git(folder: string, args: readonly string[], input?: string): Buffer {
  const result = runGit(folder, args, input);
  return result.ok ? result.stdout : refused(args, result);
}

/** The same, for commands that can run beside one another. */
export async function gitAsync(folder: string, args: readonly string[]): Promise<Buffer> {
  const result = await runProgram('git', [LITERAL, ...args], { cwd: folder, env: ENVIRONMENT });
  return result.ok ? result.stdout : refused(args, result);
}

/** The answer to a question that may have none. Git says "none" with exit code 1, and "broken" with 128. */
export function ask(folder: string, args: readonly string[]): string | undefined {
  const result = runGit(folder, args);
  if (result.ok) return result.stdout.toString().trim();
  return result.exitCode === 1 ? undefined : refused(args, result);
}

/** The items of an output that was asked for with `-z`. */
export function records(output: Buffer): string[] {
  return output.toString().split('\0').slice(0, -1);
}
