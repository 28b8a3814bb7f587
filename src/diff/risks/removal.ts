import { stringAt } from '../../base/data.js';
import { count, listNames } from '../../diagnostics/wording.js';
import { fluxProtection, isSet, orphaningReason } from '../../flux/protection.js';
import { lostWith } from '../../kubernetes/holdings.js';
import {
  describeObject,
  groupOf,
  isFluxKustomization,
  isHelmRelease,
  type KubeObject,
} from '../../kubernetes/object.js';
import { applierOf, type Inventory, inSameCluster, ownerName, type Placed, type Sides } from '../inventory.js';
import type { Risk } from '../model.js';
import type { Fate } from '../pruning.js';

const ANNOTATE = 'annotate it kustomize.toolkit.fluxcd.io/prune: disabled';
const SEPARATELY = 'in a change of its own, and let Flux apply that first';

/** The declared objects that Kubernetes deletes with a Namespace or CRD, whatever protects them from Flux. */
function contentsOf(object: KubeObject, side: Inventory): Placed[] {
  if (object.kind === 'Namespace' && object.apiVersion === 'v1') return side.find({ namespace: object.metadata.name });
  if (object.kind !== 'CustomResourceDefinition') return [];
  const group = stringAt(object, ['spec', 'group']);
  const kind = stringAt(object, ['spec', 'names', 'kind']) ?? '';
  return side.find({ kind }).filter((placed) => groupOf(placed.object.apiVersion) === group);
}

/** All that goes with the pruned objects although it is still declared, each with the Namespace or CRD to blame. */
export function collateral(pruned: readonly Placed[], base: Inventory): Map<Placed, KubeObject> {
  const gone = new Set(pruned.map(({ key }) => key));
  const causes = new Map<Placed, KubeObject>();
  const takeAlong = (parent: Placed, cause: KubeObject, applied: readonly Placed[] = []): void => {
    const contents = contentsOf(parent.object, base).filter((placed) => inSameCluster(parent, placed));
    for (const inside of [...contents, ...applied]) {
      if (gone.has(inside.key)) continue;
      gone.add(inside.key);
      causes.set(inside, cause);
      takeAlong(inside, cause, finalized(inside.object, base));
    }
  };
  for (const parent of pruned) takeAlong(parent, parent.object);
  return causes;
}

/** What Flux prunes when this object is deleted, if it is a Kustomization. */
function finalized(definition: KubeObject, base: Inventory): Placed[] {
  if (!isFluxKustomization(definition) || orphaningReason(definition)) return [];
  const applier = `Kustomization ${ownerName(definition.metadata)}`;
  return base.find({}).filter((placed) => applierOf(placed) === applier && !fluxProtection(placed.object));
}

function holds(object: KubeObject): string | undefined {
  return lostWith(groupOf(object.apiVersion), object.kind);
}

/** What is lost with an object, naming the contents that hold data first. */
function loss(object: KubeObject, base: Inventory): string | undefined {
  if (isHelmRelease(object) && isSet(object, 'suspend')) return undefined;
  const contents = contentsOf(object, base).map((placed) => placed.object);
  const names = (objects: KubeObject[]): string[] => objects.map(describeObject).sort();
  const listed = new Set([...names(contents.filter(holds)), ...names(contents)]);
  return listed.size > 0 ? `${holds(object)}: ${listNames(listed, 5)}` : holds(object);
}

export function leftBehindRisk(reason: string): Risk {
  return {
    code: 'left-behind',
    severity: 'warning',
    message: `it is left behind in the cluster, unpruned, because ${reason}`,
    hint: 'Delete it by hand once nothing needs it.',
  };
}

/** For an object that Flux prunes. */
export function deletionRisks(placed: Placed, sides: Sides): Risk[] {
  const { object, release } = placed;
  if (isFluxKustomization(object)) return kustomizationRisks(object, sides);
  if (isHelmRelease(object) && isSet(object, 'suspend')) {
    const message = 'it is suspended, so Flux will not uninstall its release, which is left behind';
    return [{ code: 'left-behind', severity: 'warning', message, hint: 'Resume it first, or use helm uninstall.' }];
  }
  const lost = loss(object, sides.base);
  if (!lost) return [];
  const protect = release ? 'have the chart annotate it helm.sh/resource-policy: keep' : ANNOTATE;
  return [
    {
      code: 'deletes-data',
      severity: 'danger',
      message: `Flux will delete this ${object.kind}, which takes along ${lost}`,
      hint: `If that is meant, take a backup. To keep it, ${protect} ${SEPARATELY}.`,
    },
  ];
}

function kustomizationRisks(definition: KubeObject, sides: Sides): Risk[] {
  const kustomization = sides.base.kustomizations.get(ownerName(definition.metadata));
  if (!kustomization || orphaningReason(definition)) return [];
  const hint = `Keep its name, or give it deletionPolicy: Orphan ${SEPARATELY}.`;
  if (kustomization.status !== 'rendered') {
    const message = 'Flux will delete all that this Kustomization applied, which could not be rendered here';
    return [{ code: 'deletes-data', severity: 'danger', message, hint: `See what that is with flux tree. ${hint}` }];
  }
  const heirs = kustomization.objects
    .filter(({ object, release }) => !release && !fluxProtection(object))
    .flatMap(({ object }) => sides.head.placesOf(object).slice(0, 1));
  if (heirs.length === 0) return [];
  const to = listNames(new Set(heirs.map(applierOf)), 3);
  const message = `it is renamed or replaced by ${to}; deleting it can prune the ${count(heirs.length, 'object')} that it hands over`;
  return [{ code: 'kustomization-renamed', severity: 'danger', message, hint }];
}

/** For an object that one applier drops while another declares it. Flux runs the two in no fixed order. */
export function moveRisks(from: Placed, to: Placed, fate: Fate, base: Inventory): Risk[] {
  // A cluster's entry stands for its bootstrap Kustomization, so nothing moves when that is written down.
  const isBootstrapped = !from.owner && to.owner?.definition.source.file.endsWith('gotk-sync.yaml');
  if (fate.outcome === 'kept' || isBootstrapped) return [];
  const lost = loss(from.object, base);
  const renamed = fate.outcome === 'pruned' && fate.with !== undefined;
  const remedy = renamed ? `set deletionPolicy: Orphan on ${applierOf(from)}` : ANNOTATE;
  return [
    {
      code: 'moved',
      severity: 'danger',
      message: `it moves from ${applierOf(from)} to ${applierOf(to)}, and the first can prune it before the second takes it over${lost ? `, losing ${lost}` : ''}`,
      hint: `Before the move, ${remedy} ${SEPARATELY}.`,
    },
  ];
}

/** For an object that Flux would keep, but whose Namespace or CRD goes. */
export function collateralRisk(parent: KubeObject): Risk {
  return {
    code: 'deleted-with-parent',
    severity: 'danger',
    message: `it is deleted along with ${describeObject(parent)}, although Flux would otherwise keep it`,
    hint: `Keep the ${parent.kind}, or ${ANNOTATE} ${SEPARATELY}.`,
  };
}
