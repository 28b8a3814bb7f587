import { CommanderError } from 'commander';
import { type Diagnostic, error } from '../diagnostics/diagnostic.js';
import { formatDiagnostic } from '../diagnostics/format.js';
import { toJson } from '../yaml/json.js';
import { createProgram } from './program.js';

const EXIT_USAGE = 2;

let hasLostOutput = false;
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', ({ code }: NodeJS.ErrnoException) => {
    // A reader that has seen enough, such as `head`, closes the pipe. Work in hand goes on and keeps its exit code.
    if (code === 'EPIPE' || hasLostOutput) return;
    hasLostOutput = true;
    process.exitCode ||= 1;
    if (stream === process.stdout) process.stderr.write(`${formatDiagnostic(lostOutput(code))}\n`);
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

function lostOutput(code: string | undefined): Diagnostic {
  const cause = code === 'ENOSPC' ? 'ENOSPC: the disk is full' : code;
  return error('write-failed', `cannot write to standard output (${cause}), so the output is not complete`, {
    hint: 'Make room, or send the output to another place, and run the command again.',
  });
}
