import { type DataMap, type DataPath, isMap, stringAt } from '../../base/data.js';
import { builtInKind } from '../kinds.js';
import type { KubeObject } from '../object.js';
import type { Report } from './fault.js';

/** A form that a name must have. */
export interface NameForm {
  readonly pattern: RegExp;
  readonly maxLength: number;
  readonly what: string;
  readonly characters: string;
}

export const DNS_LABEL: NameForm = {
  pattern: /^[a-z0-9](?:[-a-z0-9]*[a-z0-9])?$/,
  maxLength: 63,
  what: 'a DNS label',
  characters: 'lower-case letters, digits and "-", with no "-" at either end',
};
export const DNS_SUBDOMAIN: NameForm = {
  pattern: /^(?!.*(?:\.[-.]|-\.))[a-z0-9](?:[-.a-z0-9]*[a-z0-9])?$/,
  maxLength: 253,
  what: 'a DNS name',
  characters: 'lower-case letters, digits, "-" and ".", with no symbol at either end',
};
export const DNS_1035_LABEL: NameForm = {
  ...DNS_LABEL,
  pattern: /^[a-z](?:[-a-z0-9]*[a-z0-9])?$/,
  what: 'a DNS label that starts with a letter',
};
export const LABEL_TEXT: NameForm = {
  pattern: /^(?:[A-Za-z0-9](?:[-.\w]*[A-Za-z0-9])?)?$/,
  maxLength: 63,
  what: 'a valid label value',
  characters: 'letters, digits, "-", "_" and ".", with no symbol at either end',
};
const PATH_SEGMENT: NameForm = {
  pattern: /^(?!\.\.?$)[^/%]+$/,
  maxLength: Infinity,
  what: 'a valid name',
  characters: 'any but "/" and "%"',
};

const NAME_FORMS = new Map<string, NameForm>([
  ['Namespace', DNS_LABEL],
  ['StatefulSet', DNS_LABEL],
  ['Service', DNS_1035_LABEL],
  // The rest of a label's 63 characters go to the suffix of each Job.
  ['CronJob', { ...DNS_SUBDOMAIN, maxLength: 52 }],
  ...'Role ClusterRole RoleBinding ClusterRoleBinding APIService CertificateSigningRequest Event IPAddress PodDisruptionBudget'
    .split(' ')
    .map((kind): [string, NameForm] => [kind, PATH_SEGMENT]),
]);

const MAX_ANNOTATION_BYTES = 256 * 1024;

export function fits({ pattern, maxLength }: NameForm, text: string): boolean {
  return text.length <= maxLength && pattern.test(text);
}

/** Leaves what is not text to the schema. */
export function checkName(form: NameForm, name: unknown, report: Report, ...path: DataPath): void {
  if (typeof name !== 'string' || fits(form, name)) return;
  const amount = form.maxLength < Infinity ? `at most ${form.maxLength} characters` : 'these characters';
  report('invalid-value', `must be ${form.what}`, `Use ${amount}: ${form.characters}.`, ...path);
}

export function checkIdentity({ apiVersion, kind, metadata }: KubeObject, report: Report): void {
  const special = NAME_FORMS.get(kind);
  checkName(
    special && builtInKind(apiVersion, kind) ? special : DNS_SUBDOMAIN,
    metadata.name,
    report,
    'metadata',
    'name',
  );
  if (metadata.namespace) checkName(DNS_LABEL, metadata.namespace, report, 'metadata', 'namespace');
}

/** An object within another must say what it is. */
export function checkEmbeddedType(object: object, report: Report): void {
  for (const field of ['apiVersion', 'kind']) {
    if (!stringAt(object, [field])) report('missing-field', 'is required, as text', `Give "${field}" a value.`, field);
  }
}

/** The form of a label's or an annotation's key. */
export function isQualifiedName(key: string): boolean {
  const slash = key.indexOf('/');
  const name = key.slice(slash + 1);
  return name !== '' && fits(LABEL_TEXT, name) && (slash < 0 || fits(DNS_SUBDOMAIN, key.slice(0, slash)));
}

function checkKey(key: string, report: Report, ...path: DataPath): void {
  if (isQualifiedName(key)) return;
  const hint = `Write NAME or DOMAIN/NAME, where NAME has at most 63 ${LABEL_TEXT.characters}.`;
  report('invalid-value', 'is not a valid key', hint, ...path);
}

export function checkLabels(parent: Readonly<DataMap>, field: string, report: Report): void {
  const labels = parent[field];
  if (!isMap(labels)) return;
  for (const key in labels) {
    checkKey(key, report, field, key);
    checkName(LABEL_TEXT, labels[key], report, field, key);
  }
}

export function checkMetadata(metadata: Readonly<DataMap>, report: Report): void {
  checkLabels(metadata, 'labels', report);
  const { annotations } = metadata;
  if (!isMap(annotations)) return;
  let bytes = 0;
  for (const key in annotations) {
    checkKey(key.toLowerCase(), report, 'annotations', key);
    bytes += Buffer.byteLength(key + String(annotations[key]));
  }
  if (bytes > MAX_ANNOTATION_BYTES) {
    report('invalid-value', 'may hold at most 256 KiB', 'Move large text to a ConfigMap.', 'annotations');
  }
}
