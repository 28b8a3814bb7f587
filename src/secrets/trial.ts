// Flux substitutes into an object's YAML text and parses the result, which can cut, retype or break a value.

import { type DataPath, formatPath, stringAt, valueAt } from '../base/data.js';
import type { RenderedKustomization } from '../cluster/model.js';
import { type Diagnostic, error } from '../diagnostics/diagnostic.js';
import { applyKustomization } from '../flux/apply.js';
import { locateField } from '../flux/locate.js';
import type { FluxObject, SubstitutedField } from '../flux/model.js';
import { variableSources, variablesIn, variablesOf } from '../flux/variables.js';
import { describeObject, type KubeObject } from '../kubernetes/object.js';
import type { RenderedCluster } from '../render/model.js';
import type { FileTree } from '../workspace/tree/tree.js';
import type { SecretNeed } from './model.js';

/** Plain text to YAML, wherever it lands. */
const STAND_IN = 'fleetwrightStandIn';
const REMEDY =
  'Store it encoded as base64 and substitute it under the "data" of a Secret, or choose a value of letters and digits.';

export function substitutesFrom(definition: FluxObject, { name, namespace }: SecretNeed): boolean {
  return (
    definition.object.metadata.namespace === namespace &&
    variableSources(definition).some((source) => source.kind === 'Secret' && source.name === name)
  );
}

/** Substitutes a Secret's values in memory, and reports each field where one would not arrive whole. */
export function trySecret(
  tree: FileTree,
  cluster: RenderedCluster,
  need: SecretNeed,
  data: ReadonlyMap<string, string>,
): Diagnostic[] {
  const readers = cluster.kustomizations.filter(({ definition }) => substitutesFrom(definition, need));
  return readers.flatMap((reader) =>
    [...data].flatMap(([name, value]) => tryValue(tree, cluster, reader, name, value)),
  );
}

function tryValue(
  tree: FileTree,
  { flux }: RenderedCluster,
  { build, definition }: RenderedKustomization,
  name: string,
  value: string,
): Diagnostic[] {
  if (!build?.variableNames.has(name)) return [];
  // The faults of these runs are dropped unread: they could quote the value.
  const substitute = (text: string): readonly FluxObject[] => {
    const object = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'trial' }, stringData: { [name]: text } };
    const secret = { ...variablesIn({ object, source: definition.source }), open: true };
    return applyKustomization(build, definition, variablesOf(definition, [secret]), { ...flux, strict: false }).objects;
  };
  const actual = substitute(value);
  return substitute(STAND_IN).flatMap((intended, index) =>
    (intended.substitution?.fields ?? []).flatMap((field) => {
      const expected = isVerbatim(field, name, value) ? stringAt(intended.object, field.path) : undefined;
      if (!expected?.includes(STAND_IN)) return [];
      const whole = expected.replaceAll(STAND_IN, () => value);
      const harm = actual.length === 0 ? unparsed(value) : harmTo(actual[index]?.object, field.path, whole, value);
      if (harm === undefined) return [];
      const place = `${formatPath(field.path)} of ${describeObject(intended.object)}`.replaceAll(
        STAND_IN,
        `\${${name}}`,
      );
      return error('secret-damaged', `the secret "${name}" would not arrive whole in ${place}: ${harm}`, {
        ...locateField(tree, intended, field.path),
        hint: REMEDY,
        sensitive: true,
      });
    }),
  );
}

/** False where the manifest itself asks for a change, as with `${NAME^^}`, or for a default in place of nothing. */
function isVerbatim({ text, names, inKey }: SubstitutedField, name: string, value: string): boolean {
  const operator = value === '' ? '[^}\\w]' : '(?:[#%/^,]|:[^-=+?])';
  return !inKey && names.includes(name) && !new RegExp(`\\$\\{${name}${operator}`).test(text);
}

function unparsed(value: string): string {
  return `${value.includes('\n') ? 'Flux deletes its line breaks, and ' : ''}the YAML no longer parses with it`;
}

function harmTo(object: KubeObject | undefined, path: DataPath, whole: string, value: string): string | undefined {
  const arrived = valueAt(object, path);
  if (arrived === whole) return undefined;
  if (value.includes('\n')) return 'Flux deletes its line breaks';
  if (typeof arrived === 'string') return 'YAML takes part of it for a comment, quoting or spacing';
  const isScalar = typeof arrived !== 'object';
  if (isScalar && String(arrived) === whole && object && !takesOnlyText(object, path)) return undefined;
  return `YAML reads it as ${isScalar ? `a ${typeof arrived === 'boolean' ? 'boolean' : 'number'}` : 'null, a list or a map'}`;
}

/** Elsewhere a number may be just what is wanted, as for a port. */
function takesOnlyText({ kind }: KubeObject, path: DataPath): boolean {
  const textFields = ['annotations', 'labels', 'env', 'args', 'command'];
  const isChartValue = kind === 'HelmRelease' && path[1] === 'values';
  return (
    kind === 'Secret' || kind === 'ConfigMap' || (!isChartValue && path.some((key) => textFields.includes(String(key))))
  );
}
