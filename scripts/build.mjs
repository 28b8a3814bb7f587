import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { buildCli } from './build-cli.mjs';
import { buildWeb } from './build-web.mjs';
import { writeLicenses } from './licenses.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const node = {
  absWorkingDir: root,
  bundle: true,
  metafile: true,
  platform: 'node',
  format: 'esm',
  target: 'node20.19',
};
// Heavy libraries are loaded with `require` when first needed, since their callers cannot wait for an import.
const REQUIRE =
  "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);";

for (const folder of ['cli', 'lib', 'web'])
  rmSync(new URL(`../dist/${folder}`, import.meta.url), { recursive: true, force: true });

const builds = await Promise.all([
  buildCli(node),
  // The library hands out zod schemas, so it shares that package with its callers.
  build({ ...node, entryPoints: ['src/index.ts'], outdir: 'dist/lib', external: ['zod'], banner: { js: REQUIRE } }),
  buildWeb(),
]);
writeLicenses(
  root,
  builds.flat().flatMap(({ metafile }) => Object.keys(metafile.inputs)),
);
