import { valueAt } from '../base/data.js';
import type { BlindSpot } from '../cluster/coverage.js';
import { blindSpots } from '../cluster/coverage.js';
import type { Sides } from '../cluster/index.js';
import { type ClusterIndex, identityOf, type Member } from '../cluster/index.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { hasErrors, placeKey } from '../diagnostics/diagnostic.js';
import { nameOf, readKustomization } from '../flux/kinds/kustomization.js';
import { describeObject, isFluxKustomization } from '../kubernetes/object.js';
import { offeredBy } from '../render/lookups.js';
import type { FileTree } from '../workspace/tree/tree.js';
import { causesOf } from './causes.js';
import type { Difference } from './compare.js';
import { compareValues, sameMeaning } from './compare.js';
import type { Unseen } from './model.js';
import { remoteChanges, withoutVersion } from './remotes.js';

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

export interface ChangedFiles {
  readonly changed: ReadonlySet<string>;
  readonly trees: { readonly base: FileTree; readonly head: FileTree };
  readonly helm?: boolean;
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
  const unseen: Unseen[] = [];
  const notCompared: string[] = [];
  const changed = files?.changed ?? new Set<string>();
  let changedObjects: Member[][] | undefined;
  const feeders = (): Member[][] => (changedObjects ??= changedFeeders(sides));

  const [baseErrors = [], headDiagnostics = []] = (['base', 'head'] as const).map((name) => {
    const [side, other] = name === 'base' ? [sides.base, sides.head] : [sides.head, sides.base];
    const [all = [], others = []] = [side, other].map(({ renders }) =>
      renders.flatMap(({ diagnostics }) => diagnostics),
    );
    const own = new Set(ownFaults(all, others));
    for (const spot of files
      ? side.renders.flatMap((render) => blindSpots(render, files.trees[name], Boolean(files.helm)))
      : []) {
      const faults = all.filter((fault) =>
        spot.faults?.some((one) => one.code === fault.code && placeKey(one) === placeKey(fault)),
      );
      const isOwn = faults.some((fault) => own.has(fault));
      const found = files ? reach(spot, { ...sides, side, other, isOwn, feeders }, files, notCompared) : [];
      unseen.push(...found);
      if (found.length > 0) for (const fault of faults) own.add(fault);
    }
    return [...own];
  });
  const appliers: Parameters<typeof remoteChanges>[] = [...sides.head.kustomizations].map(([key, after]) => [
    sides.base.kustomizations.get(key),
    after,
    changed,
  ]);
  const [oldEntry, entry] = [sides.base, sides.head].map(
    ({ renders }) => renders.find(({ entryBuild }) => entryBuild)?.entryBuild,
  );
  for (const remotes of files
    ? [...appliers.map((pair) => remoteChanges(...pair)), remoteChanges({ build: oldEntry }, { build: entry }, changed)]
    : []) {
    // The bootstrap Kustomization builds the entry again.
    unseen.push(...remotes.unseen.filter(({ file, object }) => object || !unseen.some((known) => known.file === file)));
    notCompared.push(...remotes.notCompared);
  }

  const headFails = hasErrors(headDiagnostics);
  const { base, head } = sides;
  return {
    isNew: (member) => base.complete && !liesUnderUnknown(member, head, base),
    // What seems gone may have moved into the part that failed, so a failure that the change reaches rules out every deletion.
    isGone: (member) => head.complete && !headFails && !liesUnderUnknown(member, base, head),
    unseen,
    notCompared,
    incomplete: headFails || hasErrors(baseErrors),
    diagnostics: [...headDiagnostics, ...(headFails ? [] : baseFaults(baseErrors))],
  };
}

interface Standpoint extends Sides {
  /** The side that has the gap. */
  readonly side: ClusterIndex;
  readonly other: ClusterIndex;
  /** It fails on this side only, or in another way. */
  readonly isOwn: boolean;
  feeders(): Member[][];
}

/** The changed files that may feed a blind spot: by being read, through its object's spec, or through variables and values. */
function reach(spot: BlindSpot, at: Standpoint, { changed }: ChangedFiles, notCompared: string[]): Unseen[] {
  const [own, other] = [at.side, at.other].map(
    (side) => spot.object && side.objects.get(identityOf(spot.object.object))?.[0],
  );
  const object = own && describeObject(own.object);
  const isOutside = spot.kind !== 'failed' && !spot.faults?.some(({ severity }) => severity === 'error');
  if (spot.object && !other) {
    // Deleting it is judged as a removal, and nothing can be lost by making it.
    if (at.side === at.head && isOutside && spot.kind !== 'remote')
      notCompared.push(`the content of ${object}, which is new`);
    if (at.side === at.base || isOutside) return [];
  }

  const counterpart =
    spot.object && isFluxKustomization(spot.object.object)
      ? at.other.kustomizations.get(nameOf(spot.object.object.metadata))
      : undefined;
  const isWhole = spot.kind === 'failed' || spot.kind === 'source';
  const read = [...changed].filter((file) => isWhole && counterpart?.build?.inputs.has(file));
  const maybeRead = [...changed].filter((file) => spot.mayRead(file));
  const edited = [own, other].filter((member) => member !== undefined);
  const causes = (states: readonly Member[]): string[] => {
    const found = causesOf(states, at, changed);
    // A project's own files reach its objects through the compiler, which leaves no such trail.
    return found.length > 0 ? found : projectFiles(changed, states);
  };

  const through = at
    .feeders()
    .filter(([member]) => member && offeredBy(member.rendered.object).some(([, name]) => spot.mayUse(name)));
  if (own && other) {
    const differences = compareValues(other.object.spec, own.object.spec).filter(({ path }) =>
      spot.fields.includes(String(path[0])),
    );
    if (differences.some((difference) => !isVersionBump(difference))) through.push(edited);
    else if (at.side === at.head && isOutside && (differences.length > 0 || movesVersion(own, other, spot, at)))
      notCompared.push(`the content of ${object}, at its new version`);
  }
  const certain = [...read, ...through.flatMap(causes), ...(spot.isForeign ? [] : maybeRead)];
  if (at.isOwn && !isOutside && certain.length === 0) certain.push(...causes(edited));

  const reason = `it may feed ${object ?? 'the cluster'}, ${at.side === at.base && at.isOwn ? 'and on the base ' : 'and '}${spot.reason}`;
  const { remedy } = spot;
  return [
    ...certain.map((file) => ({ file, object, reason, remedy })),
    ...(spot.isForeign ? maybeRead.map((file) => ({ file, object, reason, remedy, unlessRead: true })) : []),
  ];
}

function projectFiles(changed: ReadonlySet<string>, states: readonly Member[]): string[] {
  const own = [...changed].filter((file) => /^(?:clusters\/|groups\/|kustodian\.ya?ml$)|\/template\.ya?ml$/.test(file));
  return own.length > 0
    ? own
    : changed.size > 0
      ? [...changed]
      : states.slice(0, 1).map(({ rendered }) => rendered.source.file);
}

/** A tag, version or image that stays the same but for its numbers. */
function isVersionBump({ path, before, after }: Difference): boolean {
  const isVersion = /(?:tag|version|image|digest)$/i.test(String(path.at(-1)));
  return (
    isVersion &&
    typeof before === 'string' &&
    typeof after === 'string' &&
    withoutVersion(before) === withoutVersion(after)
  );
}

/** Whether a Kustomization gets other images, or its source is at another ref. */
function movesVersion(after: Member, before: Member, spot: BlindSpot, { base, head }: Sides): boolean {
  if (!isFluxKustomization(after.object)) return false;
  const versionOf = ({ rendered, object }: Member, side: ClusterIndex): unknown => [
    valueAt(object, ['spec', 'images']),
    spot.kind === 'source' && valueAt(side.named(readKustomization(rendered).sourceRef)?.object, ['spec', 'ref']),
  ];
  return !sameMeaning(versionOf(before, base), versionOf(after, head));
}

/** Both states of each ConfigMap or Secret that is not the same on both sides, and of what makes one. */
function changedFeeders({ base, head }: Sides): Member[][] {
  return [...new Set([...base.objects.keys(), ...head.objects.keys()])].flatMap((key) => {
    const states = [base, head].flatMap((side) => side.objects.get(key)?.[0] ?? []);
    const [first, second] = states;
    const feeds = first && offeredBy(first.rendered.object).some(([kind]) => kind === 'ConfigMap' || kind === 'Secret');
    return feeds && first.rendered !== second?.rendered && !(second && sameMeaning(first.object, second.object))
      ? [states]
      : [];
  });
}

/** Whether the other side's content is unknown for what makes an object, or for a Kustomization above it. */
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
