import type { DataMap } from '../base/data.js';
import { remember } from '../base/remember.js';
import { fail } from '../diagnostics/diagnostic.js';
import { listNames } from '../diagnostics/wording.js';
import type { NameReference } from './default-fields.js';
import { editPath, mapItems, refuseField } from './field-specs.js';
import type { Files } from './files.js';
import { field, isMapNode, isNullNode, isScalarNode, retyped, spelling } from './node.js';
import {
  CLUSTER_SCOPE,
  describeResource,
  earlierIds,
  isSelected,
  type KindSelector,
  metadataText,
  originalId,
  type Resource,
  type ResourceId,
} from './resource.js';

/** A field that may name an object of the `target` kind. */
interface Rule {
  readonly target: KindSelector;
  readonly path: string;
}

/** One field of one object, and the objects that it could mean. */
interface Lookup extends Rule {
  readonly referrer: Resource;
  readonly all: readonly Resource[];
  readonly byEarlierName: ReadonlyMap<string, ReadonlySet<Resource>>;
}

function rulesFor({ session }: Files, references: readonly NameReference[], id: ResourceId): readonly Rule[] {
  const known = remember(session.referenceRules, references, () => new Map()) as Map<string, readonly Rule[]>;
  return remember(known, `${id.group}/${id.version}/${id.kind}`, () =>
    references.flatMap((target) =>
      (target.fieldSpecs ?? []).filter((spec) => isSelected(id, spec)).map(({ path = '' }) => ({ target, path })),
    ),
  );
}

/** Points references at the new names and namespaces of the objects that they named. */
export function updateNameReferences(
  files: Files,
  all: readonly Resource[],
  references: readonly NameReference[],
): Resource[] {
  const byEarlierName = new Map<string, Set<Resource>>();
  for (const resource of all) {
    for (const { name } of resource.history.ids) remember(byEarlierName, name, () => new Set()).add(resource);
  }
  return all.map((referrer) =>
    files.at(referrer.source, () =>
      rulesFor(files, references, originalId(referrer)).reduce(
        (edited, rule) => editPath(edited, rule, (value) => update(value, { ...rule, referrer, all, byEarlierName })),
        referrer,
      ),
    ),
  );
}

function update(value: unknown, lookup: Lookup): unknown {
  if (isNullNode(value)) return value;
  if (Array.isArray(value)) return mapItems(value, (item) => update(item, lookup));
  if (isMapNode(value)) return updateMap(value, lookup);
  const referent = isScalarNode(value) && findReferent(spelling(value), lookup, () => true, false);
  return referent && referent.id.name !== spelling(value) ? retyped(value, referent.id.name) : value;
}

/** A reference with a name and perhaps a namespace, such as a subject of a RoleBinding. */
function updateMap(reference: DataMap, lookup: Lookup): DataMap {
  if (reference.name === undefined) refuseField(lookup.referrer, lookup.path, 'a reference with a name');
  const blank = reference.namespace !== undefined && isNullNode(reference.namespace);
  if (blank && lookup.referrer.id.kind === 'RoleBinding' && spelling(reference.kind) === 'ServiceAccount') {
    refuseField(lookup.referrer, "a subject's namespace", 'a name');
  }
  const wanted = spelling(reference.namespace);
  const wasThere = (resource: Resource): boolean => originalId(resource).namespace === wanted;
  const inNamespace = (resource: Resource): boolean => {
    if (reference.namespace === undefined || wasThere(resource)) return true;
    const anyWas = lookup.all.some((other) => wasThere(other) && isInReach(other, lookup.referrer));
    return !anyWas && resource.id.namespace === wanted;
  };
  const referent = findReferent(spelling(reference.name), lookup, inNamespace, true);
  if (!referent) return reference;
  const namespace = metadataText(referent.node, 'namespace');
  return {
    ...reference,
    name: retyped(reference.name, referent.id.name),
    ...(namespace && { namespace: retyped(reference.namespace, namespace) }),
  };
}

function sharesScope({ id }: Resource, referrer: Resource): boolean {
  return [id.namespace, referrer.id.namespace].includes(CLUSTER_SCOPE) || id.namespace === referrer.id.namespace;
}

/** A RoleBinding also reaches into the namespaces of its service accounts. */
function isInReach(resource: Resource, referrer: Resource): boolean {
  if (sharesScope(resource, referrer)) return true;
  const { subjects } = referrer.node;
  const namesIt = (subject: unknown): boolean =>
    spelling(field(subject, 'kind')) === 'ServiceAccount' &&
    field(subject, 'namespace') !== undefined &&
    spelling(field(subject, 'namespace')) === metadataText(resource.node, 'namespace');
  return referrer.id.kind === 'RoleBinding' && Array.isArray(subjects) && subjects.some(namesIt);
}

function roleKind({ referrer, path }: Lookup): KindSelector {
  const [group, kind] = ['apiGroup', 'kind'].map((key) => field(referrer.node.roleRef, key));
  const stated = path.endsWith('roleRef/name') && group !== undefined && kind !== undefined;
  return stated ? { group: spelling(group), kind: spelling(kind) } : {};
}

function findReferent(
  name: string,
  lookup: Lookup,
  accepts: (resource: Resource) => boolean,
  setsNamespace: boolean,
): Resource | undefined {
  const { referrer, target, byEarlierName } = lookup;
  let candidates = [...(byEarlierName.get(name) ?? [])].filter(
    (resource) =>
      [target, roleKind(lookup)].every((kind) => earlierIds(resource).some((id) => isSelected(id, kind))) &&
      (resource.id.kind === 'ServiceAccount' ? isInReach : sharesScope)(resource, referrer) &&
      accepts(resource),
  );
  // Where overlays copy one base, an object means the copy that got the same prefixes and suffixes as itself.
  for (const lenient of [true, false]) {
    if (candidates.length > 1) candidates = candidates.filter((other) => sameAffixes(other, referrer, lenient));
  }
  const outcomes = candidates.map(({ id, node }) => `${id.name} ${setsNamespace && metadataText(node, 'namespace')}`);
  if (new Set(outcomes).size > 1) {
    const choices = listNames(candidates.map(describeResource));
    fail('ambiguous-reference', `${describeResource(referrer)}: "${name}" in ${lookup.path} could mean ${choices}`, {
      hint: 'Give those objects different names in their bases, or write the final name here.',
    });
  }
  return candidates[0];
}

function sameAffixes(left: Resource, right: Resource, lenient: boolean): boolean {
  return (['prefixes', 'suffixes'] as const).every((side) => {
    const [ours, theirs] = [left.history[side], right.history[side]];
    const shared = Math.min(ours.length, theirs.length);
    if (shared === 0) return lenient || ours.length === theirs.length;
    return ours.slice(-shared).join() === theirs.slice(-shared).join();
  });
}
