import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parseYaml } from '../src/yaml/parse.js';
import { fleetwrightJson, ROOT } from './support/cli.js';
import { readTree, tempCopy } from './support/files.js';

// Each case's answer was recorded from the real flux program; its CASE.txt has the command.
const CASES = join(ROOT, 'test/fixtures/render');

const FAILURES = {
  'autogen-component-dir': /Component/,
  'autogen-non-kubernetes-yaml': /app\/\.lint\.yaml/,
  'bad-var-name': /"a-b" is not a variable name/,
  'helmcharts-field': /helmCharts/,
  'patch-no-target-no-match': /nope/,
  'target-namespace-renames-namespaces': /Namespace.*shop/,
  'unknown-field-nested': /namespcae/,
};

const FLAGS = { 'substitutefrom-list-value': ['--assume', 'settings.yaml'] };

async function render(name, ...flags) {
  const cwd = tempCopy(`test/fixtures/render/${name}`);
  const result = await fleetwrightJson(
    ['render', ...(flags.includes('--entry') ? [] : ['--entry', 'ks.yaml']), ...flags],
    { cwd },
  );
  expect(readTree(cwd)).toEqual(readTree(join(CASES, name)));
  return result;
}

function expectedObjects(name) {
  const file = ['expected-controller.yaml', 'expected.yaml']
    .map((answer) => join(CASES, name, answer))
    .find(existsSync);
  const objects = parseYaml(readFileSync(file, 'utf8'), file, 'kubernetes').filter(Boolean);
  const masked = (data) => Object.fromEntries(Object.keys(data).map((key) => [key, '**MASKED**']));
  return JSON.parse(JSON.stringify(objects.map((o) => (o.kind === 'Secret' ? { ...o, data: masked(o.data) } : o))));
}

const errorsOf = ({ diagnostics }) => diagnostics.filter(({ severity }) => severity === 'error');

describe.concurrent('render beside the recorded answers of flux build', () => {
  const names = readdirSync(CASES).filter((name) => !name.endsWith('.json'));

  it.each(names.filter((name) => !Object.hasOwn(FAILURES, name)))('%s', async (name) => {
    const { code, clusters, diagnostics } = await render(name, ...(FLAGS[name] ?? []));
    expect({ code, diagnostics }).toEqual({ code: 0, diagnostics: [] });
    const recursive = readFileSync(join(CASES, name, 'CASE.txt'), 'utf8').includes('--recursive');
    const listed = clusters[0].kustomizations.filter((kustomization) => recursive || kustomization.name === 'demo');
    expect(listed.flatMap(({ objects }) => objects)).toEqual(expectedObjects(name));
  });

  it.each(Object.entries(FAILURES))('%s fails', async (name, cause) => {
    const result = await render(name);
    expect(result.code).toBe(1);
    expect(errorsOf(result).map(({ file, message }) => `${file}: ${message}`)).toEqual([expect.stringMatching(cause)]);
    expect(errorsOf(result)[0]).toMatchObject({ line: expect.any(Number), hint: expect.any(String) });
    expect(result.clusters[0].kustomizations).toMatchObject([{ name: 'demo', status: 'failed', objects: [] }]);
  });

  it('names the undefined variable that breaks the YAML', async () => {
    const result = await render('empty-var-after-colon', '--entry', 'ks-unset.yaml');
    const hint = expect.stringMatching(/^Give \w+ a value/);
    expect(errorsOf(result)).toMatchObject([{ code: 'substitution-failed', file: 'app/hr.yaml', hint }]);
  });

  it.each([
    ['parent-blanks-child-vars', 'APP', ['--strict-substitute']],
    ['undefined-var-in-script', 'RUNTIME_TOKEN', ['--strict-substitute']],
    ['undefined-var-in-script', 'RUNTIME_TOKEN', ['--flux-version', '2.9']],
  ])('%s fails on %s with %j', async (name, variable, flags) => {
    const result = await render(name, ...flags);
    expect(result.code).toBe(1);
    expect(errorsOf(result)[0]).toMatchObject({
      code: 'undefined-variable',
      message: expect.stringContaining(variable),
    });
  });

  it('keeps the tag of a renamed image from Flux 2.9.4', async () => {
    const { clusters } = await render('images-newname-drops-tag', '--flux-version', '2.9.4');
    expect(JSON.stringify(clusters)).toContain('"mirror.example/till:3.1.4"');
  });
});
