import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { run } from './cli.js';
import { tempFolder } from './files.js';

/** Fills in a text's `${{ }}`. The expressions that our files use are JavaScript too, once names are looked up. */
function expand(text, context) {
  const lookUp = (path) => path.split('.').reduce((value, key) => value?.[key], context) ?? '';
  const evaluate = (expression) =>
    new Function(
      'lookUp',
      'cancelled',
      `return ${expression.replace(/\b(?:github|inputs|steps)\.[\w.-]+/g, "lookUp('$&')")}`,
    )(lookUp, () => false);
  return String(text).replace(/\$\{\{(.*?)\}\}/g, (_, expression) => evaluate(expression));
}

/** Runs the `run` steps of a job or a composite action as GitHub's runner does. */
export async function runSteps(steps, { cwd, env, github, inputs = {} }) {
  const temp = tempFolder({ 'summary.md': '' });
  const context = { github, steps: {} };
  context.inputs = Object.fromEntries(Object.entries(inputs).map(([name, value]) => [name, expand(value, context)]));
  const failed = [];
  let log = '';
  for (const step of steps.filter((each) => each.run)) {
    const mayRun = failed.length === 0 || step.if?.includes('cancelled()');
    if (!mayRun || expand(step.if ?? true, context) !== 'true') continue;
    const folder = tempFolder({ 'step.sh': expand(step.run, context), output: '' });
    const flags = step.shell === 'bash' ? ['-eo', 'pipefail'] : ['-e'];
    const { code, stdout, stderr } = await run('bash', [...flags, join(folder, 'step.sh')], {
      cwd,
      env: {
        GITHUB_OUTPUT: join(folder, 'output'),
        GITHUB_REPOSITORY: github.repository,
        GITHUB_SERVER_URL: 'https://github.com',
        GITHUB_STEP_SUMMARY: join(temp, 'summary.md'),
        RUNNER_TEMP: temp,
        ...env,
        ...Object.fromEntries(Object.entries(step.env ?? {}).map(([name, value]) => [name, expand(value, context)])),
      },
    });
    log += stdout + stderr;
    if (code !== 0 && !step['continue-on-error']) failed.push(step.name);
    const outputs = [...readFileSync(join(folder, 'output'), 'utf8').matchAll(/^(\w+)=(.*)$/gm)];
    context.steps[step.id] = {
      outcome: code === 0 ? 'success' : 'failure',
      outputs: Object.fromEntries(outputs.map(([, name, value]) => [name, value])),
    };
  }
  return { failed, log, summary: readFileSync(join(temp, 'summary.md'), 'utf8') };
}

/** The comments of pull request 7 of acme/fleet, behind a socket that `env` makes gh send every request to. */
export async function fakeGitHub() {
  const bot = { login: 'github-actions[bot]', type: 'Bot' };
  const comments = [{ id: 1, user: bot, body: 'From another workflow' }];
  const server = createServer(async (request, response) => {
    const answer = (status, body) =>
      response.writeHead(status, { 'Content-Type': 'application/json' }).end(JSON.stringify(body));
    const route = `${request.method} ${request.url.split('?')[0].replace('/repos/acme/fleet/issues', '')}`;
    if (route === 'GET /7/comments') return answer(200, comments);
    const edited = comments.find(({ id }) => route === `PATCH /comments/${id}`);
    if (!request.headers.authorization.endsWith(' writer') || !(edited || route === 'POST /7/comments'))
      return answer(403, { message: 'Resource not accessible by integration' });
    const { body } = await json(request);
    if (edited) edited.body = body;
    else comments.push({ id: comments.length + 1, user: bot, body });
    answer(edited ? 200 : 201, {});
  });
  const socket = join(tempFolder(), 'api');
  await once(server.listen(socket), 'listening');
  onTestFinished(() => void server.close());
  const home = tempFolder({ 'config.yml': `version: "1"\nhttp_unix_socket: ${socket}\n` });
  const quiet = { GH_NO_UPDATE_NOTIFIER: '1', GH_TELEMETRY: 'false', DO_NOT_TRACK: '1' };
  return { comments, env: { ...quiet, GH_CONFIG_DIR: home, XDG_STATE_HOME: home, GH_HOST: 'github.com' } };
}
