import { groupBy } from '../base/group-by.js';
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

  /** `sameFiles` is where lines are looked up. Reports that share it parse each file once between them. */
  constructor(
    readonly tree: FileTree,
    private readonly sameFiles = tree,
  ) {}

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
    return { ...locate(this.sameFiles, at, onKey ? 'key' : 'value'), hint, ...(sensitive && { sensitive }) };
  }
}

/** A file, or a document in one, that keeps its own faults: they fail only the clusters that use it. */
interface NamedFile {
  readonly name: string;
  readonly source: SourceRef;
  readonly diagnostics: readonly Diagnostic[];
}

/** The same files, where all that share a name have that fault added. */
export function withDuplicateFaults<File extends NamedFile>(
  files: readonly File[],
  what: string,
  tree: FileTree,
): File[] {
  const identify = ({ name, source }: File) => ({ name, at: { ...source, path: ['metadata', 'name'] } });
  return groupBy(files, ({ name }) => name).flatMap((twins) => {
    if (twins.length === 1) return twins;
    const report = new Report(tree);
    reportDuplicates(twins, what, identify, report);
    return twins.map((twin) => ({ ...twin, diagnostics: [...twin.diagnostics, ...report.diagnostics] }));
  });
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
