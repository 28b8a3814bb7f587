import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type DataMap, isMap, mapAt, valueAt } from '../base/data.js';
import { diagnosticsOf, fail } from '../diagnostics/diagnostic.js';
import { programSetting } from '../tools/programs.js';
import { type RunResult, runProgram } from '../tools/run.js';
import { checkFormatVersion, type InputOrigin, parseDocument, refuseDeepNesting, refuseInput } from './input.js';
import type { Plan } from './model.js';

export interface Output {
  /** In clear. */
  readonly value: unknown;
  readonly sensitive: boolean;
  /** In a plan, the mask of the parts that are known only after apply. */
  readonly unknown?: unknown;
}

/** A configuration's outputs by name. */
export type Outputs = ReadonlyMap<string, Output>;

export type TerraformProgram = 'tofu' | 'terraform';

const REMEDY = 'Give what "terraform output -json" or "terraform show -json" prints (or the same with tofu).';

/** Parses what `output -json` prints, or state: as `show -json` prints it, or as it is stored. */
export function parseOutputs(input: string | Uint8Array, file?: string): Outputs {
  const origin = { file, remedy: REMEDY };
  const entries = Object.entries(outputsIn(parseDocument(input, origin), origin));
  if (!entries.every(([, entry]) => isMap(entry) && ('value' in entry || 'sensitive' in entry))) {
    refuseInput('terraform-wrong-input', 'this JSON is neither a list of outputs nor state', origin);
  }
  refuseDeepNesting(entries, file);
  return new Map(entries.map(([name, entry]) => [name, outputOf(entry)]));
}

function outputOf(entry: unknown): Output {
  return { value: valueAt(entry, ['value']) ?? null, sensitive: valueAt(entry, ['sensitive']) === true };
}

function outputsIn(document: DataMap, origin: InputOrigin): Readonly<DataMap> {
  if (typeof document.lineage === 'string' && isMap(document.outputs)) return document.outputs;
  if (typeof document.format_version !== 'string') return document;
  checkFormatVersion(document, origin);
  if ('planned_values' in document) {
    const advice = 'Pull after apply; to preview a plan, use "diff --terraform-plan".';
    refuseInput('terraform-plan-not-state', 'this is a plan, whose outputs are not real yet', origin, advice);
  }
  return mapAt(document, ['values', 'outputs']);
}

/** The outputs as they will be after the plan is applied. */
export function plannedOutputs({ document, outputChanges }: Plan): Outputs {
  const planned = Object.entries(mapAt(document, ['planned_values', 'outputs']));
  const outputs = new Map(planned.map(([name, entry]) => [name, outputOf(entry)]));
  // Only the change has the known part of an output that is partly unknown.
  for (const { name, kind, after, afterUnknown, sensitive } of outputChanges) {
    if (kind === 'delete') outputs.delete(name);
    else outputs.set(name, { value: after, sensitive, unknown: afterUnknown });
  }
  return outputs;
}

/** Runs `output -json` in a configuration's folder. */
export async function fetchOutputs(folder: string, program?: TerraformProgram): Promise<Outputs> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    fail('terraform-no-such-dir', `the Terraform configuration ${folder} is not a folder`, {
      hint: `"dir" starts from the cluster's folder.`,
    });
  }
  const run = async (name: TerraformProgram): Promise<Outputs> =>
    outputsFrom(name, await runProgram(name, ['output', '-json', '-no-color'], { cwd: folder }));
  if (program) return run(program);
  const preferred = preferredProgram(folder);
  try {
    return await run(preferred);
  } catch (caught) {
    const isMissing = diagnosticsOf(caught)[0]?.code === 'program-missing';
    if (!isMissing || process.env[programSetting(preferred)]) throw caught;
    return run(preferred === 'tofu' ? 'terraform' : 'tofu');
  }
}

/** The one that a setting names, else the one whose registry the lock file names. */
function preferredProgram(folder: string): TerraformProgram {
  const [named, alsoNamed] = (['tofu', 'terraform'] as const).filter((name) => process.env[programSetting(name)]);
  if (named && !alsoNamed) return named;
  const lock = join(folder, '.terraform.lock.hcl');
  return existsSync(lock) && readFileSync(lock, 'utf8').includes('"registry.terraform.io/') ? 'terraform' : 'tofu';
}

function outputsFrom(program: TerraformProgram, { ok, exitCode, stdout, stderr }: RunResult): Outputs {
  if (ok) return parseOutputs(stdout);
  // Below its headline, an error quotes the configuration, which may hold secrets.
  const headline = /^\W*Error: ([^:"\n]+)/m.exec(stderr)?.[1]?.trim() ?? `exit code ${exitCode}`;
  return fail('terraform-failed', `"${program} output" failed: ${headline}`, {
    hint: `Run "${program} init" and "${program} output" in that folder to see why, or give the outputs with --from.`,
  });
}
