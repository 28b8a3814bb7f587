/** A place in a file. `file` is relative to the project or repository root; lines and columns start at 1. */
export interface Location {
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
  /** The git tag or commit that the file was read at, where a cluster is pinned to one. */
  readonly revision?: string;
}

export interface DiagnosticDetails extends Location {
  /** The remedy. */
  readonly hint?: string;
  /** The clusters that the fault reaches. */
  readonly clusters?: readonly string[];
  /** The line may hold a secret, so no report may quote it. */
  readonly sensitive?: boolean;
}

/** One fault or warning. Every stage reports in this shape. */
export interface Diagnostic extends DiagnosticDetails {
  readonly severity: 'error' | 'warning';
  /** A stable kebab-case name for the kind of fault. */
  readonly code: string;
  readonly message: string;
}

export function error(code: string, message: string, details: DiagnosticDetails = {}): Diagnostic {
  return { severity: 'error', code, message, ...details };
}

export function warning(code: string, message: string, details: DiagnosticDetails = {}): Diagnostic {
  return { severity: 'warning', code, message, ...details };
}

/** Equal for diagnostics that point at the same place. */
export function placeKey({ file, line, column }: Location): string {
  return `${file}:${line}:${column}`;
}

/** As in `apps/web.yaml:12 at v1.4.0`. */
export function placeText({ file = '', line, revision }: Location): string {
  return `${file}${line ? `:${line}` : ''}${revision ? ` at ${revision}` : ''}`;
}

export function errorsOf<Fault extends Diagnostic>(diagnostics: readonly Fault[]): Fault[] {
  return diagnostics.filter((diagnostic) => diagnostic.severity === 'error');
}

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some((diagnostic) => diagnostic.severity === 'error');
}

/** Thrown where a fault leaves nothing to return. Stages that can go on return their diagnostics instead. */
export class FleetwrightError extends Error {
  override readonly name = 'FleetwrightError';
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[]) {
    super(diagnostics.map((diagnostic) => diagnostic.message).join('\n'));
    this.diagnostics = diagnostics;
  }
}

export function fail(code: string, message: string, details: DiagnosticDetails = {}): never {
  throw new FleetwrightError([error(code, message, details)]);
}

/** The diagnostics of a caught FleetwrightError. Anything else is a bug of ours, and is thrown again. */
export function diagnosticsOf(caught: unknown): readonly Diagnostic[] {
  if (caught instanceof FleetwrightError) return caught.diagnostics;
  throw caught;
}

/** For work whose faults do not matter, or are reported by another stage. A bug of ours is still thrown. */
export function orNothing<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (caught) {
    diagnosticsOf(caught);
    return undefined;
  }
}

export function inClusters(clusters: readonly string[], diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return diagnostics.map((diagnostic) => ({ ...diagnostic, clusters }));
}

/** Folds repeats of one fault into one diagnostic that lists all its clusters. First occurrences keep their order. */
export function mergeDiagnostics(diagnostics: Iterable<Diagnostic>): Diagnostic[] {
  const merged = new Map<string, { first: Diagnostic; clusters: Set<string> }>();
  for (const diagnostic of diagnostics) {
    const { severity, code, file, line, column, message } = diagnostic;
    const key = `${severity}\0${code}\0${file}\0${line}\0${column}\0${message}`;
    const entry = merged.get(key) ?? { first: diagnostic, clusters: new Set() };
    merged.set(key, entry);
    // A fault that the current file has too is best shown there, where it can be mended.
    if (entry.first.revision !== undefined && diagnostic.revision === undefined) entry.first = diagnostic;
    for (const cluster of diagnostic.clusters ?? []) entry.clusters.add(cluster);
  }
  return [...merged.values()].map(({ first, clusters }) =>
    clusters.size > 0 ? { ...first, clusters: [...clusters].sort() } : first,
  );
}
