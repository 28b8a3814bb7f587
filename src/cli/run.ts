import { CommanderError } from 'commander';
import { error } from '../diagnostics/diagnostic.js';
import { toJson } from '../yaml/json.js';
import { createProgram } from './program.js';

const EXIT_USAGE = 2;

// A reader that has seen enough, such as `head`, closes the pipe. Work in hand goes on and keeps its exit code.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (caught: NodeJS.ErrnoException) => {
    if (caught.code !== 'EPIPE') throw caught;
  });
}

const [first, ...rest] = process.argv.slice(2);
const args = first === undefined || first === 'help' ? [...rest, '--help'] : [first, ...rest];

createProgram().parseAsync(args, { from: 'user' }).catch(reportUsage);

/** Commander has printed the cause to standard error by now. */
function reportUsage(caught: unknown): void {
  if (!(caught instanceof CommanderError)) throw caught;
  if (caught.exitCode === 0) return;
  process.exitCode = EXIT_USAGE;
  if (!/(?:^|\0)--format[=\0]json(?:\0|$)/.test(args.join('\0'))) return;
  const message = caught.code === 'commander.help' ? 'a command is missing' : caught.message.replace(/^error: /, '');
  process.stdout.write(`${toJson({ diagnostics: [error('usage', message, { hint: 'Add --help for usage.' })] }, 2)}\n`);
}
