import { valueAt } from '../base/data.js';
import { nearest } from '../diagnostics/wording.js';
import { NEWEST_FLUX } from '../flux/version.js';
import { describeKind, isOlder } from '../kubernetes/schema/catalog.js';
import type { SchemaFault } from '../kubernetes/schema/fault.js';
import { schemaAt } from '../kubernetes/schema/schema.js';
import { validateObject } from '../kubernetes/schema/validate.js';
import { samePath } from './fields.js';
import type { Fault, Subject } from './rule.js';

// The Flux Operator adds its kinds to the enums of the Alert and Receiver CRDs that it installs.
const OPERATOR_KINDS: readonly unknown[] = ['FluxInstance', 'ResourceSet', 'ResourceSetInputProvider'];

const NEWEST_KUBERNETES = '1.36';

/** The fields that Kubernetes has gained since the built-in schemas, by `DEFINITION.FIELD`. */
const NEWER_FIELDS = new Map([
  ['core.v1.PodCertificateProjection.userAnnotations', '1.35'],
  ['core.v1.PodSpec.workloadRef', '1.35'],
  ['storage.v1.CSIDriverSpec.serviceAccountTokenInSecrets', '1.35'],
  ['core.v1.PodSpec.schedulingGroup', '1.36'],
  ['storage.v1.CSIDriverSpec.preventPodSchedulingIfMissing', '1.36'],
]);

/**
 * A built-in or published schema may be older than the cluster's own. Gives `fault` as it is, as a warning where a
 * newer schema may explain it, or not at all where the cluster's releases are known to accept it.
 */
export function forTheseReleases(subject: Subject, found: SchemaFault, fault: Fault): Fault[] {
  const { rendered, info, releases } = subject;
  const { object } = rendered;
  const { code, path } = found;
  const doubted = (reason: string): Fault[] => [{ ...fault, severity: 'warning', hint: reason }];
  const parent = schemaAt(info.schema, path.slice(0, -1));
  const choices = code === 'invalid-value' ? schemaAt(info.schema, path)?.choices?.map(String) : undefined;
  const [written, known] = choices ? [valueAt(object, path), choices] : [path.at(-1), parent?.fieldNames ?? []];
  // Later releases add fields and choices, but seldom ones that look like a slip for another.
  const mayBeNewer = (code === 'unknown-field' || choices) && nearest(String(written), known) === undefined;

  if (info.isPublished && path[0] !== 'metadata') {
    if (!mayBeNewer && code !== 'unknown-field') return [fault];
    return doubted(`${fault.hint} The catalogue may be older than the cluster's CRD; --crds gives that one.`);
  }
  if (info.isFluxBuiltIn) {
    if (choices && object.apiVersion.startsWith('notification.') && OPERATOR_KINDS.includes(written)) return [];
    if (releases.flux && isOlder(NEWEST_FLUX, releases.flux))
      return mayBeNewer ? doubted(`If it is newer than Flux ${NEWEST_FLUX}, give Flux's CRDs with --crds.`) : [fault];
    if ((releases.flux && !isOlder(releases.flux, NEWEST_FLUX)) || !passesInNewestFlux(subject, found)) return [fault];
    const hint = `It is new in Flux ${NEWEST_FLUX}. If the cluster runs that, add --flux-version ${NEWEST_FLUX}.`;
    return releases.flux ? [{ ...fault, hint }] : doubted(hint);
  }
  if (!info.schema?.isBuiltIn) return [fault];
  const added = code === 'unknown-field' ? NEWER_FIELDS.get(`${parent?.name}.${written}`) : undefined;
  const { kubernetes } = releases;
  if (added && !kubernetes)
    return doubted(`It is new in Kubernetes ${added}. If the cluster runs that, add --kube-version.`);
  if (added && kubernetes && !isOlder(kubernetes, added)) return [];
  const isBeyond = mayBeNewer && kubernetes && isOlder(NEWEST_KUBERNETES, kubernetes);
  return isBeyond ? doubted(`${fault.hint} It may be newer than Kubernetes ${NEWEST_KUBERNETES}.`) : [fault];
}

function passesInNewestFlux({ rendered: { object } }: Subject, { code, path }: SchemaFault): boolean {
  const { schema } = describeKind(object.apiVersion, object.kind, undefined, { flux: NEWEST_FLUX });
  // A fault below a field keeps the field's own rules from running, and so proves nothing about them.
  const isSame = (other: SchemaFault): boolean =>
    samePath(other.path, path) || (code !== 'unknown-field' && samePath(other.path.slice(0, path.length), path));
  return schema !== undefined && !validateObject(object, schema).some(isSame);
}
