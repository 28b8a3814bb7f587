import type { FileChange } from '../workspace/tree/edit.js';
import { overlayTree } from '../workspace/tree/memory.js';
import { type FileTree, foldersOf, readText, walkFiles } from '../workspace/tree/tree.js';
import { parseSpans, type SpannedYaml } from '../yaml/spans.js';

/** Changes to a repository's files that are being worked out. Nothing is written. */
export class Draft {
  readonly #changes: Map<string, FileChange>;

  constructor(
    private readonly original: FileTree,
    changes: readonly FileChange[] = [],
  ) {
    this.#changes = new Map(changes.map((change) => [change.file, change]));
  }

  get changes(): FileChange[] {
    return [...this.#changes.values()];
  }

  /** The files as git would hold them afterwards, so without the folders that are left empty. */
  get tree(): FileTree {
    const contents = Object.fromEntries(this.changes.map(({ file, after }) => [file, after]));
    const files = overlayTree(this.original, contents);
    return overlayTree(files, Object.fromEntries(this.#emptied(files).map((folder) => [folder, null])));
  }

  /** Innermost first. */
  get emptiedFolders(): string[] {
    return this.#emptied(this.tree);
  }

  fork(): Draft {
    return new Draft(this.original, this.changes);
  }

  /** `from` is the file that this one is a copy of, and whose permissions it gets. */
  write(file: string, after: FileChange['after'], from?: string): void {
    const earlier = this.#changes.get(file);
    const before = earlier ? earlier.before : this.original.read(file);
    this.#changes.set(file, { file, before, after, like: from ?? earlier?.like });
  }

  text(file: string): string | undefined {
    const change = this.#changes.get(file);
    return readText(change ? overlayTree(this.original, { [file]: change.after }) : this.original, file);
  }

  edit(file: string, edit: (yaml: SpannedYaml) => SpannedYaml): void {
    const before = this.text(file) ?? '';
    const { text } = edit(parseSpans(before, file));
    if (text !== before) this.write(file, text);
  }

  #emptied(tree: FileTree): string[] {
    const folders = foldersOf(this.changes.filter(({ after }) => after === null).map(({ file }) => file));
    return [...folders].filter((folder) => walkFiles(tree, folder).next().done).sort((a, b) => b.length - a.length);
  }
}
