// node scripts/compare-diff-with-flux.mjs REPO KUSTOMIZATION_FILE [COMMITS] [LAST]
// Replays a repository's history. For each commit, the objects that `diff` reports must be those that differ between
// two runs of the real `flux build`. KUSTOMIZATION_FILE holds the root Flux Kustomization. Works on a copy.
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { load, loadAll } from 'js-yaml';
import { fleetwright, scratchFolder } from '../bench/measure.mjs';

const [repo, rootFile, count = '20', last = 'HEAD'] = process.argv.slice(2);
if (!rootFile) {
  console.error('usage: node scripts/compare-diff-with-flux.mjs REPO KUSTOMIZATION_FILE [COMMITS] [LAST]');
  process.exit(2);
}

const cwd = scratchFolder();
const run = (command, ...args) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity });
const nameOf = ({ kind, namespace, name }) => `${kind}/${namespace ?? ''}/${name}`;

function checkOut(commit) {
  run('git', 'checkout', '-qf', commit);
  run('git', 'clean', '-qfdx');
}

function fluxObjects() {
  const remote = String.raw`^\s*-\s+["']?(https?://|ssh://|git@|github\.com)`;
  if (spawnSync('git', ['grep', '-qE', remote, '--', '*kustomization.y*ml'], { cwd }).status === 0) {
    throw new Error('flux build would fetch the remote bases of this commit');
  }
  const root = load(readFileSync(join(cwd, rootFile), 'utf8'));
  const { metadata, spec } = root;
  const source = `${spec.sourceRef.kind}/${spec.sourceRef.namespace ?? metadata.namespace}/${spec.sourceRef.name}=.`;
  const where = ['--namespace', metadata.namespace, '--path', spec.path, '--kustomization-file', rootFile];
  const output = run(
    'flux',
    'build',
    'ks',
    metadata.name,
    ...where,
    '--dry-run',
    '--recursive',
    '--local-sources',
    source,
  );
  const objects = [root, ...loadAll(output)].filter(Boolean);
  return new Map(objects.map((object) => [nameOf({ kind: object.kind, ...object.metadata }), object]));
}

function fluxChanges(before, after) {
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((name) => !isDeepStrictEqual(before.get(name), after.get(name)))
    .map((name) => `${!before.has(name) ? 'create' : after.has(name) ? 'update' : 'delete'} ${name}`);
}

function ourChanges(base) {
  const { command, args } = fleetwright('diff', '--base', base, '--format', 'json');
  return JSON.parse(run(command, ...args)).changes.map((change) => `${change.action} ${nameOf(change)}`);
}

run('git', 'clone', '-q', '--shared', resolve(repo), '.');
const [first, ...commits] = run('git', 'rev-list', '--first-parent', '--reverse', `-${Number(count) + 1}`, last)
  .trim()
  .split('\n');
checkOut(first);
let [base, before] = [first, fluxObjects()];
for (const commit of commits) {
  checkOut(commit);
  const ours = ourChanges(base).sort();
  const after = fluxObjects();
  const theirs = fluxChanges(before, after).sort();
  const agree = isDeepStrictEqual(ours, theirs);
  console.log(`${commit.slice(0, 10)} ${agree ? 'same' : 'DIFFERENT'}: ${theirs.length} of ${after.size} objects`);
  if (!agree) {
    console.log({ ours, theirs });
    process.exitCode = 1;
  }
  [base, before] = [commit, after];
}
