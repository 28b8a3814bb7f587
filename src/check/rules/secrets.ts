import { type DataPath, mapAt } from '../../base/data.js';
import type { RenderedObject } from '../../cluster/model.js';
import { leakedKeys } from '../../cluster/redact.js';
import { listNames } from '../../diagnostics/wording.js';
import { isSecret } from '../../kubernetes/object.js';
import { isHidden } from '../fields.js';
import type { Fault, ObjectRule, Subject } from '../rule.js';

const PUBLIC_KEY_NAME =
  /\.(?:crt|pub)$|(?:^|[-_.])(?:known_hosts|user|username|host|hostname|port|region|namespace|bucket|database|provider|email)$/i;
const CREDENTIAL_NAME = /pass|pwd|secret|token|key(?:$|[^a-z])|credential|auth/i;
const CREDENTIAL_TEXT =
  /PRIVATE KEY|:\/\/[^\s/:]*:[^\s/@$]+@|(?:password|passwd|token|auth|(?:api|access|secret|private)[-_]?key|client[-_]?secret)["']?\s*[:=][ \t]*["']?[^\s"'${]/i;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const QUANTITY = /^(?:\d{1,3}|(?:\d{1,4}(?:ms|[smhd])){1,3})$/;
/** Text that says itself that the real value comes later, alone or as a line of a settings file. */
const PLACEHOLDER_LINE =
  /^(?:[\w.-]+ *[:=] *)?(?:placeholder|replace[-_ ]?me|not[-_ ](?:required|needed|used)|<[a-z_ -]+>)$/gim;
const IMAGE = /^[a-z\d-]+(?:\.[a-z\d-]+)+(?::\d+)?(?:\/[a-z\d._-]+)+(?::\w[\w.-]*)?(?:@sha256:[\da-f]{64})?$/;
/** A login or a query may hold a credential, and so may a long word with a digit or capitals, as a webhook's has. */
const PLAIN_URL =
  /^(?!.*(?:[A-Z]\w*[A-Z]|(?=[\w-]*\d)[\w-]{16}[^.]*$))(?:https?|grpcs?|tcp|redis|nats|s3|oci):\/\/[\w.:/-]+$/;

interface Entry {
  readonly key: string;
  readonly path: DataPath;
  readonly text: string;
}

/** A Secret whose values anyone who can read the repository can read. */
export const secrets: ObjectRule = { code: 'clear-secret', severity: 'error', scope: 'object', run: secretFaults };

function secretFaults({ rendered }: Subject): Fault[] {
  if (!isSecret(rendered.object) || rendered.release) return [];
  const leaked = leakedKeys(rendered.object);
  const entries = entriesOf(rendered).filter(({ key }) => !leaked.includes(key));
  // A value that came from another Secret is reported there, if that one is in clear.
  const literals = entries.filter(({ path, text }) => !isHidden(rendered, path) && !/\$\{|^ENC\[/.test(text));
  const isCredential = ({ key, text }: Entry): boolean =>
    CREDENTIAL_TEXT.test(text) || (CREDENTIAL_NAME.test(key) && !PUBLIC_KEY_NAME.test(key));
  // Beside a value that is kept out of the repository, a literal is a setting unless it looks like a credential.
  const isMixed = literals.length < entries.length;
  const exposed = literals.filter(
    (entry) => !isPublicValue(entry) && (isCredential(entry) || !(isMixed || PUBLIC_KEY_NAME.test(entry.key))),
  );
  const [first] = exposed;
  if (!first) return [];
  const isSettingsFile = (entry: Entry): boolean =>
    /\.(?:ya?ml|conf|toml|ini)$/.test(entry.key) && !isCredential(entry);
  return [
    {
      severity: exposed.every(isSettingsFile) ? 'warning' : 'error',
      at: rendered,
      path: first.path,
      problem: `the Secret is committed in clear (${listNames(
        exposed.map(({ key }) => key),
        5,
      )})`,
      hint: 'Encrypt it with SOPS, or use a ${variable} that comes from a secret store. Then rotate the value: git keeps it.',
    },
  ];
}

/** A switch, a placeholder, a count or duration, an address with no credential, an image, or the ID of an identity. */
function isPublicValue({ key, text }: Entry): boolean {
  const value = text.trim();
  if (value.length > 300) return false;
  if (/^(?:true|false)$/i.test(value)) return true;
  const rest = value.replace(PLACEHOLDER_LINE, '');
  if (rest !== value && /^(?:\s|\[[\w -]+\])*$/.test(rest)) return true;
  if (QUANTITY.test(value)) return !CREDENTIAL_NAME.test(key) && !/pin|code/i.test(key);
  if (UUID.test(value))
    return /(?:client|tenant|subscription|app|application|object|project|account)[-_.]?id$/i.test(key);
  return (
    PLAIN_URL.test(value) ||
    (IMAGE.test(value) && (/image/i.test(key) || /[:@][^/]*$/.test(value)) && !CREDENTIAL_NAME.test(key))
  );
}

/** The values that are not empty, as they were written. */
function entriesOf({ object, substitution }: RenderedObject): Entry[] {
  return ['stringData', 'data'].flatMap((field) =>
    Object.entries(mapAt(substitution?.before ?? object, [field])).flatMap(([key, value]) => {
      const written = String(value ?? '');
      const text =
        field === 'data' && /^[\w+/=\s]*$/.test(written) ? Buffer.from(written, 'base64').toString() : written;
      return text.trim() === '' ? [] : [{ key, path: [field, key], text }];
    }),
  );
}
