import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { buildWeb } from './build-web.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const node = { absWorkingDir: root, bundle: true, platform: 'node', format: 'esm', target: 'node20.19' };

for (const folder of ['cli', 'lib', 'web'])
  rmSync(new URL(`../dist/${folder}`, import.meta.url), { recursive: true, force: true });

await Promise.all([
  // One chunk per command, dependencies included: a run loads only the code that it uses.
  build({
    ...node,
    entryPoints: ['src/cli/main.ts'],
    outdir: 'dist/cli',
    splitting: true,
    minifySyntax: true,
    minifyWhitespace: !process.env.FLEETWRIGHT_READABLE_BUILD,
    // Bundled CommonJS dependencies call require() for Node's own modules.
    banner: {
      js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
    },
  }),
  build({ ...node, entryPoints: ['src/index.ts'], outdir: 'dist/lib', packages: 'external' }),
  buildWeb(),
]);
