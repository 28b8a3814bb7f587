import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { loadCommand } from '../src/cli/load-command.js';
import { createProgram } from '../src/cli/program.js';
import { CLI, mustRun, ROOT } from './support/cli.js';
import { commitAll, tempFolder } from './support/files.js';
import { executable } from './support/ship.js';

const FENCED = /^ *```(\w*)\n(.*?)^ *```$/gms;
/** These need the network, and `npm test` would run this file again. package.test.ts covers installing. */
const NOT_RUN = /^\s*(?:npm|git clone) /;

const pages = [...readdirSync(ROOT), ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`)].filter((path) =>
  path.endsWith('.md'),
);
const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const blocksOf = (page) => [...read(page).matchAll(FENCED)].map(([, language, body]) => ({ language, body }));
const proseOf = (page) => read(page).replace(FENCED, '');

describe('sh blocks', () => {
  const launcher = executable('fleetwright', `#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@"\n`);
  const env = { PATH: `${dirname(launcher)}${delimiter}${process.env.PATH}` };
  const scriptsOf = (page) => blocksOf(page).filter(({ language }) => language === 'sh');

  // The README's commands run at the repository's root, and the manual's in examples/fleet.
  it.each(pages.filter((page) => scriptsOf(page).length > 0))('of %s run as written', async (page) => {
    const root = tempFolder();
    cpSync(join(ROOT, 'examples'), join(root, 'examples'), { recursive: true });
    symlinkSync(join(ROOT, 'dist'), join(root, 'dist'));
    commitAll(root);
    const cwd = page.startsWith('docs/') ? join(root, 'examples/fleet') : root;
    for (const { body } of scriptsOf(page)) {
      const lines = body.split('\n').filter((line) => !NOT_RUN.test(line));
      await mustRun('sh', ['-ec', lines.join('\n')], { cwd, env });
    }
  });
});

describe('commands that are shown', async () => {
  const program = createProgram();
  for (const command of program.commands) await loadCommand(command);
  const lineage = (command) => (command ? [command, ...lineage(command.parent)] : []);
  const family = (command) => [command, ...command.commands.flatMap(family)];

  /** The arguments of each call in a text, up to a comment, a pipe or a redirection. */
  function callsIn(text) {
    const calls = text.replaceAll('\\\n', ' ').matchAll(/(?:^ *|[$|&] |<\(|npx (?:--\S+ )*)fleetwright (.*)/gm);
    return [...calls].map(([, call]) => call.split(/ [#|>&]|\)$/)[0].match(/(?:"[^"]*"|'[^']*'|\S)+/g));
  }

  /** The words of a call that the program does not know. */
  function unknownWords(call) {
    const words = call[0] === 'help' ? call.slice(1) : [...call];
    const unknown = [];
    let command = program;
    while (words.length > 0) {
      const word = words.shift();
      if (/^-./.test(word)) {
        const [flag, value] = word.split('=');
        const options = lineage(command).flatMap((each) => each.createHelp().visibleOptions(each));
        const option = options.find(({ short, long }) => flag === short || flag === long);
        const given = value ?? (option?.required ? words.shift() : undefined);
        if (!option || option.argChoices?.includes(given) === false) unknown.push(word);
      } else if (command.commands.length > 0) {
        const named = command.commands.find((each) => [each.name(), ...each.aliases()].includes(word));
        if (!named) return [...unknown, word];
        command = named;
      }
    }
    return unknown;
  }
  const faultsIn = (text) =>
    callsIn(text).flatMap((call) => unknownWords(call).map((word) => `${word} in: ${call.join(' ')}`));

  it('are found wanting if a command, flag or choice is wrong', () => {
    const calls = '$ fleetwright -p x app instal\nnpx fleetwright diff --bse main --format=pdf | grep --color a';
    expect(callsIn(calls).map(unknownWords)).toEqual([['instal'], ['--bse', '--format=pdf']]);
  });

  it.each([...pages, 'assets/init/github-workflow.yaml'])('in %s exist', (page) => {
    const texts = page.endsWith('.md') ? blocksOf(page).map(({ body }) => body) : [read(page)];
    expect(texts.flatMap(faultsIn)).toEqual([]);
  });

  it('include every command and flag, in docs/commands.md', () => {
    const [lists, shared] = read('docs/commands.md').split('## Shared flags');
    const missing = family(program).flatMap((command) => {
      const name = lineage(command)
        .slice(0, -1)
        .map((each) => each.name())
        .reverse()
        .join(' ');
      if (command.commands.length > 0 || ['complete', 'check-thread'].includes(name)) return [];
      const row = new RegExp(`^\\| \\[?\`${name}[ \`].*`, 'm').exec(lists)?.[0];
      if (!row) return [name];
      const flags = command.options.map(({ long }) => long);
      return flags.filter((flag) => !new RegExp(`\`${flag}[ \`]`).test(row + shared)).map((flag) => `${name} ${flag}`);
    });
    expect(missing).toEqual([]);
  });

  it('in the help exist', () => {
    const examples = family(program).map((command) => {
      let help = '';
      command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
      return help.split(/^Examples?:$/m)[1] ?? '';
    });
    expect(examples.flatMap(callsIn).length).toBeGreaterThan(examples.length);
    expect(examples.flatMap(faultsIn)).toEqual([]);
  });
});

describe('relative links', () => {
  /** As GitHub names them. */
  const anchorsOf = (page) =>
    [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );

  it.each(pages)('of %s resolve', (page) => {
    const links = [
      ...proseOf(page)
        .replace(/`[^`\n]*`/g, '')
        .matchAll(/\]\((?![a-z]+:)([^)]+)\)/g),
    ];
    const broken = links
      .map(([, link]) => link)
      .filter((link) => {
        const [path, anchor] = link.split('#');
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(join(ROOT, target)) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
      });
    expect(broken).toEqual([]);
  });
});
