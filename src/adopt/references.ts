// The paths that a kustomization file names.
import { posix } from 'node:path';
import { type DataPath, forEachText, listAt } from '../base/data.js';
import { KUSTOMIZATION_FILE_NAMES } from '../kustomize/kustomization-file.js';
import { type FileTree, joinPath, relativePath } from '../workspace/tree/tree.js';
import { type ScalarEdit, setScalars } from '../yaml/edit.js';
import { insertValue } from '../yaml/insert.js';
import type { SpannedYaml } from '../yaml/spans.js';

const PATH_FIELD =
  /^(?:(?:resources|bases|components|crds|configurations|generators|transformers|validators|patchesStrategicMerge)\.\d+|(?:patches|patchesJson6902|replacements)\.\d+\.path|(?:configMap|secret)Generator\.\d+\.(?:(?:files|envs)\.\d+|env)|openapi\.path)$/;

export function kustomizationFileIn(tree: FileTree, folder: string): string | undefined {
  return KUSTOMIZATION_FILE_NAMES.map((name) => joinPath(folder, name)).find((file) => tree.kind(file) === 'file');
}

/** Keeps the paths of a kustomization file right when files move. `moved` gives each path's new place. */
export function withMovedPaths(yaml: SpannedYaml, oldFile: string, moved: (path: string) => string): SpannedYaml {
  const [from, to] = [posix.dirname(oldFile), posix.dirname(moved(oldFile))];
  const edits: ScalarEdit[] = [];
  for (const [document, data] of yaml.documents.entries()) {
    forEachText(data, (text: string, path: DataPath, inKey: boolean) => {
      // A generator's file may be written `key=path`. A URL or an inline patch never starts with `..`.
      const [, key = '', written] = /^([^=/\n]+=)?((?:\.\/)?\.\.(?:\/.*)?)$/.exec(text) ?? [];
      if (inKey || written === undefined || !PATH_FIELD.test(path.join('.'))) return;
      const target = moved(joinPath(from, written));
      if (target !== joinPath(to, written))
        edits.push({ document, path: [...path], value: key + relativePath(to, target) });
    });
  }
  return edits.length > 0 ? setScalars(yaml, edits).yaml : yaml;
}

/** Adds an item to the end of a list in a file of one document. */
export function withItem(yaml: SpannedYaml, list: DataPath, item: unknown): SpannedYaml {
  const document = yaml.documents.findIndex((data) => data !== null);
  return insertValue(yaml, { document, path: [...list, listAt(yaml.documents[document], list).length] }, item, {
    literalBlocks: true,
  });
}
