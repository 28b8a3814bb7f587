import { type DataPath, formatPath, stringAt } from '../base/data.js';
import { type Diagnostic, error } from '../diagnostics/diagnostic.js';
import { listNames } from '../diagnostics/wording.js';
import { describeObject, type KubeObject } from '../kubernetes/object.js';
import { evaluate, evaluateTemplate, type Lookup } from './envsubst/evaluate.js';
import { EnvsubstError, isDefault } from './envsubst/parse.js';
import { locateField } from './locate.js';
import type { FluxObject, Plan, Slot, SubstitutedField, UndefinedVariable, Variable, Variables } from './model.js';
import { planOf } from './plan.js';
import { type Stamp, stamped, unreadableLabel } from './stamp.js';
import { breaksAlone, substitute } from './substitute.js';

/** What becomes of one built object: the object to apply, or a fault. */
export interface Outcome {
  readonly applied?: FluxObject;
  readonly fault?: Diagnostic;
  readonly undefinedVariables: readonly UndefinedVariable[];
}

const NONE: readonly never[] = [];
const BLANK: Variable = { text: '' };
const OPT_OUT = 'kustomize.toolkit.fluxcd.io/substitute';

export function isSubstituted(built: FluxObject): boolean {
  const optsOut = (field: string): boolean => stringAt(built.object, ['metadata', field, OPT_OUT]) === 'disabled';
  return planOf(built).slots.length > 0 && !optsOut('labels') && !optsOut('annotations');
}

/** Substitutes, unless there are no `variables`, and stamps. */
export function applyObject(built: FluxObject, variables: Variables | undefined, stamp: Stamp): Outcome {
  if (!variables) {
    const fault = namelessFault(built, built.object);
    if (fault) return { fault, undefinedVariables: NONE };
    const object = stamped(built.object, built.object, stamp);
    return { applied: { ...built, object, unreadableLabel: unreadableLabel(built.object) }, undefinedVariables: NONE };
  }
  const { values, open } = variables;
  const lookup: Lookup = (name) => (values.get(name) ?? (open ? undefined : BLANK))?.text;
  const plan = planOf(built);
  const isOrdinary = plan.names.every((name) => isPlainValue(values.get(name)));
  const undefinedVariables = isOrdinary || open ? NONE : undefinedIn(built, variables);
  let object: KubeObject;
  try {
    object = substitute(built.object, lookup, plan) as KubeObject;
  } catch (caught) {
    if (!(caught instanceof EnvsubstError)) throw caught;
    return { fault: substitutionFault(built, caught.message, lookup, undefinedVariables), undefinedVariables };
  }
  const fault = namelessFault(built, object);
  if (fault) return { fault, undefinedVariables };

  const { source, patches, tree, trace, unknownPaths, encrypted, secretPaths, secretValues } = built;
  const substitution = { before: built.object, fields: fieldsOf(plan, object, lookup) };
  const applied = {
    // Before the stamp, which drops labels that cannot be read.
    unreadableLabel: unreadableLabel(object),
    object: stamped(built.object, object, stamp),
    source,
    patches,
    tree,
    trace,
    unknownPaths,
    encrypted,
    substitution,
    secretPaths,
    secretValues,
  };
  if (isOrdinary) return { applied, undefinedVariables };
  return { applied: { ...applied, ...marksOf(built, substitution.fields, variables, lookup) }, undefinedVariables };
}

function isPlainValue(variable: Variable | undefined): boolean {
  return variable?.text !== undefined && !variable.secret;
}

function fieldsOf({ slots, direct }: Plan, object: KubeObject, lookup: Lookup): readonly SubstitutedField[] {
  const placed = direct ? slots : slots.map((slot) => withSubstitutedKeys(slot, slots, lookup));
  const isRetyped = ({ inKey, path }: Slot): boolean => !inKey && stringAt(object, path) === undefined;
  if (!placed.some(isRetyped)) return placed;
  return placed.map((slot) =>
    isRetyped(slot)
      ? { path: slot.path, text: slot.text, names: slot.names, result: evaluateTemplate(slot.template, lookup) }
      : slot,
  );
}

/** The fields that are unknown or secret, by the variables that went into them. */
function marksOf(
  built: FluxObject,
  fields: readonly SubstitutedField[],
  { values }: Variables,
  lookup: Lookup,
): Partial<FluxObject> {
  const using = (test: (name: string) => boolean): DataPath[] =>
    fields.filter(({ names }) => names.some(test)).map(({ path }) => path);
  const unknownPaths = [...(built.unknownPaths ?? []), ...using((name) => lookup(name) === undefined)];
  const { names, slots } = planOf(built);
  const secrets = names.filter((name) => values.get(name)?.secret);
  // `${NAME/./-}` gives other text than the value, and a child Kustomization may copy that into its objects.
  const reshaped = slots
    .flatMap(({ expressions }) => expressions)
    .flatMap((use) => (use.operator !== '' && secrets.includes(use.name) && evaluate(use, lookup)) || []);
  return {
    ...(unknownPaths.length > 0 && { unknownPaths }),
    ...(secrets.length > 0 && {
      secretPaths: [...(built.secretPaths ?? []), ...using((name) => secrets.includes(name))],
      secretValues: [...(built.secretValues ?? []), ...secrets.flatMap((name) => lookup(name) || []), ...reshaped],
    }),
  };
}

const IDENTITY: readonly DataPath[] = [['apiVersion'], ['kind'], ['metadata', 'name']];

function namelessFault(built: FluxObject, object: KubeObject): Diagnostic | undefined {
  const path = IDENTITY.find((field) => !stringAt(object, field));
  if (!path) return undefined;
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
  return planOf(built).slots.flatMap(({ expressions, path }) => {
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
  const { slots } = planOf(built);
  const slot = slots.find(({ fault }) => fault) ?? slots.find((candidate) => breaksAlone(candidate, lookup));
  const empty = blanks.filter(({ path }) => !slot || path === slot.path).map(({ name }) => name);
  const field = slot ? ` at ${formatPath(slot.path)}` : '';
  return error(
    'substitution-failed',
    `cannot substitute variables in ${describeObject(built.object)}${field}: ${slot?.fault ?? reason}`,
    {
      ...locateField(undefined, built, slot?.path ?? []),
      hint: substitutionHint(slot, empty),
    },
  );
}

function substitutionHint(slot: Slot | undefined, undefinedNames: readonly string[]): string {
  if (slot?.fault)
    return `Write $\${...} for text that is not a variable, or annotate the object with ${OPT_OUT}: disabled.`;
  if (undefinedNames.length === 0)
    return 'Flux pastes values into the YAML text as they are. Correct the value, or put quotes inside it.';
  return `Give ${listNames(undefinedNames)} a value: an undefined variable leaves nothing in the YAML text.`;
}
