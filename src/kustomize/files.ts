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

/** Thrown where only the real kustomize can give the answer. The message says what needs it. */
export class NeedsKustomize extends Error {}

/** What kustomize fetches, by HTTP or git, rather than reads. */
export function isRemote(reference: string): boolean {
  return /^(?:git::)?(?:(?:https?|ssh|file):\/\/|github\.com[/:]|[a-z][a-z\d-]*@[^/:]+[/:].)/i.test(reference);
}

/** The tree path of a reference in `folder`'s kustomization. */
export function resolvePath(folder: string, reference: string): string {
  if (isRemote(reference)) throw new NeedsKustomize('a remote URL');
  const path = joinPath(folder, reference);
  return reference.startsWith('/') || leavesRoot(path) ? refuseOutside(reference) : path;
}

type Outcome = { readonly value: unknown } | { readonly thrown: unknown };

/** A tree as one build sees it: it notes the paths that the build depends on, and shares work with other builds. */
export class Files {
  readonly tree: FileTree;
  readonly inputs = new Set<string>();
  readonly #shared: Map<string, Outcome & { readonly inputs: ReadonlySet<string> }>;

  constructor(tree: FileTree, sharingWith?: Files) {
    this.tree = tree;
    this.#shared = sharingWith ? sharingWith.#shared : new Map();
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
    let outcome = this.#shared.get(key);
    if (!outcome) {
      const files = new Files(this.tree, this);
      try {
        outcome = { value: work(files), inputs: files.inputs };
      } catch (thrown) {
        outcome = { thrown, inputs: files.inputs };
      }
      if (!('thrown' in outcome && isCycle(outcome.thrown))) this.#shared.set(key, outcome);
    }
    for (const path of outcome.inputs) this.inputs.add(path);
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
