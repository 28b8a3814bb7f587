import { mapAt } from '../../base/data.js';
import { nearest } from '../../diagnostics/wording.js';
import { isSubstituted } from '../../flux/apply-object.js';
import type { UndefinedVariable } from '../../flux/model.js';
import { planOf } from '../../flux/plan.js';
import { INLINE_VARIABLES } from '../../flux/variables.js';
import { isAtLeast } from '../../flux/version.js';
import type { RenderedCluster, RenderedKustomization } from '../../render/model.js';
import { samePath, specOf } from '../fields.js';
import type { Finding } from '../findings.js';

/**
 * Adds to the findings of a Kustomization's objects the variables that have no value. What the lack of a value then
 * breaks is the same fault, so it becomes part of that finding.
 */
export function withUndefinedVariables(
  findings: readonly Finding[],
  kustomization: RenderedKustomization,
  cluster: RenderedCluster,
): readonly Finding[] {
  const { flux, compiled } = cluster;
  const isSkipped = compiled !== undefined && !specOf(kustomization.definition).postBuild;
  const variables = isSkipped ? leftInPlace(kustomization) : kustomization.undefinedVariables;
  if (variables.length === 0) return findings;

  const effects = new Set<Finding>();
  const undefinedFindings = variables.map((variable): Finding => {
    const own = findings.filter((finding) => isEffectOf(variable, finding));
    for (const effect of own) effects.add(effect);
    const breakage = own.find(({ severity }) => severity === 'error');
    const stopsRender = !isSkipped && flux.strict && (variable.bare || isAtLeast(flux.version, 9));
    const effect = isSkipped
      ? 'leaves it as it is'
      : stopsRender
        ? 'refuses the Kustomization'
        : 'puts empty text in its place';
    return {
      severity: stopsRender || breakage || compiled ? 'error' : 'warning',
      code: 'undefined-variable',
      at: variable.in,
      path: variable.path,
      problem: `the variable \${${variable.name}} is not defined`,
      example: breakage && `so ${breakage.problem}`,
      hint: `Flux ${flux.version} ${effect}. ${remedy(variable.name, kustomization, cluster, isSkipped)}`,
      stopsRender,
    };
  });
  return [...undefinedFindings, ...findings.filter((finding) => !effects.has(finding))];
}

/** A template that declares nothing is not substituted at all. Its scripts may well mean their own variables. */
function leftInPlace({ build, objects }: RenderedKustomization): UndefinedVariable[] {
  if (!build?.variableNames.size) return [];
  return objects
    .filter(({ object, release }) => !release && object.kind !== 'CustomResourceDefinition' && isSubstituted(object))
    .flatMap((rendered) =>
      planOf(rendered.object)
        .slots.filter(
          ({ text, path }) => !text.includes('\n') && !path.some((step) => step === 'command' || step === 'args'),
        )
        .flatMap(({ names, path }) => names.map((name) => ({ name, in: rendered, path, bare: true }))),
    );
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
