// What helm-controller makes of the differences between two renders of a chart.
import { isDeepStrictEqual } from 'node:util';
import { stringAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import { identityOf, type Member, type Sides } from '../cluster/index.js';
import { type Diagnostic, warning } from '../diagnostics/diagnostic.js';
import type { ExpandedRelease } from '../helm/model.js';
import type { KubeObject } from '../kubernetes/object.js';
import { toJson } from '../yaml/json.js';
import { type ClusterChange, identify } from './cluster.js';
import type { FieldChange } from './model.js';
import { isUnchanged, type ReleasePair } from './releases.js';

const VERSION_LABEL = /(?:^|\.)metadata\.labels(?:\.(chart)|\["(helm\.sh\/chart|app\.kubernetes\.io\/version)"\])$/;

interface ChartChange {
  readonly change: ClusterChange;
  readonly member: Member;
}

/** A release's changes with their version labels taken out: `fields` has each label once, and `rest` all else. */
interface Folded extends Partial<Pick<ClusterChange, 'fields' | 'relabelled'>> {
  readonly rest: readonly ClusterChange[];
}

export interface ChartChanges {
  readonly changes: readonly ClusterChange[];
  readonly diagnostics: readonly Diagnostic[];
}

/** A cluster's changes, less those that Flux will not make, and with each chart's version labels said once. */
export async function asFluxUpgrades(
  all: readonly ClusterChange[],
  sides: Sides,
  pairs: ReadonlyMap<string, ReleasePair>,
): Promise<ChartChanges> {
  const changes: ClusterChange[] = [];
  const diagnostics: Diagnostic[] = [];
  const byRelease = new Map<string, ChartChange[]>();
  for (const change of all) {
    const [member, another] = sides[change.action === 'delete' ? 'base' : 'head'].objects.get(keyOf(change)) ?? [];
    const isChartsDoing = !change.movedFrom && !change.risks.some(({ code }) => code === 'deleted-with-parent');
    if (!member?.release || another || !isChartsDoing) changes.push(change);
    else remember(byRelease, identityOf(member.release.object), () => []).push({ change, member });
  }
  for (const [key, pair] of pairs) {
    if (isUnchanged(pair)) continue;
    const kept = await keptChart(pair);
    if (kept) diagnostics.push(kept.warning);
    const own = (byRelease.get(key) ?? []).map(({ change, member }): ClusterChange => {
      const policy = member.rendered.fromCrdsFolder && crdPolicyAgainst(change.action, pair);
      if (policy) return { ...change, risks: [], notApplied: policy };
      const old = sides.base.objects.get(member.key)?.[0]?.rendered.object;
      const isHeldBack = kept && isDeepStrictEqual(kept.objects.get(member.key), old);
      // Its risks stay: the edit goes out with the chart's next version, whose own diff will not show it.
      return isHeldBack ? { ...change, images: [], notApplied: kept.reason } : change;
    });
    const [before, after] = [pair.base[0], pair.head[0]].map((state) => state?.inputs?.chart.reference);
    const release = sides.head.objects.get(key)?.[0];
    const { rest, fields, relabelled }: Folded =
      release && before !== after ? withoutVersionLabels(own) : { rest: own };
    changes.push(...rest);
    if (!release || !fields || !relabelled) continue;
    const at = changes.findIndex((change) => keyOf(change) === key);
    const [change = { ...identify('update', release, sides), notApplied: own[0]?.notApplied }] =
      at < 0 ? [] : changes.splice(at, 1);
    changes.push({ ...change, fields: [...change.fields, ...fields], relabelled });
  }
  return { changes, diagnostics };
}

function keyOf({ apiVersion, kind, namespace, name }: ClusterChange): string {
  return identityOf({ apiVersion, kind, metadata: { name, namespace: namespace || undefined } });
}

/** Why helm-controller will not make this change to a CRD of a chart's `crds` folder, if it will not. */
function crdPolicyAgainst(action: ClusterChange['action'], { base, head: [head] }: ReleasePair): string | undefined {
  if (!head || action === 'delete') return undefined;
  const step = base.length > 0 ? 'upgrade' : 'install';
  const policyOf = ({ manifest }: typeof head): string | undefined => stringAt(manifest.object, ['spec', step, 'crds']);
  // A release may meet its new chart before or after its new spec, so either side's policy can act.
  const isApplied = [...base, head].some((side) => {
    const policy = policyOf(side) ?? 'Create';
    return (
      policy === 'CreateReplace' ||
      (policy === 'Create' && (action === 'create' || side.releases.appliesOnServer(side.manifest)))
    );
  });
  return isApplied ? undefined : `the release's ${step}.crds is ${policyOf(head) ?? 'Create, the default'}`;
}

interface KeptChart {
  /** What the release makes of the chart that Flux keeps, by identity. */
  readonly objects: ReadonlyMap<string, KubeObject>;
  readonly reason: string;
  readonly warning: Diagnostic;
}

/** source-controller packs a chart from git again only when its version, or the HelmChart, changes. */
async function keptChart({ base: [base], head: [head] }: ReleasePair): Promise<KeptChart | undefined> {
  const [before, after] = [base?.inputs?.chart, head?.inputs?.chart];
  if (!head || !before || !after?.packed) return undefined;
  if (before.packed?.when !== after.packed.when || before.reference === after.reference) return undefined;
  const { manifest, releases } = head;
  const [kept, edited] = await Promise.all([releases.expandWith(manifest, before), releases.expand(manifest)]);
  const objectsOf = ({ objects }: ExpandedRelease): Map<string, KubeObject> =>
    new Map(objects.map(({ object }) => [identityOf(object), object]));
  if (isDeepStrictEqual(objectsOf(kept), objectsOf(edited))) return undefined;
  const { file, version } = after.packed;
  return {
    objects: objectsOf(kept),
    reason: `the chart's version stays ${version}`,
    warning: warning(
      'chart-version-unchanged',
      `the chart is edited but is still ${version}, so Flux keeps it as it was`,
      {
        file,
        hint: 'Raise the version, or set "reconcileStrategy: Revision" beside the chart\'s path in its releases.',
      },
    ),
  };
}

/** Takes the labels that follow a chart's version out of its objects' changes, and gives each once. */
function withoutVersionLabels(changes: readonly ClusterChange[]): Folded {
  const labels = new Map<string, FieldChange>();
  const relabelled = { objects: 0, restarts: 0 };
  const rest = changes.flatMap((change) => {
    // A label that is part of an immutable field, say, is the very cause of a risk.
    const own = change.risks.some(({ code }) => code === 'immutable-field') ? [] : change.fields.filter(isVersionLabel);
    if (own.length === 0) return change;
    for (const { path, before, after } of own) {
      const [, plain, quoted] = VERSION_LABEL.exec(path) ?? [];
      const field = { path: `chart label ${plain ?? quoted}`, before, after };
      labels.set(toJson(field), field);
    }
    relabelled.objects++;
    if (own.some(({ path }) => path.startsWith('spec.template.metadata.'))) relabelled.restarts++;
    const fields = change.fields.filter((field) => !own.includes(field));
    return fields.length + change.risks.length > 0 ? { ...change, fields } : [];
  });
  return labels.size > 0 ? { rest, fields: [...labels.values()], relabelled } : { rest };
}

function isVersionLabel({ path, before, after }: FieldChange): boolean {
  return before !== undefined && after !== undefined && VERSION_LABEL.test(path);
}
