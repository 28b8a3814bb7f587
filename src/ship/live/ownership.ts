import { isMap, valueAt } from '../../base/data.js';
import { remember } from '../../base/remember.js';
import { type Diagnostic, error } from '../../diagnostics/diagnostic.js';
import { listNames } from '../../diagnostics/wording.js';
import { describeObject, type KubeObject } from '../../kubernetes/object.js';
import { digestOf } from '../../oci/manifest.js';
import { toJson } from '../../yaml/json.js';
import { fluxOwner } from './health.js';

/** `PROJECT/CLUSTER`. It tells a wrong context from the right one, and our object from a stranger's of that name. */
export const OWNER = 'fleetwright/owner';
/** The digest of the object as built, which shows a field that has since left the build. */
const DIGEST = 'fleetwright/digest';
/** Flux looks at an object at once when this changes. `flux reconcile` writes it too, so it is never compared. */
export const REQUESTED_AT = 'reconcile.fluxcd.io/requestedAt';

export function ownerName(project: string, cluster: string): string {
  return `${project}/${cluster}`;
}

export function annotated(object: KubeObject, annotations: Readonly<Record<string, string>>): KubeObject {
  const { metadata } = object;
  return { ...object, metadata: { ...metadata, annotations: { ...metadata.annotations, ...annotations } } };
}

/** `artifact` makes a source count as changed when only what its tag points at has. */
export function stamped(object: KubeObject, owner: string, artifact = ''): KubeObject {
  return annotated(object, { [OWNER]: owner, [DIGEST]: digestOf(toJson(object) + artifact) });
}

export function isOwnedBy(live: KubeObject, owner: string): boolean {
  return live.metadata.annotations?.[OWNER] === owner && fluxOwner(live) === undefined;
}

/** Refuses objects that someone else manages. One that nobody claims, as after `kubectl apply`, is free to take. */
export function ownershipFaults(live: readonly KubeObject[], owner: string): Diagnostic[] {
  const claims = new Map<string, string[]>();
  for (const object of live) {
    const flux = fluxOwner(object);
    const other = object.metadata.annotations?.[OWNER] ?? owner;
    const claim = flux ? `are applied by Flux, through ${flux}` : other !== owner && `belong to "${other}"`;
    if (claim) remember(claims, claim, () => []).push(describeObject(object));
  }
  return [...claims].map(([claim, names]) => foreignObjects(claim, names));
}

export function foreignObjects(claim: string, names: readonly string[]): Diagnostic {
  return error('owned-elsewhere', `objects of this build ${claim}: ${listNames(names, 3)}`, {
    hint: 'Check that the context is the right one. If it is, as after renaming a project or cluster, add --take-over.',
  });
}

/** Whether `live` has every value of `wanted`. The server and others may have added fields. */
export function covers(live: unknown, wanted: unknown): boolean {
  if (Array.isArray(wanted)) {
    return Array.isArray(live) && live.length === wanted.length && wanted.every((item, at) => covers(live[at], item));
  }
  if (isMap(wanted)) return Object.entries(wanted).every(([key, item]) => covers(valueAt(live, [key]), item));
  if (wanted === undefined || wanted === null) return wanted === undefined || (live ?? null) === null;
  return live === (typeof wanted === 'bigint' ? Number(wanted) : wanted);
}
