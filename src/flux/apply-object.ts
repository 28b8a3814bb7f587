import { type Diagnostic, error } from '../diagnostics/diagnostic.js';
import { listNames } from '../diagnostics/wording.js';
import { describeObject, type KubeObject } from '../kubernetes/object.js';
import { type DataMap, type DataPath, formatPath, mapAt, stringAt } from '../yaml/data.js';
import { evaluateTemplate, type Lookup } from './envsubst/evaluate.js';
import { EnvsubstError, isDefault } from './envsubst/parse.js';
import { locateField } from './locate.js';
import type { FluxObject, SubstitutedField, UndefinedVariable, Variables } from './model.js';
import { planOf, type Slot } from './plan.js';
import { breaksAlone, substitute } from './substitute.js';

/** The labels and annotations that a Kustomization puts on all its objects. */
export interface Stamp {
  readonly labels: Readonly<DataMap>;
  readonly annotations?: Readonly<DataMap>;
}

/** What becomes of one built object: the object to apply, or a fault. */
export interface Outcome {
  readonly applied?: FluxObject;
  readonly fault?: Diagnostic;
  readonly undefinedVariables: readonly UndefinedVariable[];
}

const NONE: readonly never[] = [];
const OPT_OUT = 'kustomize.toolkit.fluxcd.io/substitute';

export function isSubstituted(object: KubeObject): boolean {
  const optsOut = (field: string): boolean => stringAt(object, ['metadata', field, OPT_OUT]) === 'disabled';
  return planOf(object).slots.length > 0 && !optsOut('labels') && !optsOut('annotations');
}

/** Substitutes, unless there are no `variables`, and stamps. */
export function applyObject(built: FluxObject, variables: Variables | undefined, stamp: Stamp): Outcome {
  if (!variables) return finish(built, built, stamp, NONE);
  const { values, open } = variables;
  const { slots, names, direct } = planOf(built.object);
  const lookup: Lookup = (name) => (values.has(name) ? values.get(name)?.text : open ? undefined : '');
  const undefinedVariables = open || names.every((name) => values.has(name)) ? NONE : undefinedIn(built, variables);
  let object: KubeObject;
  try {
    object = substitute(built.object, lookup) as KubeObject;
  } catch (caught) {
    if (!(caught instanceof EnvsubstError)) throw caught;
    return { fault: substitutionFault(built, caught.message, lookup, undefinedVariables), undefinedVariables };
  }

  const placed = direct ? slots : slots.map((slot) => withSubstitutedKeys(slot, slots, lookup));
  const isRetyped = ({ inKey, path }: Slot): boolean => !inKey && stringAt(object, path) === undefined;
  const withResult = (slot: Slot): SubstitutedField =>
    isRetyped(slot) ? { ...slot, result: evaluateTemplate(slot.template, lookup) } : slot;
  const fields = placed.some(isRetyped) ? placed.map(withResult) : placed;
  const pathsUsing = (test: (name: string) => boolean, known?: readonly DataPath[]): readonly DataPath[] | undefined =>
    names.some(test)
      ? [...(known ?? []), ...fields.flatMap((field) => (field.names.some(test) ? [field.path] : []))]
      : known;
  const isSecret = (name: string): boolean => values.get(name)?.secret === true;
  const secretPaths = pathsUsing(isSecret);
  const substituted: FluxObject = {
    ...built,
    object,
    substitution: { before: built.object, fields },
    unknownPaths: pathsUsing((name) => lookup(name) === undefined, built.unknownPaths),
    secretPaths,
    secretValues: secretPaths && names.filter(isSecret).flatMap((name) => lookup(name) || []),
  };
  return finish(built, substituted, stamp, undefinedVariables);
}

function finish(
  built: FluxObject,
  result: FluxObject,
  stamp: Stamp,
  undefinedVariables: readonly UndefinedVariable[],
): Outcome {
  const { object } = result;
  const missing = IDENTITY.find((path) => !stringAt(object, path));
  if (missing) return { fault: namelessFault(built, missing), undefinedVariables };
  const over = (field: keyof Stamp): DataMap => ({ ...mapAt(object.metadata, [field]), ...stamp[field] });
  const metadata = {
    ...object.metadata,
    labels: over('labels'),
    ...(stamp.annotations && { annotations: over('annotations') }),
  };
  return { applied: { ...result, object: { ...object, metadata } as KubeObject }, undefinedVariables };
}

const IDENTITY: readonly DataPath[] = [['apiVersion'], ['kind'], ['metadata', 'name']];

function namelessFault(built: FluxObject, path: DataPath): Diagnostic {
  const place = locateField(undefined, built, path);
  const what = describeObject(built.object);
  if (!stringAt(built.object, path)) {
    return error('invalid-object', `${what} has no ${formatPath(path)}`, { ...place, hint: 'Add it.' });
  }
  return error('object-dropped', `substitution leaves ${what} with no text in ${formatPath(path)}`, {
    ...place,
    hint: 'Flux would drop the object, and prune it from the cluster. Give the variable a value that is not empty or a number.',
  });
}

function undefinedIn(built: FluxObject, { values }: Variables): UndefinedVariable[] {
  return planOf(built.object).slots.flatMap(({ expressions, path }) => {
    const uses = expressions.filter(({ name, operator }) => !values.has(name) && !isDefault(operator));
    return [...new Set(uses.map(({ name }) => name))].map((name) => {
      const bare = uses.some((use) => use.name === name && use.operator === '');
      return { name, in: built, path, bare };
    });
  });
}

function withSubstitutedKeys(slot: Slot, slots: readonly Slot[], lookup: Lookup): Slot {
  const path = slot.path.map((step) => {
    const key = slots.find(({ inKey, text }) => inKey && text === step);
    return key ? evaluateTemplate(key.template, lookup) : step;
  });
  return { ...slot, path };
}

function substitutionFault(
  built: FluxObject,
  reason: string,
  lookup: Lookup,
  blanks: readonly UndefinedVariable[],
): Diagnostic {
  const { slots } = planOf(built.object);
  const slot = slots.find(({ fault }) => fault) ?? slots.find((candidate) => breaksAlone(candidate, lookup));
  const empty = blanks.filter(({ path }) => !slot || path === slot.path).map(({ name }) => name);
  let hint = 'Flux pastes values into the YAML text as they are. Correct the value, or put quotes inside it.';
  if (empty.length > 0)
    hint = `Give ${listNames(empty)} a value: an undefined variable leaves nothing in the YAML text.`;
  if (slot?.fault)
    hint = `Write $\${...} for text that is not a variable, or annotate the object with ${OPT_OUT}: disabled.`;
  const field = slot ? ` at ${formatPath(slot.path)}` : '';
  return error(
    'substitution-failed',
    `cannot substitute variables in ${describeObject(built.object)}${field}: ${slot?.fault ?? reason}`,
    {
      ...locateField(undefined, built, slot?.path ?? []),
      hint,
    },
  );
}
