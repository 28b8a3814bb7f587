import { type Command, CommanderError } from 'commander';
import { type Diagnostic, error, FleetwrightError, hasErrors, mergeDiagnostics } from '../diagnostics/diagnostic.js';
import { diagnosticFormatter, formatGithubAnnotation, type Style } from '../diagnostics/format.js';
import { printable } from '../diagnostics/wording.js';
import { sourceReader } from '../workspace/source-reader.js';
import { openWorkspace, type Workspace } from '../workspace/workspace.js';
import { jsonDocument } from './json-document.js';
import { type ProgressLine, progressLine, styleFor, writeOutput } from './terminal.js';

export interface Context<Options> {
  readonly args: readonly string[];
  readonly options: Options & { readonly format?: string; readonly project?: string };
  /** Colours for standard output. */
  readonly style: Style;
  readonly progress: ProgressLine;
  /** The project or repository at `--project`, else around the current folder. */
  workspace(): Workspace;
  /** Ends with exit code 2. */
  usageError(message: string): never;
}

/** What a command found. Only the form that `--format` asks for is made. */
export interface Outcome {
  /** The JSON document's fields, beside `diagnostics`. */
  readonly json?: () => object;
  /** Standard output in every other format. Users' text must go through `printable` or an emitter. */
  readonly text?: () => string | Iterable<string>;
  readonly diagnostics?: readonly Diagnostic[];
  /** A closing line for standard error. */
  readonly summary?: string;
  /** Exit 1 although no diagnostic is an error. */
  readonly failed?: boolean;
}

/** Makes a command's action from a handler, with the rules for output and exit codes that all commands share. */
export function action<Options = object>(
  handler: (context: Context<Options>) => Outcome | Promise<Outcome>,
): (this: Command) => Promise<void> {
  return async function (this: Command): Promise<void> {
    const options = this.optsWithGlobals() as Context<Options>['options'];
    const progress = progressLine();
    let opened: Workspace | undefined;
    let outcome: Outcome;
    try {
      outcome = await handler({
        args: this.args,
        options,
        style: styleFor(process.stdout),
        progress,
        workspace: () => {
          opened ??= openWorkspace(options.project);
          return opened;
        },
        usageError: (message) => this.error(`error: ${message}`, { exitCode: 2 }),
      });
    } catch (caught) {
      if (caught instanceof CommanderError) throw caught;
      outcome = { diagnostics: faultsOf(caught) };
    }
    progress.clear();
    // Output is made as it is written, so that can fail too.
    await report(outcome, options.format, opened).catch((caught: unknown) =>
      report({ diagnostics: [...(outcome.diagnostics ?? []), ...faultsOf(caught)] }, options.format, opened),
    );
  };
}

export function faultsOf(caught: unknown): readonly Diagnostic[] {
  if (caught instanceof FleetwrightError) return caught.diagnostics;
  if (process.env.FLEETWRIGHT_DEBUG) throw caught;
  const hint = 'This is a fault in Fleetwright. Run again with FLEETWRIGHT_DEBUG=1 for the details to report.';
  return [
    error('internal', `unexpected failure: ${caught instanceof Error ? caught.message : String(caught)}`, { hint }),
  ];
}

export async function report(
  outcome: Outcome,
  format: string | undefined,
  workspace: Workspace | undefined,
): Promise<void> {
  const diagnostics = mergeDiagnostics(outcome.diagnostics ?? []);
  if (outcome.failed || hasErrors(diagnostics)) process.exitCode = 1;
  if (format === 'json') return writeOutput(jsonDocument({ ...outcome.json?.(), diagnostics }));

  await writeOutput(outcome.text?.() ?? '');
  const prefix = workspace?.prefix === '.' ? '' : workspace?.prefix;
  if (format === 'sarif' || format === 'gitlab') {
    const { sarifLog, codeQualityReport } = await import('../diagnostics/code-scanning.js');
    await writeOutput(
      `${JSON.stringify((format === 'sarif' ? sarifLog : codeQualityReport)(diagnostics, prefix), null, 2)}\n`,
    );
    // The report goes to a file, so the job's log would not say why it failed.
    printDiagnostics(diagnostics, workspace);
  } else if (format === 'github') {
    await writeOutput(diagnostics.map((diagnostic) => formatGithubAnnotation(diagnostic, prefix)));
  } else {
    printDiagnostics(diagnostics, workspace);
  }
  if (outcome.summary) process.stderr.write(`${printable(outcome.summary)}\n`);
}

export function printDiagnostics(diagnostics: readonly Diagnostic[], workspace: Workspace | undefined): void {
  const style = styleFor(process.stderr);
  const readSource = workspace && sourceReader(workspace);
  const format = diagnosticFormatter({ style, readSource });
  process.stderr.write(diagnostics.map((diagnostic) => `${format(diagnostic)}\n`).join(''));
}
