import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** Runs a program without blocking, so that servers inside the test process can answer it. */
export function run(command, args, { cwd, env, input } = {}) {
  return new Promise((resolve, reject) => {
    const child = spawn(command, args, { cwd, env: { ...process.env, ...env } });
    const out = [];
    const err = [];
    child.stdout.on('data', (chunk) => out.push(chunk));
    child.stderr.on('data', (chunk) => err.push(chunk));
    child.stdin.on('error', () => {});
    child.stdin.end(input);
    child.on('error', reject);
    child.on('close', (code) =>
      resolve({ code, stdout: Buffer.concat(out).toString(), stderr: Buffer.concat(err).toString() }),
    );
  });
}

/** Like `run`, for a step that must work. Gives its standard output. */
export async function mustRun(command, args, options) {
  const { code, stdout, stderr } = await run(command, args, options);
  if (code !== 0) throw new Error(`${command} ${args.join(' ')} exited with ${code}:\n${stderr}${stdout}`);
  return stdout;
}

/** Runs the bundled CLI. */
export function fleetwright(args, options) {
  return run(process.execPath, [CLI, ...args], options);
}

/** Runs the bundled CLI with `--format json`, and gives the document's fields beside the exit code. */
export async function fleetwrightJson(args, options) {
  const { code, stdout, stderr } = await fleetwright([...args, '--format', 'json'], options);
  if (stdout === '') throw new Error(`no JSON on standard output (exit ${code}):\n${stderr}`);
  return { code, ...JSON.parse(stdout) };
}
