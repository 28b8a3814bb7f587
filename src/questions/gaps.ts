import { groupBy } from '../base/group-by.js';

const NOT_FETCHED = /: \S+ was not fetched$/;

/** Gaps as `describeGaps` words them, with one object's many URLs said once. */
export function foldUrls<Gap extends { readonly reason: string }>(
  gaps: readonly Gap[],
  sideOf: (gap: Gap) => string = () => '',
): Gap[] {
  return groupBy(gaps, (gap) => sideOf(gap) + gap.reason.replace(NOT_FETCHED, '')).map(([first, ...more]) =>
    more.length === 0
      ? first
      : { ...first, reason: first.reason.replace(NOT_FETCHED, `: ${more.length + 1} URLs were not fetched`) },
  );
}
