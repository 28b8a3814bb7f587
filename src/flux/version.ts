import { listAt, mapAt, stringAt } from '../base/data.js';
import { isHelmRelease, type KubeObject } from '../kubernetes/object.js';
import { parseRange } from '../oci/range.js';
import { toJson } from '../yaml/json.js';
import type { FluxBehaviour } from './model.js';

const DEFAULT_VERSION = '2.8';
const NEWEST_MINOR = 9;
/** The newest Flux whose behaviour and schemas are known here. */
export const NEWEST_FLUX = `2.${NEWEST_MINOR}`;

/** `2.9` or `2.9.4`, from those or from `v2.9.4` or `2.9.x`. Nothing if the text names no minor version. */
export function parseFluxVersion(text: string): string | undefined {
  return /^v?([02]\.\d+(?:\.\d+)?)(?:\.[x*]|-[\w.-]+)?$/.exec(text)?.[1];
}

/** A version with no patch number stands for the newest of its line. */
export function isAtLeast(version: string, minor: number, patch = 0): boolean {
  const [ownMajor = 0, ownMinor = 0, ownPatch = Infinity] = version.split('.').map(Number);
  return (ownMajor - 2 || ownMinor - minor || ownPatch - patch) >= 0;
}

/** The spec of a FluxInstance, or the same in the values of its Helm chart. */
export function fluxInstanceSpec(document: unknown): Readonly<Record<string, unknown>> | undefined {
  if (stringAt(document, ['kind']) === 'FluxInstance') return mapAt(document, ['spec']);
  const values = stringAt(document, ['kind']) === 'HelmRelease' ? mapAt(document, ['spec', 'values']) : document;
  const instance = mapAt(values, ['instance']);
  return instance.sync || instance.distribution ? instance : undefined;
}

/** Whether an object says which Flux the cluster runs. */
export function installsFlux(object: KubeObject): boolean {
  if (object.kind === 'Deployment') return object.metadata.name === 'kustomize-controller';
  return (object.kind === 'FluxInstance' || isHelmRelease(object)) && fluxInstanceSpec(object) !== undefined;
}

/** The operator installs the newest Flux in a range, so that is the newest one that we know. */
function installedVersion(versionOrRange = ''): string | undefined {
  const exact = parseFluxVersion(versionOrRange);
  if (exact || !versionOrRange) return exact;
  const allows = parseRange(versionOrRange);
  const lines = Array.from({ length: NEWEST_MINOR + 1 }, (_, older) => `2.${NEWEST_MINOR - older}`);
  return lines.find((line) => allows?.(`${line}.0`) || allows?.(`${line}.99`));
}

/** How Flux behaves, going by the object that installs it. `version` overrides what that says. */
export function fluxBehaviour(installer?: KubeObject, version?: string): FluxBehaviour {
  const instance = fluxInstanceSpec(installer);
  const installed = instance
    ? stringAt(instance, ['distribution', 'version'])
    : stringAt(installer, ['metadata', 'labels', 'app.kubernetes.io/version']);
  // The operator's chart asks for 2.x unless it is told otherwise.
  const known = version ?? installedVersion(installed ?? (instance && '2.x'));
  const chosen = known ?? DEFAULT_VERSION;
  const flags = toJson(instance?.kustomize ?? listAt(installer, ['spec', 'template', 'spec', 'containers']));
  const gate = /StrictPostBuildSubstitutions=(true|false)/.exec(flags)?.[1];
  return {
    version: chosen,
    strict: gate === undefined ? isAtLeast(chosen, 9) : gate === 'true',
    ...(!known && { isAssumed: true }),
  };
}
