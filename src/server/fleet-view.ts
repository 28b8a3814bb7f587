import { posix } from 'node:path';
import { remember } from '../base/remember.js';
import { maskObject } from '../cluster/redact.js';
import type { CompiledCluster } from '../compile/model.js';
import { findImages } from '../images/find/images.js';
import { missingTag } from '../images/model.js';
import { isHelmRelease, type KubeObject } from '../kubernetes/object.js';
import { imageName } from '../oci/reference.js';
import { versionStep } from '../oci/version.js';
import type { Instance } from '../project/model.js';
import type { ClusterStart, RenderedKustomization, Renderer } from '../render/model.js';
import { byName } from '../workspace/tree/tree.js';
import type { FleetColumn, FleetRow, FleetVariant, FleetView, Version } from './api.js';

/** What one cluster runs: the versions under each column's name. Undefined if that is not known. */
type Running = ReadonlyMap<string, readonly Version[]> | undefined;

const SHORT_DIGEST = 'sha256:'.length + 12;

/** Clusters by templates and apps. A project needs only its values for this; any other repository is rendered. */
export async function fleetView(renderer: Renderer): Promise<FleetView> {
  const running: Running[] = [];
  for (const start of renderer.starts) {
    running.push(start.compiled ? projectVersions(start.compiled) : await renderedVersions(renderer, start));
  }
  const names = [...new Set(running.flatMap((cluster) => [...(cluster?.keys() ?? [])]))].sort();
  const columns = names.map((name) => columnOf(name, running));
  const rows = renderer.starts.map(
    ({ name, labels }, row): FleetRow => ({
      name,
      labels,
      cells: running[row] && columns.map(({ cells }) => cells[row] ?? null),
    }),
  );
  return {
    columns: columns.map(({ column }) => column),
    rows: [...renderer.failed.map((name) => ({ name, labels: {} })), ...rows.sort(byName)],
    diagnostics: renderer.diagnostics,
  };
}

function projectVersions({ cluster, objects }: CompiledCluster): Running {
  const columns = new Map<string, Version[]>();
  const column = (name: string): Version[] => remember(columns, name, () => []);
  for (const instance of cluster.instances) column(instance.template.name).push(...instanceVersions(instance));
  for (const { role, object, source } of objects) {
    if (role === 'app' && isHelmRelease(object)) column(posix.parse(source.file).name).push(...imageVersions(object));
  }
  return columns;
}

function instanceVersions({ parts }: Instance): Version[] {
  const versions: Version[] = [];
  for (const { part, values } of parts) {
    for (const { name, substitution } of part.declarations.values()) {
      const text = substitution.type === 'version' || substitution.type === 'helm' ? values.get(name)?.text : undefined;
      if (text !== undefined) versions.push({ name, text });
    }
  }
  return versions;
}

async function renderedVersions(renderer: Renderer, start: ClusterStart): Promise<Running> {
  const { kustomizations, complete } = await renderer.render(start);
  if (!complete) return undefined;
  const isShared = (name: string): boolean => kustomizations.filter((other) => other.name === name).length > 1;
  return new Map(
    kustomizations.map((each) => [
      isShared(each.name) ? `${each.name} (${each.namespace})` : each.name,
      imagesOf(each),
    ]),
  );
}

function imagesOf({ objects, status }: RenderedKustomization): Version[] {
  if (status !== 'rendered') return [{ name: 'status', text: status }];
  return objects.flatMap((rendered) => imageVersions(maskObject(rendered)));
}

function imageVersions(object: KubeObject): Version[] {
  return findImages(object).map(({ reference, tagSetBy }) => ({
    name: imageName(reference),
    text: reference.tag ?? reference.digest?.slice(0, SHORT_DIGEST) ?? missingTag(tagSetBy),
  }));
}

/** Groups a column's clusters by their versions, and compares each group with the largest. */
function columnOf(name: string, running: readonly Running[]): { column: FleetColumn; cells: (number | undefined)[] } {
  const groups = new Map<string, { index: number; versions: readonly Version[]; clusters: number }>();
  const cells = running.map((cluster) => {
    const versions = cluster?.get(name);
    if (!versions) return undefined;
    const key = versions.map(versionKey).join('\n');
    const group = remember(groups, key, () => ({ index: groups.size, versions: distinct(versions), clusters: 0 }));
    group.clusters++;
    return group.index;
  });
  const all = [...groups.values()];
  const usual = all.reduce((most, group) => (group.clusters > most.clusters ? group : most));
  const isCommon = (version: Version): number =>
    Number(all.every(({ versions }) => versions.some((other) => versionKey(other) === versionKey(version))));
  const isUsual = (version: Version): number =>
    Number(usual.versions.some((other) => versionKey(other) === versionKey(version)));
  const variants = all.map(
    (group): FleetVariant => ({
      versions: group.versions.toSorted((a, b) => isUsual(a) - isUsual(b) || isCommon(a) - isCommon(b)),
      clusters: group.clusters,
      drift: group === usual ? undefined : driftOf(usual.versions, group.versions),
    }),
  );
  return { column: { name, variants }, cells };
}

const versionKey = ({ name, text }: Version): string => `${name}=${text}`;

function distinct(versions: readonly Version[]): Version[] {
  return [...new Map(versions.map((version) => [versionKey(version), version])).values()];
}

function driftOf(usual: readonly Version[], versions: readonly Version[]): FleetVariant['drift'] {
  const directions = versions.flatMap(({ name, text }): FleetVariant['drift'][] => {
    const others = usual.filter((other) => other.name === name).map((other) => other.text);
    if (others.includes(text)) return [];
    const step = others[0] === undefined ? undefined : versionStep(others[0], text);
    return [step === undefined ? 'differs' : step === 'downgrade' ? 'behind' : 'ahead'];
  });
  return new Set(directions).size === 1 ? directions[0] : 'differs';
}
