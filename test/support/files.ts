import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { ROOT } from './cli.js';

/** Writes files below `folder`: text as it is, an object as JSON (which is YAML), and `null` removes. */
export function writeTree(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    const target = join(folder, path);
    mkdirSync(dirname(target), { recursive: true });
    if (content === null) rmSync(target, { recursive: true });
    else
      writeFileSync(
        target,
        typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content, null, 2),
      );
  }
  return folder;
}

/** A new folder, outside any git repository, that is removed after the run. */
export function tempFolder(files = {}) {
  return writeTree(mkdtempSync(join(tmpdir(), 't-')), files);
}

/** A temporary copy of a folder of this repository, such as `examples/fleet`. */
export function tempCopy(path) {
  const folder = tempFolder();
  cpSync(join(ROOT, path), folder, { recursive: true });
  return folder;
}

/** The text of every file below `folder`, by relative path. */
export function readTree(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .filter((path) => !path.startsWith('.git/'));
  return Object.fromEntries(files.sort().map((path) => [path, readFileSync(join(folder, path), 'utf8')]));
}

/** Replaces text that must be there. */
export function editFile(folder, path, from, to) {
  const before = readFileSync(join(folder, path), 'utf8');
  const after = before.replace(from, () => to);
  if (after === before) throw new Error(`${path} does not hold ${from}`);
  writeFileSync(join(folder, path), after);
}

export function git(folder, ...args) {
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
  return execFileSync('git', [...identity, ...args], { cwd: folder, encoding: 'utf8', stdio: 'pipe' }).trim();
}

/** Commits everything in `folder`, making it a repository first if need be. Gives the commit's id. */
export function commitAll(folder, message = 'Change') {
  git(folder, 'init', '-q', '-b', 'main');
  git(folder, 'add', '-A');
  git(folder, 'commit', '-q', '--allow-empty', '-m', message);
  return git(folder, 'rev-parse', 'HEAD');
}
