// The template functions and values that give another result on each run, and how to make sure that they do.

const GENERATOR =
  /\b(?:rand(?:Alpha|AlphaNum|Ascii|Bytes|Int|Numeric)|uuidv4|gen(?:PrivateKey|(?:CA|SelfSignedCert|SignedCert)(?:WithKey)?)|encryptAES)\b/;
const ACTION = /\{\{.*?(?:\}\}|$)/gs;
/** These are plain words too, so they count only inside an action, and outside its comments and strings. */
const PLAIN_GENERATOR = /\/\*.*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"|(?<![\w.$])(now|ago|shuffle|bcrypt|htpasswd)\b/gs;
/** 400 days and a bit, so that every part of a date and time differs. */
const EARLIER = '(dateModify `-9613h31m31s` now)';
const SHORT_TEXT = /(?<![\w.$])(rand(?:Alpha|AlphaNum|Ascii|Numeric) +)([1-5])\b/g;
const REVISION = /(?<![\w.$)])(?:\$\w*)?(?:\.\w+)*\.Release\.Revision\b/g;

export function mayGenerate(text: string): boolean {
  if (!text.includes('{{')) return false;
  const calls = (action: string): boolean => [...action.matchAll(PLAIN_GENERATOR)].some(([, name]) => name);
  return (
    GENERATOR.test(text) || (/now|ago|shuffle|bcrypt|htpasswd/.test(text) && (text.match(ACTION) ?? []).some(calls))
  );
}

/**
 * The template for a second run, changed so that all it generates differs from the first run. Left alone, the two would
 * agree on today's date, and now and then on a small random number.
 */
export function withOtherResults(template: string): string {
  if (!mayGenerate(template)) return template;
  return template.replace(ACTION, (action) =>
    action
      .replace(PLAIN_GENERATOR, (text, name) => (name === 'now' ? EARLIER : text))
      // randInt stays below its upper bound.
      .replace(/(?<![\w.$])randInt\b/g, 'max')
      .replace(SHORT_TEXT, (_, call, length) => `${call}${Number(length) + 1}`),
  );
}

export function readsRevision(text: string): boolean {
  return text.includes('.Release.Revision');
}

/** `helm template` has no flag for the revision. */
export function withNextRevision(template: string): string {
  return readsRevision(template)
    ? template.replace(ACTION, (action) => action.replace(REVISION, '(add1 $&)'))
    : template;
}
