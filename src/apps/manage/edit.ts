import { type DataMap, type DataPath, valueAt } from '../../base/data.js';
import { changeFiles, type FileChange } from '../../workspace/tree/edit.js';
import { writeFiles } from '../../workspace/tree/write.js';
import type { Workspace } from '../../workspace/workspace.js';
import { insertValue } from '../../yaml/insert.js';
import { removeKey, replaceValue } from '../../yaml/replace.js';
import { parseSpans, type SpannedYaml } from '../../yaml/spans.js';
import { describeKeyFiles, keyWrites, type SshKey } from '../secrets/ssh-key.js';
import { differingPaths } from '../values.js';

const VALUES = ['spec', 'values'];

/** A change to a project that has been checked, and not yet made. As JSON it holds no secret. */
export interface PlannedEdit {
  /** The new text of each file, by its path in the project; `null` removes it. Empty if nothing would change. */
  readonly files: Readonly<Record<string, string | null>>;
  /** The files that will keep the keys that were generated for it, each with a description in place of its text. */
  readonly keyFiles: readonly { readonly path: string; readonly about: string }[];
  /** Makes the change, and stores the private half of any key that was generated for it. Throws if a file has changed. */
  write(): void;
}

export function plannedEdit(
  { root }: Workspace,
  changes: readonly (FileChange & { readonly after: string | null })[],
  keys: readonly SshKey[] = [],
): PlannedEdit {
  return {
    files: Object.fromEntries(changes.map(({ file, after }) => [file, after])),
    keyFiles: describeKeyFiles(root, keys),
    write() {
      // Keys first: an instance must never name a key that was not kept.
      const [ignoreFile, ...keyFiles] = keyWrites(root, keys);
      if (ignoreFile) writeFiles([ignoreFile]);
      writeFiles(keyFiles);
      changeFiles(root, changes);
    },
  };
}

/** An instance file's text with other values. Only the values that differ are touched. */
export function withNewValues(text: string, file: string, before: Readonly<DataMap>, after: Readonly<DataMap>): string {
  const original = parseSpans(text, file);
  const document = original.documents.findIndex((data) => data !== null);
  const write = (yaml: SpannedYaml, changed: DataPath): SpannedYaml => {
    const written = (inValues: DataPath): unknown => valueAt(yaml.documents[document], [...VALUES, ...inValues]);
    // A map that is written as text, as in `auth: "{enabled: true}"`, is replaced whole.
    const inText = changed.findIndex((_, depth) => typeof written(changed.slice(0, depth)) === 'string');
    const path = inText < 0 ? changed : changed.slice(0, inText);
    const [target, value] = [{ document, path: [...VALUES, ...path] }, valueAt(after, path)];
    if (written(path) === undefined) return value === undefined ? yaml : insertValue(yaml, target, value);
    return value === undefined ? removeKey(yaml, target) : replaceValue(yaml, target, value);
  };
  // Removals come last, so that a block is not emptied to `{}` on the way.
  const isRemoval = (path: DataPath): number => Number(valueAt(after, path) === undefined);
  return differingPaths(before, after)
    .sort((a, b) => isRemoval(a) - isRemoval(b))
    .reduce(write, original).text;
}
