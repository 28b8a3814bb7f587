import { posix } from 'node:path';
import { diagnosticsOf } from '../../diagnostics/diagnostic.js';
import { suggest } from '../../diagnostics/wording.js';
import { type EntryKind, type FileTree, joinPath, leavesRoot } from '../../workspace/tree/tree.js';
import { locate, type SourceRef } from '../../yaml/locate.js';
import type { Report } from '../report.js';

/** A path as a project file writes it: from `folder`, or with a leading `/` from the project's root. */
export function projectPath(folder: string, written: string): string {
  return written.startsWith('/') ? joinPath(written.replace(/^\/+/, '')) : joinPath(folder, written);
}

export interface WantedPath {
  /** From the project's root. */
  readonly path: string;
  readonly kind: EntryKind;
  /** The files that must hold it, where those are not the report's. */
  readonly tree?: FileTree;
}

/** Whether the path is there, within the project. If not, that is reported at the place that names it. */
export function checkPath({ path, kind, tree: other }: WantedPath, at: () => SourceRef, report: Report): boolean {
  const tree = other ?? report.tree;
  const noun = kind === 'directory' ? 'folder' : 'file';
  if (leavesRoot(path)) {
    report.error('path-outside-project', `the path ${path} leads outside the project`, {
      at: at(),
      hint: `Give a ${noun} within the project. A path that starts with / is taken from the project's root.`,
    });
    return false;
  }
  try {
    const found = tree.kind(path);
    if (found === kind) return true;
    const siblings = tree.list(posix.dirname(path)).flatMap((entry) => (entry.kind === kind ? entry.name : []));
    const cause = found ? `is not a ${noun}` : 'does not exist';
    const remedy = tree.revision ? 'Pin a revision that has it,' : `Create the ${noun}`;
    report.error('missing-path', `${path} ${cause}${tree.revision ? ` at ${tree.revision}` : ''}`, {
      at: at(),
      hint: `${remedy} or correct the path. ${suggest(posix.basename(path), siblings, `${noun}s there`)}`,
    });
  } catch (caught) {
    report.add(...diagnosticsOf(caught).map((diagnostic) => ({ ...diagnostic, ...locate(report.tree, at()) })));
  }
  return false;
}
