import { isMap } from '../base/data.js';
import { sha256 } from '../base/sha256.js';
import { NeedsKustomize } from './files.js';
import { isMapNode, spelling, toData } from './node.js';
import { type Resource, rememberId, withMetadata, withNode } from './resource.js';

/** Digits and vowels that kustomize swaps, so that no hash spells a word. */
const SWAPS: Readonly<Record<string, string>> = { 0: 'g', 1: 'h', 3: 'k', a: 'm', e: 't' };

/** Appends the hash of its content to a generated object's name. */
export function addNameHash(resource: Resource): Resource {
  const { node, id, history } = resource;
  if (!history.needsHash) return resource;
  if (id.kind !== 'ConfigMap' && id.kind !== 'Secret') throw new NeedsKustomize('a generated object of another kind');
  const content = (key: string): unknown => (isMapNode(node[key]) ? toData(node[key]) : spelling(node[key]));
  const extra = id.kind === 'Secret' ? 'stringData' : 'binaryData';
  const hashed = {
    kind: id.kind,
    name: '',
    data: content('data'),
    ...(id.kind === 'Secret' && { type: content('type') }),
    ...(isMapNode(node[extra]) && { [extra]: content(extra) }),
  };
  const digest = sha256(goJson(hashed));
  const hash = digest.slice(0, 10).replace(/./g, (digit) => SWAPS[digit] ?? digit);
  return withNode(rememberId(resource), withMetadata(node, 'name', `${id.name}-${hash}`));
}

/** A generated object's name as its generator gives it. */
export function withoutNameHash(name: string): string {
  return name.replace(/-[bcdfghkmt24-9]{10}$/, '');
}

/** JSON as Go writes it: keys in byte order, and HTML's special characters escaped. */
function goJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(goJson).join(',')}]`;
  if (isMap(value)) {
    const keys = Object.keys(value).sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
    return `{${keys.map((key) => `${goJson(key)}:${goJson(value[key])}`).join(',')}}`;
  }
  return JSON.stringify(typeof value === 'bigint' ? Number(value) : value).replace(
    /[<>&\u2028\u2029]/g,
    (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
