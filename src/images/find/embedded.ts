import { type DataPath, isCollection, listAt, mapAt, stringAt, valueAt, withValueAt } from '../../base/data.js';
import { orNothing } from '../../diagnostics/diagnostic.js';
import { isYamlFile } from '../../yaml/file-name.js';
import { parseYaml } from '../../yaml/parse.js';

/** In a path, the step from a text into the YAML that it holds. The number of a document follows. */
export const IN_TEXT = '|';

const MAY_HOLD_IMAGES = /image|repository|\/[\w.-]+[:@]/i;
const IMAGE_LINE = /^[ -]*image:\s/m;
const PATCH_LISTS = ['patches', 'patchesJson6902', 'patchesStrategicMerge'];

/** A patch that is written within another object. */
export interface InlinePatch {
  /** The list and the index of its entry, as in `patches.0`. */
  readonly label: string;
  readonly path: DataPath;
  readonly target: unknown;
}

/**
 * A copy of an object in which each text that holds YAML (an inline patch, or a file in a ConfigMap or in Helm values)
 * is replaced by a map from `IN_TEXT` to its documents, so that a path leads into it as into any other value.
 */
export function openTexts(object: unknown): unknown {
  const kind = stringAt(object, ['kind']);
  const files = kind === 'ConfigMap' ? Object.keys(mapAt(object, ['data'])) : [];
  const opened = files.flatMap((key) => {
    const text = stringAt(object, ['data', key]) ?? '';
    const documents = /:\s/.test(text) && MAY_HOLD_IMAGES.test(text) && documentsOf(text);
    return documents ? [[key, documents]] : [];
  });
  if (opened.length > 0)
    return withValueAt(object, ['data'], { ...mapAt(object, ['data']), ...Object.fromEntries(opened) });
  const inValues = kind === 'HelmRelease' ? yamlTextsIn(valueAt(object, ['spec', 'values']), ['spec', 'values']) : [];
  return [...inlinePatches(object).map(({ path }) => path), ...inValues].reduce((whole: unknown, path) => {
    const documents = documentsOf(stringAt(whole, path) ?? '');
    return documents ? withValueAt(whole, path, documents) : whole;
  }, object);
}

/** The documents of an opened text, with their paths. Anything else is its own only document. */
export function documentsAt(object: unknown, path: DataPath): { path: DataPath; data: unknown }[] {
  const documents = valueAt(object, [...path, IN_TEXT]);
  if (!Array.isArray(documents)) return [{ path, data: valueAt(object, path) }];
  return documents.map((data, index) => ({ path: [...path, IN_TEXT, index], data }));
}

/** Those of a kustomization, a Flux Kustomization and a HelmRelease's post-renderers. */
export function inlinePatches(object: unknown): InlinePatch[] {
  return kustomizeBlocks(object).flatMap((block) =>
    PATCH_LISTS.flatMap((list) =>
      listAt(object, [...block, list]).map((entry, index) => ({
        label: [...block.slice(1, 3), list, index].join('.'),
        path: [...block, list, index, ...(list === 'patchesStrategicMerge' ? [] : ['patch'])],
        target: valueAt(entry, ['target']),
      })),
    ),
  );
}

/** Where an object has the fields of a kustomization, such as `images` and `patches`. */
export function kustomizeBlocks(object: unknown): DataPath[] {
  const kind = stringAt(object, ['kind']);
  if (kind === 'Kustomization' || kind === 'Component' || kind === undefined) return [[], ['spec']];
  if (kind !== 'HelmRelease') return [];
  return listAt(object, ['spec', 'postRenderers']).map((_, index) => ['spec', 'postRenderers', index, 'kustomize']);
}

/** Charts take YAML as text: the files of their ConfigMaps under the files' names, and extra containers or objects. */
function yamlTextsIn(value: unknown, at: DataPath): DataPath[] {
  const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(mapAt(value, []));
  return entries.flatMap(([key, child]) => {
    if (typeof child !== 'string') return isCollection(child) ? yamlTextsIn(child, [...at, key]) : [];
    return (isYamlFile(String(key)) ? MAY_HOLD_IMAGES : IMAGE_LINE).test(child) ? [[...at, key]] : [];
  });
}

function documentsOf(text: string): object | undefined {
  const documents = text.includes(':') ? orNothing(() => parseYaml(text, undefined, 'verbatim')) : undefined;
  return documents && { [IN_TEXT]: documents.map(openTexts) };
}
