import { valueAt } from '../../base/data.js';
import { identityOf, type Member, type Sides } from '../../cluster/index.js';
import type { RenderedKustomization } from '../../cluster/model.js';
import { listNames } from '../../diagnostics/wording.js';
import { buildKustomization } from '../../flux/build.js';
import { nameOf, pathOf, readKustomization } from '../../flux/kinds/kustomization.js';
import { describeSource } from '../../flux/kinds/source.js';
import type { Artifact, FluxBuild } from '../../flux/model.js';
import { declaredProtection, isSet } from '../../flux/protection.js';
import { describeObject, isFluxKustomization } from '../../kubernetes/object.js';
import { walkFiles } from '../../workspace/tree/tree.js';
import { sameMeaning } from '../compare.js';
import type { Risk } from '../model.js';

// A commit can change both files and the spec that picks among them, and Flux may meet the new files with the old
// spec. If that build fails, no harm is done. If it works, what it lacks is pruned, and made anew a moment later.

const PACKING_FIELDS = ['ignore', 'sparseCheckout', 'recurseSubmodules'];

const differs = (before: Member, after: Member, field: string): boolean =>
  !sameMeaning(valueAt(before.object, ['spec', field]), valueAt(after.object, ['spec', field]));

/** A Kustomization may build the new commit before its parent has given it its new path or components. */
export function oldPathRisks(before: Member, after: Member, { base, head }: Sides): Risk[] {
  if (!isFluxKustomization(after.object) || differs(before, after, 'sourceRef')) return [];
  if (!differs(before, after, 'path') && !differs(before, after, 'components')) return [];
  const [from, to] = [pathOf(before.object), pathOf(after.object)];
  const [old, current] = [base, head].map((side) => side.kustomizations.get(nameOf(after.object.metadata)));
  if ((from === to && !differs(before, after, 'components')) || !old || !current?.build) return [];
  const artifact = head.artifact(readKustomization(after.rendered).sourceRef) ?? current.build.artifact;
  const exposed = prunedMeanwhile(old, current.build, artifact);
  return from === to
    ? moved(
        exposed,
        'its components change: if Flux reads the new files first, it prunes',
        'Keep the objects where they are, or protect them with prune: disabled in an earlier change.',
      )
    : moved(
        exposed,
        `its path changes, but ${from} still builds: if Flux reads that first, it prunes`,
        'Remove the old folder altogether, or copy the files now and remove the old ones in a later change.',
      );
}

/** source-controller packs the commit that changes a GitRepository's spec before that change is applied. */
export function oldSourceRisks(before: Member, after: Member, { base, head }: Sides): Risk[] {
  if (after.object.kind !== 'GitRepository' || differs(before, after, 'url') || differs(before, after, 'ref'))
    return [];
  const fields = PACKING_FIELDS.filter((field) => differs(before, after, field));
  if (fields.length === 0) return [];
  const exposed = [...base.kustomizations].flatMap(([name, old]) => {
    const { sourceRef } = readKustomization(old.definition);
    const current = head.kustomizations.get(name)?.build;
    if (!current || describeSource(sourceRef) !== describeObject(after.object)) return [];
    const artifact = head.artifact(sourceRef, before.rendered);
    return artifact ? prunedMeanwhile(old, current, artifact) : [];
  });
  return moved(
    exposed,
    `Flux fetches this commit with the old ${fields.join(' and ')} first, and can then prune`,
    'Change the source in a change of its own, and let Flux apply that before the files change.',
  );
}

/** The objects of both sides that the old Kustomization does not find in `artifact`. */
function prunedMeanwhile(
  { definition, build }: RenderedKustomization,
  current: FluxBuild,
  artifact: Artifact,
): string[] {
  if (!build?.objects.length || !isSet(definition.object, 'prune') || isSet(definition.object, 'suspend')) return [];
  const between = buildKustomization(artifact, definition);
  // Git has no empty folders.
  if (between.diagnostics.length > 0 || walkFiles(artifact.tree, pathOf(definition.object)).next().done) return [];
  const [stays, wanted] = [between, current].map(
    ({ objects }) => new Set(objects.map(({ object }) => identityOf(object))),
  );
  // This build fetches nothing. If it names URLs, it can be held only against a build that lacks their objects too.
  const old = between.remotes.length > 0 ? buildKustomization(build.artifact, definition) : build;
  return old.objects
    .map(({ object }) => object)
    .filter(
      (object) => wanted?.has(identityOf(object)) && !stays?.has(identityOf(object)) && !declaredProtection(object),
    )
    .map(describeObject);
}

function moved(exposed: readonly string[], cause: string, hint: string): Risk[] {
  if (exposed.length === 0) return [];
  return [{ code: 'moved', severity: 'danger', message: `${cause} ${listNames(exposed, 5)}`, hint }];
}
