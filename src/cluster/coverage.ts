import { posix } from 'node:path';
import { listAt, mapAt, stringAt, valueAt } from '../base/data.js';
import { orNothing } from '../diagnostics/diagnostic.js';
import { IGNORE_FILE } from '../flux/ignore.js';
import { readHelmRelease } from '../flux/kinds/helm-release.js';
import { CONTENT_FIELDS, pathOf, readKustomization, TARGET_FIELDS } from '../flux/kinds/kustomization.js';
import { describeSource, sourceName } from '../flux/kinds/source.js';
import { variableSources } from '../flux/variables.js';
import type { KubeObject } from '../kubernetes/object.js';
import { describeObject, isFluxKustomization, isHelmRelease } from '../kubernetes/object.js';
import { matchesLabelSelector } from '../kubernetes/selector.js';
import type { FileTree } from '../workspace/tree/tree.js';
import { isWithin, joinPath, readText, walkFiles } from '../workspace/tree/tree.js';
import { emitYaml } from '../yaml/emit.js';
import { parseLenientYaml } from '../yaml/parse.js';
import { Mentions } from './mentions.js';
import type { ClusterContent, Gap, RenderedObject } from './model.js';
import { Redactor } from './redact.js';

/** A gap, with all that may go into it. */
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

/** A chart that lies in a source which is at hand. */
export interface LocalChart {
  /** From its Chart.yaml. */
  readonly name?: string;
  /** Its folder, those of its dependencies, and its values files, as the workspace names them. */
  readonly paths: readonly string[];
  /** Its files, as far as the source holds them. */
  files(): string[];
}

const RELEASE_FIELDS = ['chart', 'chartRef', 'values', 'valuesFrom', 'postRenderers'];
/** The fields of a ResourceSet that say when and as whom it is applied, and not what it makes. */
const TIMING_FIELDS = ['wait', 'dependsOn', 'serviceAccountName'];

/**
 * All that a render of a cluster did not see, with what may feed each part. Without `hasCharts`, the charts in the
 * repository are among those; any other chart is outside content, which only `--helm` is expected to show.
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
      mentions ??= mentionsOf(gap, artifact?.tree ?? tree);
      return mentions;
    };
    let files: Set<string> | undefined;
    const release = gap.kind === 'chart' && gap.object ? readHelmRelease(gap.object.object) : undefined;
    const paths = gap.paths ?? (gap.object && pathsBehind(gap.kind, gap.object, cluster)) ?? [];
    const holders = release?.valuesFrom ?? (gap.object ? variableSources(gap.object).map(({ name }) => name) : []);
    return {
      ...gap,
      fields: fieldsOf(gap),
      isForeign:
        gap.kind === 'source' && gap.object !== undefined && paths.length === 0 && isForeign(gap.object, cluster),
      mayRead(file) {
        if (gap.kind === 'chart' && /(?:^|\/)(?:README|CHANGELOG)\.md$/.test(file)) return false;
        files ??= new Set([...mentioned().paths].map((path) => artifact?.origin(path) ?? path));
        const isRead = !artifact?.commit && (files.has(file) || (gap.kind === 'failed' && file.endsWith(IGNORE_FILE)));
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
        return (
          refersTo(gap, object) ||
          offered.some((name) => isHolder(name) || (gap.kind !== 'source' && mentioned().words.has(name)))
        );
      },
      packed() {
        if (release && gap.object) return localChartOf(gap.object.object, cluster)?.files() ?? [];
        const isHeld = (path: string): boolean =>
          artifact?.tree.kind(posix.relative(`/${artifact.origin('.')}`, `/${path}`)) !== undefined;
        return gap.kind === 'submodule' ? paths.filter((path) => !artifact || isHeld(path)) : [];
      },
    };
  });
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
  const spec = cluster.find(sourceRef.kind, sourceRef.namespace, sourceRef.name)?.object.spec;
  const rules = listAt(spec, ['artifacts']).flatMap((artifact) =>
    stringAt(artifact, ['name']) === sourceRef.name ? listAt(artifact, ['copy']) : [],
  );
  const copied = rules.map((rule) => {
    const [, alias, path = ''] =
      /^@([^/]*)\/((?:[^*?[{]*\/)?(?:[^*?[{/]*$)?)/.exec(stringAt(rule, ['from']) ?? '') ?? [];
    return [listAt(spec, ['sources']).find((source) => stringAt(source, ['alias']) === alias), path] as const;
  });
  const included = listAt(spec, ['include']).map(
    (include) =>
      [{ kind: 'GitRepository', ...mapAt(include, ['repository']) }, stringAt(include, ['fromPath']) ?? '.'] as const,
  );
  return [...copied, ...included].flatMap(([reference, path]) => {
    const artifact = cluster.artifact(sourceName(reference, sourceRef.namespace));
    return artifact && !artifact.commit ? artifact.origin(joinPath(path)) : [];
  });
}

/** An artifact or a bucket may well be filled from a folder here, unless a Kustomization applies that folder itself. */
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

function mentionsOf({ kind, object, paths = [] }: Gap, tree: FileTree): Mentions {
  const mentions = new Mentions(tree);
  if (!object) for (const path of kind === 'failed' ? paths : []) mentions.add(path);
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
  for (const objects of [cluster.entry, ...cluster.kustomizations.map((owner) => owner.objects)]) {
    for (const object of objects) {
      const paths = isHelmRelease(object.object) ? localChartOf(object.object, cluster)?.paths : undefined;
      if (paths?.length)
        gaps.push({ kind: 'chart', object, reason: 'its chart was not expanded', remedy: 'Add --helm.', paths });
    }
  }
  return gaps;
}

/** The chart of a HelmRelease or HelmChart, if it is a folder or archive in a source that is at hand. */
export function localChartOf(
  object: KubeObject,
  cluster: Pick<ClusterContent, 'find' | 'artifact'>,
): LocalChart | undefined {
  const { source, hasChartRef, chart, valuesFiles } = readHelmRelease(object);
  if (hasChartRef && source.kind === 'HelmChart') {
    const referenced =
      object.kind === 'HelmChart' ? undefined : cluster.find(source.kind, source.namespace, source.name);
    return referenced && localChartOf(referenced.object, cluster);
  }
  const artifact = /^(?:Helm|OCI)Repository$/.test(source.kind) ? undefined : cluster.artifact(source);
  if (!artifact) return undefined;
  const documentIn = (folder: string): unknown =>
    orNothing(() => parseLenientYaml(readText(artifact.tree, joinPath(folder, 'Chart.yaml')) ?? '', undefined));
  const top = joinPath(chart ?? '.');
  // A set's loop also visits what is added during it.
  const folders = new Set([top]);
  for (const folder of folders) {
    for (const dependency of listAt(documentIn(folder), ['dependencies'])) {
      const [, path] = /^file:\/\/(.*)/.exec(stringAt(dependency, ['repository']) ?? '') ?? [];
      if (path !== undefined) folders.add(joinPath(folder, path));
    }
  }
  const origins = [
    ...[...folders, ...valuesFiles].map((path) => artifact.origin(joinPath(path))),
    ...(artifact.copiedFrom ?? []),
  ];
  return {
    name: stringAt(documentIn(top), ['name']),
    paths: artifact.commit ? [] : origins,
    files: () =>
      [...folders]
        .flatMap((folder) => orNothing(() => [...walkFiles(artifact.tree, folder)]) ?? [])
        .map(artifact.origin),
  };
}

/** Each gap in a sentence that names its object. */
export function describeGaps(cluster: ClusterContent): string[] {
  const redactor = new Redactor([cluster]);
  const subject = ({ object }: Gap): string => (object ? describeObject(redactor.object(object)) : 'the cluster');
  return [...new Set(cluster.gaps.map((gap) => `${subject(gap)}: ${gap.reason}`))];
}
