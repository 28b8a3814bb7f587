// The first of the two merges. When a Kustomization passes from one parent to another, the old parent may prune it
// first, and it then deletes all that it applied. Flux reads protection from the live object, so that must land first.
import { declaredProtection, isSet } from '../flux/protection.js';
import type { KubeObject } from '../kubernetes/object.js';
import { insertValue } from '../yaml/insert.js';
import { replaceValue } from '../yaml/replace.js';
import { placeOf } from '../yaml/spans.js';
import type { Draft } from './draft.js';
import type { Occurrence } from './survey.js';

const PRUNE = 'kustomize.toolkit.fluxcd.io/prune';
/** Tells our protection, which ends with the import, from one that the user wants to keep. */
const IMPORTING = 'fleetwright/importing';

/** Whether a parent would delete it on seeing it gone. A cluster's entry is taken to prune, as Flux's bootstrap does. */
export function isExposed({ declarations }: Occurrence): boolean {
  return declarations.some(
    ({ definition, parent }) =>
      (!parent || isSet(parent.definition.object, 'prune')) && !declaredProtection(definition.object),
  );
}

export function protect(draft: Draft, occurrences: readonly Occurrence[]): void {
  for (const { definition } of occurrences.filter(isExposed).flatMap(({ declarations }) => declarations)) {
    const { file, document, path } = definition.source;
    for (const [key, value] of Object.entries({ [PRUNE]: 'disabled', [IMPORTING]: 'true' })) {
      const target = { document, path: [...path, 'metadata', 'annotations', key] };
      draft.edit(file, (yaml) =>
        (placeOf(yaml, document, target.path) ? replaceValue : insertValue)(yaml, target, value),
      );
    }
  }
}

/** The annotations that are the user's own. */
export function ownAnnotations({ metadata: { annotations = {} } }: KubeObject): Record<string, string> {
  const ours = IMPORTING in annotations ? [PRUNE, IMPORTING] : [];
  return Object.fromEntries(Object.entries(annotations).filter(([key]) => !ours.includes(key)));
}
