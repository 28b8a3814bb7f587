// The settings that keep Flux from changing or deleting an object.

import { stringAt, valueAt } from '../base/data.js';
import { isFluxKustomization, type KubeObject } from '../kubernetes/object.js';

/** Flux takes these settings from a label or an annotation, in any letter case. Gives the setting as written. */
function metadataSetting({ metadata }: KubeObject, key: string, value: string): string | undefined {
  const written = ['annotations', 'labels'].map((field) => stringAt(metadata, [field, key]));
  const found = written.find((text) => text?.toLowerCase() === value);
  return found && `${key}: ${found}`;
}

/** A setting of kustomize-controller's, such as `prune: disabled`, if the object has it. */
export function fluxSetting(object: KubeObject, setting: string, value: string): string | undefined {
  return metadataSetting(object, `kustomize.toolkit.fluxcd.io/${setting}`, value);
}

/** The Flux Operator has its own settings, and reads none of kustomize-controller's. */
export function operatorSetting(object: KubeObject, setting: string, value: string): string | undefined {
  return metadataSetting(object, `fluxcd.controlplane.io/${setting}`, value);
}

/** The setting that keeps Flux from updating the object. */
export function skipSetting(object: KubeObject): string | undefined {
  return exclusion(object) ?? fluxSetting(object, 'ssa', 'ifnotpresent');
}

/** The setting that keeps Flux from applying the object at all. */
export function exclusion(object: KubeObject): string | undefined {
  return fluxSetting(object, 'reconcile', 'disabled') ?? fluxSetting(object, 'ssa', 'ignore');
}

/** The setting that keeps Flux from deleting an object, as the cluster holds it. */
export function fluxProtection(live: KubeObject): string | undefined {
  return fluxSetting(live, 'prune', 'disabled') ?? exclusion(live);
}

/**
 * The setting that keeps Flux from deleting an object, as git has it. Flux does not update an object that it skips, so
 * on such a one the setting may never have reached the cluster, and does not count.
 */
export function declaredProtection(object: KubeObject): string | undefined {
  return skipSetting(object) ? undefined : fluxSetting(object, 'prune', 'disabled');
}

/** Text in place of true or false is a variable that is unknown offline, and is taken for whichever deletes more. */
export function isSet(object: KubeObject, field: 'prune' | 'suspend' | 'force'): boolean {
  const value = valueAt(object, ['spec', field]);
  return value === true || (typeof value === 'string' && field !== 'suspend');
}

/** Why deleting this Kustomization, HelmRelease or ResourceSet leaves its objects in place, if it does. */
export function orphaningReason(applier: KubeObject): string | undefined {
  if (isSuspended(applier)) return 'is suspended';
  if (!isFluxKustomization(applier)) return undefined;
  const policy = stringAt(applier, ['spec', 'deletionPolicy']) ?? 'MirrorPrune';
  if (policy === 'Orphan') return 'has deletionPolicy: Orphan';
  return policy === 'MirrorPrune' && !isSet(applier, 'prune') ? 'has prune: false' : undefined;
}

export function isSuspended(applier: KubeObject): boolean {
  if (applier.kind !== 'ResourceSet') return isSet(applier, 'suspend');
  return stringAt(applier.metadata, ['annotations', 'fluxcd.controlplane.io/reconcile'])?.toLowerCase() === 'disabled';
}

export function helmProtection({ metadata }: KubeObject): string | undefined {
  const policy = stringAt(metadata, ['annotations', 'helm.sh/resource-policy']);
  return policy?.trim().toLowerCase() === 'keep' ? 'helm.sh/resource-policy: keep' : undefined;
}

/** The items of the annotation `helm.sh/hook`, or of `helm.sh/hook-delete-policy`. */
export function hookSetting(object: unknown, setting: 'hook' | 'hook-delete-policy' = 'hook'): string[] {
  const items = stringAt(object, ['metadata', 'annotations', `helm.sh/${setting}`]);
  return items?.split(',').map((item) => item.trim().toLowerCase()) ?? [];
}

/** A hook is no part of its release, so one that outlives its run stays through upgrades and the uninstall. */
export function hookProtection(object: KubeObject): string | undefined {
  const events = hookSetting(object);
  const stays = events.length > 0 && !hookSetting(object, 'hook-delete-policy').includes('hook-succeeded');
  return stays ? `helm.sh/hook: ${events.join(',')}` : undefined;
}
