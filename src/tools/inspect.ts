import { diagnosticsOf } from '../diagnostics/diagnostic.js';
import { PROGRAMS, type ProgramName, programSetting } from './programs.js';
import { runProgram } from './run.js';

export interface ProgramStatus {
  readonly name: ProgramName;
  readonly present: boolean;
  readonly version?: string;
  readonly enables: string;
  readonly install: string;
  readonly setting: string;
}

/** Which of the optional programs can be run here. */
export function inspectPrograms(): Promise<ProgramStatus[]> {
  return Promise.all(
    (Object.keys(PROGRAMS) as ProgramName[]).map(async (name) => {
      const { enables, install } = PROGRAMS[name];
      const version = await programVersion(name);
      return { name, present: version !== undefined, version, enables, install, setting: programSetting(name) };
    }),
  );
}

async function programVersion(name: ProgramName): Promise<string | undefined> {
  try {
    // Terraform would otherwise ask its makers whether it is up to date.
    const options = { timeoutSeconds: 20, env: { CHECKPOINT_DISABLE: '1' } };
    const { ok, stdout } = await runProgram(name, PROGRAMS[name].versionArguments, options);
    return ok ? (/\d+\.\d+\.\d+/.exec(stdout.toString())?.[0] ?? 'unknown') : undefined;
  } catch (caught) {
    diagnosticsOf(caught);
    return undefined;
  }
}
