import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fleetwright, race, ratio, scratchFolder } from '../measure.mjs';
import { clustersIn, offlineCopy } from '../real-repository.mjs';

/** `check` on all clusters of the repository that `--repo` names, beside one `flux build` for each Kustomization. */
export default async function suite({ repo, runs }) {
  if (!repo) return [];
  const copy = await offlineCopy(repo);
  const definitions = clustersIn(copy).flatMap((cluster) => cluster.definitions);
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
  const row = ratio('check the given repository', times.ours, `flux build, ${commands.length} times`, times.flux, 0.1);
  return [{ ...row, maxMebibytes: 300 }];
}
