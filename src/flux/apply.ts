import { BoundedMap } from '../base/bounded-map.js';
import { type DataPath, mapAt, stringAt, valueAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import { type Diagnostic, error } from '../diagnostics/diagnostic.js';
import { suggest } from '../diagnostics/wording.js';
import { describeObject } from '../kubernetes/object.js';
import { toJson } from '../yaml/json.js';
import { applyObject, isSubstituted, type Outcome } from './apply-object.js';
import { withInheritedMarks } from './inherited.js';
import { FLUX_NAMESPACE } from './kinds/kustomization.js';
import { locateField } from './locate.js';
import type { Applied, FluxBehaviour, FluxBuild, FluxObject, UndefinedVariable, Variables } from './model.js';
import { planOf } from './plan.js';
import { needsDecryption } from './sops.js';
import { type Stamp, stampFor } from './stamp.js';
import { INLINE_VARIABLES, VARIABLE_NAME, VARIABLE_SOURCES } from './variables.js';
import { isAtLeast } from './version.js';

/** One built object under one owner, with its outcome for each set of values met so far. */
interface Variants {
  readonly built: FluxObject;
  readonly stamp: Stamp;
  /** None if substitution passes it by. */
  readonly names?: readonly string[];
  readonly outcomes: BoundedMap<string, Outcome>;
}

interface Owner {
  readonly namespace: string | undefined;
  readonly commonMetadata: string;
  readonly objects: readonly Variants[];
  readonly encryptedSecret?: FluxObject;
}

/** The Kustomizations that apply a build, by name. */
const noOwners = (_build: FluxBuild): Map<string, Owner[]> => new Map();

/** What kustomize-controller does after the build: substitution, owner labels and `commonMetadata`. Never throws. */
export function applyKustomization(
  build: FluxBuild,
  definition: FluxObject,
  variables: Variables,
  flux: FluxBehaviour,
): Applied {
  const at = (...path: DataPath) => locateField(build.artifact.originTree, definition, path);
  const diagnostics = build.diagnostics.map((fault) =>
    fault.file === undefined ? { ...fault, ...at('spec', 'path') } : fault,
  );
  const owner = ownerOf(build, definition);
  for (const fault of variableFaults(build, definition, variables)) diagnostics.push(fault);
  if (owner.encryptedSecret && !valueAt(definition.object, ['spec', 'decryption'])) {
    const message = `${describeObject(owner.encryptedSecret.object)} is encrypted, but ${describeObject(definition.object)} does not decrypt`;
    diagnostics.push(
      error('not-decrypted', message, { ...at('spec'), hint: 'Set decryption.provider to sops on it.' }),
    );
  }

  // With no variable at all Flux skips the pass, so that even defaults stay as they are.
  const always = stringAt(definition.object, ['spec', 'postBuild', 'substituteStrategy']) === 'Always';
  const runs = variables.values.size > 0 || variables.open || always;
  const objects: FluxObject[] = [];
  const undefinedVariables: UndefinedVariable[] = [];
  for (const variants of owner.objects) {
    const outcome = outcomeOf(variants, runs ? variables : undefined, definition);
    if (outcome.applied) objects.push(outcome.applied);
    if (outcome.fault) diagnostics.push(outcome.fault);
    for (const use of outcome.undefinedVariables) undefinedVariables.push(use);
  }
  if (flux.strict && undefinedVariables.length > 0)
    diagnostics.push(...strictFaults(undefinedVariables, variables, flux));
  return { objects: diagnostics.length > 0 ? [] : objects, undefinedVariables, diagnostics };
}

function ownerOf(build: FluxBuild, { object: definition }: FluxObject): Owner {
  const { name, namespace } = definition.metadata;
  const common = valueAt(definition, ['spec', 'commonMetadata']);
  const commonMetadata = common ? toJson(common) : '';
  const owners = build.artifact.node?.graph.derive(noOwners, build) ?? noOwners(build);
  const namesakes = remember(owners, name, () => []);
  const known = namesakes.find((owner) => owner.namespace === namespace && owner.commonMetadata === commonMetadata);
  if (known) return known;

  // A kustomize file that a folder's walk picks up under another name is never applied.
  const manifests = build.objects.filter(({ object }) => !isKustomizeConfig(object.apiVersion, object.kind));
  const objects = manifests.map((built) => ({
    built,
    stamp: stampFor(built.object, name, namespace || FLUX_NAMESPACE, common),
    names: isSubstituted(built) ? planOf(built).names : undefined,
    outcomes: new BoundedMap<string, Outcome>(),
  }));
  const encryptedSecret = manifests.find((built) => needsDecryption(built.object));
  const owner = { namespace, commonMetadata, objects, encryptedSecret };
  namesakes.push(owner);
  return owner;
}

function isKustomizeConfig(apiVersion: string, kind: string): boolean {
  return kind === 'Kustomization' && apiVersion.startsWith('kustomize.config.k8s.io/');
}

/** Works on an object once for each distinct set of the values that it uses. */
function outcomeOf(
  { built, stamp, names, outcomes }: Variants,
  given: Variables | undefined,
  definition: FluxObject,
): Outcome {
  const variables = names && given;
  if (definition.unknownPaths || definition.secretPaths) {
    const inherited = withInheritedMarks(built, definition, variables, stamp);
    if (inherited) return inherited;
  }
  let key = variables ? '=' : '';
  if (variables) for (const name of names) key += valueKey(variables, name);
  return remember(outcomes, key, () => applyObject(built, variables, stamp));
}

// Values have no line breaks.
function valueKey({ values, open }: Variables, name: string): string {
  const variable = values.get(name);
  if (!variable) return open ? '\n?' : '\n-';
  return variable.text === undefined ? '\n?' : `${variable.secret ? '\n!' : '\n='}${variable.text}`;
}

function variableFaults({ artifact }: FluxBuild, definition: FluxObject, { values }: Variables): Diagnostic[] {
  const inline = mapAt(definition.object, INLINE_VARIABLES);
  const faults: Diagnostic[] = [];
  for (const name of values.keys()) {
    const value = Object.hasOwn(inline, name) ? inline[name] : undefined;
    const isText = typeof (value ?? '') === 'string';
    if (isText && VARIABLE_NAME.test(name)) continue;
    const path = value === undefined ? VARIABLE_SOURCES : [...INLINE_VARIABLES, name];
    const place = locateField(artifact.originTree, definition, path, isText ? 'key' : 'value');
    faults.push(
      isText
        ? error('invalid-variable-name', `"${name}" is not a variable name that Flux accepts`, {
            ...place,
            hint: 'Use letters, digits and underscores, and start with no digit. Flux refuses even an unused one.',
          })
        : error('invalid-variable-value', `the value of the variable ${name} is not a string`, {
            ...place,
            hint: 'Quote it. The API server refuses a Kustomization with any other type here.',
          }),
    );
  }
  return faults;
}

function strictFaults(uses: readonly UndefinedVariable[], { values }: Variables, flux: FluxBehaviour): Diagnostic[] {
  return uses
    .filter(({ bare }) => bare || isAtLeast(flux.version, 9))
    .map(({ name, in: object, path }) =>
      error('undefined-variable', `the variable ${name} is not defined, and substitution is strict`, {
        ...locateField(undefined, object, path),
        hint: `${suggest(name, values.keys(), 'variables')} Define it, give it a default as in \${${name}:=text}, or write $\${${name}} to keep the text.`,
      }),
    );
}
