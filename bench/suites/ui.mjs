import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chromium } from 'playwright-core';
import { fleetwright, race, ratio } from '../measure.mjs';

const OFFLINE = ['--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'];

/** From starting `ui` until an open browser shows the fleet's rows, and until it shows their findings too. */
async function openFleet(browser, folder) {
  const page = await browser.newPage();
  page.setDefaultTimeout(600_000);
  const { command, args } = fleetwright('ui', '-p', folder);
  const started = performance.now();
  const elapsed = () => (performance.now() - started) / 1000;
  const server = spawn(command, args, { stdio: ['ignore', 'pipe', 'ignore'] });
  try {
    await page.goto(String(await once(server.stdout, 'data')).trim());
    await page.locator('tbody th').first().waitFor();
    const rows = elapsed();
    await page.locator('.stats', { hasNotText: '…' }).waitFor();
    return { rows, findings: elapsed() };
  } finally {
    server.kill();
    await page.close();
  }
}

export default async function suite({ runs, fleet }) {
  const folder = fleet(1000, 50);
  const executablePath = execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath, args: OFFLINE });
  const samples = [];
  for (let run = 0; run < runs; run++) {
    const { check } = race({ check: fleetwright('check', '-p', folder) }, 1);
    samples.push({ check: check.seconds, ...(await openFleet(browser, folder)) });
  }
  await browser.close();
  const median = (name) => ({
    seconds: samples.map((sample) => sample[name]).sort((a, b) => a - b)[Math.floor(runs / 2)],
  });
  return [
    ratio('ui, 1,000 × 50, until the fleet page is usable', median('rows'), 'check', median('check'), 2),
    ratio('ui, 1,000 × 50, until it has its findings too', median('findings'), 'check', median('check'), 2),
  ];
}
