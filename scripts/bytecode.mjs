// Runs the bundle through its common commands, then saves the bytecode that V8 made on the way. Saving all of it
// would cost every run more to load than the rare paths cost to compile.
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { Script } from 'node:vm';

const CALLS = [
  'check',
  'render',
  'build --dry-run --compatibility 1.0',
  'images list',
  'diff --base-dir assets/init/project',
];

const file = resolve('dist/cli/bundle.js');
const { sealBytecode, tuneV8 } = createRequire(file)('./bytecode.js');
tuneV8();
const source = readFileSync(file);
const script = new Script(source.toString());
const start = script.runInThisContext();
for (const call of CALLS) {
  process.argv = [process.execPath, file, '-p', 'examples/fleet', ...call.split(' ')];
  setImmediate(start, createRequire(file), file);
  await once(process, 'beforeExit');
}
writeFileSync('dist/cli/bundle.bytecode', sealBytecode(script.createCachedData(), source));
process.exitCode = 0;
