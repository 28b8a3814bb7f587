import { remember } from '../base/remember.js';
import type { Gap } from '../cluster/model.js';
import type { Diagnostic, Location } from '../diagnostics/diagnostic.js';
import { error, warning } from '../diagnostics/diagnostic.js';
import { formatNumber, listNames } from '../diagnostics/wording.js';
import { describeSource } from '../flux/kinds/source.js';
import { locateField } from '../flux/locate.js';
import { VARIABLE_SOURCES, variableSources } from '../flux/variables.js';
import type { Lookup } from './lookups.js';
import type { ClusterStart } from './model.js';
import type { Definition, Reconciled } from './reconcile.js';

// The faults that only a whole cluster can have.

export function cycle({ key, manifest }: Definition, line: readonly string[]): Diagnostic {
  const loop = [...line.slice(line.indexOf(key)), key].join(' -> ');
  return error('kustomization-cycle', `Kustomizations apply each other in a cycle: ${loop}`, {
    ...locateField(undefined, manifest, ['metadata', 'name']),
    hint: "Move this Kustomization out of its descendant's path.",
  });
}

/** A render holds one Kustomization of each name, so what a second one applies is not seen. */
export function namesake({ key, manifest }: Definition): { gap: Gap; notice: Diagnostic } {
  const reason = 'another Kustomization has its name';
  const remedy = 'Give it a name of its own. If it runs in another cluster, give its folder as an entry.';
  const notice = warning('not-rendered', `Kustomization ${key} is not rendered: ${reason}`, {
    ...locateField(undefined, manifest, ['metadata', 'name']),
    hint: remedy,
  });
  return { gap: { kind: 'failed', object: manifest, reason, remedy }, notice };
}

export function endlessNesting({ key, manifest }: Definition, levels: number, total: number): Diagnostic {
  const limits = `${levels} levels or ${formatNumber(total)} Kustomizations`;
  return error('kustomization-cycle', `Kustomizations nest past the limit of ${limits} at ${key}`, {
    ...locateField(undefined, manifest, ['spec', 'path']),
    hint: 'Look for a Kustomization whose path makes it again under a new name.',
  });
}

export function unsettled(outdated: readonly Lookup[]): Diagnostic {
  const names = listNames(new Set(outdated.map(describeSource))) || 'what its charts and templates make';
  return error('kustomization-cycle', `the cluster never settles: every round changes ${names}`, {
    file: outdated[0]?.answer?.source.file,
    hint: 'Look for a ConfigMap or Secret that is substituted with its own values.',
  });
}

export function entryFailure({ entries }: ClusterStart, faults: readonly Diagnostic[]): Gap {
  const remedy = 'Mend it in a change of its own.';
  return {
    kind: 'failed',
    reason: 'it does not render to its end',
    remedy,
    paths: entries.length > 0 ? entries : ['.'],
    faults,
  };
}

const MOST_ABSENT = 4;

/** One warning for each absent object, at the first Kustomization that asks for it; or one for all, if they are many. */
export function unknownVariables(steps: readonly Reconciled[]): Diagnostic[] {
  const places = new Map<string, () => Location>();
  for (const { absent, kustomization } of steps) {
    const { definition, namespace } = kustomization;
    for (const index of absent) {
      const source = variableSources(definition)[index];
      const place = (): Location => locateField(undefined, definition, [...VARIABLE_SOURCES, index]);
      remember(places, `${source?.kind} ${namespace}/${source?.name}`, () => place);
    }
  }
  const isMany = places.size > MOST_ABSENT;
  return [...places].slice(0, isMany ? 1 : undefined).map(([name, place]) => {
    const subject = isMany ? `${listNames([...places.keys()], MOST_ABSENT)}, which are` : `${name}, which is`;
    return warning('unknown-variables', `variables come from ${subject} not among the rendered objects`, {
      ...place(),
      hint: 'Variables with no other value stay as they are written. If the cluster has that object, give a copy with --assume FILE.',
    });
  });
}
