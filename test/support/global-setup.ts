import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CONDA_PACKAGES, DEBIAN_PACKAGES, findProgram, lacks } from './programs.js';

const root = fileURLToPath(new URL('../..', import.meta.url));

function providePrograms() {
  const prefix = join(root, '.tools');
  process.env.PATH = `${join(prefix, 'bin')}${delimiter}${process.env.PATH}`;
  if (lacks(...Object.keys(CONDA_PACKAGES)) && findProgram('micromamba')) {
    console.log('Installing the programs that tests need into .tools/');
    const channel = ['--override-channels', '-c', 'conda-forge'];
    spawnSync('micromamba', ['create', '-y', '-q', '-p', prefix, ...channel, ...Object.values(CONDA_PACKAGES)], {
      stdio: 'inherit',
    });
  }
  const remedies = (packages, command) =>
    Object.entries(packages)
      .filter(([name]) => lacks(name))
      .map(([name, spec]) => `  ${name}: ${command} ${spec}`);
  const missing = [
    ...remedies(CONDA_PACKAGES, 'micromamba install -c conda-forge'),
    ...remedies(DEBIAN_PACKAGES, 'apt-get install'),
  ];
  if (missing.length === 0) return '';
  if (process.env.CI) throw new Error(`CI may skip no test, but these programs are missing:\n${missing.join('\n')}`);
  return `Tests that need these programs were skipped:\n${missing.join('\n')}`;
}

export default function setup() {
  const skipped = providePrograms();
  execFileSync(process.execPath, [join(root, 'scripts/build.mjs')], { stdio: 'inherit' });

  // Tests get their own temporary folder, and none of the developer's logins, clusters, caches or git settings.
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'fw-')));
  Object.assign(process.env, {
    TMPDIR: scratch,
    FLEETWRIGHT_CACHE_DIR: join(scratch, 'cache'),
    DOCKER_CONFIG: join(scratch, 'docker'),
    HELM_CONFIG_HOME: join(scratch, 'helm'),
    KUBECONFIG: join(scratch, 'kubeconfig'),
    GIT_CONFIG_GLOBAL: join(scratch, 'gitconfig'),
    NO_COLOR: '1',
  });
  return async () => {
    // This takes seconds, in which vitest must be able to hear its last worker end.
    await rm(scratch, { recursive: true, force: true });
    if (skipped) console.log(skipped);
  };
}
