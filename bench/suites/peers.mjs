import { spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, posix } from 'node:path';
import { fleetwright, race, ratio, scratchFolder } from '../measure.mjs';
import { clustersIn, offlineCopy } from '../real-repository.mjs';

const TWICE_AS_FAST = 0.5;
const isOnPath = (program) => spawnSync('sh', ['-c', `command -v ${program}`]).status === 0;

/**
 * `check` and `render` on the repository that `--repo` names, beside each peer that is on PATH. Only flux-local finds
 * the Kustomizations itself. The others are given each folder once, and neither patch nor substitute for a cluster.
 */
export default async function suite({ repo, schemas, runs }) {
  if (!repo) return [];
  const copy = await offlineCopy(repo);
  const clusters = clustersIn(copy);
  const paths = clusters.flatMap(({ definitions }) => definitions.map(({ spec }) => posix.join(spec.path ?? '.', '.')));
  const folders = [...new Set(paths)].filter((path) => existsSync(join(copy, path, 'kustomization.yaml')));

  const peers = Object.entries({
    ...(schemas && validators(copy, folders, schemas)),
    'flux-build': {
      ours: 'render',
      command: 'flux-build',
      args: ['--cache', 'none', ...folders],
      // It cannot be told to leave charts alone, so it is shown no release.
      cwd: await offlineCopy(repo, (text) => text.replace(/\bHelmRelease\b/g, 'HelmReleaze')),
    },
    'flux-local': {
      ours: 'render',
      command: 'sh',
      args: [
        '-ec',
        'for entry; do flux-local build all --no-enable-helm --no-skip-crds --no-skip-secrets "$entry"; done',
        'sh',
        ...clusters.map(({ entries }) => entries[0]),
      ],
      cwd: copy,
    },
  }).filter(([program]) => isOnPath(program));

  const times = race(
    {
      check: { ...fleetwright('check', '-p', copy, ...(schemas ? ['--schemas', schemas] : [])), exitCodes: [0, 1] },
      render: { ...fleetwright('render', '-p', copy), exitCodes: [0, 1] },
      ...Object.fromEntries(peers.filter(([program, peer]) => works(program, peer))),
    },
    runs,
  );
  return peers.flatMap(([program, { ours, name = program }]) =>
    times[program] ? ratio(`${ours} the given repository`, times[ours], name, times[program], TWICE_AS_FAST) : [],
  );
}

/** `kustomize build` on every core, piped into one validator. Flux builds with no load restriction. */
function validators(cwd, folders, schemas) {
  const list = join(scratchFolder(), 'folders');
  writeFileSync(list, folders.join('\0'));
  const output = scratchFolder();
  // Each build gets a file, since two that wrote to one pipe at once would be mixed.
  const build = `kustomize build --load-restrictor LoadRestrictionsNone "$1" >"$0/$$.yaml" && echo --- >>"$0/$$.yaml"`;
  const builds = `rm -f "$1"/*; xargs -0 -n1 -P${availableParallelism()} sh -c '${build}' "$1" <"$0" || exit 2`;
  const piped = (program, flags) => ({
    ours: 'check',
    name: `kustomize build, ${folders.length} times, and ${program}`,
    command: 'sh',
    args: ['-c', `${builds}; cat "$1"/* | ${program} ${flags}`, list, output, schemas],
    cwd,
    // Variables that are not substituted make some objects invalid.
    exitCodes: [0, 1],
  });
  const schemaIn = (group) => `-schema-location "$2/${group}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json"`;
  return {
    'flux-schema': piped('flux-schema', 'validate --schema-location "$2" --skip-missing-schemas'),
    kubeconform: piped('kubeconform', `-ignore-missing-schemas ${schemaIn('{{.Group}}')} ${schemaIn('core')}`),
  };
}

/** A peer that gives up on a repository has no time to compare with. */
function works(program, peer) {
  try {
    return race({ peer }, 1);
  } catch (caught) {
    console.error(`${program} is left out, since it fails here: ${caught.message.trim().split('\n').at(-1)}`);
    return false;
  }
}
