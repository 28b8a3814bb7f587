import { compareText } from '../base/compare-text.js';
import type { DataPath } from '../base/data.js';
import { groupBy } from '../base/group-by.js';
import { remember } from '../base/remember.js';
import type { RenderedObject } from '../cluster/model.js';
import { type Diagnostic, type Location, placeKey } from '../diagnostics/diagnostic.js';
import { count } from '../diagnostics/wording.js';
import { locateField } from '../flux/locate.js';
import type { FluxObject, Provenance } from '../flux/model.js';
import { describeObject } from '../kubernetes/object.js';
import type { NotEvaluated } from '../kubernetes/schema/fault.js';
import type { FileTree } from '../workspace/tree/tree.js';
import { locate } from '../yaml/locate.js';

/** A fault whose line has not been looked up yet. */
export interface Finding {
  readonly severity: Diagnostic['severity'];
  readonly code: string;
  /** The object that has the fault, or a place in a project's own files. */
  readonly at: FluxObject | Provenance;
  readonly path: DataPath;
  /** For a file that is not YAML, where no path leads to the line. */
  readonly line?: number;
  /** The Kustomization that applies the object, whose spec may have written the field. */
  readonly owner?: FluxObject;
  /** The same for every cluster and object that the fault reaches. */
  readonly problem: string;
  /** What one of those clusters would add, such as its value. */
  readonly example?: string;
  readonly hint: string;
  /** A second place that the remedy needs: `NAME is at FILE:LINE`. */
  readonly see?: { readonly what: string; readonly at: Provenance };
  /** Findings of one code with the same text here have one cause. They are reported as one, wherever they are. */
  readonly fold?: string;
  /** Flux would refuse to render the Kustomization, so the rule cannot be silenced here. */
  readonly stopsRender?: boolean;
  /** It keeps the check itself from working, so it is reported even if the base has it. */
  readonly isNeverOld?: boolean;
  /** Its line may hold a secret. */
  readonly sensitive?: boolean;
  /** A rule gave no verdict on the object, which the summary counts. */
  readonly skipped?: NotEvaluated;
  /** It is counted there, and is no diagnostic. */
  readonly isOnlyCounted?: boolean;
}

/** A finding in one cluster. */
export interface Occurrence {
  readonly finding: Finding;
  readonly cluster: string;
}

/** Looks up where findings are, once for all the clusters that share the object as kustomize built it. */
export class Places {
  readonly #known = new WeakMap<object, Map<string, Location>>();

  constructor(readonly tree: FileTree) {}

  of({ at, path, code, line, owner }: Pick<Finding, 'at' | 'path' | 'line' | 'owner'> & { code?: string }): Location {
    if (line !== undefined) return { file: at.source.file, line };
    if (!('object' in at)) return locate(at.tree ?? this.tree, at.source);
    const part = code === 'unknown-field' || code === 'unused-variable' ? 'key' : 'value';
    const known = remember(this.#known, at.trace ?? at, () => new Map());
    const key = [part, at.source.file, owner?.source.file, owner?.source.document, owner?.source.path, ...path].join(
      '\0',
    );
    return remember(known, key, () => locateField(this.tree, at, path, part, owner));
  }
}

interface Placed extends Occurrence {
  readonly place: Location;
}

const MOST_PROBLEMS = 4;

/** One diagnostic for each faulty line, in file order. A patch that breaks many objects is one. */
export function toDiagnostics(occurrences: readonly Occurrence[], places: Places): Diagnostic[] {
  const placed = occurrences.map((occurrence) => ({ ...occurrence, place: places.of(occurrence.finding) }));
  const groups = groupBy(placed, ({ finding: { severity, code, problem, fold }, place }) =>
    fold === undefined ? `${severity} ${code} ${placeKey(place)} ${place.revision} ${problem}` : `${code} ${fold}`,
  );
  return groups.map((group) => toDiagnostic(group, places.tree)).sort(byPlace);
}

/** An object's name for a message. One that a Secret's value went into is named as it was written. */
export function nameOf({ object, secretPaths, substitution }: FluxObject): string {
  return describeObject(secretPaths?.length && substitution ? substitution.before : object);
}

function subjectOf(at: RenderedObject): string {
  return at.template ? `${nameOf(at)} (${at.template})` : nameOf(at);
}

function toDiagnostic(group: readonly [Placed, ...Placed[]], tree: FileTree): Diagnostic {
  const { finding: first, place } = group.find(({ finding }) => finding.severity === 'error') ?? group[0];
  const { severity, code, example, hint, see, sensitive } = first;
  const findings = [first, ...group.map(({ finding }) => finding)];
  const [subject, ...others] = new Set(findings.flatMap(({ at }) => ('object' in at ? subjectOf(at) : [])));
  const about =
    subject === undefined
      ? ''
      : `${subject}${others.length > 0 ? ` and ${count(others.length, 'other object')}` : ''}: `;
  const problems = [...new Set(findings.map(({ problem }) => problem))];
  const more = problems.length > MOST_PROBLEMS ? [`and ${problems.length - MOST_PROBLEMS} more`] : [];
  const seen = see && locate(see.at.tree ?? tree, see.at.source);
  return {
    severity,
    code,
    message: `${about}${[...problems.slice(0, MOST_PROBLEMS), ...more].join('; ')}${example ? ` (${example})` : ''}`,
    ...place,
    hint: see && seen ? `${hint} ${see.what} is at ${seen.file}:${seen.line ?? 1}.` : hint,
    clusters: [...new Set(group.map(({ cluster }) => cluster))].sort(),
    ...(sensitive && { sensitive }),
  };
}

function byPlace(left: Location, right: Location): number {
  return compareText(left.file, right.file) || (left.line ?? 0) - (right.line ?? 0);
}
