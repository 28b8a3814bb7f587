import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import type { Diagnostic } from './diagnostic.js';
import { plainText } from './format.js';

/** GitHub and GitLab both refuse a finding with no file. One about the whole run is put where the settings belong. */
const WHOLE_RUN = 'fleetwright.yaml';

interface Entry {
  readonly diagnostic: Diagnostic;
  /** From the root of the repository. */
  readonly path: string;
  /** Unique in a report. It leaves the line out, so a finding stays the same when text above it is edited. */
  readonly fingerprint: string;
}

function entriesOf(diagnostics: readonly Diagnostic[], prefix: string): Entry[] {
  const repeats = new Map<string, number>();
  return diagnostics.map((diagnostic) => {
    const file = diagnostic.file ?? WHOLE_RUN;
    const path = posix.isAbsolute(file) ? file : posix.join(prefix, file);
    const key = JSON.stringify([diagnostic.code, path, diagnostic.message]);
    repeats.set(key, (repeats.get(key) ?? 0) + 1);
    return {
      diagnostic,
      path,
      fingerprint: createHash('sha256')
        .update(`${key}${repeats.get(key)}`)
        .digest('hex'),
    };
  });
}

/** A SARIF 2.1.0 log, as GitHub's code scanning reads it. `prefix` leads from the repository root to the project. */
export function sarifLog(diagnostics: readonly Diagnostic[], prefix = ''): object {
  const codes = [...new Set(diagnostics.map(({ code }) => code))];
  const results = entriesOf(diagnostics, prefix).map(({ diagnostic, path, fingerprint }) => ({
    ruleId: diagnostic.code,
    ruleIndex: codes.indexOf(diagnostic.code),
    level: diagnostic.severity,
    // SARIF reads `[text](target)` as a link.
    message: { text: plainText(diagnostic).replace(/\[([^[\]]*)\]\(/g, '\\[$1\\](') },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: path.split('/').map(encodeURIComponent).join('/') },
          region: { startLine: lineOf(diagnostic), startColumn: diagnostic.revision ? undefined : diagnostic.column },
        },
      },
    ],
    partialFingerprints: { 'fleetwright/v1': fingerprint },
    properties: { clusters: diagnostic.clusters ?? [] },
  }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver: { name: 'Fleetwright', rules: codes.map((id) => ({ id })) } }, results }],
  };
}

/** A report for `artifacts:reports:codequality` in GitLab CI. */
export function codeQualityReport(diagnostics: readonly Diagnostic[], prefix = ''): object[] {
  return entriesOf(diagnostics, prefix).map(({ diagnostic, path, fingerprint }) => ({
    description: plainText(diagnostic),
    check_name: diagnostic.code,
    fingerprint,
    severity: diagnostic.severity === 'error' ? 'major' : 'minor',
    location: { path, lines: { begin: lineOf(diagnostic) } },
  }));
}

/** The report is shown on the current files, where a line of a pinned revision is some other line. */
function lineOf({ line, revision }: Diagnostic): number {
  return (revision === undefined && line) || 1;
}
