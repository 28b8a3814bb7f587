import { remember } from '../../base/remember.js';
import type { Graph } from '../../graph/graph.js';
import { isSemver, parseRange } from '../../oci/range.js';
import { below, type SourceRef } from '../../yaml/locate.js';
import type { Value } from '../model.js';
import type { Report } from '../report.js';
import type { HelmSubstitution, Substitution, VersionSubstitution } from '../schema/substitution.js';

export function checkVersionRules(substitution: Substitution, source: SourceRef, report: Report): void {
  if (substitution.type !== 'version' && substitution.type !== 'helm') return;
  const { constraint, tag_pattern } = substitution;
  // Neither shapes the build, so a fault in one must not stop it.
  if (constraint !== undefined && !parseRange(constraint)) {
    report.warning('invalid-constraint', `"${constraint}" is not a version range`, {
      at: below(source, 'constraint'),
      hint: 'Write a semver range, as in ^1.2.0 or ">=1.2.0, <2.0.0".',
    });
  }
  try {
    new RegExp(tag_pattern ?? '');
  } catch {
    report.warning('invalid-tag-pattern', `"${tag_pattern}" is not a regular expression`, {
      at: below(source, 'tag_pattern'),
      hint: 'Write it in JavaScript syntax, as in ^\\d+\\.\\d+-alpine$.',
    });
  }
}

/** Whether each version is within a substitution's constraint. A fleet repeats a few versions many times. */
function verdicts(_substitution: Substitution): Map<string, boolean> {
  return new Map();
}

export function warnIfOutsideConstraint(
  substitution: VersionSubstitution | HelmSubstitution,
  value: Value,
  graph: Graph,
  report: Report,
): void {
  const { name, constraint } = substitution;
  if (constraint === undefined) return;
  const known = graph.derive(verdicts, substitution);
  if (remember(known, value.text, () => satisfies(value.text, constraint))) return;
  report.warning('outside-constraint', `${name} is ${value.text}, which is outside its constraint ${constraint}`, {
    at: value.source,
    hint: "Choose a version within the range, or widen the template's constraint.",
  });
}

function satisfies(tag: string, constraint: string): boolean {
  const range = parseRange(constraint);
  // In an image tag, what follows the numbers is a variant such as -alpine, or a digest.
  const numbers = /^v?\d+(?:\.\d+){0,2}/.exec(tag)?.[0] ?? tag;
  return !range || [tag, numbers].some((version) => isSemver(version) && range(version));
}
