import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { commitAll } from '../git.mjs';
import { fleetwright, race, ratio, scratchFolder } from '../measure.mjs';

const RELEASES = 100;

const kustomization = (name, path) => `---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: ${name}, namespace: flux-system}
spec: {interval: 10m, prune: true, path: ${path}, sourceRef: {kind: GitRepository, name: flux-system}}
`;

const SOURCE = `apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: flux-system, namespace: flux-system}
spec: {interval: 1m, url: "https://git.example.com/fleet", ref: {branch: main}}
`;

const valuesOf = (name) => `{replicaCount: 2, image: {repository: registry.example.com/${name}, tag: 1.0.0}}`;

const release = (name) => `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: ${name}, namespace: default}
spec:
  interval: 10m
  chart: {spec: {chart: ./charts/web, sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system}}}
  values: ${valuesOf(name)}
`;

/** One cluster, in which each release has its own values for the chart that `helm create` writes. */
function repository(names) {
  const folder = scratchFolder();
  const files = [
    ['clusters/lab/flux-system/gotk-sync.yaml', SOURCE + kustomization('flux-system', './clusters/lab')],
    ['clusters/lab/apps.yaml', kustomization('apps', './apps')],
    ...names.map((name) => [`apps/${name}.yaml`, release(name)]),
    ...names.map((name) => [`values/${name}.txt`, valuesOf(name)]),
    ['charts/.keep', ''],
  ];
  for (const [path, text] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  execFileSync('helm', ['create', 'charts/web'], { cwd: folder });
  commitAll(folder);
  return folder;
}

export default function suite({ runs }) {
  const names = Array.from({ length: RELEASES }, (_, index) => `web-${index}`);
  const cwd = repository(names);
  const edited = join(cwd, 'apps/web-7.yaml');
  writeFileSync(edited, readFileSync(edited, 'utf8').replace('1.0.0', '1.0.1'));

  const ours = (...args) => ({ ...fleetwright(...args), cwd });
  const warm = { ...ours('render', '--helm'), env: { FLEETWRIGHT_CACHE_DIR: scratchFolder() } };
  const diff = ours('diff', '--helm', '--base', 'HEAD');
  const outputOf = ({ command, args }) =>
    execFileSync(command, args, { cwd, env: { ...process.env, ...warm.env }, encoding: 'utf8', stdio: 'pipe' });
  if (outputOf(warm).match(/^kind: Deployment/gm)?.length !== RELEASES) throw new Error('render missed a release');
  if (!outputOf(diff).includes('Deployment')) throw new Error("diff missed the change to the chart's objects");

  const calls = `xargs -P ${Math.max(2, availableParallelism())} -I % helm template % charts/web -f values/%.txt`;
  const helm = { command: 'sh', args: ['-c', `printf '%s\\n' ${names.join(' ')} | ${calls}`], cwd };
  const hasPeer = spawnSync('flux-local', ['--help']).status === 0;
  const peer = { command: 'flux-local', args: ['build', 'all', '--enable-helm', 'clusters/lab'], cwd };
  const times = race(
    { plain: ours('render'), warm, diff, cold: ours('render', '--helm'), helm, ...(hasPeer && { peer }) },
    runs,
  );
  const work = `render --helm, ${RELEASES} releases`;
  return [
    ratio(`${work}, warm`, times.warm, 'render', times.plain, 2),
    ratio(`${work}, cold`, times.cold, 'helm template calls', times.helm, 1.2),
    ...(hasPeer ? [ratio(`${work}, cold`, times.cold, 'flux-local build all', times.peer)] : []),
    ratio('diff --helm of one of them, cold', times.diff, 'render', times.plain, 3),
  ];
}
