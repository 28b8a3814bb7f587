import { mapAt } from '../../base/data.js';
import type { RenderedKustomization } from '../../cluster/model.js';
import { nearest } from '../../diagnostics/wording.js';
import { isSubstituted } from '../../flux/apply-object.js';
import type { UndefinedVariable } from '../../flux/model.js';
import { planOf } from '../../flux/plan.js';
import { INLINE_VARIABLES } from '../../flux/variables.js';
import { isAtLeast } from '../../flux/version.js';
import type { RenderedCluster } from '../../render/model.js';
import { samePath, specOf } from '../fields.js';
import type { Finding } from '../findings.js';
import type { Fault, KustomizationRule } from '../rule.js';

const MOST_NAMES = 8;

/** Variables that have no value. What the lack of a value then breaks is the same fault, so it becomes part of this one. */
export const undefinedVariables: KustomizationRule = {
  code: 'undefined-variable',
  severity: 'warning',
  scope: 'kustomization',
  run: undefinedFaults,
};

function undefinedFaults(
  kustomization: RenderedKustomization,
  findings: readonly Finding[],
  cluster: RenderedCluster,
): Fault[] {
  const { flux, compiled } = cluster;
  const isSkipped = compiled !== undefined && !specOf(kustomization.definition).postBuild;
  const { object } = kustomization.definition;
  // `flux.substitute: false` says that no variable in these manifests is meant for Flux.
  if (isSkipped && compiled.objects.some((made) => made.object === object && made.part?.flux.substitute === false))
    return [];
  const variables = isSkipped ? leftInPlace(kustomization) : kustomization.undefinedVariables;

  if (variables.length === 0) return [];
  // So many have one cause: a source of variables is missing, or the text is not meant for Flux.
  const isMany = !compiled && new Set(variables.map(({ name }) => name)).size > MOST_NAMES;
  return variables.flatMap((variable): Fault | [] => {
    const own = findings.filter((finding) => isEffectOf(variable, finding));
    const breakage = own.find(({ severity }) => severity === 'error');
    const stopsRender = !isSkipped && flux.strict && (variable.bare || isAtLeast(flux.version, 9));
    if (!stopsRender && isDescription(variable)) return [];
    const effect = isSkipped
      ? 'leaves it as it is'
      : stopsRender
        ? 'refuses the Kustomization'
        : 'puts empty text in its place';
    return {
      severity: stopsRender || breakage || compiled ? 'error' : 'warning',
      replaces: own,
      at: variable.in,
      path: variable.path,
      problem: `the variable \${${variable.name}} is not defined`,
      example: breakage && `so ${breakage.problem}`,
      hint: `Flux ${flux.version} ${effect}. ${remedy(variable.name, kustomization, cluster, isSkipped)}`,
      stopsRender,
      fold: isMany && !stopsRender && !breakage ? `${kustomization.namespace}/${kustomization.name}` : undefined,
    };
  });
}

/** A template that declares nothing is not substituted at all. Its scripts may well mean their own variables. */
function leftInPlace({ build, objects }: RenderedKustomization): UndefinedVariable[] {
  if (!build?.variableNames.size) return [];
  return objects
    .filter((one) => !one.release && one.object.kind !== 'CustomResourceDefinition' && isSubstituted(one))
    .flatMap((rendered) =>
      planOf(rendered)
        .slots.filter(
          ({ text, path }) => !text.includes('\n') && !path.some((step) => step === 'command' || step === 'args'),
        )
        .flatMap(({ names, path }) => names.map((name) => ({ name, in: rendered, path, bare: true }))),
    );
}

/** A CRD's description only loses a word, and is seldom the user's own to edit. */
function isDescription({ in: { object }, path }: UndefinedVariable): boolean {
  return object.kind === 'CustomResourceDefinition' && path.at(-1) === 'description';
}

function isEffectOf(variable: UndefinedVariable, { at, path, code }: Finding): boolean {
  const isSameObject = at === variable.in || ('object' in at && at.substitution?.before === variable.in.object);
  return isSameObject && code !== 'unknown-field' && samePath(path, variable.path);
}

function remedy(
  name: string,
  { definition }: RenderedKustomization,
  { compiled }: RenderedCluster,
  isSkipped: boolean,
): string {
  const match = nearest(name, Object.keys(mapAt(definition.object, INLINE_VARIABLES)));
  if (match !== undefined) return `Did you mean "${match}"?`;
  const define = compiled ? "Declare it in the template's substitutions" : "Define it in the Kustomization's postBuild";
  if (isSkipped) return `${define}, or annotate the object with kustomize.toolkit.fluxcd.io/substitute: disabled.`;
  return `${define}, give it a default as in \${${name}:=text}, or write $\${${name}} to keep the text.`;
}
