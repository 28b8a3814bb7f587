/** What some files reach in one cluster: the objects that they write, and whatever those feed in turn. */

import { posix } from 'node:path';
import { forEachText, listAt, mapAt, stringAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import { localChartOf } from '../cluster/local-chart.js';
import { allObjects, type RenderedKustomization, type RenderedObject } from '../cluster/model.js';
import { filesBehind } from '../cluster/provenance.js';
import { orNothing } from '../diagnostics/diagnostic.js';
import { IGNORE_FILE } from '../flux/ignore.js';
import { readHelmRelease } from '../flux/kinds/helm-release.js';
import { readKustomization } from '../flux/kinds/kustomization.js';
import type { SourceName } from '../flux/kinds/source.js';
import type { FluxBuild } from '../flux/model.js';
import { INLINE_VARIABLES, variablesIn } from '../flux/variables.js';
import { isHelmRelease, type KubeObject, objectKey } from '../kubernetes/object.js';
import { isKustomizationFile } from '../kustomize/kustomization-file.js';
import { withoutNameHash } from '../kustomize/name-hash.js';
import type { RenderedCluster } from '../render/model.js';
import { isWithin, joinPath, readText } from '../workspace/tree/tree.js';
import { documentsIn } from '../yaml/parse.js';

export interface Reach {
  readonly kustomizations: Set<RenderedKustomization>;
  readonly objects: Set<RenderedObject>;
  /** The cluster's entry reads the files, even if they make no object. */
  readonly isEntry: boolean;
}

/** A file, or the files of a folder. */
export interface FileSet {
  readonly path: string;
  readonly files: ReadonlySet<string>;
  /** The file is not there yet, so the question is what it would reach. */
  readonly isNew: boolean;
}

/** What a project's compiler makes of the files, for one cluster. */
export interface CompiledReach {
  readonly objects: ReadonlySet<KubeObject>;
  /** They say something of the cluster, even if they make no object. */
  readonly isRead: boolean;
}

export function reachIn(cluster: RenderedCluster, given: FileSet, compiled?: CompiledReach): Reach {
  const { files } = given;
  const kustomizations = new Set<RenderedKustomization>();
  const objects = new Set<RenderedObject>();
  const isRead = (build: FluxBuild | undefined): build is FluxBuild => build !== undefined && reads(build, given);
  const addWritten = (build: FluxBuild, candidates: readonly RenderedObject[]): void => {
    // The real kustomize does not say which file changed which object, and nor does an ignore rule or a configuration.
    const isUntraced = build.handedOff !== undefined || given.path.endsWith(IGNORE_FILE) || configures(build, files);
    const written = candidates.filter((object) => isUntraced || filesBehind(object).some((file) => files.has(file)));
    for (const object of [...written, ...referrersOf(written, candidates)]) objects.add(object);
  };

  const isEntry = isRead(cluster.entryBuild) || compiled?.isRead === true;
  const definitions = cluster.kustomizations.map(({ definition }) => definition);
  if (isRead(cluster.entryBuild)) addWritten(cluster.entryBuild, cluster.entryBuild.objects);
  for (const object of [...cluster.entry, ...definitions]) {
    if (compiled?.objects.has(object.object) || (!object.trace && files.has(object.source.file))) objects.add(object);
  }
  for (const owner of cluster.kustomizations) {
    if (isRead(owner.build)) {
      kustomizations.add(owner);
      addWritten(owner.build, [...owner.objects, ...owner.build.deleted()]);
    }
  }
  for (const release of allObjects(cluster).filter(({ object }) => isHelmRelease(object))) {
    const paths = localChartOf(release.object, cluster)?.paths ?? [];
    if (paths.some((path) => isWithin(path, given.path) || isWithin(given.path, path))) objects.add(release);
  }
  if (objects.size > 0) spread(cluster, objects, kustomizations);
  return { kustomizations, objects, isEntry };
}

function reads({ artifact, inputs, diagnostics, dependsOn }: FluxBuild, { path, files, isNew }: FileSet): boolean {
  // A pinned revision has files of the same names, which an edit here does not change.
  if (artifact.commit) return false;
  if (isNew || path.endsWith(IGNORE_FILE)) return diagnostics.length === 0 ? dependsOn(path) : inputs.has(path);
  const [few, many] = files.size < inputs.size ? [files, inputs] : [inputs, files];
  return [...few].some((file) => many.has(file));
}

/** Whether one of the files is among a build's `configurations`, which tell every transformer what to edit. */
function configures({ inputs, artifact }: FluxBuild, files: ReadonlySet<string>): boolean {
  return [...inputs].filter(isKustomizationFile).some((file) => {
    const text = orNothing(() => readText(artifact.originTree, file));
    const listed = text?.includes('configurations') ? listAt(documentsIn(text).find(Boolean), ['configurations']) : [];
    return listed.some((path) => files.has(joinPath(posix.dirname(file), String(path))));
  });
}

/** A generated object's name holds a hash of its content, so whatever names it changes along with it. */
function referrersOf(written: readonly RenderedObject[], candidates: readonly RenderedObject[]): RenderedObject[] {
  const names = written.map(({ object }) => String(object.metadata.name));
  const hashed = new Set(names.filter((name) => withoutNameHash(name) !== name));
  if (hashed.size === 0) return [];
  return candidates.filter(({ object }) => {
    let refers = false;
    forEachText(object, (text) => {
      refers ||= hashed.has(text) && text !== object.metadata.name;
    });
    return refers;
  });
}

/** Adds what the objects feed: all that a Kustomization applies, and the users of a source, ConfigMap or Secret. */
function spread(
  cluster: RenderedCluster,
  objects: Set<RenderedObject>,
  kustomizations: Set<RenderedKustomization>,
): void {
  const feeds = new Map<string, (() => void)[]>();
  const on = (feeder: RenderedObject | undefined, reach: () => void): void => {
    if (feeder) remember(feeds, objectKey(feeder.object), () => []).push(reach);
  };
  const find = ({ kind, namespace, name }: SourceName): RenderedObject | undefined =>
    cluster.find(kind, namespace, name);
  const owners = new Map<RenderedObject, RenderedKustomization>();

  for (const owner of cluster.kustomizations) {
    const addAll = (picks = (_object: RenderedObject): boolean => true): void => {
      kustomizations.add(owner);
      for (const object of owner.objects) if (picks(object)) objects.add(object);
    };
    const { namespace, sourceRef, substituteFrom } = readKustomization(owner.definition);
    on(owner.definition, () => addAll());
    on(find(sourceRef), () => addAll());
    const inline = mapAt(owner.definition.object, INLINE_VARIABLES);
    for (const { kind, name } of substituteFrom) {
      const holder = find({ kind, namespace, name });
      on(holder, () => {
        // What another object fills, such as an ExternalSecret, may hold any variable.
        const values = holder?.object.kind === kind ? variablesIn(holder).values : undefined;
        const isFed = (variable: string): boolean =>
          !Object.hasOwn(inline, variable) && (values?.has(variable) ?? true);
        const uses = ({ substitution }: RenderedObject): boolean =>
          substitution?.fields.some(({ names }) => names.some(isFed)) ?? false;
        if (owner.status !== 'rendered' || owner.objects.some(uses)) addAll(uses);
      });
    }
    for (const rendered of owner.objects) owners.set(rendered, owner);
  }
  // The releases of a project's apps are in the cluster's entry, and have no owner.
  for (const rendered of allObjects(cluster)) {
    const add = (): void => void objects.add(rendered);
    on(rendered.release ?? rendered.madeBy, add);
    if (!isHelmRelease(rendered.object)) continue;
    on(find(readHelmRelease(rendered.object).source), add);
    for (const entry of listAt(rendered.object, ['spec', 'valuesFrom'])) {
      const [kind = '', name = ''] = ['kind', 'name'].map((field) => stringAt(entry, [field]));
      on(find({ kind, namespace: rendered.object.metadata.namespace ?? '', name }), add);
    }
  }
  // A set's loop also visits what is added during it.
  for (const rendered of objects) {
    const owner = owners.get(rendered);
    if (owner) kustomizations.add(owner);
    const key = objectKey(rendered.object);
    for (const reach of feeds.get(key) ?? []) reach();
    feeds.delete(key);
  }
}
