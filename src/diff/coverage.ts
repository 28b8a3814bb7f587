// What a comparison may conclude when part of a cluster did not render.
import { type Diagnostic, hasErrors } from '../diagnostics/diagnostic.js';
import { objectKey } from '../kubernetes/object.js';
import type { RenderedKustomization } from '../render/model.js';
import { type Inventory, ownerName, type Placed, type Sides } from './inventory.js';
import { isUnreached } from './shortcut.js';

export interface Coverage {
  /** Whether an object that only the head has is really new, and not part of what is unknown on the base. */
  isNew(placed: Placed): boolean;
  /** Whether an object that only the base has is really gone, and not part of what is unknown on the head. */
  isGone(placed: Placed): boolean;
  /** Something that the change reaches is unknown on one side. */
  readonly incomplete: boolean;
  readonly diagnostics: readonly Diagnostic[];
}

/** A fault of the base is no reason to refuse a change: it may be the very thing that the change mends. */
export function baseFaults(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return diagnostics
    .filter(({ severity }) => severity === 'error')
    .map(({ message, file, line, clusters }) => ({
      severity: 'warning',
      code: 'base-failed',
      // The place is in the base's files, so it must not be shown as a line of the working tree.
      message: `the base does not render in full, and what failed is not compared: ${message}${file ? ` (${file}${line ? `:${line}` : ''})` : ''}`,
      hint: 'Review that part with "fleetwright render".',
      clusters,
    }));
}

const isUnknown = (kustomization: RenderedKustomization | undefined): boolean =>
  kustomization?.status === 'failed' || kustomization?.status === 'external';

/** Whether a side has this HelmRelease, but could not get anything out of its chart. */
function isUnexpanded(key: string, side: Inventory): boolean {
  if (!side.objects.has(key) || side.diagnostics.length === 0) return false;
  return ![...side.objects.values()].flat().some(({ release }) => release && objectKey(release.object) === key);
}

/** Whether the other side's content is unknown for the Kustomization that applies an object, or for one above it. */
function liesUnderUnknown(placed: Placed, side: Inventory, other: Inventory): boolean {
  if (placed.release && isUnexpanded(objectKey(placed.release.object), other)) return true;
  const seen = new Set<RenderedKustomization>();
  for (let { owner } = placed; owner && !seen.has(owner); ) {
    const counterpart = other.kustomizations.get(ownerName(owner));
    if (counterpart) return isUnknown(counterpart);
    seen.add(owner);
    owner = side.objects.get(objectKey(owner.definition.object))?.[0]?.owner;
  }
  return false;
}

const faultKey = ({ code, file, message }: Diagnostic): string => `${code}\0${file}\0${message}`;

export function coverageOf(sides: Sides): Coverage {
  const { base, head } = sides;
  const reachesFailure = (side: Inventory): boolean => {
    if (!hasErrors(side.diagnostics)) return false;
    const failed = [...side.kustomizations].filter(([, { status }]) => status === 'failed');
    // An error with no failed Kustomization is a chart's or the cluster's own.
    return failed.length === 0 || failed.some(([name]) => !isUnreached(name, sides));
  };
  const hasOwnError = (side: Inventory, other: Inventory): boolean => {
    const shared = new Set(other.diagnostics.map(faultKey));
    return side.diagnostics.some((fault) => fault.severity === 'error' && !shared.has(faultKey(fault)));
  };
  const fails = (side: Inventory, other: Inventory): boolean =>
    !side.complete || reachesFailure(side) || hasOwnError(side, other);
  const [baseFails, headFails] = [fails(base, head), fails(head, base)];
  return {
    isNew: (placed) => base.complete && !liesUnderUnknown(placed, head, base),
    // What seems gone may have moved into the part that failed, so a failure anywhere rules out every deletion.
    isGone: (placed) => !headFails && !liesUnderUnknown(placed, base, head),
    incomplete: baseFails || headFails,
    diagnostics: [
      ...(headFails ? head.diagnostics : head.diagnostics.map(asBystander)),
      ...(baseFails && !headFails ? baseFaults(base.diagnostics) : []),
    ],
  };
}

function asBystander(diagnostic: Diagnostic): Diagnostic {
  if (diagnostic.severity === 'warning') return diagnostic;
  return {
    ...diagnostic,
    severity: 'warning',
    message: `${diagnostic.message} (also on the base; this change does not reach it)`,
  };
}
