import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { warning } from '../diagnostics/diagnostic.js';
import { git } from '../workspace/git/run.js';
import { joinPath } from '../workspace/tree/tree.js';

const TRAILER = 'Fleetwright-Allow';

/** The objects and files whose dangers, or whose being unseen, the user has accepted. */
export class Allowances {
  private readonly unused: Set<string>;

  constructor(private readonly allowed: readonly string[] = []) {
    this.unused = new Set(allowed);
  }

  get isEmpty(): boolean {
    return this.allowed.length === 0;
  }

  /** `object` is written `KIND/NAMESPACE/NAME` or `KIND/NAME`, with its kind in any case. */
  accepts(object: string | undefined, files: readonly string[]): boolean {
    const matching = this.allowed.filter(
      (text) => text.toLowerCase() === object?.toLowerCase() || files.includes(joinPath(text)),
    );
    for (const text of matching) this.unused.delete(text);
    return matching.length > 0;
  }

  /** The allowances that have matched nothing so far. */
  get unmatched(): string[] {
    return [...this.unused];
  }
}

export function unusedAllowance(text: string): Diagnostic {
  return warning('unused-allowance', `"${text}" is allowed, but no danger or unseen file has that name`, {
    hint: 'Write an object as KIND/NAMESPACE/NAME, and a file by its path from the root, as the report does.',
  });
}

/** What the trailers of the commits since `base` allow. */
export function allowedByTrailers(gitRoot: string, base: string): string[] {
  const format = `--format=%(trailers:key=${TRAILER},valueonly,unfold)`;
  const values = git(gitRoot, ['log', format, '--end-of-options', `${base}..HEAD`, '--']).toString();
  return values
    .split(/[\n,]/)
    .map((value) => value.trim())
    .filter(Boolean);
}

/** An object or a file has a slash or a file's ending. An address may have one only inside a key, as in `a.b["x/y"]`. */
export function isTerraformAddress(text: string): boolean {
  return !/\/|\.(?:ya?ml|json|env|txt)$/.test(text.replace(/\[.*?\]/g, ''));
}
