// A real repository, made fit for peers that download whatever it names.
import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { commitAll } from './git.mjs';
import { fleetwright, scratchFolder } from './measure.mjs';
import { startRegistry } from './start-registry.mjs';

const REMOTE_ITEM = /^ *- +(?:path: *)?["']?(?:[\w.-]+=)?(?:https?:\/\/|ssh:\/\/|git@|git::|github\.com[/:]).*$/gm;
const SOURCE_HOST = /(\burl: *["']?\w+:\/\/)[^/\s"']+/g;

/** A copy with no remote resources, whose sources are all on loopback. `edit` may change each YAML file further. */
export async function offlineCopy(repo, edit = (text) => text) {
  const host = await startRegistry(0);
  const copy = join(scratchFolder(), 'repo');
  cpSync(repo, copy, { recursive: true, verbatimSymlinks: true, filter: (path) => basename(path) !== '.git' });
  for (const entry of readdirSync(copy, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile() || !/\.ya?ml$/.test(entry.name)) continue;
    const file = join(entry.parentPath, entry.name);
    const text = readFileSync(file, 'utf8').replace(SOURCE_HOST, `$1${host}`);
    writeFileSync(file, edit(entry.name.startsWith('kustomization.') ? text.replace(REMOTE_ITEM, '') : text));
  }
  commitAll(copy);
  return copy;
}

/** Each cluster of such a copy, with the Kustomizations that read the repository, as their parents render them. */
export function clustersIn(copy) {
  const { command, args } = fleetwright('render', '-p', copy, '--format', 'json');
  const output = spawnSync(command, args, { maxBuffer: Infinity, encoding: 'utf8' }).stdout;
  // A variable whose value starts with "*" would make flux read an alias.
  const { clusters, diagnostics } = JSON.parse(output.replace(/\*\*(?:MASKED|SOPS)\*\*/g, 'hidden'));
  const remote = diagnostics.find(({ code }) => code === 'remote-base');
  if (remote) throw new Error(`a peer would use the network for ${remote.file}:${remote.line}`);
  return clusters.map(({ name, entries, kustomizations }) => {
    const objects = kustomizations.flatMap((one) => one.objects).filter(({ kind }) => kind === 'Kustomization');
    const definitions = kustomizations
      .filter(({ status }) => status !== 'external')
      .flatMap(
        (one) =>
          objects.find(({ metadata }) => metadata.name === one.name && metadata.namespace === one.namespace) ?? [],
      );
    return { name, entries, definitions };
  });
}
