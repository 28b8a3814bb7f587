import { posix } from 'node:path';
import { type DataMap, listAt, stringAt, valueAt } from '../base/data.js';
import { parseRange } from '../oci/range.js';
import { confinedPath, type FileTree, joinPath, walkFiles } from '../workspace/tree/tree.js';
import { chartDocument, chartOf, editedChart, packedChart, refuseChart, textOf } from './chart.js';
import { helmIgnore } from './helmignore.js';
import type { Chart, ChartFiles } from './model.js';

export interface Dependency {
  readonly name: string;
  readonly version: string;
  readonly repository: string;
}

export interface LocalChart {
  readonly chart: Chart;
  /** Its Chart.yaml. */
  readonly metadata: DataMap;
  /** The dependencies that are still to be fetched. */
  readonly remote: readonly Dependency[];
}

/**
 * A chart folder or archive of a source, with its `file://` dependencies. Like source-controller, it adds only the
 * chart's own dependencies, and not those that they have in turn.
 */
export async function localChart(tree: FileTree, reference: string): Promise<LocalChart> {
  const path = confinedPath(reference);
  const own = chartAt(tree, path, "Give the path of the chart's folder from the root of the source.");
  const metadata = chartDocument(await own.files(), 'Chart.yaml');
  if (own.archive) return { chart: own, metadata, remote: [] };
  const missing = await missingDependencies(await own.files());
  const remote = missing.filter(({ repository }) => /^(?:oci|https?):\/\//.test(repository));
  const local = missing.filter((dependency) => !remote.includes(dependency));
  const added = await Promise.all(local.map((dependency) => localDependency(tree, path, dependency)));
  return { chart: withSubcharts(own, added), metadata, remote };
}

export function withSubcharts(chart: Chart, subcharts: readonly Chart[]): Chart {
  if (subcharts.length === 0) return chart;
  return editedChart(chart, ['subcharts', ...subcharts.map(({ digest }) => digest)], async () => {
    const added = new Map<string, Uint8Array>();
    for (const { digest, files } of subcharts) {
      for (const [file, bytes] of await files()) added.set(`charts/${digest.slice(0, 12)}/${file}`, bytes);
    }
    return added;
  });
}

function chartAt(tree: FileTree, path: string, hint: string): Chart {
  const archive = tree.kind(path) === 'file' && tree.read(path);
  if (archive) return packedChart(archive);
  if (tree.kind(joinPath(path, 'Chart.yaml')) !== 'file') refuseChart(`there is no chart at ${path}`, hint);
  const ignores = helmIgnore(textOf(tree.read(joinPath(path, '.helmignore'))));
  const inside = (file: string): string => (path === '.' ? file : file.slice(path.length + 1));
  const files = [...walkFiles(tree, path, (folder) => !ignores(inside(folder), true))];
  const kept = files.filter((file) => !ignores(inside(file), false));
  return chartOf(new Map(kept.map((file) => [inside(file), tree.read(file) ?? new Uint8Array()])));
}

async function localDependency(tree: FileTree, parent: string, dependency: Dependency): Promise<Chart> {
  const { name, version, repository } = dependency;
  if (repository !== '' && !repository.startsWith('file://')) {
    refuseChart(`the repository of the dependency ${name} is not a URL`, 'Use file://, oci:// or https://.');
  }
  // Flux stops `..` at the source's root.
  const path = joinPath('.', posix.join('/', parent, repository.slice('file://'.length) || `charts/${name}`).slice(1));
  const chart = chartAt(tree, path, `Correct the repository of the dependency ${name}, or bundle it in charts/.`);
  const found = String(chartDocument(await chart.files(), 'Chart.yaml').version);
  if (parseRange(version)?.(found)) return chart;
  return refuseChart(
    `the dependency ${name} asks for ${version ? `version "${version}"` : 'no version'}, but ${path} is ${found}`,
    'Correct the version among the dependencies, and in Chart.lock if there is one.',
  );
}

async function missingDependencies(files: ChartFiles): Promise<Dependency[]> {
  // A chart of apiVersion v1 has the requirements files.
  const list = ['requirements.lock', 'Chart.lock', 'requirements.yaml'].find((name) => files.has(name)) ?? 'Chart.yaml';
  const wanted = listAt(chartDocument(files, list), ['dependencies']).map((entry) => ({
    name: stringAt(entry, ['name']) ?? '',
    version: String(valueAt(entry, ['version']) ?? ''),
    repository: stringAt(entry, ['repository']) ?? '',
  }));
  const bundled = new Set<unknown>();
  for (const [file, bytes] of wanted.length > 0 ? files : []) {
    if (/^charts\/[^/_.][^/]*\/Chart\.yaml$/.test(file)) bundled.add(chartDocument(files, file).name);
    if (/^charts\/[^/_.][^/]*\.tgz$/.test(file)) {
      bundled.add(chartDocument(await packedChart(bytes).files(), 'Chart.yaml').name);
    }
  }
  // Aliases of one chart need one copy.
  const distinct = new Map(wanted.map((dependency) => [`${dependency.name} ${dependency.version}`, dependency]));
  return [...distinct.values()].filter(({ name }) => !bundled.has(name));
}
