import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { buildCli } from './build-cli.mjs';
import { buildWeb } from './build-web.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const node = { absWorkingDir: root, bundle: true, platform: 'node', format: 'esm', target: 'node20.19' };
// Heavy libraries are loaded with `require` when first needed, since their callers cannot wait for an import.
const REQUIRE =
  "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);";

for (const folder of ['cli', 'lib', 'web'])
  rmSync(new URL(`../dist/${folder}`, import.meta.url), { recursive: true, force: true });

await Promise.all([
  buildCli(node),
  build({ ...node, entryPoints: ['src/index.ts'], outdir: 'dist/lib', packages: 'external', banner: { js: REQUIRE } }),
  buildWeb(),
]);
