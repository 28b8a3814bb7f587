import { compareText } from '../base/compare-text.js';
import type { DataPath } from '../base/data.js';
import { remember } from '../base/remember.js';
import type { RenderedObject } from '../cluster/model.js';
import type { Diagnostic, Location } from '../diagnostics/diagnostic.js';
import { count } from '../diagnostics/wording.js';
import { locateField } from '../flux/locate.js';
import type { FluxObject, Provenance } from '../flux/model.js';
import { describeObject } from '../kubernetes/object.js';
import type { FileTree } from '../workspace/tree/tree.js';
import { locate } from '../yaml/locate.js';

/** A fault whose line has not been looked up yet. */
export interface Finding {
  readonly severity: Diagnostic['severity'];
  readonly code: string;
  /** The object that has the fault, or a place in a project's own files. */
  readonly at: FluxObject | Provenance;
  readonly path: DataPath;
  /** The same for every cluster and object that the fault reaches. */
  readonly problem: string;
  /** What one of those clusters would add, such as its value. */
  readonly example?: string;
  readonly hint: string;
  /** A second place that the remedy needs: `NAME is at FILE:LINE`. */
  readonly see?: { readonly what: string; readonly at: Provenance };
  /** Flux would refuse to render the Kustomization, so the rule cannot be silenced here. */
  readonly stopsRender?: boolean;
  /** Its line may hold a secret. */
  readonly sensitive?: boolean;
}

interface Occurrences {
  readonly first: Finding;
  readonly clusters: Set<string>;
  readonly subjects: Set<string>;
}

/** Gathers findings over a fleet, and looks up each distinct one's line once. */
export class Findings {
  readonly #byIdentity = new WeakMap<Finding, Occurrences>();
  readonly #bySource = new Map<string, Occurrences>();

  get size(): number {
    return this.#bySource.size;
  }

  add(finding: Finding, clusters: Iterable<string>): void {
    const occurrences = remember(this.#byIdentity, finding, () => {
      const { severity, code, at, path, problem } = finding;
      const key = JSON.stringify([severity, code, at.source, at.patches, path, problem]);
      const found = remember(this.#bySource, key, () => ({
        first: finding,
        clusters: new Set<string>(),
        subjects: new Set<string>(),
      }));
      if ('object' in at) found.subjects.add(nameOf(at));
      return found;
    });
    for (const cluster of clusters) occurrences.clusters.add(cluster);
  }

  /** One diagnostic for each faulty line, in file order. A patch that breaks many objects is one. */
  toDiagnostics(tree: FileTree): Diagnostic[] {
    const byLine = new Map<string, Occurrences & { readonly place: Location }>();
    for (const { first, clusters, subjects } of this.#bySource.values()) {
      const place = placeOf(tree, first);
      const key = JSON.stringify([first.severity, first.code, place, first.problem]);
      const merged = remember(byLine, key, () => ({
        first,
        place,
        clusters: new Set<string>(),
        subjects: new Set<string>(),
      }));
      for (const cluster of clusters) merged.clusters.add(cluster);
      for (const subject of subjects) merged.subjects.add(subject);
    }
    return [...byLine.values()].map((merged) => toDiagnostic(tree, merged, merged.place)).sort(byPlace);
  }
}

export function placeOf(
  tree: FileTree,
  { at, path, code }: Pick<Finding, 'at' | 'path'> & { readonly code?: string },
): Location {
  const part = code === 'unknown-field' || code === 'unused-variable' ? 'key' : 'value';
  return 'object' in at ? locateField(tree, at, path, part) : locate(tree, at.source);
}

/** An object's name for a message. One that a Secret's value went into is named as it was written. */
function nameOf({ object, secretPaths, substitution, template }: RenderedObject): string {
  const name = describeObject(secretPaths?.length && substitution ? substitution.before : object);
  return template ? `${name} (${template})` : name;
}

function toDiagnostic(tree: FileTree, { first, clusters, subjects }: Occurrences, place: Location): Diagnostic {
  const { severity, code, problem, example, hint, see, sensitive } = first;
  const [subject] = subjects;
  const others = subjects.size > 1 ? ` and ${count(subjects.size - 1, 'other object')}` : '';
  const seen = see && locate(see.at.tree ?? tree, see.at.source);
  return {
    severity,
    code,
    message: `${subject === undefined ? '' : `${subject}${others}: `}${problem}${example ? ` (${example})` : ''}`,
    ...place,
    hint: see && seen ? `${hint} ${see.what} is at ${seen.file}:${seen.line ?? 1}.` : hint,
    clusters: [...clusters].sort(),
    ...(sensitive && { sensitive }),
  };
}

function byPlace(left: Location, right: Location): number {
  return compareText(left.file, right.file) || (left.line ?? 0) - (right.line ?? 0);
}
