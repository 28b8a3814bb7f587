import { stringAt, valueAt } from '../../base/data.js';
import type { RenderedObject } from '../../cluster/model.js';
import { fluxSetting } from '../../flux/protection.js';
import type { Refusal } from '../../kubernetes/schema/catalog.js';
import type { SchemaFault } from '../../kubernetes/schema/fault.js';
import { type PassedParts, validateObject } from '../../kubernetes/schema/validate.js';
import { fieldName, isPartlyUnknown, isUnknown, samePath } from '../fields.js';
import { notEvaluated } from '../not-evaluated.js';
import type { Fault, ObjectRule, RuleContext, Subject } from '../rule.js';
import { forTheseReleases } from '../schema-age.js';

/** What the API server would refuse in one object. */
export const schemas: ObjectRule = {
  code: 'unknown-field',
  otherCodes: ['wrong-type', 'missing-field', 'invalid-value', 'duplicate-item', 'removed-api', 'unknown-api'],
  severity: 'error',
  scope: 'object',
  run: schemaFaults,
};

const noPartsPassed = (): PassedParts => new WeakMap();

function schemaFaults(subject: Subject, _earlier: unknown, context: RuleContext): Fault[] {
  const { rendered, info } = subject;
  if (info.refusal) return refusalFaults(subject, info.refusal);
  const skipped: Fault[] = [];
  const skip = (rule: string, reason: string): void =>
    void skipped.push(notEvaluated(rendered, { rule: `the rule "${rule}" of ${rendered.object.kind}`, reason }));
  const faults = validateObject(rendered.object, info.schema, {
    passed: context.once(noPartsPassed),
    unknownPaths: rendered.unknownPaths,
    onNotEvaluated: ({ rule, reason }) => skip(rule, reason),
  }).flatMap((fault) => {
    const { code, path, problem, hint, celRule } = fault;
    if (celRule && isMerged(rendered)) skip(celRule, 'needs the live object that this one is merged into');
    if (celRule ? isMerged(rendered) : isExempt(rendered, fault)) return [];
    return forTheseReleases(subject, fault, {
      severity:
        rendered.release && !rendered.appliedOnServer && isHelmsToForgive(rendered, fault) ? 'warning' : 'error',
      code,
      at: rendered,
      path,
      problem: `${fieldName(rendered, path)} ${problem}`,
      hint: isUnsubstituted(rendered, fault) ? UNSUBSTITUTED : hint,
    });
  });
  return [...faults, ...skipped];
}

const UNSUBSTITUTED =
  'Flux leaves ${...} as it is where the Kustomization defines no variable, or the object opts out of substitution.';

function refusalFaults({ rendered: at, releases }: Subject, { code, field, problem, hint, removal }: Refusal): Fault[] {
  const fault: Fault = { code, at, path: [field], problem, hint };
  if (isUnknown(at, [field])) return [];
  if (removal?.product !== 'Flux' || releases.flux) return [fault];
  const doubt = 'The repository does not say which Flux it runs; --flux-version does.';
  return [{ ...fault, severity: 'warning', hint: `${hint} ${doubt}`, fold: problem }];
}

/** Such an object changes a few fields of one that the cluster has already. */
function isMerged({ object }: RenderedObject): boolean {
  return fluxSetting(object, 'ssa', 'merge') !== undefined;
}

function isExempt(rendered: RenderedObject, { code, path }: SchemaFault): boolean {
  if (code === 'unknown-field') {
    return samePath(path, ['sops'])
      ? rendered.encrypted === true
      : String(path.at(-1)).includes('${') && isUnknown(rendered, path);
  }
  if (code === 'missing-field' && isMerged(rendered)) return true;
  // A fault in a whole may be due to a part that is not known.
  return code === 'invalid-value' ? isPartlyUnknown(rendered, path) : isUnknown(rendered, path);
}

function isUnsubstituted({ object, substitution }: RenderedObject, { code, path }: SchemaFault): boolean {
  return code !== 'unknown-field' && !substitution && /\$\{\w/.test(stringAt(object, path) ?? '');
}

/** Where Helm does not use server-side apply, the server drops nulls and unknown fields, and takes repeated keys. */
function isHelmsToForgive({ object }: RenderedObject, { code, path }: SchemaFault): boolean {
  return (
    code === 'duplicate-item' || code === 'unknown-field' || (code === 'wrong-type' && valueAt(object, path) === null)
  );
}
