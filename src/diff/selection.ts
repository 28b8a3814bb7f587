import type { Sides } from '../cluster/index.js';
import { identityOf } from '../cluster/index.js';
import type { RenderedKustomization } from '../cluster/model.js';
import { type Diagnostic, hasErrors } from '../diagnostics/diagnostic.js';
import { describeObject, isFluxKustomization } from '../kubernetes/object.js';
import { type ObjectFilter, ObjectPicker } from '../render/filter.js';
import type { RenderedCluster } from '../render/model.js';
import type { ClusterChange } from './cluster.js';

/** `render`'s filters by Kustomization, namespace and kind. Risks are still judged on the whole cluster. */
export interface Selection {
  narrow(changes: readonly ClusterChange[], sides: Sides): ClusterChange[];
  faults(diagnostics: readonly Diagnostic[]): Diagnostic[];
}

export function selectionOf(filter: ObjectFilter = {}): Selection | undefined {
  if (Object.values(filter).every((patterns) => !patterns?.length)) return undefined;
  const picker = new ObjectPicker(filter);
  return {
    narrow(changes, { base, head }) {
      const renders = [...base.renders, ...head.renders] as RenderedCluster[];
      const listed = renders.flatMap((render) => picker.of(withDefinitions(render)).kustomizations);
      const keys = new Set(listed.flatMap(({ objects }) => objects.map(({ object }) => identityOf(object))));
      const names = new Set(listed.flatMap(({ objects }) => objects.map(({ object }) => describeObject(object))));
      return changes.filter(
        ({ apiVersion, kind, namespace, name, risks }) =>
          keys.has(identityOf({ apiVersion, kind, metadata: { namespace, name } })) ||
          risks.some(({ affects }) => affects !== undefined && names.has(affects)),
      );
    },
    // After a failure, what a filter asks for may be in the part that is missing.
    faults: (diagnostics) => (hasErrors(diagnostics) ? [] : picker.faults()),
  };
}

/** `render` lists no entry object, but they are compared, and a Kustomization's own spec belongs with what it applies. */
function withDefinitions(cluster: RenderedCluster): RenderedCluster {
  const own = cluster.kustomizations.map(
    (one): RenderedKustomization => ({ ...one, status: 'rendered', objects: [one.definition, ...one.objects] }),
  );
  const objects = cluster.entry.filter(({ object }) => !isFluxKustomization(object));
  return {
    ...cluster,
    kustomizations: [...own, ...own.slice(0, 1).map((one) => ({ ...one, name: '', namespace: '', objects }))],
  };
}
