import { existsSync, type FSWatcher, readdirSync, readFileSync, realpathSync, statSync, watch } from 'node:fs';
import { basename, dirname, join, posix, resolve } from 'node:path';
import { gitFolder } from '../workspace/git/working-tree.js';
import { pathFrom } from '../workspace/tree/folder.js';
import { type FileTree, isWithin, joinPath } from '../workspace/tree/tree.js';
import { openWorkspace, type Workspace } from '../workspace/workspace.js';
import { Graph } from './graph.js';

/** One state of a workspace's files, with the work that it has taken over from the states before. */
export interface WatchedState {
  readonly workspace: Workspace;
  readonly graph: Graph;
}

// Editors' swap and backup files change far more often than the files that they stand for.
const SCRATCH_FILE = /\.sw[a-p]$|~$|\/\.#|\.tmp$|(?:^|\/)(?:4913|\.git)$/;
/** A checkout or a formatter writes many files; one refresh serves them all. */
const SETTLE_MS = 50;

/**
 * Follows the edits to a workspace. Each folder is watched from just before it is first looked into, and for as long as
 * it exists, so no edit to anything that was read can be missed. That spares the rest of a large repository.
 */
export class WorkspaceWatcher {
  /** False once the system has refused a watch. */
  isComplete = true;
  private readonly folders = new Map<string, FSWatcher | undefined>();
  private readonly others = new Map<string, Map<string, FSWatcher | undefined>>();
  /** Every path that was asked about, and those of them that lie behind a symbolic link. */
  private readonly known = new Set<string>();
  private readonly linked = new Set<string>();
  private readonly changed = new Set<string>();
  private state: WatchedState | undefined;
  private settling: NodeJS.Timeout | undefined;
  private isClosed = false;

  /** `onChange` is called once the edits have paused. */
  constructor(
    private readonly root: string,
    private readonly onChange: () => void,
  ) {}

  /** The files as they are now. It is the same object until an edit is seen. */
  current(): WatchedState {
    if (this.state && this.changed.size === 0) return this.state;
    const opened = openWorkspace(this.root);
    const workspace = { ...opened, tree: this.watching(opened) };
    const paths = [...this.changed, ...this.linked];
    this.changed.clear();
    const graph = this.state?.graph.invalidate(workspace.tree, paths) ?? new Graph(workspace.tree);
    this.state = { workspace, graph };
    if (opened.gitRoot) this.watchGit(opened.gitRoot);
    return this.state;
  }

  /** Whether an edit has been seen since `state` was current. */
  hasChanged(state: WatchedState): boolean {
    return state !== this.state || this.changed.size > 0;
  }

  /** Takes in an edit that the caller has made itself, whose event may come later. */
  reset(): void {
    this.state = undefined;
  }

  /** Also follows a file or folder that is not read through the workspace. An edit there drops all the work done. */
  watchPath(path: string, matters = (_name: string): boolean => true, recursive = true): void {
    if (this.others.has(path)) return;
    const watchers = new Map<string, FSWatcher | undefined>();
    this.others.set(path, watchers);
    const edited = (movesFolders: boolean): void => {
      if (movesFolders) {
        for (const watcher of watchers.values()) watcher?.close();
        this.others.delete(path);
        this.watchPath(path, matters, recursive);
      }
      this.reset();
      this.notify();
    };
    // The path may not exist yet, and a watch of it would not outlive its being replaced, which is how editors save.
    let nearest = path;
    while (!existsSync(dirname(nearest))) nearest = dirname(nearest);
    const above = dirname(nearest);
    watchers.set(
      above,
      this.start(above, (name) => {
        if (name === basename(nearest) || !existsSync(above)) edited(true);
      }),
    );
    // Node's own recursive watch follows each file on Linux, and so loses one that is replaced.
    const visit = (folder: string): void => {
      const onEvent = (name: string): void => {
        const inside = join(folder, name);
        if (matters(name) && !SCRATCH_FILE.test(inside))
          edited(recursive && (watchers.has(inside) || isFolder(inside)));
      };
      watchers.set(folder, this.start(folder, onEvent));
      for (const name of recursive ? foldersIn(folder) : []) visit(join(folder, name));
    };
    if (isFolder(path)) visit(path);
  }

  close(): void {
    this.isClosed = true;
    clearTimeout(this.settling);
    for (const watchers of [this.folders, ...this.others.values()])
      for (const watcher of watchers.values()) watcher?.close();
  }

  /** A commit, a checkout or a fetch moves the base of a diff, and perhaps a pin. */
  private watchGit(gitRoot: string): void {
    const own = gitFolder(gitRoot);
    // A linked worktree has its own HEAD, and shares the rest.
    const common = existsSync(join(own, 'commondir'))
      ? resolve(own, readFileSync(join(own, 'commondir'), 'utf8').trim())
      : own;
    for (const folder of [own, common])
      this.watchPath(folder, (name) => /^(?:HEAD|packed-refs|config)$/.test(name), false);
    this.watchPath(join(common, 'refs'), (name) => !name.endsWith('.lock'));
  }

  private watching({ tree, root }: Workspace): FileTree {
    const visit = (folder: string): void => {
      if (this.folders.has(folder)) return;
      if (posix.dirname(folder) !== folder) visit(posix.dirname(folder));
      this.folders.set(
        folder,
        this.start(join(root, folder), (name) => this.noteEdit(joinPath(folder, name))),
      );
    };
    const note = (given: string): string => {
      const path = joinPath(given);
      this.known.add(path);
      visit(posix.dirname(path));
      return path;
    };
    return {
      isLinked: (path) => tree.isLinked?.(note(path)) ?? false,
      kind: (path) => tree.kind(note(path)),
      list(path) {
        visit(note(path));
        return tree.list(path);
      },
      read: (given) => {
        const path = note(given);
        if (tree.isLinked?.(path) && tree.kind(path)) {
          this.linked.add(path);
          note(pathFrom(root, realpathSync(join(root, path))));
        }
        return tree.read(path);
      },
    };
  }

  private noteEdit(path: string): void {
    if (SCRATCH_FILE.test(path) && !this.known.has(path)) return;
    this.changed.add(path);
    if (this.folders.has(path)) {
      // A folder that was moved or replaced takes its files and its watch along.
      for (const inside of this.known) if (isWithin(path, inside)) this.changed.add(inside);
      for (const [folder, watcher] of this.folders) {
        if (!isWithin(path, folder)) continue;
        watcher?.close();
        this.folders.delete(folder);
      }
    }
    this.notify();
  }

  private notify(): void {
    clearTimeout(this.settling);
    this.settling = setTimeout(this.onChange, SETTLE_MS);
  }

  private start(folder: string, onEvent: (name: string) => void): FSWatcher | undefined {
    if (this.isClosed) return undefined;
    try {
      // An error means that the folder has gone, which its parent's watch reports.
      return watch(folder, { persistent: false }, (_event, name) => onEvent(name ?? '.')).on('error', () => {});
    } catch (caught) {
      // A folder that is not there yet is seen to appear by its parent's watch.
      if (!['ENOENT', 'ENOTDIR'].includes((caught as NodeJS.ErrnoException).code ?? '')) this.isComplete = false;
      return undefined;
    }
  }
}

function isFolder(path: string): boolean {
  return existsSync(`${path}/`) && Boolean(statSync(path, { throwIfNoEntry: false })?.isDirectory());
}

function foldersIn(folder: string): string[] {
  try {
    const entries = readdirSync(folder, { withFileTypes: true });
    return entries.flatMap((entry) =>
      entry.isDirectory() && !/^(?:\.git|node_modules)$/.test(entry.name) ? entry.name : [],
    );
  } catch {
    return []; // It has just gone, which its parent's watch reports, or nothing in it can be read.
  }
}
