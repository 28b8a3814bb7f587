import { distance } from 'fastest-levenshtein';

/** `12,700`. toLocaleString would start ICU, which takes as long as a small command's whole work. */
export function formatNumber(amount: number): string {
  return String(amount).replace(/\B(?=(?:\d{3})+$)/g, ',');
}

/** `1 cluster`, `3 clusters`. */
export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${formatNumber(amount)} ${amount === 1 ? singular : plural}`;
}

/** `a, b, c and 7 more`. */
export function listNames(names: Iterable<string>, limit = 8): string {
  const all = [...names];
  if (all.length <= limit) return all.join(', ');
  return `${all.slice(0, limit).join(', ')} and ${formatNumber(all.length - limit)} more`;
}

/** The candidate that `name` is most likely a misspelling of. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  const fold = (text: string): string => text.toLowerCase().replaceAll(/[-_]/g, '');
  const folded = fold(name);
  let best: string | undefined;
  let bestDistance = Math.max(2, Math.floor(name.length / 3)) + 1;
  for (const candidate of candidates) {
    const other = fold(candidate);
    const candidateDistance = distance(folded, other);
    if (candidateDistance >= bestDistance) continue;
    // Any two short names are a few edits apart.
    if ([...folded].some((letter) => other.includes(letter))) [best, bestDistance] = [candidate, candidateDistance];
  }
  return best;
}

/** A hint for an unknown name: the nearest candidate, else all of them. `what` is plural, as in "templates". */
export function suggest(name: string, candidates: Iterable<string>, what: string): string {
  const all = [...candidates];
  const match = nearest(name, all);
  if (match !== undefined) return `Did you mean "${match}"?`;
  return all.length > 0 ? `Known ${what}: ${listNames(all, 20)}.` : `There are no ${what}.`;
}

/** Shows control and direction-changing characters as escapes, so that users' text cannot drive a terminal. */
export function printable(text: string): string {
  return text.replace(
    /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Like `printable`, for text that must also stay on its line. */
export function printableLine(text: string): string {
  return printable(text).replaceAll('\n', '\\n');
}

/** Text of several lines, such as a CEL expression, with each run of white space as one space. */
export function oneLine(text: string): string {
  return text.trim().replace(/\s+/g, ' ');
}
