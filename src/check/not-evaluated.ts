import type { RenderedObject } from '../cluster/model.js';
import { TOO_LONG } from '../kubernetes/cel/program.js';
import type { NotEvaluated } from '../kubernetes/schema/fault.js';
import type { Fault } from './rule.js';

/** A rule that gave no verdict on an object. The summary counts it, and only one that ran too long is a finding too. */
export function notEvaluated(at: RenderedObject, skipped: NotEvaluated, see?: Fault['see']): Fault {
  return {
    code: 'expression-stopped',
    severity: 'warning',
    at,
    path: [],
    problem: `${skipped.rule} ${skipped.reason}`,
    hint: 'Make the expression cheaper: the API server stops it too, and then refuses the object.',
    see,
    skipped,
    isOnlyCounted: skipped.reason !== TOO_LONG,
    fold: `${skipped.rule} ${skipped.reason}`,
  };
}
