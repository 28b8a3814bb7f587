import { createHash } from 'node:crypto';
import { fail } from '../../diagnostics/diagnostic.js';
import { DNS_LABEL } from '../../project/schema/common.js';
import type { ClusterApps } from '../install/cluster-apps.js';

const SUFFIX_LETTERS = 3;
const LONGEST_STEM = 63 - 1 - SUFFIX_LETTERS;

export interface NamingRequest {
  readonly app: string;
  readonly id?: string;
  readonly namespace?: string;
  /** The namespace prefix, then the app's own `namespace`. */
  readonly namespaceStem: string;
  /** Suffixes follow from it, so that a dry run shows the names that the install will have. */
  readonly seed: string;
}

export function requireLabel(what: string, name: string, remedy = ''): string {
  if (DNS_LABEL.test(name)) return name;
  return fail('invalid-name', `"${name}" is not a valid ${what}`, {
    hint: `${remedy}Use at most 63 lower-case letters, digits and "-", with a letter or digit at each end.`,
  });
}

/** A new instance's id and namespace. What the user did not choose gets a suffix that is free. */
export function nameInstance({ instances }: ClusterApps, request: NamingRequest): { id: string; namespace: string } {
  const ids = new Set(instances.map(({ id }) => id));
  const namespaces = new Set(instances.map(({ spec }) => spec?.namespace));
  const stem = request.app
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, LONGEST_STEM)
    .replace(/^-|-$/g, '');
  for (let attempt = 0; ; attempt++) {
    // An id of the user's own gets the plain namespace, as long as that is free.
    const suffix = request.id !== undefined && attempt === 0 ? '' : suffixOf(`${request.seed}\0${attempt}`);
    const id = request.id ?? `${stem}${suffix}`;
    const namespace = request.namespace ?? `${request.namespaceStem}${suffix}`;
    if ((request.id !== undefined || !ids.has(id)) && (request.namespace !== undefined || !namespaces.has(namespace))) {
      return {
        id: requireLabel('instance id', id, 'Choose one with --id. '),
        namespace: requireLabel('namespace', namespace, 'Choose one with --namespace. '),
      };
    }
  }
}

function suffixOf(seed: string): string {
  // Without vowels, a suffix spells no word.
  const letters = 'bcdfghjklmnpqrstvwxz';
  const bytes = createHash('sha256').update(seed).digest().subarray(0, SUFFIX_LETTERS);
  return `-${[...bytes].map((byte) => letters[byte % letters.length]).join('')}`;
}
