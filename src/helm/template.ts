import type { DataMap, DataPath } from '../base/data.js';
import { fail } from '../diagnostics/diagnostic.js';
import { runProgram } from '../tools/run.js';
import { ScratchFolder } from '../workspace/tree/scratch.js';
import { emitYaml } from '../yaml/emit.js';
import type { Assignment } from './set-value.js';

export interface TemplateRequest {
  readonly archive: Uint8Array;
  readonly name: string;
  readonly namespace: string;
  readonly values: DataMap;
  /** The values that are Go integers. Helm reads every number in a values file as a float. */
  readonly integers: readonly Assignment[];
  readonly kubeVersion: string;
  readonly apiVersions: readonly string[];
  readonly validatesValues: boolean;
}

export type TemplateResult = { output: string; refusal?: undefined } | { output?: undefined; refusal: string };

/** Helm runs for a moment only, and would spend a fifth of it collecting garbage. */
const ENVIRONMENT = { GOGC: '400', HELM_DEBUG: 'false' };

export async function helmVersion(): Promise<string> {
  const { ok, stdout } = await runProgram('helm', ['version'], { env: ENVIRONMENT });
  if (ok) return stdout.toString();
  return fail('program-missing', '"helm version" fails; helm is needed for --helm', {
    hint: 'Install it from https://helm.sh/docs/intro/install/, or set FLEETWRIGHT_HELM to its path.',
  });
}

/** Runs `helm template` on a copy of the chart. The values go in on standard input, and never into a file. */
export async function runTemplate(request: TemplateRequest): Promise<TemplateResult> {
  const { archive, name, namespace, values, integers, kubeVersion, apiVersions, validatesValues } = request;
  const folder = new ScratchFolder();
  try {
    folder.write('chart.tgz', archive);
    const flags = [
      `--namespace=${namespace}`,
      '--values=-',
      '--include-crds',
      // A cluster always gives three numbers, and charts cut the text up by that.
      `--kube-version=${kubeVersion.replace(/^v?(\d+\.\d+)$/, '$1.0')}`,
      ...apiVersions.map((apiVersion) => `--api-versions=${apiVersion}`),
      ...integers.map(({ path, value }) => `--set=${setPath(path)}=${value}`),
      ...(validatesValues ? [] : ['--skip-schema-validation']),
    ];
    const args = ['template', ...flags, '--', name, `${folder.path}/chart.tgz`];
    const { ok, stdout, stderr } = await runProgram('helm', args, { input: emitYaml(values), env: ENVIRONMENT });
    if (ok) return { output: stdout.toString() };
    const cause = /^Error: (.*?)(?:\n\nUse --debug.*)?$/s.exec(stderr.slice(stderr.search(/^Error: /m)).trim())?.[1];
    return { refusal: cause?.replaceAll(folder.path, '.') ?? 'helm gave no reason' };
  } finally {
    folder.remove();
  }
}

function setPath(path: DataPath): string {
  const step = (key: string | number, at: number): string =>
    typeof key === 'number' ? `[${key}]` : `${at > 0 ? '.' : ''}${key.replace(/[\\.,=[]/g, '\\$&')}`;
  return path.map(step).join('');
}
