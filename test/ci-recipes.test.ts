import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { folder } from './support/check.js';
import { CLI, mustRun, ROOT, run } from './support/cli.js';
import { cluster } from './support/diff.js';
import { startServer, untilTestEnds } from './support/fake-registry.js';
import { commitAll, git, tempFolder, writeTree } from './support/files.js';
import { configMap, yaml, yamlFiles } from './support/flux-repo.js';
import { fakeGitHub, runSteps } from './support/github.js';
import { lacks } from './support/programs.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const ACTION = parse(read('action.yml'));
const WORKFLOW = parse(read('assets/init/github-workflow.yaml'));
const GITLAB = parse(read('assets/ci/gitlab.yml')).fleetwright;

const faulty = (name) => yaml({ ...configMap(name), dta: {} });
const claim = { ...configMap('data'), kind: 'PersistentVolumeClaim', data: undefined };
const HARMLESS = { 'app/new.yaml': yaml(configMap('harmless')) };
const FAULT = { 'app/new.yaml': faulty('fresh') };
const DANGER = { 'app/claim.yaml': null };

/** A repository with an old fault, at the merge of a branch of two commits into a main that has moved on. */
function pullRequest(edits) {
  const files = { ...cluster('lab', [folder('app')]), 'app/old.yaml': faulty('old'), 'app/claim.yaml': claim };
  const cwd = tempFolder({ ...yamlFiles(files), '.gitignore': 'node_modules\n', 'package.json': {} });
  const start = commitAll(cwd);
  const target = commitAll(writeTree(cwd, { 'app/later.yaml': yaml(configMap('later')) }));
  git(cwd, 'checkout', '-q', '-b', 'change', start);
  commitAll(writeTree(cwd, edits));
  const head = commitAll(cwd);
  git(cwd, 'checkout', '-q', '--detach', target);
  git(cwd, 'merge', '-q', '--no-edit', head);
  // What `npm ci` leaves. package.test.ts covers the installing.
  mkdirSync(join(cwd, 'node_modules/.bin'), { recursive: true });
  symlinkSync(CLI, join(cwd, 'node_modules/.bin/fleetwright'));
  const pull = { number: 7, base: { sha: start }, head: { sha: head, repo: { full_name: 'acme/fleet' } } };
  const github = {
    event_name: 'pull_request',
    repository: 'acme/fleet',
    token: 'writer',
    event: { pull_request: pull },
  };
  return { cwd, start, target, head, github };
}

function runAction({ cwd, github }, { env }, given = {}) {
  const defaults = Object.entries(ACTION.inputs).map(([name, input]) => [name, input.default]);
  const inputs = { ...Object.fromEntries(defaults), ...given };
  return runSteps(ACTION.runs.steps, { cwd, github, inputs, env: { ...env, GITHUB_ACTION_PATH: ROOT } });
}

function runWorkflow({ cwd, github }, { env }) {
  return runSteps(
    WORKFLOW.jobs.review.steps.filter((step) => step.run !== 'npm ci'),
    { cwd, github, env },
  );
}

describe.skipIf(lacks('actionlint', 'shellcheck'))('linters', () => {
  it('pass the workflow of init, and that of the manual with the action that it uses', async () => {
    const shown = /```yaml\n(.*?)```/s.exec(read('docs/ci.md'))[1].replace(/OWNER\/fleetwright@\S+/, './');
    const cwd = tempFolder({
      '.github/workflows/init.yaml': read('assets/init/github-workflow.yaml'),
      '.github/workflows/manual.yaml': shown,
      'action.yml': read('action.yml'),
    });
    commitAll(cwd);
    expect(await run('actionlint', [], { cwd })).toMatchObject({ code: 0, stdout: '' });
  });

  it("pass the action's own steps", async () => {
    // actionlint reads no action's steps, so they are put in a workflow with the same inputs.
    const inputs = Object.fromEntries(Object.keys(ACTION.inputs).map((name) => [name, { type: 'string' }]));
    const jobs = { action: { 'runs-on': 'ubuntu-latest', steps: ACTION.runs.steps } };
    const input = JSON.stringify({ on: { workflow_call: { inputs } }, jobs }, null, 2);
    expect(await run('actionlint', ['-'], { input })).toMatchObject({ code: 0, stdout: '' });
  });

  it("pass GitLab's scripts", async () => {
    for (const input of [...GITLAB.script, ...GITLAB.after_script])
      expect(await run('shellcheck', ['--shell', 'sh', '-'], { input })).toMatchObject({ code: 0, stdout: '' });
  });
});

describe.skipIf(lacks('gh', 'helm')).each([
  ['the action', runAction],
  ['the workflow of init', runWorkflow],
])('%s', (_, review) => {
  it('fails on a new fault or a danger but no old one, and keeps one comment up to date', async () => {
    const api = await fakeGitHub();
    const harmless = await review(pullRequest(HARMLESS), api);
    expect(harmless.failed, harmless.log).toEqual([]);
    expect(harmless.summary).toContain('harmless');
    expect(harmless.summary).not.toContain('later');
    expect(api.comments[1].body).toContain(harmless.summary);

    const fault = await review(pullRequest(FAULT), api);
    expect(fault.failed).toEqual(['Check']);
    expect(fault.log.match(/^::error file=[^,]+/gm)).toEqual(['::error file=app/new.yaml']);

    const danger = await review(pullRequest(DANGER), api);
    expect(danger.failed).toEqual(['Diff']);
    expect(api.comments.map(({ body }) => body)).toEqual([
      'From another workflow',
      expect.stringContaining('PersistentVolumeClaim'),
    ]);
  });

  it("passes a fork's pull request, whose token may not comment", async () => {
    const [api, pull] = [await fakeGitHub(), pullRequest(HARMLESS)];
    pull.github.token = 'reader';
    pull.github.event.pull_request.head.repo.full_name = 'other/fleet';
    expect(await review(pull, api)).toMatchObject({ failed: [], summary: expect.stringContaining('harmless') });
    expect(api.comments).toHaveLength(1);
  });
});

describe.skipIf(lacks('gh'))('the action', () => {
  it("compares a checkout of the pull request's head with the merge base", async () => {
    const pull = pullRequest(DANGER);
    git(pull.cwd, 'checkout', '-q', pull.head);
    expect((await runAction(pull, await fakeGitHub())).failed).toEqual(['Diff']);
  });

  it('refuses a checkout that lacks the pull request', async () => {
    const pull = pullRequest(DANGER);
    git(pull.cwd, 'checkout', '-q', pull.target);
    expect(await runAction(pull, await fakeGitHub())).toMatchObject({
      failed: ['Prepare'],
      log: expect.stringContaining('does not hold the pull request'),
    });
  });

  it('fetches the history of a shallow checkout', async () => {
    const pull = pullRequest(DANGER);
    const cwd = tempFolder();
    git(cwd, 'clone', '-q', '--depth', '1', `file://${pull.cwd}`, '.');
    expect((await runAction({ ...pull, cwd }, await fakeGitHub())).failed).toEqual(['Diff']);
  });

  it('takes the base of a merge queue or a push, and never guesses one', async () => {
    const [api, { cwd, target, github }] = [await fakeGitHub(), pullRequest(DANGER)];
    const failedOn = async (event) => (await runAction({ cwd, github: { ...github, event } }, api)).failed;
    expect(await failedOn({ merge_group: { base_sha: target } })).toEqual(['Diff']);
    expect(await failedOn({ before: target })).toEqual(['Diff']);
    for (const event of [{}, { before: '0'.repeat(40) }]) expect(await failedOn(event)).toEqual(['Prepare']);
    expect(api.comments).toHaveLength(1);
  });

  it('passes arguments on unexpanded, and gives each scope a comment of its own', async () => {
    const [api, pull] = [await fakeGitHub(), pullRequest({ ...FAULT, ...DANGER })];
    await runAction(pull, api);
    const inputs = { args: '-c *', 'check-args': '--ignore\nunknown-field', 'diff-args': '--allow app/claim.yaml' };
    expect((await runAction(pull, api, inputs)).failed).toEqual([]);
    expect(api.comments).toHaveLength(3);
  });
});

describe.skipIf(lacks('curl'))("GitLab's job", () => {
  it('fails on a new fault or a danger, writes the report, and keeps one note up to date', async () => {
    const notes = [{ id: 1, body: 'Looks good' }];
    const server = await untilTestEnds(
      startServer(({ method, url, headers, body: form }) => {
        const route = `${method} ${url.pathname.replace('/projects/3/merge_requests/7', '')}`;
        const body = new URLSearchParams(form).get('body');
        const edited = notes.find(({ id }) => route === `PUT /notes/${id}`);
        if (headers['private-token'] !== 'writer') return { status: 401 };
        if (edited) edited.body = body;
        else if (route === 'POST /notes') notes.push({ id: notes.length + 1, body });
        return { body: notes };
      }),
    );

    async function review(edits) {
      const { cwd, start, head } = pullRequest(edits);
      git(cwd, 'checkout', '-q', head);
      const env = {
        ...GITLAB.variables,
        CI_API_V4_URL: server.url,
        CI_JOB_NAME: 'fleetwright',
        CI_MERGE_REQUEST_DIFF_BASE_SHA: start,
        CI_MERGE_REQUEST_IID: '7',
        CI_MERGE_REQUEST_PROJECT_ID: '3',
        GITLAB_COMMENT_TOKEN: 'writer',
        no_proxy: '127.0.0.1',
      };
      const shell = (lines) => ['-eo', 'pipefail', '-c', lines.join('\n')];
      const { code } = await run('bash', shell(GITLAB.script), { cwd, env });
      await mustRun('bash', shell(GITLAB.after_script), { cwd, env });
      const report = JSON.parse(readFileSync(join(cwd, GITLAB.artifacts.reports.codequality), 'utf8'));
      return [code === 0, report.map(({ location }) => location.path)];
    }
    expect(await review(HARMLESS)).toEqual([true, []]);
    expect(await review(FAULT)).toEqual([false, ['app/new.yaml']]);
    expect(await review(DANGER)).toEqual([false, []]);
    expect(notes.map(({ body }) => body)).toEqual(['Looks good', expect.stringContaining('PersistentVolumeClaim')]);
  });
});

it('the pre-commit hook refuses only a commit that adds an error', async () => {
  const [{ entry, args }] = parse(read('.pre-commit-hooks.yaml'));
  const { cwd } = pullRequest(HARMLESS);
  writeFileSync(join(cwd, '.git/hooks/pre-commit'), `#!/bin/sh\n'${ROOT}'${[entry, ...args].join(' ')}\n`, {
    mode: 0o755,
  });
  const commit = (edits) => {
    writeTree(cwd, edits);
    return run('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-am', 'a'], { cwd });
  };
  expect(await commit({ 'app/new.yaml': yaml(configMap('other')) })).toMatchObject({ code: 0 });
  expect(await commit(FAULT)).toMatchObject({ code: 1, stderr: expect.stringContaining('unknown-field') });
});
