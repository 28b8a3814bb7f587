import { listAt, stringAt, valueAt } from '../base/data.js';
import { confinedPath, type FileTree, joinPath, walkFiles } from '../workspace/tree/tree.js';
import { chartDocument, chartOf, refuseChart, unpackChart } from './chart.js';
import type { Downloads } from './download.js';
import type { Chart } from './model.js';

/** A chart folder or archive of a source, with the dependencies that source-controller would add. */
export async function localChart(
  tree: FileTree,
  reference: string,
  downloads: Downloads,
  dependents: readonly string[] = [],
): Promise<Chart> {
  const path = confinedPath(reference);
  const archive = tree.kind(path) === 'file' && tree.read(path);
  if (archive) return unpackChart(archive);
  if (tree.kind(joinPath(path, 'Chart.yaml')) !== 'file') {
    refuseChart(`there is no chart at ${path}`, "Give the path of the chart's folder from the root of the source.");
  }
  if (dependents.includes(path)) refuseChart(`the chart ${path} depends on itself`, 'Remove that dependency.');
  const own = chartOf(
    [...walkFiles(tree, path)].map((file) => [
      path === '.' ? file : file.slice(path.length + 1),
      tree.read(file) ?? new Uint8Array(),
    ]),
  );
  const added = await Promise.all(
    missingDependencies(own).map(async ({ name, version, repository }, index) => {
      const { files } = /^(?:oci|https?):\/\//.test(repository)
        ? await downloads.fromRepository({ url: repository }, name, version)
        : await localChart(tree, joinPath(path, localPath(name, repository)), downloads, [...dependents, path]);
      return [...files].map(([file, bytes]) => [`charts/dependency-${index}/${file}`, bytes] as const);
    }),
  );
  return added.length > 0 ? chartOf([...own.files, ...added.flat()]) : own;
}

interface Dependency {
  readonly name: string;
  readonly version: string;
  readonly repository: string;
}

function missingDependencies(chart: Chart): Dependency[] {
  const list = chartDocument(chart, chart.files.has('Chart.lock') ? 'Chart.lock' : 'Chart.yaml');
  const bundled = [...chart.files.keys()].flatMap(
    (file) => /^charts\/([^/]+?)(?:\/Chart\.yaml|-v?\d+\.\d[^/]*\.tgz)$/.exec(file)?.[1] ?? [],
  );
  const wanted = listAt(list, ['dependencies']).map((entry) => ({
    name: stringAt(entry, ['name']) ?? '',
    version: String(valueAt(entry, ['version']) ?? '*'),
    repository: stringAt(entry, ['repository']) ?? '',
  }));
  // Aliases of one chart need one copy, and one with no repository has to be bundled.
  const distinct = new Map(wanted.map((dependency) => [`${dependency.name} ${dependency.version}`, dependency]));
  return [...distinct.values()].filter(({ name, repository }) => repository !== '' && !bundled.includes(name));
}

function localPath(name: string, repository: string): string {
  if (repository.startsWith('file://')) return repository.slice('file://'.length);
  return refuseChart(`the repository of the dependency ${name} is not a URL`, 'Use file://, oci:// or https://.');
}
