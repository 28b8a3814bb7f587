import { type Diagnostic, error, warning } from '../diagnostics/diagnostic.js';
import type { FileTree } from '../workspace/tree/tree.js';
import { locate, type SourceRef } from '../yaml/locate.js';

export interface Finding {
  readonly at: SourceRef;
  /** Points at the key in place of its value. */
  readonly onKey?: boolean;
  readonly hint: string;
  readonly sensitive?: boolean;
}

/** Collects diagnostics about places in a tree's files. */
export class Report {
  readonly diagnostics: Diagnostic[] = [];
  readonly tree: FileTree;

  constructor(tree: FileTree) {
    this.tree = tree;
  }

  error(code: string, message: string, finding: Finding): void {
    this.add(error(code, message, this.details(finding)));
  }

  warning(code: string, message: string, finding: Finding): void {
    this.add(warning(code, message, this.details(finding)));
  }

  add(...diagnostics: readonly Diagnostic[]): void {
    this.diagnostics.push(...diagnostics);
  }

  private details({ at, onKey, hint, sensitive }: Finding): Partial<Diagnostic> {
    return { ...locate(this.tree, at, onKey ? 'key' : 'value'), hint, ...(sensitive && { sensitive }) };
  }
}

/** Reports each name that an earlier item has already. */
export function reportDuplicates<Item>(
  items: readonly Item[],
  what: string,
  identify: (item: Item, index: number) => { readonly name: string; readonly at: SourceRef },
  report: Report,
): void {
  const seen = new Map<string, SourceRef>();
  for (const [index, item] of items.entries()) {
    const { name, at } = identify(item, index);
    const first = seen.get(name);
    if (!first) {
      seen.set(name, at);
      continue;
    }
    const { file, line } = locate(report.tree, first);
    report.error('duplicate-name', `there are two ${what} named "${name}"`, {
      at,
      hint: `The other is at ${file}:${line}. Rename or remove one.`,
    });
  }
}
