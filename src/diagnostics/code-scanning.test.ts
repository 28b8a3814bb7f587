import { expect, it } from 'vitest';
import { codeQualityReport, sarifLog } from './code-scanning.js';
import { error, warning } from './diagnostic.js';

const fault = error('wrong-type', 'see [this](https://example.com)', {
  file: 'my apps/web.yaml',
  line: 4,
  column: 2,
  hint: 'Quote it.',
  clusters: ['prod'],
});

it('writes SARIF with paths from the root of the repository, and no link from users’ text', () => {
  const [run] = sarifLog([fault, warning('crd-order', 'late')], 'fleet').runs;
  expect(run.tool.driver.rules).toEqual([{ id: 'wrong-type' }, { id: 'crd-order' }]);
  expect(run.results).toMatchObject([
    {
      level: 'error',
      message: { text: 'see \\[this\\](https://example.com)\nIn: prod\nQuote it.' },
      locations: [
        {
          physicalLocation: {
            artifactLocation: { uri: 'fleet/my%20apps/web.yaml' },
            region: { startLine: 4, startColumn: 2 },
          },
        },
      ],
    },
    { level: 'warning', ruleIndex: 1, locations: [{ physicalLocation: { region: { startLine: 1 } } }] },
  ]);
});

it('gives GitLab fingerprints that differ within a report and outlast a change of line', () => {
  const [first, second] = codeQualityReport([fault, { ...fault, line: 9 }]);
  expect(first).toMatchObject({
    check_name: 'wrong-type',
    severity: 'major',
    location: { path: fault.file, lines: { begin: 4 } },
  });
  expect(second.fingerprint).not.toBe(first.fingerprint);
  expect(codeQualityReport([{ ...fault, line: 7 }])[0].fingerprint).toBe(first.fingerprint);
});
