import { chmodSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fail } from '../../diagnostics/diagnostic.js';

export interface FileWrite {
  /** An absolute path. */
  readonly path: string;
  readonly content: string | Uint8Array;
  /** Permissions; by default an existing file keeps its own. */
  readonly mode?: number;
}

/** Writes all the files beside their targets, then renames them into place: a failure or a kill tears no file. */
export function writeFiles(files: readonly FileWrite[]): void {
  const staged: { draft: string; target: string }[] = [];
  try {
    writing(() => {
      for (const { path, content, mode } of files) {
        const existing = statSync(path, { throwIfNoEntry: false });
        const target = existing ? realpathSync.native(path) : path;
        const draft = join(dirname(target), `.${basename(target)}.${process.pid}.tmp`);
        const permissions = mode ?? existing?.mode;
        mkdirSync(dirname(target), { recursive: true });
        staged.push({ draft, target });
        writeFileSync(draft, content, { mode: permissions });
        if (permissions !== undefined) chmodSync(draft, permissions);
      }
      for (const { draft, target } of staged) renameSync(draft, target);
    });
  } catch (caught) {
    for (const { draft } of staged) rmSync(draft, { force: true });
    throw caught;
  }
}

/** Runs file system writes, and turns the system's refusal into a diagnostic. */
export function writing<Result>(write: () => Result): Result {
  try {
    return write();
  } catch (caught) {
    const { code, path, syscall } = caught as NodeJS.ErrnoException;
    if (syscall === undefined) throw caught;
    return fail('write-failed', `cannot write ${path ?? 'a file'} (${code})`, {
      hint: 'Check that the path is a writable place and that the disk has room.',
    });
  }
}
