// Finds a Kustomization in every cluster of a repository, and says why if it cannot be imported.
import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { listAt, mapAt, stringAt, valueAt } from '../base/data.js';
import { allObjects, type RenderedKustomization, type RenderedObject } from '../cluster/model.js';
import { errorsOf, FleetwrightError, fail, hasErrors } from '../diagnostics/diagnostic.js';
import { listNames, suggest } from '../diagnostics/wording.js';
import { nameOf, pathOf } from '../flux/kinds/kustomization.js';
import { describeSource, type SourceName, sourceName } from '../flux/kinds/source.js';
import type { FluxBuild } from '../flux/model.js';
import { isSet, skipSetting } from '../flux/protection.js';
import { isAtLeast } from '../flux/version.js';
import { describeObject, type KubeObject, objectKey } from '../kubernetes/object.js';
import { ROOT_KUSTOMIZATION } from '../project/source.js';
import type { ClusterStart, RenderedCluster, RenderOptions } from '../render/model.js';
import { openRenderer } from '../render/renderer.js';
import { joinPath, relativePath, walkFiles } from '../workspace/tree/tree.js';
import type { Workspace } from '../workspace/workspace.js';
import { locate } from '../yaml/locate.js';

export interface SurveyedCluster extends RenderedCluster {
  readonly start: ClusterStart;
}

/** Where a cluster's Flux starts to read the repository. */
export interface Sync {
  readonly source: SourceName;
  /** None if the cluster starts from files in several folders. */
  readonly folder?: string;
  readonly serviceAccountName?: string;
}

/** The Kustomization as one cluster has it. */
export interface Occurrence {
  readonly cluster: SurveyedCluster;
  readonly kustomization: RenderedKustomization;
  readonly object: KubeObject;
  /** Each place that declares it, with the Kustomization that applies it from there. The entry has none. */
  readonly declarations: readonly { readonly definition: RenderedObject; readonly parent?: RenderedKustomization }[];
}

/** An occurrence that has passed `requireImportable`. */
export interface Importable extends Occurrence {
  readonly build: FluxBuild;
  readonly sync: Sync;
  /** Its `spec.path` and `spec.components`, as folders of the repository. */
  readonly folder: string;
  readonly components: readonly string[];
}

export async function survey(workspace: Workspace, options: RenderOptions): Promise<SurveyedCluster[]> {
  const renderer = await openRenderer(workspace, options);
  if (hasErrors(renderer.diagnostics)) throw new FleetwrightError(renderer.diagnostics);
  const clusters: SurveyedCluster[] = [];
  for (const start of renderer.starts) clusters.push({ ...(await renderer.render(start)), start });
  return clusters;
}

/** The one Kustomization that `[NAMESPACE/]NAME` stands for. */
export function identify(wanted: string, clusters: readonly RenderedCluster[]): string {
  const all = clusters.flatMap(({ kustomizations }) => kustomizations);
  const isExact = all.some((each) => nameOf(each) === wanted);
  const spelled = isExact ? wanted : wanted.replace(/^(?:kustomizations?|ks)\//i, '');
  const [only, ...others] = new Set(all.filter((each) => [each.name, nameOf(each)].includes(spelled)).map(nameOf));
  if (only === undefined) {
    const faults = errorsOf(clusters.flatMap(({ diagnostics }) => diagnostics));
    const hidden = faults.length > 0 ? ' A part of the repository does not render: run "fleetwright check".' : '';
    const names = new Set(all.map((each) => (spelled.includes('/') ? nameOf(each) : each.name)));
    return fail('unknown-kustomization', `no cluster has a Kustomization "${wanted}"`, {
      hint: suggest(spelled, names, 'Kustomizations') + hidden,
    });
  }
  if (others.length === 0) return only;
  return fail(
    'ambiguous-kustomization',
    `several Kustomizations are called "${wanted}": ${listNames([only, ...others])}`,
    {
      hint: 'Write it as NAMESPACE/NAME.',
    },
  );
}

export function occurrencesOf(qualifiedName: string, clusters: readonly SurveyedCluster[]): Occurrence[] {
  return clusters.flatMap((cluster) => {
    const kustomization = cluster.kustomizations.find((each) => nameOf(each) === qualifiedName);
    if (!kustomization) return [];
    const { object } = kustomization.definition;
    const within = (objects: readonly RenderedObject[], parent?: RenderedKustomization): Occurrence['declarations'] =>
      objects
        .filter((each) => objectKey(each.object) === objectKey(object))
        .map((definition) => ({ definition, parent }));
    const declarations = [
      ...within(cluster.entry),
      ...cluster.kustomizations.flatMap((each) => within(each.objects, each)),
    ];
    return { cluster, kustomization, object, declarations };
  });
}

export function cannotImport({ cluster, kustomization }: Occurrence, cause: string, hint: string): never {
  const { object, source, tree } = kustomization.definition;
  return fail('cannot-import', `${describeObject(object)} cannot be imported: ${cause}`, {
    ...(tree ? locate(tree, source) : { file: source.file }),
    clusters: [cluster.name],
    hint,
  });
}

export function rootOf({ kustomizations }: RenderedCluster): RenderedKustomization | undefined {
  return kustomizations.find(({ name }) => name === ROOT_KUSTOMIZATION);
}

export function requireImportable(occurrence: Occurrence): Importable {
  const { cluster, kustomization, object, declarations } = occurrence;
  const { build, definition, status } = kustomization;
  const refuse = (cause: string, hint: string): never => cannotImport(occurrence, cause, hint);
  const root = rootOf(cluster);
  if (
    kustomization === root ||
    isBootstrap(kustomization) ||
    kustomization.definition === cluster.start.sync?.kustomization
  ) {
    refuse('it is where Flux starts, and it applies the project itself', 'Import the Kustomizations that it applies.');
  }
  if (!root && !isAtLeast(cluster.flux.version, 5)) {
    refuse(
      `the cluster runs Flux ${cluster.flux.version}, which would refuse the deletionPolicy of the project's root Kustomization`,
      'Upgrade the cluster to Flux 2.5 or later first.',
    );
  }
  for (const { parent, definition } of declarations) {
    if (root && parent === root) refuse('a project makes it already', 'There is nothing left to do.');
    if (!parent) continue;
    const name = describeObject(parent.definition.object);
    if (isSet(parent.definition.object, 'suspend')) refuse(`its parent, ${name}, is suspended`, 'Resume that first.');
    if (parent.build?.artifact.commit || definition.source.file.startsWith('../')) {
      refuse(`${name} reads it from another revision or repository`, 'Import it where it is written.');
    }
  }
  const frozen = skipSetting(object);
  if (frozen) refuse(`it has ${frozen}, so Flux would never update it`, 'Remove that setting first.');
  if (definition.secretPaths?.length || definition.unknownPaths?.length || definition.encrypted) {
    refuse(
      'its own spec holds a value that is secret, or is known only in the cluster',
      'Let it read that value with a substituteFrom of its own, instead of having its parent write it in.',
    );
  }
  if (status === 'failed') {
    throw new FleetwrightError(errorsOf(cluster.diagnostics));
  }
  const sync = syncOf(occurrence);
  const source = sourceOf(object);
  if (sync.source.kind !== 'GitRepository') {
    refuse(`the cluster syncs ${describeSource(sync.source)}, which is not git`, 'Move it into a template by hand.');
  }
  if (!build || status !== 'rendered' || !followsSync(source, sync, cluster)) {
    return refuse(
      `it reads ${describeSource(source)}, and the project would read ${describeSource(sync.source)}`,
      'Only a Kustomization whose manifests are in the branch that the cluster syncs can be imported.',
    );
  }
  if (kustomization.namespace !== sync.source.namespace && source.namespace !== sync.source.namespace) {
    refuse(
      `it would have to read ${describeSource(sync.source)} from another namespace, which the cluster may forbid`,
      'If the cluster allows that, point its sourceRef there first.',
    );
  }
  const path = pathOf(object);
  const folder = originOf(build, path) ?? refuse(`${path} holds no file`, 'Give it a manifest first.');
  if (folder === '.') refuse('its path is the whole repository', 'Move its manifests into a folder first.');
  const components = listAt(object, ['spec', 'components']).map(
    (written) =>
      originOf(build, joinPath(path, String(written))) ??
      refuse(`its component ${written} is missing`, 'Remove it first.'),
  );
  return { ...occurrence, build, sync, folder, components };
}

function isBootstrap({ definition, objects }: RenderedKustomization): boolean {
  return objects.some(({ object }) => objectKey(object) === objectKey(definition.object));
}

function sourceOf({ spec, metadata }: KubeObject): SourceName {
  return sourceName(valueAt(spec, ['sourceRef']), metadata.namespace ?? '');
}

function syncOf({ cluster: { kustomizations, start }, object, kustomization }: Occurrence): Sync {
  const bootstrap = kustomizations.find(isBootstrap)?.definition.object;
  if (bootstrap) {
    const { path = '.', serviceAccountName } = mapAt(bootstrap, ['spec']) as Partial<Record<string, string>>;
    return { source: sourceOf(bootstrap), folder: joinPath(path), serviceAccountName };
  }
  const files = kustomization.build?.artifact.originTree;
  const [folder, other] = new Set(
    start.entries.map((path) => (files?.kind(path) === 'file' ? posix.dirname(path) : path)),
  );
  const usual = { kind: 'GitRepository', namespace: 'flux-system', name: 'flux-system' };
  const source = start.sync?.source ?? (sourceOf(object).kind === 'GitRepository' ? sourceOf(object) : usual);
  return { source, folder: other === undefined ? folder : undefined };
}

/** Whether a source gets each commit of the synced branch: it is that source, its twin, or is generated from it. */
function followsSync(source: SourceName, sync: Sync, cluster: RenderedCluster): boolean {
  const isSync = (other: SourceName): boolean => describeSource(other) === describeSource(sync.source);
  if (isSync(source)) return true;
  const objects = allObjects(cluster).map(({ object }) => object);
  if (source.kind === 'ExternalArtifact') {
    const generator = objects.find(
      ({ kind, metadata, spec }) =>
        kind === 'ArtifactGenerator' &&
        metadata.namespace === source.namespace &&
        listAt(spec, ['artifacts']).some((output) => stringAt(output, ['name']) === source.name),
    );
    const inputs = listAt(generator, ['spec', 'sources']);
    return inputs.length > 0 && inputs.every((input) => isSync(sourceName(input, source.namespace)));
  }
  const [own, synced] = [source, sync.source].map((name) => {
    const { url, ref } = mapAt(
      objects.find((object) => describeObject(object) === describeSource(name)),
      ['spec'],
    );
    return { url, ref };
  });
  return own?.url !== undefined && isDeepStrictEqual(own, synced);
}

/** A generated artifact knows only where its files came from, so a folder is found by one of those. */
function originOf({ artifact }: FluxBuild, folder: string): string | undefined {
  const [file] = walkFiles(artifact.tree, folder);
  if (file === undefined) return undefined;
  const depth = relativePath(folder, file).split('/').length;
  return joinPath(artifact.origin(file), '../'.repeat(depth));
}
