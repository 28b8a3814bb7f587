import { valueAt } from '../base/data.js';
import type { BlindSpot } from '../cluster/coverage.js';
import { blindSpots } from '../cluster/coverage.js';
import type { Sides } from '../cluster/index.js';
import { type ClusterIndex, identityOf, type Member, withoutNoise } from '../cluster/index.js';
import type { RenderedKustomization } from '../cluster/model.js';
import { hasErrors } from '../diagnostics/diagnostic.js';
import { IGNORE_FILE } from '../flux/ignore.js';
import { nameOf, readKustomization } from '../flux/kinds/kustomization.js';
import { describeObject, isFluxKustomization, type KubeObject } from '../kubernetes/object.js';
import { offeredBy } from '../render/lookups.js';
import type { RenderedCluster } from '../render/model.js';
import type { FileTree } from '../workspace/tree/tree.js';
import { causesOf } from './causes.js';
import type { Difference } from './compare.js';
import { compareValues, sameMeaning, withDataMerged } from './compare.js';
import type { Unseen } from './model.js';
import { withoutVersion } from './remotes.js';

export interface ChangedFiles {
  readonly changed: ReadonlySet<string>;
  readonly trees: { readonly base: FileTree; readonly head: FileTree };
  readonly helm?: boolean;
}

export type SideName = 'base' | 'head';

/** Finds what of a change reaches the blind spots of one cluster. */
export class Reach {
  readonly spots: Record<SideName, readonly BlindSpot[]>;
  private feeders: Member[][] | undefined;

  constructor(
    private readonly sides: Sides,
    private readonly files: ChangedFiles,
  ) {
    const spotsOf = (name: SideName): BlindSpot[] =>
      sides[name].renders.flatMap((render) => blindSpots(render, files.trees[name], Boolean(files.helm)));
    this.spots = { base: spotsOf('base'), head: spotsOf('head') };
  }

  /**
   * The changed files that may feed a blind spot: by being read, through its object's spec, or through the ConfigMaps
   * and Secrets that it uses. `isOwn` says that the other side does not fail in the same way.
   */
  unseenAt(spot: BlindSpot, name: SideName, isOwn: boolean): Unseen[] {
    const { before, after } = this.statesOf(spot);
    // Deleting its object is judged as a removal, and nothing is lost by making one.
    if (spot.object && (!after || (!before && !isFailure(spot)))) return [];

    const changed = [...this.files.changed];
    const mayBeRead = changed.filter((file) => spot.mayRead(file));
    // If it renders on the other side, what it reads there is known.
    const counterpart = this.counterpartOf(spot, name);
    const files = [
      ...changed.filter((file) => counterpart?.build?.inputs.has(file)),
      ...(spot.isForeign ? [] : mayBeRead),
    ];

    for (const states of this.feedersOf(spot)) {
      if (isFailure(spot) || !bumpsVersions(states)) files.push(...this.blame(states));
    }
    if (files.length === 0 && name === 'base' && !(spot.kind === 'chart' && this.files.helm))
      files.push(...this.unpacking(spot, [before, after]));
    const isEdited = this.specChanges(spot).some((difference) => isFailure(spot) || !isVersionBump(difference));
    if (isEdited || (isOwn && isFailure(spot) && files.length === 0)) files.push(...this.blame([before, after]));

    const object = after && describeObject(after.object);
    const reason = `it may feed ${object ?? 'the cluster'}, and ${name === 'base' && isOwn ? 'on the base ' : ''}${spot.reason}`;
    const verdict = { object, reason, remedy: spot.remedy };
    const guesses = spot.isForeign ? mayBeRead : [];
    return [
      ...files.map((file) => ({ file, ...verdict })),
      ...guesses.map((file) => ({ file, ...verdict, unlessRead: true })),
    ];
  }

  /** An object that the clusters are assumed to hold hides the repository's own, and so all that a change to that does. */
  shadowed(): Unseen[] {
    const assumed = (this.sides.head.renders as RenderedCluster[]).flatMap((render) => render.assumed);
    return assumed.flatMap(({ object: standIn, source }) => {
      const [before, after] = [this.sides.base, this.sides.head].map((side) => side.placesOf(standIn)[0]);
      // What an encrypted value does is never seen.
      if (!after || after.rendered.encrypted || !feeds(standIn)) return [];
      if (sameMeaning(fedBy(before?.rendered.object ?? standIn), fedBy(after.rendered.object))) return [];
      const object = describeObject(after.object);
      const reason = `it changes ${object}, but both sides were rendered with the copy in ${source.file}`;
      const remedy = 'Stop assuming that object, or allow this file once you have reviewed the result.';
      return this.blame([before, after]).map((file) => ({ file, object, reason, remedy }));
    });
  }

  /** The outside content that is new, or at another version. Remote URLs have an account of their own. */
  notCompared(): string[] {
    return this.spots.head.flatMap((spot) => {
      const { before, after } = this.statesOf(spot);
      if (!after || isFailure(spot)) return [];
      const content = `the content of ${describeObject(after.object)}`;
      if (!before) return spot.kind === 'remote' ? [] : `${content}, which is new`;
      const isBumped =
        this.specChanges(spot).some(isVersionBump) ||
        this.feedersOf(spot).some(bumpsVersions) ||
        movesVersion(after, before, spot, this.sides);
      return isBumped ? `${content}, at its new version` : [];
    });
  }

  /** The files to blame if part of a chart or submodule of the base is still there, but no longer applied. */
  private unpacking(spot: BlindSpot, states: readonly (Member | undefined)[]): string[] {
    const { changed } = this.files;
    const held = spot.packed().filter((file) => !changed.has(file));
    if (held.length === 0) return [];
    const keyOf = ({ object }: BlindSpot): string | undefined => object && identityOf(object.object);
    const remaining = this.spots.head.filter((other) => keyOf(other) === keyOf(spot));
    const kept = new Set(remaining.flatMap((other) => other.packed()));
    if (held.every((file) => kept.has(file))) return [];
    const rules = [...changed].filter((file) => file.endsWith(IGNORE_FILE));
    return rules.length > 0 ? rules : this.blame(states);
  }

  /** Both states of each changed object that the spot may use. */
  private feedersOf(spot: BlindSpot): Member[][] {
    this.feeders ??= changedFeeders(this.sides);
    return this.feeders.filter((states) =>
      states.some(({ rendered: { object } }) => spot.mayUse(object, holderNames(object))),
    );
  }

  private statesOf({ object }: BlindSpot): { before?: Member; after?: Member } {
    const places = [this.sides.base, this.sides.head].map(
      (side) => (object && side.objects.get(identityOf(object.object))) ?? [],
    );
    // Of several objects with one name, it is the one that the same Kustomization applies.
    const own = places.flat().find(({ rendered }) => rendered === object);
    const [before, after] = places.map((members) => members.find((member) => own?.hasApplierOf(member)) ?? members[0]);
    return { before, after };
  }

  private counterpartOf({ kind, object }: BlindSpot, name: SideName): RenderedKustomization | undefined {
    const other = name === 'base' ? this.sides.head : this.sides.base;
    if (!object || (kind !== 'failed' && kind !== 'source')) return undefined;
    const key = nameOf(object.object.metadata);
    // One of that name that renders on this side too is only a namesake.
    return this.sides[name].kustomizations.get(key)?.status === 'rendered' ? undefined : other.kustomizations.get(key);
  }

  /** The differences in those fields of the spot's object that shape its content. */
  private specChanges(spot: BlindSpot): Difference[] {
    const { before, after } = this.statesOf(spot);
    const differences = before && after ? compareValues(before.object.spec, after.object.spec) : [];
    return differences.filter(
      ({ path }) => spot.fields.includes(String(path[0])) && !(path[0] === 'chart' && path.at(-1) === 'interval'),
    );
  }

  /** Never none, so that what was found cannot go unreported. */
  private blame(states: readonly (Member | undefined)[]): string[] {
    const changed = [...this.files.changed];
    const guesses = [
      causesOf(states, this.sides, this.files.changed),
      // A project's own files reach its objects through the compiler, which leaves no trail.
      changed.filter((file) => /^(?:clusters\/|groups\/|kustodian\.ya?ml$)|\/template\.ya?ml$/.test(file)),
      changed,
    ];
    return guesses.find((files) => files.length > 0) ?? states.flatMap((member) => member?.rendered.source.file ?? []);
  }
}

/** Anything else is outside content, which is out of reach by no fault of the user's. */
function isFailure({ kind, faults = [] }: BlindSpot): boolean {
  return kind === 'failed' || hasErrors(faults);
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

function bumpsVersions([before, after]: readonly Member[]): boolean {
  return after !== undefined && compareValues(before && fedBy(before.object), fedBy(after.object)).every(isVersionBump);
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

/** The fields of the spec that shape what a provider or a source gives to the objects that use it. */
const FEEDING_FIELDS = new Map([
  ['ResourceSetInputProvider', ['type', 'url', 'filter', 'skip', 'defaultValues']],
  ['GitRepository', ['url', 'ref', 'ignore', 'sparseCheckout', 'include', 'recurseSubmodules']],
  ['OCIRepository', ['url', 'ref', 'ignore', 'layerSelector']],
  ['HelmChart', ['chart', 'sourceRef', 'valuesFiles']],
]);

/** The names of the ConfigMaps and Secrets that an object is, or makes. */
function holderNames(object: KubeObject): string[] {
  return offeredBy(object).flatMap(([kind, name]) => (kind === 'ConfigMap' || kind === 'Secret' ? name : []));
}

const feeds = (object: KubeObject): boolean => FEEDING_FIELDS.has(object.kind) || holderNames(object).length > 0;

/** What others get from an object that feeds them. A provider may be picked by its labels. */
function fedBy(object: KubeObject): unknown {
  const fields = FEEDING_FIELDS.get(object.kind)?.map((field) => [field, valueAt(object.spec, [field])]);
  if (!fields) return { ...withDataMerged(object), metadata: undefined };
  const labels = object.kind === 'ResourceSetInputProvider' && withoutNoise(object).metadata.labels;
  return { ...Object.fromEntries(fields), labels };
}

/** Both states of each object that feeds others, and does not give them the same on both sides. */
function changedFeeders({ base, head }: Sides): Member[][] {
  return [...new Set([...base.objects.keys(), ...head.objects.keys()])].flatMap((key) => {
    const states = [base, head].flatMap((side) => side.objects.get(key)?.[0] ?? []);
    const [first, second] = states;
    if (!first || first.rendered === second?.rendered || !feeds(first.rendered.object)) return [];
    return second && sameMeaning(fedBy(first.object), fedBy(second.object)) ? [] : [states];
  });
}
