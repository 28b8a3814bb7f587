import { listAt, stringAt } from '../base/data.js';
import { orNothing } from '../diagnostics/diagnostic.js';
import { readHelmRelease } from '../flux/kinds/helm-release.js';
import type { KubeObject } from '../kubernetes/object.js';
import { joinPath, readText, walkFiles } from '../workspace/tree/tree.js';
import { parseLenientYaml } from '../yaml/parse.js';
import type { ClusterContent } from './model.js';

/** A chart that lies in a source which is at hand. */
export interface LocalChart {
  /** From its Chart.yaml. */
  readonly name?: string;
  /** Its folder, those of its dependencies, and its values files, as the workspace names them. */
  readonly paths: readonly string[];
  /** Its files, as far as the source holds them. */
  files(): string[];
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
