// POSIX classes, flags within a pattern, quoted text and named scripts have no plain JavaScript spelling.
const UNTRANSLATABLE = /\[:\^?[a-z]+:\]|\(\?-?[imsU]|\\[QpPC]|\\x\{|\[\^?\]/;

/** A Go regular expression as a JavaScript one; none where the two could disagree, so that no value is wrongly refused. */
export function goPattern(pattern: string): RegExp | undefined {
  const [, anchor = '', flags = '', body = pattern] = /^(\^?)\(\?([is]+)\)(.*)$/s.exec(pattern) ?? [];
  if (UNTRANSLATABLE.test(body)) return undefined;
  const translated = body
    .replace(/\\./gs, (escaped) => (escaped === '\\A' ? '^' : escaped === '\\z' ? '$' : escaped))
    .replaceAll('(?P<', '(?<');
  try {
    return new RegExp(anchor + translated, flags);
  } catch {
    return undefined;
  }
}
