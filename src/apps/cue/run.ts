import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { diagnosticsOf, fail } from '../../diagnostics/diagnostic.js';
import { readShipped } from '../../tools/assets.js';
import { PROGRAMS, programCommand, programSetting } from '../../tools/programs.js';
import { type RunResult, runProgram } from '../../tools/run.js';
import { ScratchFolder } from '../../workspace/tree/scratch.js';
import type { AppSource, AppType } from '../model.js';
import { contentKey } from './cache.js';
import { type CueError, moduleFileName, parseCueErrors } from './errors.js';

const LEAST_VERSION = { major: 0, minor: 16 };
const DEFAULT_TIME_LIMIT_SECONDS = 20;
const TIME_LIMIT_SETTING = 'FLEETWRIGHT_CUE_TIMEOUT';

/** An app and a prelude as one CUE package, with the queries that import it. */
export interface CueModule {
  readonly app: AppSource;
  readonly files: Readonly<Record<string, string>>;
  /** Changes whenever any file does. */
  readonly key: string;
}

export type CueResult = { readonly stdout: string } | { readonly errors: readonly CueError[] };

const readAsset = (name: string): string => readShipped(`assets/cue/${name}`);

export function cueModule(app: AppSource, prelude: AppType | 'describe'): CueModule {
  const { major, minor } = LEAST_VERSION;
  const files: Record<string, string> = {
    'cue.mod/module.cue': `module: "fleetwright.invalid/module"\nlanguage: version: "v${major}.${minor}.0"\n`,
    'query.cue': readAsset(prelude === 'describe' ? 'queries/metadata.cue' : 'queries/batch.cue'),
    'app/common.cue': readAsset('common.cue'),
    'app/type.cue': readAsset(`${prelude}.cue`),
  };
  for (const [index, { text }] of app.files.entries()) {
    const body = text.replace(/^((?:\s|\/\/.*\n)*)package[ \t]+\w+/, '$1');
    files[`app/${moduleFileName(index)}`] = `package app\n${body}`;
  }
  return { app, files, key: contentKey(...Object.values(files)) };
}

const oneOfTheCores = pLimit(availableParallelism());

/** Runs `cue` in a temporary copy of the module. Data goes over standard input, so it is never text or a file. */
export function runCue(
  module: CueModule,
  args: readonly string[],
  input?: string,
  extraSeconds = 0,
): Promise<CueResult> {
  return oneOfTheCores(async () => {
    await requireCue();
    const folder = new ScratchFolder();
    try {
      for (const [name, text] of Object.entries(module.files)) folder.write(name, text);
      const { ok, stdout, stderr, exitCode } = await runLimited(module.app, args, folder.path, input, extraSeconds);
      if (ok) return { stdout: stdout.toString() };
      const report = stderr.trim() || `cue stopped without a message (exit code ${exitCode ?? 'none: it was killed'})`;
      return { errors: parseCueErrors(report, module.app) };
    } finally {
      folder.remove();
    }
  });
}

async function runLimited(
  app: AppSource,
  args: readonly string[],
  cwd: string,
  input: string | undefined,
  extraSeconds: number,
): Promise<RunResult> {
  const seconds = Number(process.env[TIME_LIMIT_SETTING]) || DEFAULT_TIME_LIMIT_SECONDS;
  // No registry means no network. Results are cached by content, so the user's CUE settings must not shape them.
  // The process is short-lived, and collecting garbage less often saves about a third of its work.
  const env = { CUE_REGISTRY: 'none', CUE_CACHE_DIR: cwd, CUE_EXPERIMENT: '', CUE_DEBUG: '', GOGC: '400' };
  try {
    return await runProgram('cue', [...args, '--all-errors'], {
      cwd,
      input,
      env,
      timeoutSeconds: seconds + extraSeconds,
    });
  } catch (caught) {
    if (diagnosticsOf(caught)[0]?.code !== 'program-timeout') throw caught;
    return fail('app-timeout', `app "${app.name}" was not evaluated within the limit of ${seconds} s`, {
      file: app.files[0]?.path,
      hint: `Look for a very large list or comprehension, or set ${TIME_LIMIT_SETTING} to more seconds.`,
    });
  }
}

const checkedCommands = new Set<string>();

async function requireCue(): Promise<void> {
  if (checkedCommands.has(programCommand('cue'))) return;
  const text = (await runProgram('cue', ['version'])).stdout.toString();
  // A build from source calls itself "(devel)", and gives only the language's version.
  const [, version = 'unknown', major, minor] = /version v?((\d+)\.(\d+)\S*)/.exec(text) ?? [];
  if (!(Number(major) > LEAST_VERSION.major || Number(minor) >= LEAST_VERSION.minor)) {
    const least = `${LEAST_VERSION.major}.${LEAST_VERSION.minor}`;
    fail('program-too-old', `cue is too old: apps need version ${least} or later, and this one's is ${version}`, {
      hint: `Install a newer one from ${PROGRAMS.cue.install}, or set ${programSetting('cue')} to its path.`,
    });
  }
  checkedCommands.add(programCommand('cue'));
}
