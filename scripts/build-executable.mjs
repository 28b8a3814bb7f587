// Puts the built package into a copy of the Node that runs this, as release/fleetwright. Run scripts/build.mjs first.
import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import postject from 'postject';

const FOLDERS = ['assets', 'schemas', 'dist/cli', 'dist/web'];
/** Node looks for this text in its own file to learn that it holds an application. */
const FUSE = 'NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2';

const shared = Object.entries(process.config.variables).some(
  ([name, value]) => name.startsWith('node_shared') && String(value) === 'true',
);
if (shared) {
  console.error(`${process.execPath} needs shared libraries of its own, so a copy would not run on other machines.`);
  console.error('Run this with a Node from nodejs.org.');
  process.exit(1);
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
mkdirSync('release', { recursive: true });
const scratch = mkdtempSync('release/.build-');
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

const files = FOLDERS.flatMap((folder) =>
  readdirSync(folder, { recursive: true }).map((path) => `${folder}/${path.replaceAll('\\', '/')}`),
)
  .filter((path) => statSync(path).isFile())
  .concat('package.json')
  .sort();
const [list, settings, blob, program] = ['files.json', 'sea.json', 'blob', 'program'].map((name) =>
  join(scratch, name),
);
const assets = { ...Object.fromEntries(files.map((path) => [path, path])), 'files.json': list };
writeFileSync(list, JSON.stringify(files));
writeFileSync(
  settings,
  JSON.stringify({ main: 'dist/cli/main.js', output: blob, assets, disableExperimentalSEAWarning: true }),
);
execFileSync(process.execPath, ['--experimental-sea-config', settings], { stdio: 'pipe' });

// macOS runs no program whose signature does not match.
const sign = (...args) => process.platform === 'darwin' && execFileSync('codesign', [...args, program]);
copyFileSync(process.execPath, program);
chmodSync(program, 0o755);
sign('--remove-signature');
await postject.inject(program, 'NODE_SEA_BLOB', readFileSync(blob), {
  sentinelFuse: FUSE,
  machoSegmentName: 'NODE_SEA',
});
sign('--sign', '-');

const target = `release/fleetwright${process.platform === 'win32' ? '.exe' : ''}`;
renameSync(program, target);
copyFileSync('dist/licenses.txt', 'release/licenses.txt');
console.log(`Wrote ${target}, with Node ${process.versions.node} for ${process.platform}-${process.arch}.`);
