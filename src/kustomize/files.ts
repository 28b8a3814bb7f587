import { posix } from 'node:path';
import { type Diagnostic, diagnosticsOf, FleetwrightError, fail } from '../diagnostics/diagnostic.js';
import { suggest } from '../diagnostics/wording.js';
import {
  type EntryKind,
  type FileTree,
  joinPath,
  leavesRoot,
  readText,
  refuseOutside,
} from '../workspace/tree/tree.js';
import { locate, type SourceRef } from '../yaml/locate.js';
import type { KustomizeOptions, PatchTargetUse, RemoteEdit } from './model.js';
import { isRemote, mountOf, TreeWithRemotes } from './remotes.js';
import type { Step } from './step.js';

/** Thrown where only the real kustomize can give the answer. The message says what needs it. */
export class NeedsKustomize extends Error {}

/** A URL that a kustomization names. */
export interface RemoteUse {
  readonly url: string;
  readonly source: SourceRef;
  /** Where the caller's copy of it is read; none if there is no copy. */
  readonly path: string | undefined;
}

type Outcome = ({ readonly value: unknown } | { readonly thrown: unknown }) & { readonly files: Files };

/** What all the builds of one tree share. */
export class Session {
  readonly tree: FileTree;
  readonly options: KustomizeOptions;
  readonly outcomes = new Map<string, Outcome>();
  /** Builds that leave a node alone give the same data for it, so later stages can cache by identity. */
  readonly dataByNode = new WeakMap<object, unknown>();
  /** The name references that apply to each kind, by the list that they were picked from. */
  readonly referenceRules = new WeakMap<object, Map<string, unknown>>();

  constructor(tree: FileTree, options: KustomizeOptions) {
    this.tree = options.remoteContent ? new TreeWithRemotes(tree, options.remoteContent) : tree;
    this.options = options;
  }
}

/** A tree as one build sees it: it notes the paths that the build depends on, and shares work with other builds. */
export class Files {
  readonly session: Session;
  readonly tree: FileTree;
  /** The build records the steps that make each object. */
  readonly tracing: boolean;
  readonly inputs = new Set<string>();
  readonly remotes = new Set<RemoteUse>();
  /** What the whole build does to the objects of each remote base. */
  readonly edits = new Map<string, readonly RemoteEdit[]>();
  readonly patchTargets = new Set<PatchTargetUse>();
  /** The steps that deleted an object. Only in a traced build do they lead back to it. */
  readonly deleted = new Set<Step>();

  constructor(session: Session, tracing = false) {
    this.session = session;
    this.tree = session.tree;
    this.tracing = tracing;
  }

  /** The tree path of a reference that is written at `source`, in `folder`. A URL that was not fetched has none. */
  resolve(folder: string, reference: string, source: SourceRef): string | undefined {
    if (!isRemote(reference)) {
      const path = joinPath(folder, reference);
      const leaves = reference.startsWith('/') || leavesRoot(path) || mountOf(path) !== mountOf(folder);
      return leaves ? refuseOutside(reference) : path;
    }
    if (/^(?:git::)?file:/i.test(reference)) refuseOutside(reference);
    const path = this.tree instanceof TreeWithRemotes ? this.tree.mount(reference) : undefined;
    if (path === undefined && this.session.options.allowRemote) throw new NeedsKustomize('a remote URL');
    this.remotes.add({ url: reference, source, path });
    return path;
  }

  kind(path: string): EntryKind | undefined {
    this.inputs.add(path);
    return this.tree.kind(path);
  }

  bytes(path: string): Uint8Array {
    this.inputs.add(path);
    return this.tree.read(path) ?? this.refuseMissing(path);
  }

  text(path: string): string {
    this.inputs.add(path);
    return readText(this.tree, path) ?? this.refuseMissing(path);
  }

  refuseMissing(path: string): never {
    if (this.tree.kind(path) === 'directory') {
      fail('missing-path', `${path} is a folder, but a file is needed here`, { hint: 'Name a file inside it.' });
    }
    const siblings = this.tree.list(posix.dirname(path)).map((entry) => entry.name);
    return fail('missing-path', `${path} does not exist, or an ignore rule keeps it from Flux`, {
      hint: suggest(posix.basename(path), siblings, 'files in its folder'),
    });
  }

  /** Does `work` once per tree. Later calls get its result or its error, and depend on the same paths. */
  once<Value>(key: string, work: (files: Files) => Value): Value {
    const { outcomes } = this.session;
    let outcome = outcomes.get(key);
    if (!outcome) {
      const files = new Files(this.session, this.tracing);
      try {
        outcome = { value: work(files), files };
      } catch (thrown) {
        outcome = { thrown, files };
      }
      if (!('thrown' in outcome && isCycle(outcome.thrown))) outcomes.set(key, outcome);
    }
    for (const path of outcome.files.inputs) this.inputs.add(path);
    for (const use of outcome.files.remotes) this.remotes.add(use);
    for (const use of outcome.files.patchTargets) this.patchTargets.add(use);
    for (const step of outcome.files.deleted) this.deleted.add(step);
    if ('thrown' in outcome) throw outcome.thrown;
    return outcome.value as Value;
  }

  /** Runs `work`, and places at `source` each of its faults that has no place yet. */
  at<Value>(source: SourceRef, work: () => Value): Value {
    try {
      return work();
    } catch (caught) {
      const place = (fault: Diagnostic): Diagnostic =>
        fault.file === undefined ? { ...fault, ...locate(this.tree, source) } : fault;
      throw new FleetwrightError(diagnosticsOf(caught).map(place));
    }
  }
}

/** Whether a folder is part of a cycle depends on where the build started, so that fault is not remembered. */
function isCycle(thrown: unknown): boolean {
  return thrown instanceof FleetwrightError && thrown.diagnostics.some(({ code }) => code === 'kustomize-cycle');
}

/** Visits every item even if some fail, then throws all their faults together. */
export function eachReporting<Item>(items: readonly Item[], visit: (item: Item, index: number) => void): void {
  const faults: Diagnostic[] = [];
  items.forEach((item, index) => {
    try {
      visit(item, index);
    } catch (caught) {
      faults.push(...diagnosticsOf(caught));
    }
  });
  if (faults.length > 0) throw new FleetwrightError(faults);
}
