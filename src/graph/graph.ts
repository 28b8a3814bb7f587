import { remember } from '../base/remember.js';
import type { FileTree } from '../workspace/tree/tree.js';
import { type Derive, newDerive } from './derive.js';
import { Reads, Revision } from './reads.js';

interface Node {
  readonly inputs: readonly unknown[];
  readonly reads: Reads;
  /** The nodes that it asked for while it was computed. */
  readonly children: Set<Node>;
  value?: unknown;
}

/**
 * Remembers the work done on one state of the files. Each node records what it read, so that the graph of another
 * state can take over every node that the difference does not reach.
 */
export class Graph {
  private readonly nodes = new Map<string, Node>();
  private readonly owned = new Map<string, unknown>();
  private readonly computing: Node[] = [];
  private borrow: ((key: string) => Node | undefined) | undefined;

  /** Graphs that take over one another's nodes share one `derive`. */
  constructor(
    readonly tree: FileTree,
    readonly derive: Derive = newDerive(),
  ) {}

  /**
   * The result of `compute`, which may depend only on its `key`, on `inputs` (compared by identity), on the tree that
   * it is given, on other nodes, and on what it passes to `dependOn`. It must not be async. A throw is not remembered.
   */
  node<Value>(key: string, inputs: readonly unknown[], compute: (tree: FileTree) => Value): Value {
    const known = this.find(key, inputs);
    const node = known ?? { inputs, reads: new Reads(), children: new Set() };
    this.computing.at(-1)?.children.add(node);
    if (!known) {
      this.computing.push(node);
      try {
        node.value = compute(node.reads.recording(this.tree));
      } finally {
        this.computing.pop();
      }
      this.nodes.set(key, node);
    }
    return node.value as Value;
  }

  /** A node for async work. It depends only on the tree that it is given, since other work goes on while it waits. */
  async task<Value>(key: string, compute: (tree: FileTree) => Promise<Value>): Promise<Value> {
    const known = this.find(key, []);
    if (known) return known.value as Value;
    const reads = new Reads();
    const value = await compute(reads.recording(this.tree));
    this.nodes.set(key, { inputs: [], reads, children: new Set(), value });
    return value;
  }

  /** A node's value, if it need not be computed. For async work that calls `node` once it knows what it depends on. */
  peek<Value>(key: string, inputs: readonly unknown[]): Value | undefined {
    return this.find(key, inputs)?.value as Value | undefined;
  }

  /** Makes the node that is being computed depend on paths that were not read through its tree. */
  dependOn(dependsOn: (path: string) => boolean): void {
    this.computing.at(-1)?.reads.add(dependsOn);
  }

  /** Something that is bound to this state of the files, such as an artifact. No other graph takes it over. */
  own<Value>(key: string, make: () => Value): Value {
    return remember(this.owned, key, make) as Value;
  }

  /** Lets go of a node that nothing will ask for again. */
  forget(key: string): void {
    this.nodes.delete(key);
  }

  /** The graph of `tree`, a later state in which `paths` have changed. Work that goes on in this one cannot reach it. */
  invalidate(tree: FileTree, paths: readonly string[]): Graph {
    const holds = holdsIn(new Revision(tree, paths));
    const next = new Graph(tree, this.derive);
    for (const [key, node] of this.nodes) if (holds(node)) next.nodes.set(key, node);
    // Values that live on may refer to this graph, which must not keep the dropped ones alive.
    this.nodes.clear();
    this.owned.clear();
    return next;
  }

  /** The graph of `tree`, which differs at `paths`, for use beside this one: it also takes the nodes made later here. */
  share(tree: FileTree, paths: readonly string[]): Graph {
    const holds = holdsIn(new Revision(tree, paths));
    const other = new Graph(tree, this.derive);
    other.borrow = (key) => {
      const node = this.nodes.get(key);
      return node && holds(node) ? node : undefined;
    };
    return other;
  }

  private find(key: string, inputs: readonly unknown[]): Node | undefined {
    const own = this.nodes.get(key);
    if (own && areSame(own.inputs, inputs)) return own;
    const borrowed = this.borrow?.(key);
    return borrowed && areSame(borrowed.inputs, inputs) ? borrowed : undefined;
  }
}

/** Whether two lists of inputs hold the very same things. */
export function areSame(left: readonly unknown[], right: readonly unknown[]): boolean {
  for (let index = 0; index < left.length; index++) if (left[index] !== right[index]) return false;
  return left.length === right.length;
}

function holdsIn(revision: Revision): (node: Node) => boolean {
  const verdicts = new WeakMap<Node, boolean>();
  const holds = (node: Node): boolean =>
    remember(verdicts, node, () => node.reads.holdIn(revision) && [...node.children].every(holds));
  return holds;
}
