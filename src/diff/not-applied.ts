import { listAt, mapAt, pointerKeys, valueAt, withValueAt } from '../base/data.js';
import type { Member, Sides } from '../cluster/index.js';
import { orNothing } from '../diagnostics/diagnostic.js';
import { exclusion, skipSetting } from '../flux/protection.js';
import { isAtLeast } from '../flux/version.js';
import type { KubeObject } from '../kubernetes/object.js';
import { newResource } from '../kustomize/resource.js';
import { targetMatcher } from '../kustomize/select.js';

// The changes that kustomize-controller passes over: see shouldSkipApply and the drift ignore rules in fluxcd/pkg/ssa.

/** Why Flux will not create or update this object, if it will not. */
export function skipReason(action: 'create' | 'update', after: Member): string | undefined {
  const setting = after.maker ? undefined : (action === 'create' ? exclusion : skipSetting)(after.object);
  return setting && `it has ${setting}`;
}

/** The object as it will be, with each field that its Kustomization's `spec.ignore` names left as it was. */
export function withIgnoredFieldsKept(before: KubeObject, after: Member, { head }: Sides): KubeObject {
  const rules = after.maker ? [] : listAt(after.owner?.definition.object, ['spec', 'ignore']);
  if (rules.length === 0 || !head.renders.every(({ flux }) => isAtLeast(flux.version, 9))) return after.object;
  const pointers = rules.flatMap((rule) =>
    orNothing(() => targetMatcher(mapAt(rule, ['target']))(newResource(after.object, after.rendered.source)))
      ? listAt(rule, ['paths'])
      : [],
  );
  return pointers.reduce<KubeObject>((object, pointer) => {
    const path = pointerKeys(String(pointer));
    const live = valueAt(before, path);
    return live === undefined && valueAt(object, path) === undefined ? object : withValueAt(object, path, live);
  }, after.object);
}
