import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chromium } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, onTestFinished } from 'vitest';
import { CLI } from './cli.js';
import { commitAll, git } from './files.js';
import { findProgram } from './programs.js';

/** Runs `fleetwright ui` until it is stopped. `api(path, body?)` calls it with the token, and gives `{status, body}`. */
async function startUi(folder, ...args) {
  const server = spawn(process.execPath, [CLI, 'ui', '-p', folder, ...args], { stdio: ['ignore', 'pipe', 'ignore'] });
  const exited = once(server, 'exit');
  async function stop() {
    server.kill();
    await exited;
  }
  const failure = exited.then(([code]) => Promise.reject(new Error(`ui exited with ${code}`)));
  const url = new URL(String(await Promise.race([once(server.stdout, 'data'), failure])).trim());
  const headers = { Authorization: `Bearer ${url.hash.replace('#token=', '')}` };
  async function api(path, body) {
    const response = await fetch(`${url.origin}/api${path}`, {
      method: body ? 'POST' : 'GET',
      headers,
      body: JSON.stringify(body),
    });
    return { status: response.status, body: await response.json() };
  }
  return { url, headers, api, stop };
}

/** The same, until the test ends. */
export async function serveUi(folder, ...args) {
  const server = await startUi(folder, ...args);
  onTestFinished(server.stop);
  return server;
}

function launchChromium() {
  const offline = ['--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'];
  return chromium.launch({
    executablePath: findProgram('chromium'),
    args: ['--disable-gpu', '--no-first-run', ...offline],
  });
}

/** A page that lasts until the test ends. A script error, a dialog or a breach of the policy fails that test. */
async function openPage(browser, url) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  page.setDefaultTimeout(60_000);
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('dialog', (dialog) => problems.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on(
    'console',
    (message) => /Content Security Policy|Trusted/.test(message.text()) && problems.push(message.text()),
  );
  onTestFinished(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });
  await page.goto(String(url));
  return page;
}

/** One browser for the tests around the call. Gives `open(url, path?)`, which gives a page. */
export function sharedBrowser() {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());
  return (url, path) => openPage(browser, path ? new URL(path + url.hash, url) : url);
}

/** One server for the tests around the call, on a folder that is committed first, and put back after each test. */
export function sharedServer(makeFolder, ...args) {
  const shared = {};
  beforeAll(async () => {
    const folder = await makeFolder();
    commitAll(folder);
    Object.assign(shared, { folder }, await startUi(folder, ...args));
  });
  afterEach(() => {
    git(shared.folder, 'reset', '-q', '--hard');
    git(shared.folder, 'clean', '-qfdx');
  });
  afterAll(() => shared.stop?.());
  return shared;
}

export const HOSTILE = '</script><img src=x onerror=alert(1)>';

export const link = (page, name) => page.getByRole('link', { name }).first();
export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const eventually = (read) => expect.poll(read, { timeout: 60_000 });

/** Whether nothing covers or clips the middle of an element. */
export function isInView(locator) {
  return locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(element.ownerDocument.elementFromPoint(x + width / 2, y + height / 2));
  });
}

/** How many lines of text an element takes. */
export function linesOf(locator) {
  return locator.evaluate((element) => {
    const { lineHeight } = element.ownerDocument.defaultView.getComputedStyle(element);
    return Math.round(element.getBoundingClientRect().height / Number.parseFloat(lineHeight));
  });
}
