import { groupBy } from '../base/group-by.js';
import { remember } from '../base/remember.js';
import { Redactor } from '../cluster/redact.js';
import type { CompiledCluster } from '../compile/model.js';
import { type Diagnostic, errorsOf, inClusters, mergeDiagnostics } from '../diagnostics/diagnostic.js';
import { nameOf } from '../flux/kinds/kustomization.js';
import { findImages } from '../images/find/images.js';
import { missingTag } from '../images/model.js';
import { isHelmRelease, type KubeObject } from '../kubernetes/object.js';
import { imageName } from '../oci/reference.js';
import type { Instance } from '../project/model.js';
import type { RenderedCluster } from '../render/model.js';
import { byName } from '../workspace/tree/tree.js';
import type { FleetRow, FleetView, Version } from './api.js';
import { appColumn, parentsOf } from './columns.js';
import { type Cell, variantsOf } from './drift.js';
import type { Snapshot } from './session.js';
import { kustomizationGaps } from './unseen.js';

/** What one cluster runs, by the id of each column. Undefined if that is not known. */
type Running = Map<string, Cell> | undefined;

/** A Kustomization of one cluster. */
interface Applied extends Cell {
  readonly name: string;
  readonly id: string;
  readonly parent?: string;
}

const SHORT_DIGEST = 'sha256:'.length + 12;

/** Clusters by templates and apps. A project needs only its values for this; any other repository is rendered. */
export async function fleetView(snapshot: Snapshot): Promise<FleetView> {
  const renderer = await snapshot.renderer();
  const diagnostics: Diagnostic[] = [...renderer.diagnostics];
  const applied: (Applied[] | undefined)[] = [];
  for (const start of renderer.fleet ? [] : renderer.starts) {
    const cluster = await renderer.render(start);
    applied.push(cluster.complete ? appliedIn(cluster) : undefined);
    const errors = cluster.complete ? [] : errorsOf(cluster.diagnostics);
    diagnostics.push(...inClusters([start.name], errors));
  }
  const running = renderer.fleet
    ? renderer.starts.map(({ compiled }) => compiled && projectVersions(compiled))
    : byKustomization(applied);

  const columns = [...new Set(running.flatMap((cluster) => [...(cluster?.keys() ?? [])]))]
    .map((id) => ({
      id,
      name: renderer.fleet ? id : id.replace(/^(.*)\/(.*)$/, '$2 ($1)'),
      ...variantsOf(running.map((cluster) => cluster?.get(id))),
    }))
    .sort(byName);
  const rows = renderer.starts.map(
    ({ name, labels }, row): FleetRow => ({
      name,
      labels,
      cells: running[row] && columns.map(({ indexes }) => indexes[row] ?? null),
    }),
  );
  return {
    columns: columns.map(({ name, id, variants }) => ({ name, id, variants })),
    rows: [...renderer.failed.map((name) => ({ name, labels: {} })), ...rows.sort(byName)],
    diagnostics: mergeDiagnostics(diagnostics),
  };
}

function projectVersions({ cluster, objects }: CompiledCluster): Running {
  const columns = new Map<string, { versions: Version[] }>();
  const column = (name: string): Version[] => remember(columns, name, () => ({ versions: [] })).versions;
  for (const instance of cluster.instances) column(instance.template.name).push(...instanceVersions(instance));
  for (const { role, object, source } of objects) {
    if (role === 'app' && isHelmRelease(object)) column(appColumn(source.file)).push(...imageVersions(object));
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

function appliedIn(cluster: RenderedCluster): Applied[] {
  const [redactor, parents, gaps] = [new Redactor([cluster]), parentsOf(cluster), kustomizationGaps(cluster)];
  return cluster.kustomizations.map((each) => {
    const parent = parents.get(each);
    return {
      name: each.name,
      id: nameOf(each),
      parent: parent && nameOf(parent),
      versions: each.objects.flatMap((rendered) => imageVersions(redactor.object(rendered))),
      gap: gaps.get(each),
    };
  });
}

/** A column is a Kustomization's name. It takes the namespace too if any cluster has two of that name. */
function byKustomization(clusters: readonly (readonly Applied[] | undefined)[]): Running[] {
  const twins = clusters.flatMap((all = []) => groupBy(all, ({ name }) => name).filter((same) => same.length > 1));
  const shared = new Set(twins.map(([{ name }]) => name));
  const columnOf = ({ name, id }: Applied): string => (shared.has(name) ? id : name);
  const children = new Map<string | undefined, Map<string, Applied>>();
  for (const each of clusters.flatMap((all = []) => all)) {
    remember(children, each.parent, () => new Map()).set(each.id, each);
  }

  return clusters.map((all) => {
    if (!all) return undefined;
    const cells = new Map<string, Cell>(
      all.map((each) => [columnOf(each), { versions: each.versions, gap: each.gap }]),
    );
    // What a Kustomization applies in other clusters is not absent where it did not render, but unknown.
    for (const { id, name } of all.filter(({ gap }) => gap && gap.kind !== 'partial')) {
      const gap = {
        kind: 'unseen',
        reason: `in other clusters it comes from ${name}, which was not rendered here`,
      } as const;
      // A set's loop also visits what is added during it.
      const below = new Set([id]);
      for (const parent of below) {
        for (const child of children.get(parent)?.values() ?? []) {
          if (cells.has(columnOf(child))) continue;
          cells.set(columnOf(child), { versions: [], gap });
          below.add(child.id);
        }
      }
    }
    return cells;
  });
}

function imageVersions(object: KubeObject): Version[] {
  return findImages(object).map(({ reference, tagSetBy }) => ({
    name: imageName(reference),
    text: reference.tag ?? reference.digest?.slice(0, SHORT_DIGEST) ?? missingTag(tagSetBy),
  }));
}
