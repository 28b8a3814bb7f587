import picomatch from 'picomatch';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { isWithin, joinPath } from '../workspace/tree/tree.js';
import type { IgnoreSetting } from './schema.js';

/** One finding in one cluster, as far as it is known. */
export interface Occurrence {
  readonly code: string;
  readonly file?: string;
  /** The objects that it is about, each as `KIND/NAMESPACE/NAME` or `KIND/NAME`. */
  readonly objects: readonly string[];
  readonly cluster?: string;
}

const OBJECT_NAME = /\b[A-Z][A-Za-z\d]*(?:\/[\w.:@-]*\w){1,2}/g;

/** With `bash`, a `*` also matches a slash, as it does where `-c` names clusters. */
function globTest(patterns: string | readonly string[], bash = false): (name: string | undefined) => boolean {
  const all = [patterns].flat();
  const matches = picomatch(all, { dot: true, bash });
  return (name) => name !== undefined && (all.includes(name) || matches(name));
}

function scopeOf({ path, object, clusters }: Omit<IgnoreSetting, 'reason'>): (occurrence: Occurrence) => boolean {
  const folder = path === undefined ? '.' : joinPath(path);
  const inPath = globTest([folder, `${folder}/**`]);
  const isObject = object === undefined ? undefined : globTest(object);
  const inCluster = clusters === undefined ? undefined : globTest(clusters, true);
  return ({ file, objects, cluster }) =>
    (folder === '.' || inPath(file) || (file !== undefined && isWithin(folder, file))) &&
    (!isObject || objects.some(isObject)) &&
    (!inCluster || inCluster(cluster));
}

/** The `ignore` entries of the settings, and which of them have left something out. */
export class Ignores {
  readonly #entries: { readonly code: string; readonly covers: (occurrence: Occurrence) => boolean; isUsed: boolean }[];

  constructor(entries: readonly Omit<IgnoreSetting, 'reason'>[]) {
    this.#entries = entries.map((entry) => ({ code: entry.code, covers: scopeOf(entry), isUsed: false }));
  }

  /** Whether any entry has this code. If none has, a finding's place need not be looked up. */
  names(code: string): boolean {
    return this.#entries.some((entry) => entry.code === code);
  }

  hides(occurrence: Occurrence): boolean {
    const matching = this.#entries.filter(({ code, covers }) => code === occurrence.code && covers(occurrence));
    for (const entry of matching) entry.isUsed = true;
    return matching.length > 0;
  }

  /**
   * The diagnostics of loading and rendering, each without the clusters in which it is ignored. An error always stands,
   * since it means that something was not seen. The exception is a stale `generated/`.
   */
  filter(diagnostics: readonly Diagnostic[]): Diagnostic[] {
    return diagnostics.flatMap((diagnostic) => {
      const { severity, code, file, message, clusters } = diagnostic;
      if (!this.names(code) || (severity === 'error' && code !== 'stale-output')) return [diagnostic];
      const objects = message.match(OBJECT_NAME) ?? [];
      if (!clusters?.length) return this.hides({ code, file, objects }) ? [] : [diagnostic];
      const left = clusters.filter((cluster) => !this.hides({ code, file, objects, cluster }));
      return left.length > 0 ? [{ ...diagnostic, clusters: left }] : [];
    });
  }

  /** The indexes of the entries that have hidden nothing. */
  unused(): number[] {
    return this.#entries.flatMap(({ isUsed }, index) => (isUsed ? [] : [index]));
  }
}
