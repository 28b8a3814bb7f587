import {
  chmodSync,
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { compareText } from '../../base/compare-text.js';
import { fail } from '../../diagnostics/diagnostic.js';
import { writing } from './write.js';

/** Text is a file's content without its byte order mark, as `readText` gives it. A file keeps the mark that it has. */
type Content = string | Uint8Array;

/** A change to one of the user's files. */
export interface FileChange {
  /** From the root that `changeFiles` is given. */
  readonly file: string;
  /** The content that the change was worked out from; none for a file that did not exist. */
  readonly before: Content | undefined;
  /** `null` removes the file. */
  readonly after: Content | null;
  /** For a copy: the file whose permissions it gets. */
  readonly like?: string;
}

const MARK = Buffer.from('\ufeff');
const LOCK_WAIT_MS = 5000;
const LOCK_POLL_MS = 20;

/**
 * Makes all the changes or none, and refuses if a file is no longer as it was read, so that no other command's edit
 * is lost. As in git, each file is locked by creating its draft, which then takes its place by a rename.
 */
export function changeFiles(root: string, changes: readonly FileChange[]): void {
  const locks = new Set<string>();
  const madeFolders: string[] = [];
  writing(() => {
    // A file and a link to it are one target. Locking in one order keeps two commands from waiting for each other.
    const targets = [...new Map(changes.map((change) => [targetOf(root, change), change]))];
    targets.sort(([left], [right]) => compareText(left, right));
    try {
      for (const [target, change] of targets) {
        madeFolders.push(...makeFolders(dirname(target)));
        acquire(lockOf(target), change.file);
        locks.add(lockOf(target));
        draft(root, target, change);
      }
      for (const [target, { after }] of targets) {
        if (after === null) rmSync(target, { force: true });
        else {
          renameSync(lockOf(target), target);
          locks.delete(lockOf(target));
        }
      }
    } finally {
      for (const lock of locks) rmSync(lock, { force: true });
      for (const folder of madeFolders.reverse()) if (readdirSync(folder).length === 0) rmdirSync(folder);
    }
  });
}

/** An edit goes through a symbolic link, and a removal takes the link itself. */
function targetOf(root: string, { file, after }: FileChange): string {
  const path = join(root, file);
  return after !== null && statSync(path, { throwIfNoEntry: false }) ? realpathSync.native(path) : path;
}

function lockOf(target: string): string {
  return join(dirname(target), `.${basename(target)}.lock`);
}

/** Gives the folders that were not there yet, outermost first. */
function makeFolders(folder: string): string[] {
  const first = mkdirSync(folder, { recursive: true });
  const made: string[] = [];
  for (let path = folder; first !== undefined && path.length >= first.length; path = dirname(path)) made.unshift(path);
  return made;
}

function acquire(lock: string, file: string): void {
  for (let waited = 0; waited < LOCK_WAIT_MS; waited += LOCK_POLL_MS) {
    try {
      closeSync(openSync(lock, 'wx'));
      return;
    } catch (caught) {
      if ((caught as NodeJS.ErrnoException).code !== 'EEXIST') throw caught;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, LOCK_POLL_MS);
    }
  }
  fail('file-locked', `another command is writing ${file}, so nothing was written`, {
    file,
    hint: `Run it again. If no other command is running, one was killed: delete ${lock}.`,
  });
}

function draft(root: string, target: string, { file, before, after, like }: FileChange): void {
  const existing = statSync(target, { throwIfNoEntry: false });
  const current = existing && readFileSync(target);
  const mark = current?.subarray(0, MARK.length).equals(MARK) ? MARK : Buffer.alloc(0);
  const bytes = (content: Content): Uint8Array =>
    typeof content === 'string' ? Buffer.concat([mark, Buffer.from(content)]) : content;
  const holds = (content: Content | null | undefined): boolean =>
    content === undefined || content === null ? !current : Boolean(current?.equals(bytes(content)));
  // Nothing is lost if another command has made the very same change.
  if (!holds(before) && !holds(after)) {
    fail('file-changed', `${file} changed while the command ran, so nothing was written`, {
      file,
      hint: 'Run it again.',
    });
  }
  if (after === null) return;
  const mode = like === undefined ? existing?.mode : statSync(join(root, like)).mode;
  // The draft of a private file must be private before it has any content.
  if (mode !== undefined) chmodSync(lockOf(target), mode | 0o200);
  writeFileSync(lockOf(target), bytes(after));
  if (mode !== undefined) chmodSync(lockOf(target), mode);
}
