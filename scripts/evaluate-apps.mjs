// node scripts/evaluate-apps.mjs FOLDER
// Every app in a folder, such as core/installer/values-tmpl of giolekva/pcloud at e72b54f, must give a schema and,
// with sample values made from that schema, at least one release.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fleetwright } from '../bench/measure.mjs';

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error('usage: node scripts/evaluate-apps.mjs FOLDER');
  process.exit(2);
}

const request = JSON.parse(readFileSync(new URL('../test/fixtures/apps/plain-helm/request.json', import.meta.url)));

function run(words, input) {
  const { command, args } = fleetwright(...words, '--format', 'json');
  return JSON.parse(spawnSync(command, args, { input, encoding: 'utf8' }).stdout);
}

function sample({ kind, items, fields }) {
  if (kind === 'list') return [sample(items)];
  if (!fields) return { network: 'Public', string: 'x' }[kind] ?? 2222;
  const needed = fields.filter((field) => field.required || field.kind === 'list');
  return Object.fromEntries(needed.map((field) => [field.name, sample(field)]));
}

function faultOf(path) {
  const shown = run(['app', 'show', path]);
  if (!shown.app) return shown.diagnostics[0].message;
  const input = JSON.stringify({ global: request.global, release: request.release, values: sample(shown.app.input) });
  const { diagnostics, output } = run(['app', 'render', path, '--request', '-'], input);
  return diagnostics[0]?.message ?? (Object.keys(output).length === 0 ? 'it has no release' : undefined);
}

const names = readdirSync(folder).filter((name) => name.endsWith('.cue'));
let sound = 0;
for (const name of names) {
  const fault = faultOf(join(folder, name));
  if (fault) console.log(`${name}: ${fault}`);
  else sound++;
}
console.log(`${sound} of ${names.length} apps evaluate.`);
process.exitCode = sound > 0 && sound === names.length ? 0 : 1;
