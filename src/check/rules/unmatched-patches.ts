import { isMap, listAt, mapAt, valueAt } from '../../base/data.js';
import { remember } from '../../base/remember.js';
import type { RenderedKustomization } from '../../cluster/model.js';
import type { FluxBuild } from '../../flux/model.js';
import type { InstancePart } from '../../project/model.js';
import { joinPath, leavesRoot } from '../../workspace/tree/tree.js';
import { toJson } from '../../yaml/json.js';
import { below, type SourceRef } from '../../yaml/locate.js';
import type { PlacedFinding } from '../placed.js';
import type { Fault, FleetRule } from '../rule.js';

/** One patch entry with a `target`, as one build uses it. */
interface Usage<Unmatched = PlacedFinding> {
  /** The place of the entry. */
  readonly key: string;
  /** For an entry of a Flux Kustomization: its target, which is the same in each one that a parent adds it to. */
  readonly target?: string;
  /** A parent may have added that entry to its Kustomization. */
  readonly mayBeAdded?: boolean;
  /** Present if it is known to match nothing. */
  readonly unmatched?: Unmatched;
}

interface Note {
  readonly usages: readonly (readonly Usage[])[];
  /** The files of each build that cannot tell which of its patches matched. One that stopped early may have any. */
  readonly opaque: readonly (ReadonlySet<string> | 'any')[];
}

const noUsages = (): WeakMap<object, WeakMap<object, readonly Usage[]>> => new WeakMap();
const PATCHES = ['spec', 'patches'];
const NO_BUILD = {};
const PROBLEM = 'matches no object in any cluster, so the patch has no effect';
const HINT = 'Correct its kind, name, namespace or selectors, or remove the patch.';

/** kustomize passes over a patch whose target matches nothing. A shared one needs to match in only one cluster. */
export const unmatchedPatches: FleetRule<Note> = {
  code: 'unmatched-patch',
  severity: 'warning',
  scope: 'fleet',
  needsWholeFleet: true,

  note({ cluster, partOf }, place, context) {
    const known = context.once(noUsages);
    const usages: (readonly Usage[])[] = [];
    const opaque: Note['opaque'][number][] = [];
    const add = (build: FluxBuild | undefined, owner?: RenderedKustomization): void => {
      if (build && isOpaque(build) && !build.artifact.commit)
        opaque.push(build.diagnostics.length > 0 ? 'any' : build.inputs);
      const patches = valueAt(owner?.definition.object.spec, ['patches']);
      if (!patches && !build?.patchTargets.length) return;
      const ofBuild = remember(known, build ?? NO_BUILD, () => new WeakMap());
      usages.push(
        remember(ofBuild, Array.isArray(patches) ? patches : NO_BUILD, () =>
          [...(build ? inFiles(build) : []), ...(owner ? inSpec(owner, partOf(owner)) : [])].map((usage) => ({
            ...usage,
            unmatched: usage.unmatched && place(usage.unmatched),
          })),
        ),
      );
    };
    add(cluster.entryBuild);
    for (const owner of cluster.kustomizations) add(owner.build, owner);
    return { usages, opaque };
  },

  *run(notes) {
    const clustersOf = new Map<readonly Usage[], Set<string>>();
    for (const [cluster, { usages }] of notes)
      for (const each of usages) remember(clustersOf, each, () => new Set()).add(cluster);
    const opaque = [...new Set([...notes.values()].flatMap((note) => note.opaque))];
    const used = [...clustersOf.keys()].flat().filter(({ unmatched }) => !unmatched);
    const [usedKeys, usedTargets] = [new Set(used.map(({ key }) => key)), new Set(used.map(({ target }) => target))];
    for (const [usages, clusters] of clustersOf) {
      for (const { key, target, mayBeAdded, unmatched } of usages) {
        if (!unmatched || usedKeys.has(key)) continue;
        // A parent may add one patch to many Kustomizations, and the real kustomize does not say what matched.
        const mayBeUsed =
          target === undefined
            ? opaque.some((files) => files === 'any' || files.has(unmatched.sourceFile))
            : mayBeAdded && usedTargets.has(target);
        if (!mayBeUsed) yield [unmatched, clusters];
      }
    }
  },
};

function isOpaque({ handedOff, missingSubmodules }: FluxBuild): boolean {
  return handedOff !== undefined || missingSubmodules.length > 0;
}

function isInSpec({ path }: SourceRef): boolean {
  return path.at(-3) === 'spec' && path.at(-2) === 'patches';
}

/** The files of another repository or commit are not the user's to change, and may serve other clusters. */
function inFiles(build: FluxBuild): Usage<Fault>[] {
  const { patchTargets, artifact } = build;
  return patchTargets
    .filter(({ source }) => !isInSpec(source) && !artifact.commit && !leavesRoot(source.file))
    .map(({ source, matched }) => ({
      key: toJson(source),
      unmatched:
        matched || awaitsBootstrap(source, build)
          ? undefined
          : {
              at: { source: below(source, 'target'), tree: artifact.originTree },
              path: [],
              problem: `the target of this patch ${PROBLEM}`,
              hint: HINT,
            },
    }));
}

/** Flux's own patches are written beside an empty file, which `flux bootstrap` fills later. */
function awaitsBootstrap({ file }: SourceRef, { inputs, objects }: FluxBuild): boolean {
  const components = joinPath(file, '..', 'gotk-components.yaml');
  return inputs.has(components) && !objects.some(({ source }) => source.file === components);
}

function inSpec({ definition, build }: RenderedKustomization, part: InstancePart | undefined): Usage<Fault>[] {
  const entries = listAt(definition.object, PATCHES);
  // The compiler's own patches, which come first, are written for whatever may be there.
  const first = part ? entries.length - (part.flux.patches?.length ?? 0) : 0;
  const targets = build && !isOpaque(build) ? build.patchTargets : [];
  return entries.flatMap((entry, index): Usage<Fault>[] => {
    if (index < first || !isMap(entry) || !entry.target) return [];
    const target = toJson(mapAt(entry, ['target']));
    const use = targets.find(({ source }) => isInSpec(source) && source.path.at(-1) === index);
    const isUnmatched = use?.matched === false && !target.includes('${');
    const fault = { at: definition, path: [...PATCHES, index, 'target'], hint: HINT };
    return [
      {
        key: toJson([definition.source, index - first]),
        target,
        mayBeAdded: definition.patches?.length !== 0,
        unmatched: isUnmatched ? { ...fault, problem: `the target of a patch ${PROBLEM}` } : undefined,
      },
    ];
  });
}
