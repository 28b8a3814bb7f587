import { compareText } from '../base/compare-text.js';
import { isMap } from '../base/data.js';
import { remember } from '../base/remember.js';
import { groupOf } from '../kubernetes/object.js';
import { toJson } from '../yaml/json.js';
import type { ClusterChange } from './cluster.js';
import { fieldChanges, withoutContext } from './fields.js';
import type { Change, DiffSummary } from './model.js';
import { conceal } from './tokens.js';

interface Group {
  readonly first: ClusterChange;
  readonly clusters: Set<string>;
  /** For a creation: each form of the object, and who gets it. */
  readonly forms: Map<string, { readonly object: ClusterChange['object']; readonly clusters: string[] }>;
  /** The lines around the edit differ between the clusters. */
  mixedContext: boolean;
}

function sortedKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(sortedKeys);
  if (!isMap(value)) return value;
  return Object.keys(value)
    .sort()
    .map((key) => ({ [key]: sortedKeys(value[key]) }));
}

function editsText(fields: Change['fields']): string {
  const edits = fields
    .map(withoutContext)
    .map(({ path, before, after, lines }) => [path, { before: sortedKeys(before), after: sortedKeys(after) }, lines]);
  return toJson(edits);
}

/** Gathers the clusters' changes, so that the same change is one however many clusters get it. */
export class ChangeGroups {
  readonly #groups = new Map<string, Group>();
  /** Clusters that go from the same object to the same other one share their list of fields. */
  readonly #edits = new WeakMap<Change['fields'], string>();

  add(cluster: string, change: ClusterChange): void {
    const { action, kind, namespace, name, risks, movedFrom, leftBehind, notApplied, outputs, object } = change;
    const edits = remember(this.#edits, change.fields, () => editsText(change.fields));
    const group = groupOf(change.apiVersion);
    const moved = movedFrom && [movedFrom, change.kustomization];
    const reasons = risks.map(({ message, accepted }) => [message, accepted]);
    // Concealed, since clusters with different secrets get the same change as far as a reader can tell.
    const key = conceal(
      edits +
        toJson([
          action,
          group,
          kind,
          namespace,
          name,
          reasons,
          moved,
          leftBehind,
          notApplied,
          outputs,
          change.relabelled,
        ]),
    );
    const known = remember(this.#groups, key, () => ({
      first: { ...change, file: change.editedFile?.() ?? change.file, editedFile: undefined, causes: undefined },
      clusters: new Set<string>(),
      forms: new Map(),
      mixedContext: false,
    }));
    known.clusters.add(cluster);
    known.mixedContext ||= change.fields.some(
      ({ lines }, at) => lines && toJson(lines) !== toJson(known.first.fields[at]?.lines),
    );
    if (object) {
      const text = conceal(toJson(object));
      remember(known.forms, text, () => ({ object: conceal(object), clusters: [] })).clusters.push(cluster);
    }
  }

  /** Dangers first, then warnings; then deletions, updates and creations; then by name. */
  changes(): Change[] {
    const changes = [...this.#groups.values()].map(finish);
    const identity = ({ kind, namespace, name }: Change): string => `${namespace}\0${kind}\0${name}`;
    const urgency = new Map<string, number>();
    for (const change of changes) {
      urgency.set(identity(change), Math.min(urgencyOf(change), urgency.get(identity(change)) ?? Infinity));
    }
    const order = (change: Change): number => urgency.get(identity(change)) ?? 0;
    return changes.sort(
      (left, right) =>
        order(left) - order(right) ||
        compareText(identity(left), identity(right)) ||
        right.clusters.length - left.clusters.length ||
        compareText(left.clusters[0], right.clusters[0]) ||
        compareText(left.kustomization, right.kustomization),
    );
  }
}

function urgencyOf({ action, risks }: Change): number {
  const risk = risks.some(({ severity }) => severity === 'danger') ? 0 : risks.length > 0 ? 1 : 2;
  return risk * 3 + ['delete', 'update', 'create'].indexOf(action);
}

function finish({ first, clusters, forms, mixedContext }: Group): Change {
  const [usual, ...others] = [...forms.values()].sort((left, right) => right.clusters.length - left.clusters.length);
  const variants = others
    .map((form) => ({ clusters: form.clusters.sort(), fields: fieldChanges(usual?.object, form.object) }))
    .filter(({ fields }) => fields.length > 0);
  const fields = mixedContext ? first.fields.map(withoutContext) : first.fields;
  const {
    action,
    apiVersion,
    kind,
    namespace,
    name,
    editedFile: _file,
    causes: _causes,
    ...details
  } = conceal({ ...first, fields, object: undefined });
  return {
    ...{ action, apiVersion, kind, namespace, name, clusters: [...clusters].sort() },
    ...details,
    object: usual?.object,
    variants: variants.length > 0 ? variants : undefined,
  };
}

type ClusterCounts = Pick<DiffSummary, 'clusters' | 'added' | 'removed' | 'incomplete'>;

export function summarise(
  changes: readonly Change[],
  { clusters, ...lists }: ClusterCounts,
): Omit<DiffSummary, 'unseen' | 'notCompared'> {
  const objects = (counts: (change: Change) => boolean | undefined): number =>
    changes.filter(counts).reduce((sum, change) => sum + change.clusters.length, 0);
  const risks = (severity: string): number =>
    new Set(
      changes.flatMap(({ kind, namespace, name, risks }) =>
        risks
          .filter((risk) => risk.severity === severity && !risk.accepted)
          .map(({ code }) => `${code} ${kind}/${namespace}/${name}`),
      ),
    ).size;
  const images = new Map<string, DiffSummary['images'][number]>();
  for (const change of changes) {
    for (const image of change.images) {
      const reached = new Set([...(images.get(toJson(image))?.clusters ?? []), ...change.clusters]);
      images.set(toJson(image), { ...image, clusters: [...reached].sort() });
    }
  }
  return {
    clusters,
    reached: [...new Set(changes.flatMap((change) => change.clusters))].sort(),
    ...lists,
    created: objects(({ action }) => action === 'create'),
    updated: objects(({ action }) => action === 'update'),
    deleted: objects(({ action, leftBehind }) => action === 'delete' && !leftBehind),
    leftBehind: objects(({ leftBehind }) => leftBehind),
    images: [...images.values()],
    dangers: risks('danger'),
    warnings: risks('warning'),
  };
}
