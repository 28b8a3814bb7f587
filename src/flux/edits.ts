import { posix } from 'node:path';
import { type DataMap, type DataPath, isMap, listAt, stringAt, valueAt } from '../base/data.js';
import { fail } from '../diagnostics/diagnostic.js';
import { suggest } from '../diagnostics/wording.js';
import { findKustomizationFile, readKustomizationData } from '../kustomize/kustomization-file.js';
import { type FileTree, walkFiles } from '../workspace/tree/tree.js';
import { isYamlFile } from '../yaml/file-name.js';
import { toJson } from '../yaml/json.js';

/** The fields of a Flux Kustomization's spec that `editKustomization` reads. */
export const EDIT_FIELDS = [
  'targetNamespace',
  'namePrefix',
  'nameSuffix',
  'patches',
  'patchesStrategicMerge',
  'patchesJson6902',
  'components',
  'ignoreMissingComponents',
  'images',
  'buildMetadata',
] as const;

export interface TopLevel {
  readonly kustomization: Readonly<DataMap>;
  /** The folder has no kustomization file, so any file added below it counts. */
  readonly generated: boolean;
}

/** The folder's kustomization file, or the one that Flux generates where there is none. */
export function findOrGenerate(tree: FileTree, folder: string): TopLevel {
  if (tree.kind(folder) !== 'directory') refuseMissing(tree, folder);
  const file = findKustomizationFile(tree, folder);
  if (file !== undefined) {
    const kustomization = readKustomizationData(tree, file);
    // Flux adds this so that kustomize does not refuse the file as empty.
    const filler = listAt(kustomization, ['resources']).length === 0 && { buildMetadata: ['originAnnotations'] };
    return { kustomization: { ...kustomization, ...filler }, generated: false };
  }
  const resources: string[] = [];
  const add = (path: string): number => resources.push(`./${folder === '.' ? path : path.slice(folder.length + 1)}`);
  const isPlainFolder = (path: string): boolean => {
    const takenWhole = findKustomizationFile(tree, path) !== undefined;
    if (takenWhole) add(path);
    return !takenWhole;
  };
  for (const path of walkFiles(tree, folder, isPlainFolder)) if (isYamlFile(path)) add(path);
  return { kustomization: resources.length > 0 ? { resources } : { namespace: '_placeholder' }, generated: true };
}

function refuseMissing(tree: FileTree, folder: string): never {
  if (tree.kind(folder) === 'file') {
    fail('path-not-found', `the path ${folder} is a file`, {
      hint: 'Flux builds folders: give the one that holds it.',
    });
  }
  let missing = folder;
  while (tree.kind(posix.dirname(missing)) === undefined) missing = posix.dirname(missing);
  const siblings = tree.list(posix.dirname(missing)).flatMap(({ name, kind }) => (kind === 'directory' ? name : []));
  return fail('path-not-found', `the path ${folder} is not in its source`, {
    hint: `${suggest(posix.basename(missing), siblings, 'folders there')} Paths start at the source's root, and ignored files are absent.`,
  });
}

export interface Edited {
  readonly kustomization: Readonly<DataMap>;
  /** The spec's field behind each entry that it set, by `field` or `field/index`. */
  readonly fromSpec: ReadonlyMap<string, DataPath>;
}

export interface EditContext {
  readonly exists: (pathFromFolder: string) => boolean;
  /** From Flux 2.9.4, an image of the spec merges with the file's of that name, where it used to replace it. */
  readonly mergesImages: boolean;
}

/** An item for one of the kustomization's lists. By default it goes last. */
interface Entry {
  readonly value: unknown;
  readonly at?: number;
}

/** Flux builds no overlay: it writes the spec's settings into the top-level kustomization. */
export function editKustomization(top: Readonly<DataMap>, spec: Readonly<DataMap>, context: EditContext): Edited {
  const kustomization = { ...top };
  const fromSpec = new Map<string, DataPath>();
  const replace = (field: string, specField = field): void => {
    const value = spec[specField];
    if (!value || (Array.isArray(value) && value.length === 0)) return;
    kustomization[field] = value;
    fromSpec.set(field, [specField]);
  };
  const add = (field: string, entryOf: (item: unknown, list: readonly unknown[]) => Entry | undefined): void => {
    if (!Array.isArray(spec[field] ?? [])) {
      fail('invalid-kustomization', `spec.${field} is not a list`, { hint: 'Start each of its entries with "- ".' });
    }
    const existing = kustomization[field] ?? [];
    if (!Array.isArray(existing)) return; // The engine reports that.
    const list = [...existing];
    for (const [index, item] of listAt(spec, [field]).entries()) {
      const { value, at = list.length } = entryOf(item, list) ?? {};
      if (value === undefined) continue;
      list[at] = value;
      kustomization[field] = list;
      fromSpec.set(`${field}/${at}`, [field, index]);
    }
  };

  replace('namespace', 'targetNamespace');
  replace('namePrefix');
  replace('nameSuffix');
  replace('buildMetadata');
  const targeted = (item: unknown, patch: unknown): Entry => ({
    value: { patch, target: valueAt(item, ['target']) ?? null },
  });
  add('patches', (item) => targeted(item, valueAt(item, ['patch']) ?? null));
  add('patchesStrategicMerge', (item) => ({ value: toJson(item) }));
  add('patchesJson6902', (item) => targeted(item, toJson(listAt(item, ['patch']))));
  add('components', (item) => {
    const path = localComponent(item);
    return spec.ignoreMissingComponents === true && !context.exists(path) ? undefined : { value: path };
  });
  add('images', (item, list) => imageEntry(item, list, context.mergesImages));
  return { kustomization, fromSpec };
}

function localComponent(component: unknown): string {
  const path = String(component);
  if (!/^(?:\/|git::|gh:|git@|github\.com[:/]|(?:ssh|https?|file):\/\/)/i.test(path)) return path;
  return fail('invalid-kustomization', 'an entry of spec.components is not a local, relative path', {
    hint: 'Give each component as a path from spec.path.',
  });
}

function imageEntry(image: unknown, list: readonly unknown[], merges: boolean): Entry {
  const at = list.findIndex((other) => stringAt(other, ['name']) === stringAt(image, ['name']));
  if (at < 0) return { value: image };
  const earlier = list[at];
  if (!merges || !isMap(earlier) || !isMap(image)) return { value: image, at };
  const { newTag = null, digest = null } = image.newTag || image.digest ? image : earlier;
  return { value: { ...earlier, newName: image.newName || earlier.newName || null, newTag, digest }, at };
}
