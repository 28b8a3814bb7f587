import type { Fate } from '../../cluster/deletion.js';
import { howToProtect, lossOf } from '../../cluster/deletion.js';
import type { Member, Sides } from '../../cluster/index.js';
import { count, listNames } from '../../diagnostics/wording.js';
import { nameOf } from '../../flux/kinds/kustomization.js';
import { declaredProtection, helmProtection, hookSetting, isSet, orphaningReason } from '../../flux/protection.js';
import { describeObject, isFluxKustomization, isHelmRelease, type KubeObject } from '../../kubernetes/object.js';
import type { Risk } from '../model.js';

const SEPARATELY = 'in a change of its own, and let Flux apply that first';

export function leftBehindRisk(reason: string): Risk {
  return {
    code: 'left-behind',
    severity: 'warning',
    message: `it is left behind in the cluster, unpruned, because ${reason}`,
    hint: 'Delete it by hand once nothing needs it.',
  };
}

/** For an object that Flux prunes. */
export function deletionRisks(member: Member, sides: Sides): Risk[] {
  const { object } = member;
  if (isFluxKustomization(object)) return kustomizationRisks(object, sides);
  if (isHelmRelease(object) && isSet(object, 'suspend')) {
    const message = 'it is suspended, so Flux will not uninstall its release, which is left behind';
    return [{ code: 'left-behind', severity: 'warning', message, hint: 'Resume it first, or use helm uninstall.' }];
  }
  const lost = lossOf(object, sides);
  if (!lost) return [];
  return [
    {
      code: 'deletes-data',
      severity: 'danger',
      message: `Flux will delete this ${object.kind}, which takes along ${lost}`,
      hint: `If that is meant, take a backup. To keep it, ${howToProtect(member)} ${SEPARATELY}.`,
    },
  ];
}

/** For an update. An object that becomes a hook leaves its release, and an upgrade's hook replaces even a kept one. */
export function hookRisks(before: Member, after: Member, sides: Sides): Risk[] {
  if (!before.release || !after.release || hookSetting(before.object).length > 0) return [];
  const events = hookSetting(after.object);
  const isKept = helmProtection(before.object) && !events.some((event) => event.endsWith('-upgrade'));
  const lost = events.length > 0 && !isKept && lossOf(before.object, sides);
  if (!lost) return [];
  const message = `it becomes a hook, so Helm will delete this ${before.object.kind}, which takes along ${lost}`;
  return [{ code: 'deletes-data', severity: 'danger', message, hint: 'Leave helm.sh/hook off it, or take a backup.' }];
}

function kustomizationRisks(definition: KubeObject, sides: Sides): Risk[] {
  const kustomization = sides.base.kustomizations.get(nameOf(definition.metadata));
  if (!kustomization || orphaningReason(definition)) return [];
  const hint = `Keep its name, or give it deletionPolicy: Orphan ${SEPARATELY}.`;
  if (sides.base.gapsOf(definition).length > 0) {
    const message = 'Flux will delete all that this Kustomization applied, which could not be rendered here';
    return [{ code: 'deletes-data', severity: 'danger', message, hint: `See what that is with flux tree. ${hint}` }];
  }
  const heirs = kustomization.objects
    .filter(({ object, release }) => !release && !declaredProtection(object))
    .flatMap(({ object }) => sides.head.placesOf(object).slice(0, 1));
  if (heirs.length === 0) return [];
  const to = listNames(new Set(heirs.map(({ applier }) => applier)), 3);
  const message = `it is renamed or replaced by ${to}; deleting it can prune the ${count(heirs.length, 'object')} that it hands over`;
  return [{ code: 'kustomization-renamed', severity: 'danger', message, hint }];
}

/** For an object that one applier drops while another declares it. Flux runs the two in no fixed order. */
export function moveRisks(from: Member, to: Member, fate: Fate, sides: Sides): Risk[] {
  // A cluster's entry stands for its bootstrap Kustomization, so nothing moves when that is written down.
  const isBootstrapped = !from.owner && to.owner?.definition.source.file.endsWith('gotk-sync.yaml');
  if (fate.outcome === 'kept' || isBootstrapped) return [];
  const lost = lossOf(from.object, sides);
  const renamed = fate.outcome === 'pruned' && fate.with !== undefined;
  const remedy = renamed ? `set deletionPolicy: Orphan on ${from.applier}` : howToProtect(from);
  return [
    {
      code: 'moved',
      severity: 'danger',
      message: `it moves from ${from.applier} to ${to.applier}, and the first can prune it before the second takes it over${lost ? `, losing ${lost}` : ''}`,
      hint: `Before the move, ${remedy} ${SEPARATELY}.`,
    },
  ];
}

/** For an object that Flux would keep, but whose Namespace or CRD goes. */
export function collateralRisk(parent: Member): Risk {
  return {
    code: 'deleted-with-parent',
    severity: 'danger',
    message: `it is deleted along with ${describeObject(parent.object)}, although Flux would otherwise keep it`,
    hint: `Keep the ${parent.object.kind}, or ${howToProtect(parent)} ${SEPARATELY}.`,
  };
}
