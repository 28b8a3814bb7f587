import { type Diagnostic, error, FleetwrightError } from '../../diagnostics/diagnostic.js';
import { listNames, suggest } from '../../diagnostics/wording.js';
import type { Workspace } from '../../workspace/workspace.js';
import { requireProjectFile } from '../read/project.js';
import { Report } from '../report.js';
import type { SourceLock } from '../schema/template-source.js';
import { type DeclaredSource, declaredSources } from './declared.js';
import { copiedFiles, editedFiles, lockedNames, lockFile, readLock, sourceFolder } from './lock.js';

/** A template source, as the project declares it and as it holds it. */
export interface SourceCopy {
  readonly name: string;
  /** Missing if the project file no longer lists it. */
  readonly declared?: DeclaredSource;
  /** Missing if it has not been fetched, or if the record cannot be read. */
  readonly lock?: SourceLock;
  readonly copied: ReadonlyMap<string, Uint8Array>;
  /** Why replacing the copy could lose someone's work. */
  readonly faults: readonly Diagnostic[];
}

/** The named sources, or all that are declared or copied. Throws if the declarations have a fault. */
export function readSourceCopies(workspace: Workspace, names: readonly string[] = []): SourceCopy[] {
  const { tree } = workspace;
  const report = new Report(tree);
  const declared = new Map(
    declaredSources(requireProjectFile(workspace), report).map((source) => [source.name, source]),
  );
  const all = new Set([...declared.keys(), ...lockedNames(tree)]);
  for (const name of report.diagnostics.length === 0 ? names : []) {
    if (!all.has(name))
      report.add(error('no-match', `there is no template source "${name}"`, { hint: suggest(name, all, 'sources') }));
  }
  if (report.diagnostics.length > 0) throw new FleetwrightError(report.diagnostics);

  return [...(names.length > 0 ? new Set(names) : all)].map((name) => {
    const own = new Report(tree);
    const lock = readLock(name, own);
    const copied = copiedFiles(tree, name);
    const edited = lock ? editedFiles(lock, copied) : [];
    if (edited.length > 0) own.add(editsFault(name, edited));
    return { name, declared: declared.get(name), lock, copied, faults: own.diagnostics };
  });
}

export function editsFault(name: string, paths: readonly string[]): Diagnostic {
  return error('source-edited', `the copy of "${name}" has local edits: ${listNames(paths)}`, {
    file: `${sourceFolder(name)}/${paths[0]}`,
    hint: 'Move them into values, patches or a component, and restore the files. "sources fetch --force" discards them.',
  });
}

/** Why a copy is not what the project declares, as far as can be told offline. */
export function copyFaults({ name, declared, lock, copied, faults }: SourceCopy, report: Report): void {
  const hint = 'Run "fleetwright sources fetch", and commit the result.';
  report.add(...faults);
  if (!declared) {
    report.add(
      error('source-not-declared', `the template source "${name}" is copied, but no longer declared`, {
        file: lockFile(name),
        hint,
      }),
    );
  } else if (lock ? lock.origin !== declared.origin || copied.size === 0 : faults.length === 0) {
    report.error('source-not-fetched', `the template source "${name}" has not been fetched as it is declared`, {
      at: declared.source,
      sensitive: declared.http?.headers !== undefined,
      hint,
    });
  }
}
