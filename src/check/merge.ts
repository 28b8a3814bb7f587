import { compareText } from '../base/compare-text.js';
import { groupBy } from '../base/group-by.js';
import { type Diagnostic, type Location, placeKey } from '../diagnostics/diagnostic.js';
import { count } from '../diagnostics/wording.js';
import type { PlacedFinding } from './placed.js';

/** A finding in one cluster. */
export interface Occurrence {
  readonly finding: PlacedFinding;
  readonly cluster: string;
}

const MOST_PROBLEMS = 4;

/** One diagnostic for each faulty line, in file order. A patch that breaks many objects is one. */
export function toDiagnostics(occurrences: readonly Occurrence[]): Diagnostic[] {
  return groupBy(occurrences, causeOf).map(toDiagnostic).sort(byPlace);
}

function causeOf({ finding }: Occurrence): string {
  const { severity, code, problem, fold } = finding;
  if (fold !== undefined) return `${code} ${fold}`;
  const { place } = finding;
  return `${severity} ${code} ${placeKey(place)} ${place.revision} ${problem}`;
}

function toDiagnostic(group: readonly [Occurrence, ...Occurrence[]]): Diagnostic {
  const { finding: first } = group.find(({ finding }) => finding.severity === 'error') ?? group[0];
  const { severity, code, example, place, hint, sensitive } = first;
  const findings = [first, ...group.map(({ finding }) => finding)];
  const [subject, ...others] = new Set(
    findings.flatMap(({ object, template }) => (template ? `${object} (${template})` : (object ?? []))),
  );
  const about =
    subject === undefined
      ? ''
      : `${subject}${others.length > 0 ? ` and ${count(others.length, 'other object')}` : ''}: `;
  const problems = [...new Set(findings.map(({ problem }) => problem))];
  const more = problems.length > MOST_PROBLEMS ? [`and ${problems.length - MOST_PROBLEMS} more`] : [];
  return {
    severity,
    code,
    message: `${about}${[...problems.slice(0, MOST_PROBLEMS), ...more].join('; ')}${example ? ` (${example})` : ''}`,
    ...place,
    hint,
    clusters: [...new Set(group.map(({ cluster }) => cluster))].sort(),
    ...(sensitive && { sensitive }),
  };
}

function byPlace(left: Location, right: Location): number {
  return compareText(left.file, right.file) || (left.line ?? 0) - (right.line ?? 0);
}
