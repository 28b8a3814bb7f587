import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fleetwright, race, ratio, scratchFolder } from '../measure.mjs';

const REMOTE_ITEM = /^ *- +(?:path: *)?["']?(?:[\w.-]+=)?(?:https?:\/\/|ssh:\/\/|git@|git::|github\.com[/:]).*$/gm;

/** `check` on all clusters of the repository that `--repo` names, beside one `flux build` for each Kustomization. */
export default function suite({ repo, runs }) {
  if (!repo) return [];
  const copy = offlineCopy(repo);
  const definitions = definitionsIn(copy);
  const folder = scratchFolder();
  const commands = definitions.map((definition, index) => {
    writeFileSync(join(folder, `${index}.yaml`), JSON.stringify(definition));
    const { metadata, spec } = definition;
    const args = [metadata.name, '-n', metadata.namespace, '--path', spec.path ?? '.'];
    args.push('--kustomization-file', join(folder, `${index}.yaml`));
    return `flux build kustomization --dry-run ${args.map((arg) => `'${arg.replaceAll("'", "'\\''")}'`).join(' ')}`;
  });
  // A build that fails for want of a remote resource ends early, which favours flux.
  writeFileSync(join(folder, 'build.sh'), ['flux --version || exit 127', ...commands].join('\n'));
  const flux = { command: 'sh', args: [join(folder, 'build.sh')], cwd: copy, exitCodes: [0, 1] };
  const times = race({ ours: { ...fleetwright('check', '-p', repo), exitCodes: [0, 1] }, flux }, runs);
  return [ratio('check the given repository', times.ours, `flux build, ${commands.length} times`, times.flux, 0.1)];
}

/** flux rewrites kustomization files in place, and would download every URL in them. */
function offlineCopy(repo) {
  const copy = join(scratchFolder(), 'repo');
  cpSync(repo, copy, { recursive: true, filter: (path) => basename(path) !== '.git' });
  for (const file of readdirSync(copy, { recursive: true }).filter((path) => /kustomization\.ya?ml$/.test(path))) {
    writeFileSync(join(copy, file), readFileSync(join(copy, file), 'utf8').replace(REMOTE_ITEM, ''));
  }
  return copy;
}

/** Each cluster's Kustomizations that read the repository, as their parents render them. */
function definitionsIn(folder) {
  const { command, args } = fleetwright('render', '-p', folder, '--kind', 'Kustomization', '--format', 'json');
  const { clusters, diagnostics } = JSON.parse(spawnSync(command, args, { maxBuffer: Infinity }).stdout);
  const remote = diagnostics.find(({ code }) => code === 'remote-base');
  if (remote) throw new Error(`flux would use the network for ${remote.file}:${remote.line}`);
  return clusters.flatMap(({ kustomizations }) => {
    const objects = kustomizations.flatMap((one) => one.objects);
    return kustomizations
      .filter(({ status }) => status !== 'external')
      .flatMap(
        ({ name, namespace }) =>
          objects.find(({ metadata }) => metadata.name === name && metadata.namespace === namespace) ?? [],
      );
  });
}
