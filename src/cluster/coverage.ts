import { listAt, mapAt, stringAt, valueAt } from '../base/data.js';
import { orNothing } from '../diagnostics/diagnostic.js';
import { aliasOf, baseOf } from '../flux/artifact-generator.js';
import { outputsOf, sourcesOf } from '../flux/artifact-generator-pattern.js';
import { IGNORE_FILE } from '../flux/ignore.js';
import { readHelmRelease } from '../flux/kinds/helm-release.js';
import { CONTENT_FIELDS, pathOf, readKustomization, TARGET_FIELDS } from '../flux/kinds/kustomization.js';
import { describeSource, type SourceName, sourceSpec } from '../flux/kinds/source.js';
import { variableSources } from '../flux/variables.js';
import type { KubeObject } from '../kubernetes/object.js';
import { describeObject, isFluxKustomization, isFluxSource, isHelmRelease } from '../kubernetes/object.js';
import { matchesLabelSelector } from '../kubernetes/selector.js';
import type { FileTree } from '../workspace/tree/tree.js';
import { isWithin, joinPath, relativePath } from '../workspace/tree/tree.js';
import { emitYaml } from '../yaml/emit.js';
import { sketchKustomizations } from './chart-sketch.js';
import { localChartOf } from './local-chart.js';
import { Mentions } from './mentions.js';
import type { ClusterContent, Gap, RenderedObject } from './model.js';
import { allObjects } from './model.js';
import { Redactor } from './redact.js';

/** A part of a cluster that was not rendered, with tests for the files and objects that could change it. */
export interface BlindSpot extends Gap {
  /** Whether this file of the workspace may feed it. */
  mayRead(file: string): boolean;
  /** Its source is probably another repository, in which the same paths hold other files. */
  readonly isForeign: boolean;
  /** Whether this object may feed it. `offered` are the names of the ConfigMaps and Secrets that it is or makes. */
  mayUse(object: KubeObject, offered: readonly string[]): boolean;
  /** For a chart or a submodule: what its source's ignore rules and checkout leave of it. */
  packed(): readonly string[];
  /** The fields of its object's spec that shape what was not seen. */
  readonly fields: readonly string[];
}

const RELEASE_FIELDS = ['chart', 'chartRef', 'values', 'valuesFrom', 'postRenderers'];
/** The fields of a ResourceSet that say when and as whom it is applied, and not what it makes. */
const TIMING_FIELDS = ['wait', 'dependsOn', 'serviceAccountName'];

/**
 * All that a render of a cluster did not see, with what may feed each part. `hasCharts` says that the render expanded
 * its charts. If it did not, each chart in the repository is a blind spot too. One from a registry reads no file here.
 */
export function blindSpots(cluster: ClusterContent, tree: FileTree, hasCharts: boolean): BlindSpot[] {
  const charts = hasCharts ? [] : unexpandedCharts(cluster);
  return [...cluster.gaps, ...charts].map((gap) => {
    let mentions: Mentions | undefined;
    const artifact =
      gap.object && isFluxKustomization(gap.object.object)
        ? cluster.artifact(readKustomization(gap.object).sourceRef)
        : undefined;
    const mentioned = (): Mentions => {
      mentions ??= mentionsOf({ ...gap, paths }, artifact?.tree ?? tree);
      return mentions;
    };
    let files: Set<string> | undefined;
    const release = gap.kind === 'chart' && gap.object ? readHelmRelease(gap.object.object) : undefined;
    const paths = gap.paths ?? (gap.object && pathsBehind(gap.kind, gap.object, cluster)) ?? [];
    const holders = release?.valuesFrom ?? (gap.object ? variableSources(gap.object).map(({ name }) => name) : []);
    const foreign =
      gap.kind === 'source' && gap.object !== undefined && paths.length === 0 && isForeign(gap.object, cluster);
    return {
      ...gap,
      fields: fieldsOf(gap),
      isForeign: foreign,
      mayRead(file) {
        if (gap.kind === 'chart' && /(?:^|\/)(?:README|CHANGELOG)\.md$/.test(file)) return false;
        files ??= new Set([...mentioned().paths].map((path) => artifact?.origin(path) ?? path));
        const isRule =
          file.endsWith(IGNORE_FILE) &&
          (gap.kind === 'failed' || (gap.kind !== 'source' && mayHide(file, files, tree)));
        const isRead = !artifact?.commit && (files.has(file) || isRule);
        return (
          isRead || ((gap.object !== undefined || gap.kind !== 'failed') && paths.some((path) => isWithin(path, file)))
        );
      },
      mayUse(object, offered) {
        const { namespace } = gap.object?.object.metadata ?? {};
        // One of that name in another namespace matters only if it may be mirrored to where there is none.
        const isHolder = (name: string): boolean =>
          holders.includes(name) &&
          (!namespace ||
            (object.metadata.namespace ?? namespace) === namespace ||
            !cluster.find(object.kind, namespace, name));
        if (refersTo(gap, object) || offered.some(isHolder)) return true;
        if (foreign) return false;
        if (isFluxSource(object)) return mentioned().sources.mayInclude(object.metadata.name, object);
        return offered.some(
          (name) =>
            (gap.kind !== 'source' && mentioned().words.has(name)) || mentioned().holders.mayInclude(name, object),
        );
      },
      packed() {
        if (release && gap.object) return localChartOf(gap.object.object, cluster)?.files() ?? [];
        const isHeld = (path: string): boolean =>
          artifact?.tree.kind(relativePath(artifact.origin('.'), path)) !== undefined;
        return gap.kind === 'submodule' ? paths.filter((path) => !artifact || isHeld(path)) : [];
      },
    };
  });
}

/** Whether an ignore file has any of these files below it. */
function mayHide(rules: string, paths: ReadonlySet<string>, tree: FileTree): boolean {
  const folder = joinPath(rules, '..');
  return [...paths].some((path) => isWithin(folder, path) && orNothing(() => tree.kind(path)) === 'file');
}

/** Whether a failed Kustomization takes its files from `other`, a HelmRelease its chart, or a ResourceSet its inputs. */
function refersTo(gap: Gap, other: KubeObject): boolean {
  if (!gap.object) return false;
  const { object } = gap.object;
  const { kind, metadata } = other;
  if (gap.kind === 'failed') return describeSource(readKustomization(gap.object).sourceRef) === describeObject(other);
  if (kind === 'HelmChart') return describeSource(readHelmRelease(object).source) === describeObject(other);
  if (kind !== 'ResourceSetInputProvider' || metadata.namespace !== object.metadata.namespace) return false;
  return listAt(object, ['spec', 'inputsFrom']).some((reference) => {
    const name = stringAt(reference, ['name']);
    return name
      ? name === metadata.name
      : matchesLabelSelector(valueAt(reference, ['selector']), mapAt(metadata, ['labels']));
  });
}

/** The folders of this repository that go into a chart, or into a source that is put together from several. */
function pathsBehind(
  kind: Gap['kind'],
  rendered: RenderedObject,
  cluster: ClusterContent,
): readonly string[] | undefined {
  if (kind === 'chart') return localChartOf(rendered.object, cluster)?.paths;
  if (kind !== 'source') return undefined;
  const { sourceRef } = readKustomization(rendered);
  const holder = cluster.find(sourceRef.kind, sourceRef.namespace, sourceRef.name)?.object;
  if (!holder) return [];
  const originIn = (source: SourceName | undefined, path: string | undefined): string[] => {
    const artifact = source && cluster.artifact(source);
    return artifact && !artifact.commit && path !== undefined ? [artifact.origin(path)] : [];
  };
  const rules = outputsOf(holder).flatMap((output) => (output.name === sourceRef.name ? output.rules : []));
  return [
    ...rules.flatMap((rule) =>
      originIn(
        sourcesOf(holder).get(aliasOf(rule)),
        orNothing(() => baseOf(rule)),
      ),
    ),
    ...sourceSpec(holder).includes.flatMap(({ name, from }) => originIn({ ...sourceRef, name }, from)),
  ];
}

/**
 * Whether a Kustomization's unavailable source is probably not made from these files. An OCI artifact or a bucket may
 * well be filled from the folder here that has its path, unless another Kustomization applies that folder itself.
 */
function isForeign(definition: RenderedObject, { kustomizations }: ClusterContent): boolean {
  const path = pathOf(definition.object);
  const isApplied = kustomizations.some((other) => other.build && pathOf(other.definition.object) === path);
  return path === '.' || isApplied || readKustomization(definition).sourceRef.kind === 'GitRepository';
}

function fieldsOf({ kind, object }: Gap): readonly string[] {
  if (kind === 'chart') return RELEASE_FIELDS;
  if (kind === 'template')
    return Object.keys(mapAt(object?.object, ['spec'])).filter((field) => !TIMING_FIELDS.includes(field));
  // What the spec's other fields do to a remote base is in the build's own account of it.
  if (kind === 'remote') return ['postBuild'];
  if (kind === 'submodule') return [...CONTENT_FIELDS, ...TARGET_FIELDS];
  return kind === 'failed' ? [...CONTENT_FIELDS, ...TARGET_FIELDS, 'path', 'sourceRef', 'images'] : CONTENT_FIELDS;
}

/** The paths and words that the files behind a gap mention, which stand in for what its build would have read. */
function mentionsOf({ kind, object, paths = [] }: Gap, tree: FileTree): Mentions {
  const mentions = new Mentions(tree);
  if (!object) for (const path of kind === 'failed' ? paths : []) mentions.add(path);
  else if (kind === 'chart')
    for (const text of sketchKustomizations(tree, paths, object.object)) mentions.addFluxObjects(text);
  else if (kind === 'template') mentions.addFluxObjects(emitYaml(object.object));
  else if (kind === 'failed' || kind === 'source') {
    const path = pathOf(object.object);
    // An artifact may be made from any folder of this repository.
    const roots = kind === 'source' ? ['.', ...tree.list('.').map(({ name }) => name)] : ['.'];
    const isThisRepository = kind === 'failed' || readKustomization(object).sourceRef.kind !== 'GitRepository';
    for (const root of path !== '.' ? roots : isThisRepository ? ['.'] : []) mentions.addPattern(joinPath(root, path));
    for (const component of listAt(object.object, ['spec', 'components']))
      mentions.add(joinPath(path, String(component)));
  }
  return mentions;
}

function unexpandedCharts(cluster: ClusterContent): Gap[] {
  const gaps: Gap[] = [];
  for (const object of allObjects(cluster)) {
    const paths = isHelmRelease(object.object) ? localChartOf(object.object, cluster)?.paths : undefined;
    if (paths?.length)
      gaps.push({ kind: 'chart', object, reason: 'its chart was not expanded', remedy: 'Add --helm.', paths });
  }
  return gaps;
}

/** Each gap in a sentence that names its object. */
export function describeGaps(cluster: ClusterContent): string[] {
  const redactor = new Redactor([cluster]);
  const subject = ({ object }: Gap): string => (object ? describeObject(redactor.object(object)) : 'the cluster');
  return [...new Set(cluster.gaps.map((gap) => `${subject(gap)}: ${gap.reason}`))];
}
