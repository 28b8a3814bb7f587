import { readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { parseYaml } from '../src/yaml/parse.js';
import { CLI, fleetwrightJson, mustRun, ROOT } from './support/cli.js';
import { readTree, tempFolder } from './support/files.js';
import { lacks } from './support/programs.js';
import { executable } from './support/ship.js';

const STEP_ENDS = '=== step ends ===';
const page = readFileSync(join(ROOT, 'docs/tutorial.md'), 'utf8');
/** Each `bash` block, with the lines of the `text` block that follows it. */
const steps = [...page.matchAll(/^```bash\n(.*?)^```\n(?:\n```text\n(.*?)^```$)?/gms)].map(
  ([, script, shown = '']) => ({
    script,
    shown: shown.split('\n').filter(Boolean),
  }),
);

describe.skipIf(lacks('sops', 'age-keygen', 'perl'))('the tutorial', () => {
  const home = tempFolder({ '.gitconfig': '[user]\nname = test\nemail = test@example.com\n' });
  const cwd = join(home, 'fleet');
  let outputs = [];

  beforeAll(async () => {
    const launcher = executable('fleetwright', `#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@"\n`);
    const env = {
      GIT_CONFIG_GLOBAL: join(home, '.gitconfig'),
      NO_COLOR: '1',
      PATH: `${dirname(launcher)}${delimiter}${process.env.PATH}`,
    };
    const script = `exec 2>&1\n${steps.map((step) => step.script).join(`echo '${STEP_ENDS}'\n`)}`;
    outputs = (await mustRun('bash', ['-euc', script], { cwd: home, env })).split(STEP_ENDS);
  }, 300_000);

  it('prints what it shows, and warns only of the rollback', () => {
    expect(steps.filter(({ shown }) => shown.length > 0).length).toBeGreaterThan(5);
    for (const [index, { shown }] of steps.entries()) {
      for (const line of shown) expect(outputs[index].split('\n')).toContain(line);
    }
    expect(outputs.join('').match(/^warning\[.*?\]/gm)).toEqual(['warning[downgrade]']);
  });

  it('ends with production rolled back, and the component in one cluster', async () => {
    const { clusters } = await fleetwrightJson(['render'], { cwd });
    const summary = ({ name, kustomizations }) => {
      const objects = kustomizations.flatMap((kustomization) => kustomization.objects);
      const { replicas, template } = objects.find(({ kind }) => kind === 'Deployment').spec;
      const others = objects.map(({ kind }) => kind).filter((kind) => /Secret|Budget/.test(kind));
      return [name, template.spec.containers[0].image.split(':')[1], replicas, ...others.sort()].join(' ');
    };
    expect(clusters.map(summary)).toEqual([
      'dev 6.9.3 1 Secret',
      'prod-eu 6.9.2 3 PodDisruptionBudget Secret',
      'prod-us 6.9.2 3 Secret',
      'staging 6.9.3 1 Secret',
    ]);
  });

  it("leaves each secret readable only with its cluster's key", async () => {
    const decrypt = (key) =>
      mustRun('sops', ['decrypt', 'clusters/prod-eu/secrets/hello.sops.yaml'], {
        cwd,
        env: { HOME: home, SOPS_AGE_KEY_FILE: join(home, `keys/${key}.agekey`) },
      });
    expect(parseYaml(await decrypt('prod-eu'), undefined)[0].stringData).toEqual({ token: 'token-of-prod-eu' });
    await expect(decrypt('dev')).rejects.toThrow();
    expect(Object.values(readTree(cwd)).join('')).not.toContain('token-of');
  });
});
