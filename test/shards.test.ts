import { beforeAll, describe, expect, it } from 'vitest';
import { fleetwrightJson } from './support/cli.js';
import { cluster, deployment, kustomization } from './support/diff.js';
import { commitAll, editFile, tempCopy, tempFolder, writeTree } from './support/files.js';
import { yamlFiles } from './support/flux-repo.js';

function editedProject() {
  const folder = tempCopy('examples/fleet');
  commitAll(folder);
  editFile(folder, 'templates/shop/web/service.yaml', 'port: 80', 'port: eighty');
  return folder;
}

/** One cluster goes and one comes, so the others' places in the list differ between the two sides. */
function editedRepository() {
  const clusters = (...names) => Object.assign({}, ...names.map((name) => cluster(name, [kustomization('app')])));
  const folder = tempFolder(yamlFiles({ ...clusters('a', 'b', 'c'), 'app/web.yaml': deployment('web') }));
  commitAll(folder);
  const edits = yamlFiles({ ...clusters('d'), 'app/web.yaml': deployment('web', 'web:2.0.0', { replicas: 'two' }) });
  return writeTree(folder, { ...edits, 'clusters/a': null });
}

/** An entry that names several clusters, once for each. */
const perCluster = (entries) =>
  entries.flatMap(({ clusters, ...entry }) => clusters.map((name) => JSON.stringify([name, entry])));

const ENTRIES = {
  render: ({ clusters }) => clusters.map((rendered) => JSON.stringify(rendered)),
  // A message counts the objects that share the fault, and a shard sees fewer of them.
  check: ({ diagnostics }) => perCluster(diagnostics.map(({ message: _message, ...finding }) => finding)),
  'diff --base HEAD': ({ changes }) => perCluster(changes),
};

describe.each([
  ['a project', editedProject],
  ['a Flux repository', editedRepository],
])('the shards of %s', (_kind, create) => {
  let cwd: string;
  beforeAll(() => {
    cwd = create();
  });

  it.each(Object.keys(ENTRIES))('add up to one whole run of %s', async (command) => {
    const run = async (...flags) => ENTRIES[command](await fleetwrightJson([...command.split(' '), ...flags], { cwd }));
    const [whole, first, second] = await Promise.all([run(), run('--shard', '1/2'), run('--shard', '2/2')]);
    expect(Math.min(first.length, second.length)).toBeGreaterThan(0);
    expect([...first, ...second].sort()).toEqual(whole.sort());
  });
});

it.each(['check', 'build --check'])(
  'reports the output of a cluster that is gone in one shard of %s',
  async (command) => {
    const cwd = tempCopy('examples/fleet');
    await fleetwrightJson(['build'], { cwd });
    const staleIn = async (shard) => {
      const { diagnostics } = await fleetwrightJson([...command.split(' '), '--shard', shard], { cwd });
      return diagnostics.filter(({ code }) => code === 'stale-output').flatMap(({ clusters }) => clusters);
    };
    expect(await Promise.all([staleIn('1/2'), staleIn('2/2')])).toEqual([[], []]);

    writeTree(cwd, { 'clusters/staging': null });
    await fleetwrightJson(['build', '--shard', '1/2'], { cwd });
    expect(await Promise.all([staleIn('1/2'), staleIn('2/2')])).toEqual([['staging'], []]);
  },
);
