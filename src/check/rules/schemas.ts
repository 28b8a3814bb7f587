import { stringAt, valueAt } from '../../base/data.js';
import { nearest } from '../../diagnostics/wording.js';
import { fluxSetting } from '../../flux/protection.js';
import { covers } from '../../flux/variables.js';
import { isAtLeast } from '../../flux/version.js';
import type { KindInfo, Refusal } from '../../kubernetes/schema/catalog.js';
import type { SchemaFault } from '../../kubernetes/schema/fault.js';
import { fluxSchemas } from '../../kubernetes/schema/load.js';
import { schemaAt } from '../../kubernetes/schema/schema.js';
import { validateObject } from '../../kubernetes/schema/validate.js';
import type { RenderedObject } from '../../render/model.js';
import { fieldName, isUnknown, samePath } from '../fields.js';
import type { Finding } from '../findings.js';
import type { FluxRelease } from '../flux-release.js';
import type { ObjectRule, Subject } from '../rule.js';

// The Flux Operator adds its kinds to the enums of the Alert and Receiver CRDs that it installs.
const OPERATOR_KINDS: readonly unknown[] = ['FluxInstance', 'ResourceSet', 'ResourceSetInputProvider'];

const ADDED_IN_FLUX_2_9 = new Set([
  'Kustomization.spec.buildMetadata',
  'Kustomization.spec.ignore',
  'Kustomization.spec.postBuild.substituteStrategy',
  'HelmRelease.spec.postRenderStrategy',
  'HelmRelease.spec.upgrade.chartNameChangeStrategy',
  'HelmRelease.spec.valuesFrom.literal',
]);

/** What the API server would refuse in one object. */
export const schemas: ObjectRule = {
  code: 'unknown-field',
  otherCodes: ['wrong-type', 'missing-field', 'invalid-value', 'duplicate-item', 'removed-api', 'unknown-api'],
  severity: 'error',
  scope: 'object',
  run: schemaFindings,
};

function schemaFindings({ rendered, info, flux }: Subject): Finding[] {
  if (info.refusal) return refusalFindings(rendered, info.refusal, flux);
  return validateObject(rendered.object, info.schema).flatMap((fault) => {
    if (isExempt(rendered, fault)) return [];
    const { code, path, problem, hint } = fault;
    const finding: Finding = {
      severity: rendered.release && isHelmsToForgive(rendered, fault) ? 'warning' : 'error',
      code,
      at: rendered,
      path,
      problem: `${fieldName(rendered, path)} ${problem}`,
      hint: isUnsubstituted(rendered, fault) ? UNSUBSTITUTED : hint,
    };
    return info.isFluxBuiltIn ? forThisFlux(finding, rendered, info, flux) : [finding];
  });
}

const UNSUBSTITUTED =
  'Flux leaves ${...} as it is where the Kustomization defines no variable, or the object opts out of substitution.';

function refusalFindings(at: RenderedObject, refusal: Refusal, flux: FluxRelease): Finding[] {
  const { code, field, problem, hint, removal } = refusal;
  const finding: Finding = { severity: 'error', code, at, path: [field], problem, hint };
  if (isUnknown(at, [field])) return [];
  if (removal?.product !== 'Flux') return [finding];
  if (!isAtLeast(flux.version, minorOf(removal.release))) return [];
  const doubt = 'The repository does not say which Flux it runs; --flux-version does.';
  return [flux.mayBeOlder ? { ...finding, severity: 'warning', hint: `${hint} ${doubt}` } : finding];
}

function isExempt(rendered: RenderedObject, { code, path }: SchemaFault): boolean {
  if (code === 'unknown-field') {
    return samePath(path, ['sops'])
      ? rendered.encrypted === true
      : String(path.at(-1)).includes('${') && isUnknown(rendered, path);
  }
  // Such an object changes a few fields of one that the cluster has already.
  if (code === 'missing-field' && fluxSetting(rendered.object, 'ssa', 'merge')) return true;
  // A fault in a whole may be due to a part that is not known.
  const holdsUnknown = code === 'invalid-value' && rendered.unknownPaths?.some((part) => covers([path], part));
  return holdsUnknown || isUnknown(rendered, path);
}

function isUnsubstituted({ object, substitution }: RenderedObject, { code, path }: SchemaFault): boolean {
  return code !== 'unknown-field' && !substitution && /\$\{\w/.test(stringAt(object, path) ?? '');
}

/** Where Helm does not use server-side apply, the server drops nulls and takes repeated keys. */
function isHelmsToForgive({ object }: RenderedObject, { code, path }: SchemaFault): boolean {
  return code === 'duplicate-item' || (code === 'wrong-type' && valueAt(object, path) === null);
}

/** The built-in schemas are those of one release of Flux, which need not be the cluster's. */
function forThisFlux(
  finding: Finding,
  { object }: RenderedObject,
  { schema }: KindInfo,
  { version }: FluxRelease,
): Finding[] {
  const { code, path } = finding;
  if (code === 'invalid-value' && path.at(-1) === 'kind' && object.apiVersion.startsWith('notification.')) {
    return OPERATOR_KINDS.includes(valueAt(object, path)) ? [] : [finding];
  }
  if (code !== 'unknown-field') return [finding];
  if (ADDED_IN_FLUX_2_9.has([object.kind, ...path.filter((step) => typeof step === 'string')].join('.'))) {
    const hint = 'It is new in Flux 2.9. If the cluster runs that, add --flux-version 2.9.';
    return isAtLeast(version, 9) ? [] : [{ ...finding, severity: 'warning', hint }];
  }
  const builtIn = fluxSchemas().version;
  const isMisspelt = nearest(String(path.at(-1)), schemaAt(schema, path.slice(0, -1))?.fieldNames ?? []) !== undefined;
  if (isMisspelt || !isAtLeast(version, minorOf(builtIn) + 1)) return [finding];
  const hint = `The built-in schemas are those of Flux ${builtIn}. If it is new in ${version}, give its CRDs with --crds.`;
  return [{ ...finding, severity: 'warning', hint }];
}

function minorOf(version: string): number {
  return Number(version.split('.')[1]);
}
