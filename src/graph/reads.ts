import { posix } from 'node:path';
import { answerOrFault } from '../workspace/tree/compare.js';
import { type FileTree, joinPath } from '../workspace/tree/tree.js';

/** A later or earlier state of the files, and the paths at which it may differ. */
export class Revision {
  /** Adding or removing a file can also change what the folders above it hold, and whether they exist. */
  readonly pathsAndFolders = new Set<string>(['.']);

  constructor(
    readonly tree: FileTree,
    readonly paths: readonly string[],
  ) {
    for (let path of paths) {
      for (; !this.pathsAndFolders.has(path); path = posix.dirname(path)) this.pathsAndFolders.add(path);
    }
  }
}

/** What a piece of work asked of a tree, with the answers that it got. */
export class Reads {
  private readonly files = new Set<string>();
  private readonly kinds = new Map<string, unknown>();
  private readonly listings = new Map<string, unknown>();
  private readonly tests = new Set<(path: string) => boolean>();

  /** `tree`, with every question recorded here. */
  recording(tree: FileTree): FileTree {
    const recorded = <Answer>(answers: Map<string, unknown>, path: string, ask: () => Answer): Answer => {
      // If asking throws, this stays, and equals no later answer.
      answers.set(path, null);
      const answer = ask();
      answers.set(path, answer);
      return answer;
    };
    return {
      ...tree,
      kind: (path) => recorded(this.kinds, joinPath(path), () => tree.kind(path)),
      list: (path) => recorded(this.listings, joinPath(path), () => tree.list(path)),
      read: (path) => {
        this.files.add(joinPath(path));
        return tree.read(path);
      },
    };
  }

  /** For work that keeps its own account of the paths that it depends on. */
  add(dependsOn: (path: string) => boolean): void {
    this.tests.add(dependsOn);
  }

  /** Whether the same work would get the same answers in another revision. */
  holdIn({ tree, paths, pathsAndFolders }: Revision): boolean {
    if (paths.some((path) => this.files.has(path))) return false;
    for (const dependsOn of this.tests) if (paths.some((path) => dependsOn(path))) return false;
    const agree = (answers: Map<string, unknown>, ask: (path: string) => unknown): boolean =>
      [...(answers.size < pathsAndFolders.size ? answers : pathsAndFolders).keys()].every(
        (path) =>
          !(answers.has(path) && pathsAndFolders.has(path)) ||
          JSON.stringify(answers.get(path)) === JSON.stringify(answerOrFault(() => ask(path))),
      );
    return agree(this.kinds, (path) => tree.kind(path)) && agree(this.listings, (path) => tree.list(path));
  }
}
