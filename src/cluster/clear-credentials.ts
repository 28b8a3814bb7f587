// Credentials that are written in clear outside any Secret. Only their name or their shape gives them away.
import { type DataMap, isCollection, stringAt, withValueAt } from '../base/data.js';

type Hide = (clear: unknown) => string;

const CREDENTIAL =
  /(?:pass(?:word|wd|phrase)?|pwd?|token|secret|credentials?|(?:api|access|secret|private|encryption)[-_]?key)$/i;
// As in `existingSecret` or `tlsSecret`, which hold a Secret's name, and a chart's `checksum/secret`, which rolls its pods.
const REFERENCE = /(?:existing|tls|pull).*secret$|^checksum\//i;
const PASSWORD = /(?:password|passwd|passphrase|(?<!proxy)_pass)$/i;

/** What is written in place of a credential, and which a reviewer needs to see. */
const STAND_INS = [
  // A variable, a template's expression, ciphertext or a mask.
  /\$\(|[$%]\{|\{\{|^(?:\$\w+$|\$__|<.*>$|[{%]\w*\}?$|ENC\[|\*\*)/,
  // The key of a Secret, a file, or an address in a secret store.
  /^(?:(?:[\w.-]*[-_.])?password$|(?:\/[\w.-]+){2,}$|[\w+]+:\/\/|urn:)/i,
  // A switch, or no value.
  /^(?:true|false|yes|no|on|off|null|none|0|1|\W*)$/i,
];

/** Not a port before a query or a further host, as in `host:80?to=a@b`, nor a tag before a digest. */
const URL_LOGIN = /(?<=:\/\/)([^\s/@:"']*)(?::(?!\d+(?:\?\w+=|,))([^\s/"']*))?@(?!sha\d+:)/g;
const URL_PARAMETER = /([?&]([\w-]+)=)([^\s&"']+)/g;
/** A line of a settings file, a patch or a list of arguments. The name may be on the line before, as in `env`. */
const SETTING =
  /^([ \t]*(?:- )?(?:(?:name|path): (\S+)\n *value|["']?([\w.-]+)["']?) *[:=] *["']?)([^\s"']+?)(?=["']?,?[ \t\r]*$)/gm;
/** A name such as `oauth2ClientSecret`, whose digit would make it look random. */
const CAMEL_CASE = /^[a-z]+\d{1,2}[a-z]?(?:[A-Z][a-z]{2,})+$/;
const MAY_NAME_CREDENTIAL = /pass|pw|token|secret|credential|key/i;

/** Whether a variable or key of this name holds a credential. */
export function isCredentialName(name: string): boolean {
  return CREDENTIAL.test(name) && !REFERENCE.test(name);
}

export function looksRandom(word: string): boolean {
  return word.length >= 8 && /\d\D+\d|[a-z]\d+[a-z]/i.test(word) && /[a-z]/i.test(word);
}

/**
 * Whether finding this text in a field shows that the secret was copied there. A domain, a name, a number or a word
 * may be in a Secret and in many unrelated fields too.
 */
export function isDistinctive(value: string): boolean {
  if (value.length < 8 || value.includes('${')) return false;
  if (/:\/\/[^/\s]*:[^/\s]*@|PRIVATE KEY/.test(value) || value.split(/[-._/:@\s]/).some(looksRandom)) return true;
  return !/^[a-z\d\-._/:@\s]*$|^[A-Z][a-z]+(?:[A-Z/ ][A-Za-z]+)*$/.test(value);
}

const isStandIn = (value: string): boolean => STAND_INS.some((pattern) => pattern.test(value));
const looksLikeToken = (value: string): boolean =>
  value.match(/[a-z\d]{16,}/gi)?.some((word) => looksRandom(word) && !CAMEL_CASE.test(word)) ?? false;

/**
 * These fields are no Secret, so to mask one makes the render differ from what Flux applies. That is not worth it for a
 * word such as `admin`. A key such as `secret` or `token` more often holds a name, so its value must look random.
 */
function isCredential(name: string, value: string): boolean {
  if (!isCredentialName(name) || isStandIn(value)) return false;
  return looksLikeToken(value) || (PASSWORD.test(name) && isDistinctive(value));
}

/** `text` with `hide` applied to the passwords and tokens of its URLs. */
export function withoutUrlCredentials(text: string, hide: Hide): string {
  if (!text.includes('://')) return text;
  return text
    .replace(URL_LOGIN, (_, user: string, password?: string) => {
      const shownUser = looksLikeToken(user) ? hide(user) : user;
      return password === undefined
        ? `${shownUser}@`
        : `${shownUser}:${isStandIn(password) ? password : hide(password)}@`;
    })
    .replace(URL_PARAMETER, (whole, start: string, name: string, value: string) =>
      isCredential(name, value) ? start + hide(value) : whole,
    );
}

/** Any data, with `hide` applied to its credentials. The parts that have none are shared, so it may be `data` itself. */
export function withoutCredentials(data: unknown, hide: Hide, name = ''): unknown {
  if (typeof data === 'string') return isCredential(name, data) ? hide(data) : withoutCredentialsInText(data, hide);
  if (!isCollection(data)) return data;
  let shown = data;
  for (const key of Object.keys(data)) {
    const value = (data as DataMap)[key];
    const hidden = withoutCredentials(value, hide, key === 'value' ? (stringAt(data, ['name']) ?? name) : key);
    if (!Object.is(hidden, value)) shown = withValueAt(shown, [key], hidden);
  }
  return shown;
}

function withoutCredentialsInText(text: string, hide: Hide): string {
  const shown = withoutUrlCredentials(text, hide);
  if (!MAY_NAME_CREDENTIAL.test(text)) return shown;
  return shown.replace(SETTING, (whole, start: string, above: string | undefined, key = '', value: string) =>
    isCredential(above ?? key, value) ? start + hide(value) : whole,
  );
}
