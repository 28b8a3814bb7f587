import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { build } from 'esbuild';

/** dist/cli: the launcher, one bundle with its dependencies, and that bundle's bytecode. */
export async function buildCli(common) {
  // CommonJS, because Node's module loader for ESM costs more than some commands do.
  const options = { ...common, format: 'cjs' };
  await build({ ...options, entryPoints: ['src/cli/main.cts', 'src/cli/bytecode.ts'], outdir: 'dist/cli' });
  const { outputFiles, metafile } = await build({
    ...options,
    entryPoints: ['src/cli/run.ts'],
    write: false,
    minifySyntax: true,
    minifyWhitespace: !process.env.FLEETWRIGHT_READABLE_BUILD,
    // A module that is imported dynamically is still set up only then, so a run pays only for its own command.
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': '__url' },
    banner: {
      js: `(function(require,__file){'use strict';const __url=require('node:url').pathToFileURL(__file).href;`,
    },
    footer: { js: '})' },
  });
  const source = outputFiles[0].text;
  const write = (name, content) => writeFileSync(`${common.absWorkingDir}/dist/cli/${name}`, content);
  write('package.json', '{ "type": "commonjs" }\n');
  write('bundle.js', source);
  execFileSync(process.execPath, ['scripts/bytecode.mjs'], { cwd: common.absWorkingDir, stdio: 'pipe' });
  return { metafile };
}
