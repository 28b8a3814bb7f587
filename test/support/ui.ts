import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { CLI } from './cli.js';
import { findProgram } from './programs.js';

/** Runs `fleetwright ui` until the test ends. `api(path, body?)` calls it with the token, and gives `{status, body}`. */
export async function serveUi(folder, ...args) {
  const server = spawn(process.execPath, [CLI, 'ui', '-p', folder, ...args], { stdio: ['ignore', 'pipe', 'ignore'] });
  const exited = once(server, 'exit');
  async function stop() {
    server.kill();
    await exited;
  }
  onTestFinished(stop);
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

export function launchChromium() {
  const offline = ['--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'];
  return chromium.launch({
    executablePath: findProgram('chromium'),
    args: ['--disable-gpu', '--no-first-run', ...offline],
  });
}

/** A page that lasts until the test ends. `problems` collects script errors, dialogs and breaches of the policy. */
export async function openPage(browser, url) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 800 } });
  onTestFinished(() => page.close());
  page.setDefaultTimeout(60_000);
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('dialog', (dialog) => problems.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on(
    'console',
    (message) => /Content Security Policy|Trusted/.test(message.text()) && problems.push(message.text()),
  );
  await page.goto(String(url));
  return { page, problems };
}
