import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

/** Starts slow-registry.mjs for the rest of this run, and gives its host and port. */
export async function startRegistry(delayMs) {
  const script = fileURLToPath(new URL('slow-registry.mjs', import.meta.url));
  const registry = spawn(process.execPath, [script, String(delayMs)], { stdio: ['ignore', 'pipe', 'inherit'] });
  process.on('exit', () => registry.kill());
  const port = Number(await once(registry.stdout, 'data'));
  registry.stdout.destroy();
  registry.unref();
  return `127.0.0.1:${port}`;
}
