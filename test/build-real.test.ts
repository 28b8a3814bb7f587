import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { parseYaml } from '../src/yaml/parse.js';
import { API_SERVER_PROGRAMS, startApiServer } from './support/api-server.js';
import { fleetwrightJson, mustRun } from './support/cli.js';
import { tempCopy, tempFolder } from './support/files.js';
import { lacks } from './support/programs.js';
import { clusterFile, projectFile, templateFiles } from './support/project.js';

describe.skipIf(lacks('kustomize', ...API_SERVER_PROGRAMS))("build's output, before the real tools", () => {
  let server;
  beforeAll(async () => {
    server = await startApiServer();
  });
  afterAll(() => server?.stop());

  const accept = async (args, input) => {
    // Not a server-side apply: the server reads that request's JSON as YAML, and folds U+0085 into a space.
    const strict = ['create', '--dry-run=server', '--validate=strict', '-o', 'json'];
    const printed = await server.mustKubectl([...strict, ...args], { input });
    return printed.split(/^(?=\{)/m).map((object) => JSON.parse(object));
  };

  it('is accepted for the example by kustomize and kube-apiserver', async () => {
    const cwd = tempCopy('examples/fleet');
    await fleetwrightJson(['build'], { cwd });
    const { clusters } = await fleetwrightJson(['build', '--print'], { cwd });
    expect(clusters).toHaveLength(3);
    for (const { name, objects } of clusters) {
      const built = await mustRun('kustomize', ['build', join(cwd, 'generated', name)]);
      expect(new Set(parseYaml(built, undefined, 'kubernetes'))).toEqual(new Set(objects));
      expect(await accept(['-f', '-'], built)).toHaveLength(objects.length);
    }
    expect(await accept(['-f', join(cwd, 'generated/staging.root.yaml')])).toHaveLength(1);
  });

  it('carries any string value through kubectl to the server', async () => {
    const pieces = [
      'on',
      'no',
      'y',
      '~',
      'null',
      '1_000',
      '0o7',
      '007',
      '1e3',
      '1:30',
      '.inf',
      '2024-01-02',
      '<<',
      '=',
      '---',
      ': ',
      ' #',
      '- ',
      '\n',
      '\r',
      '\t',
      ' ',
      '"',
      "'",
      '\\',
      '|',
      '>',
      '*',
      '&',
      '!',
      '%',
      '{',
      '[',
      '\u0085',
      '\u2028',
      '\uFEFF',
      '${a}',
    ];
    const tricky = fc.array(fc.constantFrom(...pieces), { maxLength: 4 }).map((parts) => parts.join(''));
    const texts = [
      ...pieces,
      ...fc.sample(fc.oneof(tricky, tricky, fc.string({ unit: 'binary' })), { seed: 2026, numRuns: 1500 }),
    ];
    const values = Object.fromEntries(texts.map((text, index) => [`v${index}`, text]));
    const cwd = tempFolder({
      ...projectFile(),
      ...templateFiles('web', { app: { substitutions: Object.keys(values).map((name) => ({ name })) } }),
      ...clusterFile('prod', { templates: [{ name: 'web', values }] }),
    });
    expect((await fleetwrightJson(['build'], { cwd })).code).toBe(0);
    const [, kustomization] = await accept(['-f', join(cwd, 'generated/prod/objects.yaml')]);
    expect(kustomization.spec.postBuild.substitute).toEqual({ ...values, namespace: 'default' });
  });
});
