import type { Sides } from '../cluster/index.js';
import { type ClusterIndex, identityOf, type Member } from '../cluster/index.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { hasErrors, placeKey } from '../diagnostics/diagnostic.js';
import { nameOf } from '../flux/kinds/kustomization.js';
import type { Unseen } from './model.js';
import type { ChangedFiles, SideName } from './reach.js';
import { Reach } from './reach.js';
import { remoteChanges } from './remotes.js';

// What a comparison of one cluster may conclude when part of it did not render, and which changed files reach that part.

export interface Coverage {
  /** Whether an object that only the head has is really new, and not part of what is unknown on the base. */
  isNew(member: Member): boolean;
  /** Whether an object that only the base has is really gone, and not part of what is unknown on the head. */
  isGone(member: Member): boolean;
  readonly unseen: readonly Unseen[];
  /** Outside content that is new or at another version, which is no reason to stop a change. */
  readonly notCompared: readonly string[];
  /** Something that the change reaches failed on one side. */
  readonly incomplete: boolean;
  /** The faults that the change causes or reaches. Those that it merely finds there are for `check` to report. */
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

/** The diagnostics of one side that the other lacks, wherever in their files they have moved. */
export function ownFaults(diagnostics: readonly Diagnostic[], others: readonly Diagnostic[]): Diagnostic[] {
  const keyOf = ({ code, file, message }: Diagnostic): string => `${code}\0${file}\0${message}`;
  const known = new Set(others.map(keyOf));
  return diagnostics.filter((diagnostic) => !known.has(keyOf(diagnostic)));
}

/** Without `files`, as when a live cluster is the base, only what is new and what is gone can be told. */
export function coverageOf(sides: Sides, files?: ChangedFiles): Coverage {
  const { base, head } = sides;
  const reach = files && new Reach(sides, files);
  const [before, after] = [faultsOf('base', sides, reach), faultsOf('head', sides, reach)];
  const remotes = files && remoteChanges(sides, files.changed);
  const headFails = hasErrors(after.faults);
  return {
    isNew: (member) => base.complete && !liesUnderUnknown(member, head, base),
    // What seems gone may have moved into the part that failed, so a failure that the change reaches rules out every deletion.
    isGone: (member) => head.complete && !headFails && !liesUnderUnknown(member, base, head),
    unseen: [...before.unseen, ...after.unseen, ...(remotes?.unseen ?? []), ...(reach?.shadowed() ?? [])],
    notCompared: [...(reach?.notCompared() ?? []), ...(remotes?.notCompared ?? [])],
    incomplete: headFails || hasErrors(before.faults),
    diagnostics: [...after.faults, ...(headFails ? [] : baseFaults(before.faults))],
  };
}

/** The diagnostics that only this side has, or whose gap the change reaches; and the files that reach a gap. */
function faultsOf(name: SideName, sides: Sides, reach: Reach | undefined): { faults: Diagnostic[]; unseen: Unseen[] } {
  const diagnosticsIn = ({ renders }: ClusterIndex): Diagnostic[] => renders.flatMap(({ diagnostics }) => diagnostics);
  const all = diagnosticsIn(sides[name]);
  const own = new Set(ownFaults(all, diagnosticsIn(name === 'base' ? sides.head : sides.base)));
  const faults = new Set(own);
  const unseen = (reach?.spots[name] ?? []).flatMap((spot) => {
    // The cluster's copies of a gap's faults are redacted, so they are matched by place.
    const places = new Set(spot.faults?.map((fault) => fault.code + placeKey(fault)));
    const causes = places.size > 0 ? all.filter((fault) => places.has(fault.code + placeKey(fault))) : [];
    const found =
      reach?.unseenAt(
        spot,
        name,
        causes.some((fault) => own.has(fault)),
      ) ?? [];
    if (found.length > 0) for (const fault of causes) faults.add(fault);
    return found;
  });
  return { faults: [...faults], unseen };
}

/** Whether `other` may hold this object unseen: its maker, or a Kustomization above it, is not rendered there. */
function liesUnderUnknown(member: Member, side: ClusterIndex, other: ClusterIndex): boolean {
  if (other.gaps.length === 0) return false;
  const seen = new Set<Member>();
  for (let current: Member | undefined = member; current && !seen.has(current); ) {
    seen.add(current);
    const { rendered, owner } = current as Member;
    const maker = rendered.release ?? rendered.madeBy;
    if (maker && other.gapsOf(maker.object).length > 0) return true;
    const counterpart = owner && other.kustomizations.get(nameOf(owner));
    if (counterpart) return counterpart.status === 'failed' || counterpart.status === 'external';
    current = owner && side.objects.get(identityOf(owner.definition.object))?.[0];
  }
  return false;
}
