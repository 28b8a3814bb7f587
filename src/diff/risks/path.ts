import { valueAt } from '../../base/data.js';
import type { Sides } from '../../cluster/index.js';
import { identityOf, type Member } from '../../cluster/index.js';
import { listNames } from '../../diagnostics/wording.js';
import { buildKustomization } from '../../flux/build.js';
import { nameOf, pathOf, readKustomization } from '../../flux/kinds/kustomization.js';
import { declaredProtection, isSet } from '../../flux/protection.js';
import { describeObject, isFluxKustomization } from '../../kubernetes/object.js';
import { walkFiles } from '../../workspace/tree/tree.js';
import { sameMeaning } from '../compare.js';
import type { Risk } from '../model.js';

/**
 * A Kustomization may build the new commit before its parent has given it its new path. If the old folder is gone,
 * that fails harmlessly. If something is left in it, the build works, and what has moved out is pruned.
 */
export function oldPathRisks(before: Member, after: Member, { base, head }: Sides): Risk[] {
  if (!isFluxKustomization(after.object) || !isSet(before.object, 'prune') || isSet(before.object, 'suspend'))
    return [];
  const [from = '.', to] = [before, after].map(({ object }) => pathOf(object));
  const [old, current] = [base, head].map((side) => side.kustomizations.get(nameOf(after.object.metadata))?.build);
  const sameSource = sameMeaning(
    valueAt(before.object, ['spec', 'sourceRef']),
    valueAt(after.object, ['spec', 'sourceRef']),
  );
  if (from === to || !old?.objects.length || !current || !sameSource) return [];

  const artifact = head.artifact(readKustomization(after.rendered).sourceRef) ?? current.artifact;
  const between = buildKustomization(artifact, before.rendered);
  // Git has no empty folders.
  if (between.diagnostics.length > 0 || walkFiles(artifact.tree, from).next().done) return [];
  const [stays, wanted] = [between, current].map(
    ({ objects }) => new Set(objects.map(({ object }) => identityOf(object))),
  );
  const exposed = old.objects
    .map(({ object }) => object)
    .filter(
      (object) => wanted?.has(identityOf(object)) && !stays?.has(identityOf(object)) && !declaredProtection(object),
    );
  if (exposed.length === 0) return [];
  return [
    {
      code: 'moved',
      severity: 'danger',
      message: `its path changes, but ${from} still builds: if Flux reads that first, it prunes ${listNames(exposed.map(describeObject), 5)}`,
      hint: 'Remove the old folder altogether, or copy the files now and remove the old ones in a later change.',
    },
  ];
}
