import { podSecurityBreaches, podSecurityLevel } from '../../admission/pod-security.js';
import { podTemplatePath } from '../../admission/pod-template.js';
import { valueAt } from '../../base/data.js';
import { remember } from '../../base/remember.js';
import type { RenderedObject } from '../../cluster/model.js';
import { fluxSetting } from '../../flux/protection.js';
import { DEFAULT_KUBE_VERSION, kubeMinor } from '../../kubernetes/version.js';
import { toJson } from '../../yaml/json.js';
import { fieldName, isPartlyUnknown } from '../fields.js';
import { type Inventory, isApplied } from '../inventory.js';
import { notEvaluated } from '../not-evaluated.js';
import type { ClusterRule, Fault, Reporter, RuleContext } from '../rule.js';

/** Pods, and templates of pods, that break the Pod Security Standard which their Namespace's labels ask for. */
export const podSecurity: ClusterRule = {
  code: 'pod-security',
  severity: 'warning',
  scope: 'cluster',
  run: checkPodSecurity,
};

type Demand = NonNullable<ReturnType<typeof podSecurityLevel>> & { readonly mode: 'enforce' | 'warn' };

const noVerdicts = (): WeakMap<RenderedObject, Map<string, readonly Fault[]>> => new WeakMap();

function checkPodSecurity({ cluster, present, members }: Inventory, report: Reporter, context: RuleContext): void {
  const minor = kubeMinor(cluster.kubeVersion ?? DEFAULT_KUBE_VERSION);
  const demands = new Map<string | undefined, readonly Demand[]>();
  for (const { rendered, facts, isRemote } of present) {
    if (facts.type.key !== '/Namespace' || isRemote) continue;
    const { name, labels } = rendered.object.metadata;
    const asked = (['enforce', 'warn'] as const).flatMap((mode) => {
      const level = podSecurityLevel(labels, mode, minor);
      return level ? [{ ...level, mode }] : [];
    });
    if (asked.length > 0) demands.set(name, asked);
  }
  if (demands.size === 0) return;
  for (const member of members) {
    const { rendered, isRemote } = member;
    const asked = demands.get(rendered.object.metadata.namespace);
    if (!asked || isRemote || !podTemplatePath(rendered.object) || !isApplied(member)) continue;
    const verdicts = remember(context.once(noVerdicts), rendered, () => new Map());
    for (const fault of remember(verdicts, toJson(asked), () => faultsOf(rendered, asked))) report(fault);
  }
}

function faultsOf(at: RenderedObject, demands: readonly Demand[]): Fault[] {
  const template = podTemplatePath(at.object) ?? [];
  const isPartial = fluxSetting(at.object, 'ssa', 'merge');
  const byField = new Map<string, Fault>();
  for (const demand of demands) {
    const isRefused = demand.mode === 'enforce' && template.length === 0;
    const effect = isRefused
      ? 'refuses the Pod'
      : demand.mode === 'enforce'
        ? 'takes the workload but refuses its pods'
        : 'warns of it';
    for (const breach of podSecurityBreaches(valueAt(at.object, template), demand)) {
      const path = [...template, ...breach.path];
      const field = fieldName(at, path);
      if (isPartial || isPartlyUnknown(at, path)) {
        byField.set('', notEvaluated(at, { rule: 'Pod Security', reason: 'needs a value that is not known offline' }));
      } else if (!byField.has(field)) {
        byField.set(field, {
          severity: isRefused ? 'error' : 'warning',
          at,
          path,
          problem: `${field} ${breach.problem}`,
          example: `Pod Security "${demand.level}" ${effect}`,
          hint: `Change the pod, or the Namespace's label pod-security.kubernetes.io/${demand.mode}.`,
          fold: toJson([at.source.file, at.source.document, at.template, demand]),
        });
      }
    }
  }
  return [...byField.values()];
}
