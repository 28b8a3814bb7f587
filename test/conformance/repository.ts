// Turns the steps of a scenario into commits and published charts. A live run and a replay both use it.
import { existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { commitAll, git, writeTree } from '../support/files.js';
import { yamlFiles } from '../support/flux-repo.js';

/** `seal(text, {path, only})` gives the ciphertext of a file that a step marks as `sealed`. */
export function openRepository({ name }, servers, seal) {
  const folder = join(servers.repositories, name);
  const words = Object.entries({ SCENARIO: name, ...servers.hosts });
  const fill = (text) => words.reduce((filled, [word, value]) => filled.replaceAll(word, value), text);
  const textOf = (content) => fill(yamlFiles({ content }).content);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  git(folder, 'init', '-q', '-b', 'main');
  git(folder, 'remote', 'add', 'origin', `http://${servers.host}/git/${name}`);

  async function write(root, files) {
    for (const [path, content] of Object.entries(files)) {
      const target = join(root, path);
      if (content?.submodule) {
        checkOutSubmodule(path, `${name}-${content.submodule}`);
        continue;
      }
      rmSync(target, { recursive: true, force: true });
      if (typeof content?.link === 'string') {
        mkdirSync(dirname(target), { recursive: true });
        symlinkSync(content.link, target);
      } else if (content?.sealed)
        writeTree(root, { [path]: await seal(textOf(content.sealed), { path, only: content.only }) });
      else if (content !== null) writeTree(root, { [path]: textOf(content) });
    }
  }

  function checkOutSubmodule(path, other) {
    const source = join(servers.repositories, other);
    if (existsSync(join(folder, path))) return git(join(folder, path), 'pull', '-q', source, 'main');
    git(folder, '-c', 'protocol.file.allow=always', 'submodule', '-q', 'add', source, path);
    git(folder, 'submodule', '-q', 'set-url', path, `http://${servers.host}/git/${other}`);
  }

  return {
    folder,
    /** Gives the step's commit. */
    async take({ files = {}, others = {}, branches = {}, charts = [], tag }) {
      for (const chart of charts) await servers.publish(JSON.parse(fill(JSON.stringify(chart))));
      for (const [other, content] of Object.entries(others)) {
        await write(`${folder}-${other}`, content);
        commitAll(`${folder}-${other}`);
      }
      await write(folder, files);
      const commit = commitAll(folder);
      if (tag) git(folder, 'tag', tag);
      for (const [branch, content] of Object.entries(branches)) {
        git(folder, 'switch', '-q', '-c', branch);
        await write(folder, content);
        commitAll(folder);
        git(folder, 'switch', '-q', 'main');
      }
      return commit;
    },
  };
}
