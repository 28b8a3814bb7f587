// Reads helm's report on values.schema.json, to name each key, and to let pass what is not known offline.
import {
  type DataMap,
  type DataPath,
  formatPath,
  isCollection,
  pointerKeys,
  startsWithPath,
  valueAt,
} from '../base/data.js';
import { error } from '../diagnostics/diagnostic.js';
import type { ChartFault } from './model.js';

/** What is not known of a release's values. */
export interface Gaps {
  /** The values that hold a placeholder, or stand for ciphertext. */
  readonly paths: readonly DataPath[];
  /** Set where a whole `valuesFrom` entry is missing: the inline values, which are all that it could not change. */
  readonly fixed?: DataMap;
}

interface Violation {
  readonly chart: string;
  readonly steps: readonly string[];
  readonly problem: string;
  /** Those of the alternatives or parts of the schema. */
  readonly causes: Violation[];
}

export const SCHEMA_REPORT = /^values don't meet the specifications of the schema/;
// "- at '/a/b': problem" since Helm 3.18.5, and "- a.b: problem" before.
const VIOLATION = /^( *)- (?:at '(.*?)'|(\S+)): (.*)$/;
const ALTERNATIVES = /^'?(?:anyOf|oneOf)'? failed/;
/** It is about the names of a map's keys, whatever their values are. */
const UNKNOWN_KEY = /^additional propert/i;

/** The violations that the values would have whatever fills their gaps. Nothing if the report cannot be read. */
export function schemaFaults(report: string, chart: string, values: DataMap, gaps: Gaps): ChartFault[] | undefined {
  const violations = violationsIn(report);
  if (violations.length === 0) return undefined;
  const certain = (violation: Violation): Violation[] => {
    const causes = violation.causes.map(certain);
    if (causes.length === 0) return isCertain(violation, placesOf(violation, chart, values), gaps) ? [violation] : [];
    if (!ALTERNATIVES.test(violation.problem)) return causes.flat();
    return causes.every((found) => found.length > 0) ? [violation] : [];
  };
  return violations.flatMap(certain).map((violation) => {
    const [valuesPath = []] = placesOf(violation, chart, values);
    const subject = valuesPath.length > 0 ? formatPath(['values', ...valuesPath]) : 'the values';
    const message = `the schema of the chart ${violation.chart} refuses ${subject}: ${describe(violation)}`;
    const hint = "Compare the release's values with the chart's values.schema.json.";
    return { ...error('helm-failed', message, { hint }), valuesPath, isCertain: true };
  });
}

function describe({ problem, causes }: Violation): string {
  return causes.length > 0 ? `${problem} (${causes.map(describe).join('; ')})` : problem;
}

function violationsIn(report: string): Violation[] {
  const levels: Violation[][] = [[]];
  let chart = '';
  for (const line of report.split('\n').slice(1)) {
    const [, indent, pointer, dotted = '', problem = ''] = VIOLATION.exec(line) ?? [];
    if (indent === undefined) {
      chart = /^(\S+):$/.exec(line)?.[1] ?? chart;
      continue;
    }
    const steps = pointer === undefined ? dotted.split('.').filter((step) => step !== '(root)') : pointerKeys(pointer);
    const violation = { chart, steps, problem, causes: [] };
    const depth = Math.min(indent.length >> 1, levels.length - 1);
    levels[depth]?.push(violation);
    levels.splice(depth + 1, Infinity, violation.causes);
  }
  return levels[0] ?? [];
}

/** Where a violation lies in the release's values. Helm gives a subchart's from the subchart, at whatever depth that is. */
function placesOf({ chart, steps }: Violation, root: string, values: DataMap): DataPath[] {
  const below = (start: DataPath): DataPath =>
    steps.reduce((path, step) => path.concat(Array.isArray(valueAt(values, path)) ? Number(step) : step), start);
  if (chart === root || steps[0] === 'global') return [below([])];
  const parents = Object.keys(values).filter((key) => valueAt(values, [key, chart]) !== undefined);
  return [below([chart]), ...parents.map((key) => below([key, chart]))];
}

function isCertain({ problem }: Violation, places: readonly DataPath[], { paths, fixed }: Gaps): boolean {
  if (UNKNOWN_KEY.test(problem)) return !problem.includes('${');
  const holdsGap = (place: DataPath): boolean => paths.some((gap) => startsWithPath(gap, place));
  const isFixed = (place: DataPath): boolean => {
    const value = valueAt(fixed, place);
    return value !== undefined && !isCollection(value);
  };
  // No value that fills a gap makes up for a key that is missing beside it.
  const mayBeFilled = !/^missing propert|is required$/.test(problem) && places.some(holdsGap);
  return !mayBeFilled && (!fixed || places.some(isFixed));
}
