import { type DataMap, type DataPath, isMap } from '../base/data.js';
import { error, FleetwrightError, fail } from '../diagnostics/diagnostic.js';
import { type FileTree, joinPath, readText } from '../workspace/tree/tree.js';
import { below, locate, type SourceRef } from '../yaml/locate.js';
import { parseLenientYaml, parseYaml } from '../yaml/parse.js';
import type { Files } from './files.js';
import { KUSTOMIZATION_SHAPE, type Kustomization } from './kustomization.js';
import type { BuildOptions } from './model.js';
import { type Decoding, decode, type Shape } from './shape.js';

export const KUSTOMIZATION_FILE_NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'] as const;

export function isKustomizationFile(path: string): boolean {
  return (KUSTOMIZATION_FILE_NAMES as readonly string[]).includes(path.slice(path.lastIndexOf('/') + 1));
}

/** One folder's kustomization. */
export interface Layer {
  readonly folder: string;
  readonly file: string;
  readonly kustomization: Kustomization;
  /** Where a field of the kustomization was written. */
  readonly source: (...path: DataPath) => SourceRef;
}

export function findKustomizationFile(tree: Pick<FileTree, 'kind'>, folder: string): string | undefined {
  const paths = KUSTOMIZATION_FILE_NAMES.map((name) => (folder === '.' ? name : `${folder}/${name}`));
  const [file, second] = paths.filter((path) => tree.kind(path) === 'file');
  if (second !== undefined) {
    fail('invalid-kustomization', `${folder} has more than one kustomization file`, {
      file: second,
      hint: `Keep either this one or ${file}.`,
    });
  }
  return file;
}

/** A kustomization file's content, not yet checked. */
export function readKustomizationData(tree: FileTree, file: string): DataMap {
  const text = readText(tree, file) ?? '';
  const data = parseLenientYaml(text, file);
  if (isMap(data)) return data;
  if (data === null) {
    if (parseYaml(text, file).every((document) => document === null)) return {};
    fail('invalid-kustomization', 'the first document of this file is empty, and kustomize reads no other', {
      file,
      line: 1,
      hint: 'Remove the extra "---". Flux would apply nothing from here, and prune what it applied before.',
    });
  }
  return fail('invalid-kustomization', 'a kustomization file must be a map', {
    file,
    line: 1,
    hint: 'Start it with a field such as "resources:".',
  });
}

export function readLayer(files: Files, folder: string): Layer {
  return files.once(`layer ${folder}`, (own) => {
    const file = findKustomizationFile(own, folder);
    if (file === undefined) {
      if (own.kind(folder) === undefined) own.refuseMissing(folder);
      fail('missing-kustomization', `${folder} has no kustomization.yaml`, {
        hint: 'Add one to that folder, or list its files one by one.',
      });
    }
    const source = (...path: DataPath): SourceRef => ({ file, document: 0, path });
    return checkedLayer(own.tree, { folder, file, source }, readKustomizationData(own.tree, file), false);
  });
}

/** The layer of a kustomization given as data, which is read as loosely as Flux reads a top-level file. */
export function givenLayer(files: Files, folder: string, { kustomization, sources = {} }: BuildOptions): Layer {
  const file = findKustomizationFile(files, folder) ?? joinPath(folder, KUSTOMIZATION_FILE_NAMES[0]);
  const source = (...path: DataPath): SourceRef => {
    const [entry, whole] = [sources[`${path[0]}/${path[1]}`], sources[`${path[0]}`]];
    if (entry) return below(entry, ...path.slice(2));
    return whole ? below(whole, ...path.slice(1)) : { file, document: 0, path };
  };
  return checkedLayer(files.tree, { folder, file, source }, kustomization, true);
}

export function decodeSettings(
  tree: FileTree,
  source: Layer['source'],
  data: unknown,
  shape: Shape,
  rules: Omit<Decoding, 'faults'>,
): unknown {
  const decoding: Decoding = { ...rules, faults: [] };
  const decoded = decode(data, shape, decoding);
  if (decoding.faults.length === 0) return decoded;
  throw new FleetwrightError(
    decoding.faults.map(({ path, message, hint }) =>
      error('invalid-kustomization', message, {
        ...locate(tree, source(...path), 'key'),
        hint,
      }),
    ),
  );
}

const API_VERSIONS = new Map([
  ['Kustomization', 'kustomize.config.k8s.io/v1beta1'],
  ['Component', 'kustomize.config.k8s.io/v1alpha1'],
]);

function checkedLayer(tree: FileTree, place: Omit<Layer, 'kustomization'>, data: unknown, loose: boolean): Layer {
  const rules = { dropsUnknownFields: loose, convertsScalars: loose };
  const kustomization = decodeSettings(tree, place.source, data, KUSTOMIZATION_SHAPE, rules) as Kustomization;
  const refuse = (field: string, message: string, hint: string): never =>
    fail('invalid-kustomization', message, { ...locate(tree, place.source(field)), hint });

  const { apiVersion, kind: givenKind, ...settings } = kustomization;
  const kind = givenKind || 'Kustomization';
  const expected = API_VERSIONS.get(kind);
  if (!expected) refuse('kind', `a kustomization file cannot be of kind ${kind}`, 'Use Kustomization or Component.');
  if (apiVersion && apiVersion !== expected) {
    const hint = apiVersion.includes('fluxcd') ? 'A Flux Kustomization needs another file name.' : 'Correct it.';
    refuse('apiVersion', `the apiVersion of a ${kind} file must be ${expected}`, hint);
  }
  if (Object.values(settings).every((value) => value === '')) {
    refuse('kind', `${place.file} is empty`, 'List its resources, or write "resources: []".');
  }
  for (const field of ['helmCharts', 'helmChartInflationGenerator'] as const) {
    if (kustomization[field]?.length) refuse(field, `Flux does not run ${field}`, 'Use a HelmRelease instead.');
  }
  return { ...place, kustomization };
}
