import { diagnosticsOf } from '../../diagnostics/diagnostic.js';
import { type FileTree, MAX_FOLDER_DEPTH, walkFiles } from './tree.js';

/** The answer, or the fault that stands in for it: what cannot be read on both sides has not changed. */
export function answerOrFault<Answer>(ask: () => Answer): Answer | string {
  try {
    return ask();
  } catch (caught) {
    return diagnosticsOf(caught)[0]?.code ?? '';
  }
}

export function isFile(tree: FileTree, path: string): boolean {
  return answerOrFault(() => tree.kind(path)) === 'file';
}

/** The files at or below a path. A link to a folder above is not followed, but those to each other may not end. */
function filesAt(tree: FileTree, path: string): string[] {
  if (answerOrFault(() => tree.kind(path)) !== 'directory') return [path];
  const isOpen = (folder: string): boolean =>
    folder.split('/').length < MAX_FOLDER_DEPTH && answerOrFault(() => tree.kind(folder)) === 'directory';
  return [...walkFiles(tree, path, isOpen)];
}

/** The files at or below `suspects` that the two trees do not have alike. */
export function differingFiles(left: FileTree, right: FileTree, suspects: Iterable<string>): string[] {
  const found = [...suspects].flatMap((path) => [...filesAt(left, path), ...filesAt(right, path)]);
  return [...new Set(found)].filter((path) => {
    // Flux leaves links out, so a file that becomes one is gone.
    const [wasLinked, isLinked] = [left, right].map((tree) => answerOrFault(() => tree.isLinked?.(path) ?? false));
    if ((wasLinked === true) !== (isLinked === true)) return true;
    const [one, other] = [left, right].map((tree) => answerOrFault(() => tree.read(path)));
    return one instanceof Uint8Array && other instanceof Uint8Array ? Buffer.compare(one, other) !== 0 : one !== other;
  });
}
