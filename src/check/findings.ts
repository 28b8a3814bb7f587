import { covers, type DataPath, withValueAt } from '../base/data.js';
import { MASK } from '../cluster/redact.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { FluxObject, Provenance } from '../flux/model.js';
import { describeObject } from '../kubernetes/object.js';
import type { NotEvaluated } from '../kubernetes/schema/fault.js';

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

/** An object's name for a message. One that a Secret's value went into is named as it was written, or else masked. */
export function nameOf({ object, secretPaths, substitution }: FluxObject): string {
  if (!secretPaths?.length) return describeObject(object);
  let written = substitution?.before ?? object;
  for (const field of ['name', 'namespace'] as const) {
    // A chart, a template or a parent's edit puts the value there itself, and leaves no variable to show.
    const isClear = covers(secretPaths, ['metadata', field]) && written.metadata[field] === object.metadata[field];
    if (isClear) written = withValueAt(written, ['metadata', field], MASK);
  }
  return describeObject(written);
}
