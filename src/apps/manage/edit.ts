import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { fail } from '../../diagnostics/diagnostic.js';
import type { Workspace } from '../../project/workspace.js';
import { writeFiles, writing } from '../../tree/write.js';
import { type DataMap, valueAt } from '../../yaml/data.js';
import { emitYaml } from '../../yaml/emit.js';
import { yamlLibrary } from '../../yaml/locate.js';
import { parseYaml } from '../../yaml/parse.js';
import { keyWrites, type SshKey } from '../ssh-key.js';
import { differingPaths, withValueAt } from '../values.js';

/** A change to a project that has been checked, and not yet made. As JSON it holds no secret. */
export interface PlannedEdit {
  /** The new text of each file, by its path in the project; `null` removes it. Empty if nothing would change. */
  readonly files: Readonly<Record<string, string | null>>;
  /** Makes the change, and stores the private half of any key that was generated for it. */
  write(): void;
}

export function plannedEdit(
  { root }: Workspace,
  files: PlannedEdit['files'],
  keys: readonly SshKey[] = [],
): PlannedEdit {
  return {
    files,
    write() {
      const entries = Object.entries(files).map(([path, content]) => ({ path: join(root, path), content }));
      // Keys first: an instance must never name a key that was not kept.
      const [ignoreFile, ...keyFiles] = keyWrites(root, keys);
      if (ignoreFile) writeFiles([ignoreFile]);
      writeFiles([
        ...keyFiles,
        ...entries.flatMap(({ path, content }) => (content === null ? [] : [{ path, content }])),
      ]);
      for (const { path, content } of entries) if (content === null) writing(() => rmSync(path, { force: true }));
    },
  };
}

/** An instance file's text with other values. Comments, and the way that each unchanged value is written, stay. */
export function withNewValues(text: string, file: string, before: Readonly<DataMap>, after: Readonly<DataMap>): string {
  const changed = differingPaths(before, after);
  if (changed.length === 0) return text;
  const { parseAllDocuments, parseDocument, isMap } = yamlLibrary();
  // The failsafe schema leaves every scalar as the text that it is.
  const options = { schema: 'failsafe' } as const;
  const documents = parseAllDocuments(text.replaceAll('\r\n', '\n'), options);
  const index = parseYaml(text, file, 'verbatim').findIndex((data) => data !== null);
  const document = documents[index] ?? refuse(file);
  for (const path of changed) {
    // Where the way down is not a plain map, as with `values:` and nothing after it, the value there is replaced whole.
    const blocked = path.findIndex(
      (_, depth) => !isMap(document.getIn(['spec', 'values', ...path.slice(0, depth)], true)),
    );
    const inValues = blocked < 0 ? path : path.slice(0, blocked);
    const [at, value] = [['spec', 'values', ...inValues], valueAt(after, inValues)];
    if (value === undefined) {
      document.deleteIn(at);
      continue;
    }
    const { comment } = (document.getIn(at, true) ?? {}) as { comment?: string };
    document.setIn(
      at,
      Object.assign(parseDocument(emitYaml({ value }), options).get('value', true) as object, { comment }),
    );
  }
  const edited =
    printed(() => documents.map((each) => each.toString({ lineWidth: 0, flowCollectionPadding: false })).join('')) ??
    refuse(file);

  const read = (yaml: string): unknown => parseYaml(yaml, file, 'verbatim').find((data) => data !== null);
  const expected = changed.reduce(
    (data, path) => withValueAt(data, ['spec', 'values', ...path], valueAt(after, path)),
    read(text),
  );
  if (!isDeepStrictEqual(asText(read(edited)), asText(expected))) refuse(file);
  return text.includes('\r\n') ? edited.replaceAll('\n', '\r\n') : edited;
}

/** Printing fails if the edit removed an anchor that is still used. */
function printed(print: () => string): string | undefined {
  try {
    return print();
  } catch {
    return undefined;
  }
}

/** Files are read so that a number and its text are the same value. */
function asText(data: unknown): string {
  return JSON.stringify(data, (_key, value) => (typeof value === 'object' ? value : String(value)));
}

function refuse(file: string): never {
  return fail('unsafe-edit', 'the edit would change more than was asked, so the file is left as it was', {
    file,
    hint: 'The value is shared through a YAML anchor. Edit the file by hand.',
  });
}
