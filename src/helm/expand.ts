import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { listAt, stringAt, valueAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import { sha256 } from '../base/sha256.js';
import { builtInKind } from '../kubernetes/kinds.js';
import type { KubeObject } from '../kubernetes/object.js';
import type { FileTree } from '../workspace/tree/tree.js';
import { toJson } from '../yaml/json.js';
import type { ChartObject, HelmCluster, HelmExpander } from './model.js';
import { postRender } from './post-render.js';
import { expandRelease, type Render } from './release.js';
import { ChartSources } from './source.js';
import { runTemplate } from './template.js';

const MAX_DOWNLOADS = 8;
const MAX_RELEASE_NAME = 53;

/** The custom APIs that a cluster must serve, going by the objects and definitions that it holds. */
export function servedApis(objects: Iterable<KubeObject>): string[] {
  const apis = new Set<string>();
  const add = (apiVersion: string, kind: unknown): unknown => apis.add(apiVersion).add(`${apiVersion}/${kind}`);
  for (const object of objects) {
    if (!builtInKind(object.apiVersion, object.kind)) add(object.apiVersion, object.kind);
    if (object.kind !== 'CustomResourceDefinition') continue;
    for (const version of listAt(object, ['spec', 'versions'])) {
      const apiVersion = `${stringAt(object, ['spec', 'group'])}/${stringAt(version, ['name'])}`;
      if (valueAt(version, ['served']) === true) add(apiVersion, stringAt(object, ['spec', 'names', 'kind']));
    }
  }
  return [...apis].filter((api) => /^[\w./-]+$/.test(api)).sort();
}

function releaseName(release: KubeObject): string {
  const target = stringAt(release, ['spec', 'targetNamespace']);
  const own = target ? `${target}-${release.metadata.name}` : release.metadata.name;
  const name = stringAt(release, ['spec', 'releaseName']) || own;
  return name.length > MAX_RELEASE_NAME ? `${name.slice(0, 40)}-${sha256(name).slice(0, 12)}` : name;
}

/** Expands HelmReleases for one run. `tree` is the workspace's, in which faults are located. */
export function createHelmExpander(tree: FileTree): HelmExpander {
  const sources = new ChartSources();
  const downloading = pLimit(MAX_DOWNLOADS);
  const running = pLimit(Math.max(2, availableParallelism()));
  // Kept in memory only: both may hold secrets.
  const outputs = new Map<string, Promise<string>>();
  const results = new Map<string, Promise<ChartObject[]>>();

  const renderIn =
    ({ apiVersions, kubeVersion, flux }: HelmCluster): Render =>
    (release, chart, values, validates) => {
      const namespace = stringAt(release, ['spec', 'targetNamespace']) || release.metadata.namespace || 'default';
      const validatesValues = validates && valueAt(release, ['spec', 'install', 'disableSchemaValidation']) !== true;
      const request = { name: releaseName(release), namespace, values, kubeVersion, apiVersions, validatesValues };
      const key = sha256(chart.digest + toJson(request));
      return remember(results, sha256(key + flux.version + toJson(release)), async () => {
        const output = await remember(outputs, key, () => running(() => runTemplate({ ...request, chart })));
        return postRender(output, release, namespace, flux);
      });
    };

  return {
    expand: (release, cluster) =>
      expandRelease(release, cluster, {
        tree,
        render: renderIn(cluster),
        findChart: (used) => downloading(() => sources.chartOf(release, cluster, used)),
      }),
  };
}
