import { isDeepStrictEqual } from 'node:util';
import { type DataMap, formatPath, mapAt, valueAt } from '../base/data.js';
import { type Diagnostic, error, fail, orNothing } from '../diagnostics/diagnostic.js';
import type { Graph } from '../graph/graph.js';
import { type CustomKind, customKind, isCrd } from '../kubernetes/schema/catalog.js';
import { type FileTree, readText, walkFiles } from '../workspace/tree/tree.js';
import { isYamlFile } from '../yaml/file-name.js';
import { below, locate } from '../yaml/locate.js';
import { attempt, documentsOf, type InputPath, manifestFiles } from './inputs.js';

const NEEDED = [
  ['spec', 'group'],
  ['spec', 'names', 'kind'],
  ['spec', 'versions', 0, 'name'],
];

/** The kinds that the given CRDs define, by `kindKey`. A later source wins. */
export function readCrds(sources: readonly InputPath[]): { kinds: Map<string, CustomKind>; diagnostics: Diagnostic[] } {
  const diagnostics: Diagnostic[] = [];
  const specs = sources.flatMap((source) => {
    const faults = diagnostics.length;
    const found = attempt(diagnostics, () => manifestFiles(source, 'no-crds', 'CRDs')).flatMap((file) =>
      attempt(diagnostics, () => crdSpecsIn(source.tree, file)),
    );
    if (found.length === 0 && diagnostics.length === faults) {
      const hint = 'Name a file or folder of apiextensions.k8s.io/v1 CRDs, as "kubectl get crd -o yaml" prints them.';
      diagnostics.push(error('no-crds', `${source.path} holds no CRD`, { ...source.namedAt?.(), hint }));
    }
    return found;
  });
  return { kinds: new Map(specs.map(customKind).map((kind) => [kind.key, kind])), diagnostics };
}

function crdSpecsIn(tree: FileTree, file: string): Readonly<DataMap>[] {
  const text = readText(tree, file);
  if (!text?.includes('CustomResourceDefinition')) return [];
  const crds = documentsOf(text, file).filter(({ data }) => isCrd(data));
  for (const { data, source } of crds) {
    const missing = NEEDED.find((path) => !valueAt(data, path));
    if (!missing) continue;
    const place = locate(tree, below(source, ...missing));
    fail('no-crds', `this CRD has no ${formatPath(missing)}`, { ...place, hint: 'Give the whole CRD, not a patch.' });
  }
  return crds.map(({ data }) => mapAt(data, ['spec']));
}

/**
 * The kinds that any file of the repository defines, whether or not a cluster applies it. A kind that two files define
 * differently is left out. Nothing that is wrong with these files is a fault: no one asked for them to be read.
 */
export function findCrds(graph: Graph): ReadonlyMap<string, CustomKind> {
  const isOpen = (folder: string): boolean => !/(?:^|\/)(?:\.[^/]+|node_modules)$/.test(folder);
  const files = graph.node('YAML files', [], (tree) =>
    (orNothing(() => [...walkFiles(tree, '.', isOpen)]) ?? []).filter(isYamlFile),
  );
  const found = files
    .map((file) => graph.node(`CRDs in ${file}`, [], (tree) => orNothing(() => crdSpecsIn(tree, file)) ?? []))
    .filter((specs) => specs.length > 0);
  return graph.node('CRDs', found, () => {
    const specs = new Map<string, Readonly<DataMap> | undefined>();
    for (const spec of found.flat()) {
      const { key } = customKind(spec);
      specs.set(key, !specs.has(key) || isDeepStrictEqual(specs.get(key), spec) ? spec : undefined);
    }
    return new Map([...specs].flatMap(([key, spec]) => (spec ? [[key, customKind(spec)]] : [])));
  });
}
