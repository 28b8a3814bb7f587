import { stringAt, valueAt } from '../base/data.js';
import type { Member } from '../cluster/index.js';
import { isFluxKustomization } from '../kubernetes/object.js';
import type { PlannedValue } from '../project/terraform/overlay.js';
import { sameMeaning } from './compare.js';

const inlineValue = (kustomization: unknown, name: string): string | undefined =>
  stringAt(kustomization, ['spec', 'postBuild', 'substitute', name]);

/** The Terraform outputs whose planned values make two states of an object differ. One state may be missing. */
export function outputsBehind(
  values: readonly PlannedValue[],
  before: Member | undefined,
  after: Member | undefined,
): string[] | undefined {
  const member = after ?? before;
  if (!member || values.length === 0) return undefined;
  // An object comes or goes because of a value only if that value is in its name.
  const fields = (member.rendered.substitution?.fields ?? []).filter(({ path }) =>
    before && after
      ? !sameMeaning(valueAt(before.rendered.object, path), valueAt(after.rendered.object, path))
      : path[0] === 'metadata' && (path[1] === 'name' || path[1] === 'namespace'),
  );
  const causes = values.filter(({ name, ...value }) => {
    // A template entry's own value beats Terraform's.
    const isInForce = (kustomization: unknown): boolean =>
      inlineValue(kustomization, name) === value[after ? 'after' : 'before'];
    if (before && after && isFluxKustomization(after.object) && isInForce(after.object)) {
      return inlineValue(before.object, name) !== value.after;
    }
    return isInForce(member.owner?.definition.object) && fields.some(({ names }) => names.includes(name));
  });
  return causes.length > 0 ? [...new Set(causes.map(({ output }) => output))].sort() : undefined;
}
