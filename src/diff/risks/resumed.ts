import { isSuspended } from '../../flux/protection.js';
import type { KubeObject } from '../../kubernetes/object.js';
import type { Change, Risk } from '../model.js';

const FLUX_GROUP = /^(?:\w+\.toolkit\.fluxcd\.io|fluxcd\.controlplane\.io)\//;
const HOLDS_CHANGES_BACK = /^(?:Kustomization|HelmRelease|ResourceSet|(?:Git|OCI)Repository|Bucket)$/;

/** The base stands in for the cluster, but what is suspended has stayed at some earlier commit. */
export function resumeRisks(before: KubeObject, after: KubeObject): Risk[] {
  if (!FLUX_GROUP.test(after.apiVersion) || !HOLDS_CHANGES_BACK.test(after.kind)) return [];
  if (!isSuspended(before) || isSuspended(after)) return [];
  return [
    {
      code: 'resumed',
      severity: 'warning',
      message: 'it is resumed, so Flux will also apply and prune all that changed while it was suspended',
      hint: 'To see that, give --base the last commit before it was suspended.',
    },
  ];
}

/** The same risks, once the report has what was held back since `commit`. */
export function withCaughtUp(risks: readonly Risk[], commit: string): Risk[] {
  const message = `it is resumed, so what it applies is compared with ${commit.slice(0, 7)}, which suspended it`;
  const hint = 'Review those changes too: Flux applies and prunes them now.';
  return risks.map((risk) => (risk.code === 'resumed' ? { ...risk, message, hint } : risk));
}

/** An object whose own applier is still suspended stays as it is. */
export function isResumed({ risks, notApplied }: Pick<Change, 'risks' | 'notApplied'>): boolean {
  return !notApplied && risks.some(({ code }) => code === 'resumed');
}
