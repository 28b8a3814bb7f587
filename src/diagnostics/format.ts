import type { Diagnostic } from './diagnostic.js';
import { count, listNames, printable, printableLine } from './wording.js';

export type Paint = 'red' | 'green' | 'yellow' | 'blue' | 'magenta' | 'cyan' | 'dim' | 'bold';

/** Colours text, or returns it as it is where colour is off. */
export type Style = (paint: Paint, text: string) => string;

export const plainStyle: Style = (_paint, text) => text;

export interface DiagnosticFormat {
  /** Gives a file's text, for the excerpt. */
  readonly readSource?: (file: string, revision?: string) => string | undefined;
  readonly style?: Style;
}

// A fault in a file that may hold secret values is reported by position only.
const MAY_HOLD_SECRETS = /kind["']?\s*:\s*["']?Secret\b|secretGenerator|stringData|PRIVATE KEY/;
const CREDENTIAL_LINE = /(?:password|passwd|secret|token|api_?key|credential)\w*["']?\s*[:=]\s*[^\s{]|:\/\/[^\s/]+@/i;
// A secret substitution's default is a secret too.
const DECLARES_SECRETS = /\b(?:1password|doppler)\b|\bsecret["']?\s*:/;
const DEFAULT_LINE = /\bdefault["']?\s*:/;
const EXCERPT_WIDTH = 160;

/** A diagnostic as text for a terminal: the cause, the place with an excerpt, the clusters and the remedy. */
export function formatDiagnostic(diagnostic: Diagnostic, format: DiagnosticFormat = {}): string {
  return diagnosticFormatter(format)(diagnostic);
}

/** Like `formatDiagnostic`, for many: each file is read once. */
export function diagnosticFormatter(format: DiagnosticFormat): (diagnostic: Diagnostic) => string {
  const excerptOf = excerptReader(format);
  return (diagnostic) => layOut(diagnostic, excerptOf(diagnostic), format.style ?? plainStyle);
}

function layOut(diagnostic: Diagnostic, excerpt: string | undefined, style: Style): string {
  const { severity, code, message, file, line, column, hint, clusters } = diagnostic;
  const paint = severity === 'error' ? 'red' : 'yellow';
  const indented = (text: string): string => printable(text).replaceAll('\n', '\n    ');
  const lines = [`${style(paint, `${severity}[${code}]`)}: ${style('bold', indented(message))}`];
  if (file !== undefined) {
    const place = [file, line, column].filter((part) => part !== undefined).join(':');
    lines.push(`  ${style('dim', '-->')} ${printableLine(place + atRevision(diagnostic))}`);
    if (excerpt !== undefined) {
      lines.push(`  ${style('dim', `${line} |`)} ${printable(excerpt.slice(0, EXCERPT_WIDTH)).replaceAll('\t', ' ')}`);
      if (column !== undefined && column <= EXCERPT_WIDTH) {
        const gutter = style('dim', `${' '.repeat(String(line).length)} |`);
        lines.push(`  ${gutter} ${' '.repeat(column - 1)}${style(paint, '^')}`);
      }
    }
  }
  if (clusters?.length) lines.push(`  ${style('dim', 'in:')} ${printableLine(describeClusters(clusters))}`);
  if (hint) lines.push(`  ${style('cyan', 'hint:')} ${indented(hint)}`);
  return `${lines.join('\n')}\n`;
}

function atRevision({ revision }: Diagnostic): string {
  return revision === undefined ? '' : ` (at ${revision})`;
}

function describeClusters(clusters: readonly string[]): string {
  return clusters.length > 5 ? `${count(clusters.length, 'cluster')} (${listNames(clusters, 3)})` : clusters.join(', ');
}

function excerptReader({ readSource }: DiagnosticFormat): (diagnostic: Diagnostic) => string | undefined {
  const files = new Map<string, { readonly lines: readonly string[]; readonly declaresSecrets: boolean }>();
  return ({ file, line, revision, sensitive }) => {
    if (file === undefined || line === undefined || sensitive || !/\.(?:ya?ml|cue)$/.test(file)) return undefined;
    const key = `${revision}:${file}`;
    if (!files.has(key)) {
      const source = readSource?.(file, revision);
      const lines = source === undefined || MAY_HOLD_SECRETS.test(source) ? [] : source.split(/\r?\n/);
      files.set(key, { lines, declaresSecrets: DECLARES_SECRETS.test(source ?? '') });
    }
    const excerpt = files.get(key)?.lines[line - 1];
    if (excerpt === undefined || CREDENTIAL_LINE.test(excerpt)) return undefined;
    return DEFAULT_LINE.test(excerpt) && files.get(key)?.declaresSecrets ? undefined : excerpt;
  };
}

/** A diagnostic as a GitHub Actions workflow command. `prefix` leads from the repository root to the project. */
export function formatGithubAnnotation(diagnostic: Diagnostic, prefix = ''): string {
  const { severity, code, file, line, column, revision } = diagnostic;
  const escapeText = (text: string): string => printable(text).replace(/[%\n]/g, encodeURIComponent);
  // GitHub shows the current file, where a line of a pinned revision is some other line.
  const position = revision === undefined && { line, col: column };
  const properties = { file: file && (prefix ? `${prefix}/${file}` : file), ...position, title: code };
  const head = Object.entries(properties)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}=${escapeText(String(value)).replace(/[:,]/g, encodeURIComponent)}`);
  return `::${severity} ${head.join(',')}::${escapeText(plainText(diagnostic))}\n`;
}

/** The cause, the clusters and the remedy, for a report that shows the place by itself. */
export function plainText(diagnostic: Diagnostic): string {
  const { message, line, revision, clusters, hint } = diagnostic;
  const pinned = revision === undefined ? '' : `Line ${line ?? 1}${atRevision(diagnostic)}`;
  const body = [message, pinned, clusters?.length ? `In: ${describeClusters(clusters)}` : '', hint ?? ''];
  return printable(body.filter(Boolean).join('\n'));
}
