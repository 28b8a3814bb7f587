import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { placeKey } from '../diagnostics/diagnostic.js';

/** For the code of a rule: the code under which rendering reports the same fault, at the same place. */
const EFFECTS = new Map([
  ['missing-source', 'not-rendered'],
  ['wrong-type', 'invalid-spec'],
  ['type-change', 'invalid-variable-value'],
]);

/** Joins the earlier stages' diagnostics to the rules'. Where both met the same fault, keeps the one that says more. */
export function withoutEchoes(earlier: readonly Diagnostic[], own: readonly Diagnostic[]): Diagnostic[] {
  const causes = new Map(
    own.map((diagnostic) => [`${EFFECTS.get(diagnostic.code)} ${placeKey(diagnostic)}`, diagnostic]),
  );
  const kept = earlier.filter((diagnostic) => {
    const cause = causes.get(`${diagnostic.code} ${placeKey(diagnostic)}`);
    return !cause || (diagnostic.severity === 'error' && cause.severity !== 'error');
  });
  const failures = new Set(kept.filter(({ severity, line }) => severity === 'error' && line).map(placeKey));
  return [...kept, ...own.filter((diagnostic) => !failures.has(placeKey(diagnostic)))];
}
