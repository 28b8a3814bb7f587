import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { lacks } from '../../../test/support/programs.js';
import { describeApp } from './describe.js';

const appOf = (text) => ({ name: 'demo', path: 'demo.cue', files: [{ path: 'demo.cue', text }] });

const RICH = String.raw`import (
	"list"
	"strings"
)

#Port: int & >0 & <65536
#Server: {
	// The zone to serve.
	zone: string @name(DNS zone)
	port?: #Port
	mirrors: [...#Server]
}
_common: {region: *"eu" | "us"}

input: {
	network: #Network @name(Where it runs)
	backup:  #Network | *networks.private
	auth:    #Auth & {enabled: true}
	key:     #SSHKey
	"odd-key"!: string & strings.MinRunes(3) & =~"^a,{" @name("x, y") @secret() @standIns("a,{1", "a,{22")
	replicas: int & >=1 & <=5 | *2
	ratio:    float
	tags: [...string] | *["a"]
	few: [...int] & list.MinItems(1)
	servers: [...#Server]
	storage: size: string | *"1Gi" @name(Size)
	labels: [string]: string
	host: string | *"www.\(global.domain)"
	extra?: {level: int | *3, note?: string}
	limit: *null | int
	alias: host
	if replicas > 3 {quorum: int}
	motd: string | *"""
		a } "b"
		  c
		"""
	_hidden: 1
	_common
}
input: if: bool | *false

name:    strings.ToTitle("rich app")
appType: "infra"
url:     "https://\(input.host)/\(name)"
readme:  "Runs \(input.replicas) on \(input.network.name)."
help: [{title: "One", contents: "At \(global.domain)", children: [{title: "Two", contents: "é\n"}]}]
`;

describe.skipIf(lacks('cue'))('describeApp', () => {
  it('gives kinds, order, defaults, marks, constraints and labels', async () => {
    const { input } = await describeApp(appOf(RICH));
    expect(input.fields).toMatchObject([
      { name: 'network', kind: 'network', required: true, label: 'Where it runs' },
      { name: 'backup', kind: 'network', required: false, defaultExpression: 'networks.private' },
      { name: 'auth', kind: 'auth', required: false, fields: [{ choices: [true] }, { name: 'groups', default: '' }] },
      { name: 'key', kind: 'ssh-key', required: false },
      { name: 'odd-key', kind: 'string', required: true, label: 'x, y', secret: true, standIns: ['a,{1', 'a,{22'] },
      { name: 'replicas', kind: 'int', required: false, default: 2, constraint: '>=1 & <=5' },
      { name: 'ratio', kind: 'number', required: true },
      { name: 'tags', kind: 'list', default: ['a'], items: { kind: 'string' } },
      { name: 'few', kind: 'list', required: true, constraint: 'list.MinItems(1)', items: { kind: 'int' } },
      {
        name: 'servers',
        items: {
          fields: [
            { name: 'zone', label: 'DNS zone', description: 'The zone to serve.' },
            { name: 'port', kind: 'int', optional: true },
            { name: 'mirrors', kind: 'list' },
          ],
        },
      },
      { name: 'storage', kind: 'struct', required: false, fields: [{ name: 'size', default: '1Gi', label: 'Size' }] },
      { name: 'labels', kind: 'struct', items: { kind: 'string' } },
      { name: 'host', kind: 'string', defaultExpression: '"www.<global.domain>"' },
      { name: 'extra', optional: true, fields: [{ default: 3 }, { optional: true }] },
      { name: 'limit', kind: 'int', nullable: true, default: null },
      { name: 'alias', required: false },
      { name: 'quorum', kind: 'int', optional: true },
      { name: 'motd', default: 'a } "b"\n  c' },
      { name: 'region', choices: ['eu', 'us'], default: 'eu' },
      { name: 'if', kind: 'bool', default: false },
    ]);
  });

  it.each([
    '#Input: {size: int | *1, owner: {name: string}}\ninput: #Input',
    '#Base: {size: int | *1}\ninput: {#Base, owner: name: string}',
    'input: I={size: int | *1, owner: {name: string, _of: I.size}}',
    'input: close({size: int | *1, owner: name: string})',
    'input: {#Owner: name: string, size: int | *1, owner: #Owner}',
  ])('reads the fields that definitions give in %j', async (text) => {
    expect((await describeApp(appOf(text))).input.fields).toMatchObject([
      { name: 'size', kind: 'int', default: 1 },
      { name: 'owner', kind: 'struct', required: true, fields: [{ name: 'name', kind: 'string' }] },
    ]);
  });

  it('tells an input that cannot be read from one with no fields', async () => {
    expect((await describeApp(appOf('name: "plain"'))).input.fields).toEqual([]);
    await expect(describeApp(appOf('\ninput: matchN(1, [{a!: int}, {b!: int}])'))).rejects.toMatchObject({
      diagnostics: [{ code: 'invalid-app', line: 2 }],
    });
  });

  it('gives metadata, with placeholders for what an instance decides', async () => {
    expect(await describeApp(appOf(RICH))).toMatchObject({
      type: 'infra',
      name: 'Rich App',
      readme: 'Runs <replicas> on <network.name>.',
      help: [{ title: 'One', contents: 'At <global.domain>', children: [{ title: 'Two', contents: 'é\n' }] }],
    });
  });

  it('reads back any default that cue prints', async () => {
    const text = fc.string({
      unit: fc.oneof(fc.constantFrom(...'"\\(){}[]|&*,:#@/\n\t$ '), fc.string({ unit: 'grapheme', maxLength: 1 })),
    });
    const defaults = [...fc.sample(text, { numRuns: 200, seed: 6 }), '\n// ---\n', 'a\n"""\n'];
    const fields = defaults.map((value, index) => `f${index}: string | *${JSON.stringify(value)}`);
    const { input } = await describeApp(appOf(`input: {\n${fields.join('\n')}\n}`));
    expect(input.fields.map((field) => field.default)).toEqual(defaults);
  });

  it("places a syntax error in the app's own file, whether or not it has a package line", async () => {
    for (const first of ['// An app.', 'package mine']) {
      await expect(describeApp(appOf(`${first}\ninput: {}\nname: nothing\n`))).rejects.toMatchObject({
        diagnostics: [{ code: 'invalid-app', file: 'demo.cue', line: 3, column: 7 }],
      });
    }
  });
});
