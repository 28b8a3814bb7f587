import type { DataMap } from '../base/data.js';
import { fail } from '../diagnostics/diagnostic.js';
import { runProgram } from '../tools/run.js';
import { ScratchFolder } from '../workspace/tree/scratch.js';
import { emitYaml } from '../yaml/emit.js';
import type { Chart } from './model.js';

export interface TemplateRequest {
  readonly chart: Chart;
  readonly name: string;
  readonly namespace: string;
  readonly values: DataMap;
  readonly kubeVersion: string;
  readonly apiVersions: readonly string[];
  readonly validatesValues: boolean;
}

/** Runs `helm template` on a copy of the chart. The values go in on standard input, and never into a file. */
export async function runTemplate(request: TemplateRequest): Promise<string> {
  const { chart, name, namespace, values, kubeVersion, apiVersions, validatesValues } = request;
  const folder = new ScratchFolder();
  try {
    for (const [path, bytes] of chart.files) folder.write(path, bytes);
    const flags = [
      `--namespace=${namespace}`,
      '--values=-',
      '--include-crds',
      `--kube-version=${kubeVersion}`,
      ...apiVersions.map((apiVersion) => `--api-versions=${apiVersion}`),
      ...(validatesValues ? [] : ['--skip-schema-validation']),
    ];
    const args = ['template', ...flags, '--', name, folder.path];
    const { ok, stdout, stderr } = await runProgram('helm', args, { input: emitYaml(values) });
    if (ok) return stdout.toString();
    const cause = /^Error: (.*?)(?:\n\nUse --debug.*)?$/s.exec(stderr.slice(stderr.search(/^Error: /m)).trim())?.[1];
    return fail('helm-failed', (cause ?? 'helm gave no reason').replace(/\s*\n\s*/g, ' '), {
      hint: "Compare the release's values with what this version of the chart takes.",
    });
  } finally {
    folder.remove();
  }
}
