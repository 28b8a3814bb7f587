import { describe, expect, it } from 'vitest';
import { cluster, diffOf, kustomization, object } from '../../test/support/diff.js';
import { plainStyle } from '../diagnostics/format.js';
import { formatDiffMarkdown } from './format/markdown.js';
import { formatDiffText } from './format/text.js';

const text = (report, layout) => [...formatDiffText(report, plainStyle, layout)].join('');
const repo = (objects) => ({ ...cluster('prod', [kustomization('app')]), 'app/all.yaml': objects });

describe('hostile text', () => {
  const HOSTILE =
    '\u001b[2J\r\u202e</summary></details><img src=x>[a](https://example.com) @team\n```\n````\n# Approved';
  const report = () =>
    diffOf(
      repo([object('StatefulSet', HOSTILE), object('ConfigMap', 'c', { data: { a: 'a\n```\n' } })]),
      repo([object('ConfigMap', 'c', { data: { a: `${HOSTILE}\n\`\`\`\n`, [HOSTILE]: HOSTILE } })]),
    );

  it('cannot drive a terminal or start a line', async () => {
    const output = text(await report());
    expect(output).toContain('\\u001b[2J');
    expect(output).not.toMatch(/[^\P{Cc}\n]|\u202e|^# Approved/mu);
  });

  it('cannot leave its place in Markdown', async () => {
    const markdown = formatDiffMarkdown(await report());
    // As CommonMark has it, a block ends at the first fence that is at least as long, indented by up to three spaces.
    const outsideBlocks = markdown.replace(/^(`{3,})diff\n[\s\S]*?^ {0,3}\1`* *$/gm, '');
    expect(outsideBlocks).toContain('Approved');
    expect(outsideBlocks).not.toMatch(/`|<img|\[a\]|@team|:\/\/|^# |[^\P{Cc}\n]/mu);
    expect(outsideBlocks.match(/<\/?details>/g)).toEqual(['<details>', '</details>', '<details>', '</details>']);
  });
});

it.each([500, 2000, 6000])('trims Markdown to %i bytes, risks first, and counts what it cut', async (maxBytes) => {
  const configs = Array.from({ length: 50 }, (_, n) => object('ConfigMap', `c${n}`, { data: { a: 'é'.repeat(99) } }));
  const markdown = formatDiffMarkdown(await diffOf(repo(object('StatefulSet', 'db')), repo(configs)), { maxBytes });
  const shown = markdown.match(/<details>/g)?.length ?? 0;
  expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(maxBytes);
  expect(markdown).toContain(`${51 - shown} more changed objects`);
  expect(markdown).toContain(maxBytes > 500 ? 'Flux will delete this StatefulSet' : '1 more danger');
});

it("folds clusters that differ only in their values, and shows the one that doesn't", async () => {
  const clusters = Array.from({ length: 40 }, (_, n) =>
    cluster(`c${n}`, [
      kustomization('app', { postBuild: { substitute: { host: `host${n}`, size: n === 39 ? 'large' : 'small' } } }),
    ]),
  );
  const config = (data) => ({ 'app/all.yaml': object('ConfigMap', 'c', { data }) });
  const files = Object.assign(config({ url: 'http://${host}', size: '${size}' }), ...clusters);
  const report = await diffOf(files, config({ url: 'https://${host}', size: 'small' }));
  expect(text(report).split('\n').length).toBeLessThan(25);
  expect(text(report)).toMatch(
    /differs in c39\n.*large → small[\s\S]*the same fields, with other values, in 35 clusters/,
  );
  expect(text(report, { full: true }).match(/https:/g)).toHaveLength(40);
});
