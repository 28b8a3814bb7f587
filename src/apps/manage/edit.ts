import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Document } from 'yaml';
import type { Workspace } from '../../project/workspace.js';
import { writeFiles, writing } from '../../tree/write.js';
import { type DataMap, type DataPath, valueAt } from '../../yaml/data.js';
import { refuseUnsafe } from '../../yaml/edit.js';
import { emitYaml } from '../../yaml/emit.js';
import { yamlLibrary } from '../../yaml/locate.js';
import { parseSpans } from '../../yaml/spans.js';
import { keyWrites, type SshKey } from '../ssh-key.js';
import { differingPaths, withValueAt } from '../values.js';

const VALUES = ['spec', 'values'];
// The failsafe schema leaves every scalar as the text that it is.
const AS_TEXT = { schema: 'failsafe' } as const;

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
  const original = parseSpans(text, file);
  const index = original.documents.findIndex((data) => data !== null);
  // The splicing editors cannot remove a key or replace a list, so the file is printed again.
  const documents = yamlLibrary().parseAllDocuments(text.replace(/\r\n?/g, '\n'), AS_TEXT);
  for (const path of changed) setValue(documents[index] ?? refuseUnsafe(original), path, after);
  const edited = print(documents) ?? refuseUnsafe(original);

  const expected = changed.reduce(
    (data, path) => withValueAt(data, [...VALUES, ...path], valueAt(after, path)),
    original.documents[index],
  );
  if (asText(parseSpans(edited, file).documents[index]) !== asText(expected)) refuseUnsafe(original);
  return text.includes('\r\n') ? edited.replaceAll('\n', '\r\n') : edited;
}

function setValue(document: Document, path: DataPath, values: Readonly<DataMap>): void {
  const { isMap, isNode, parseDocument } = yamlLibrary();
  const nodeAt = (inValues: DataPath): unknown => document.getIn([...VALUES, ...inValues], true);
  // Where the way down is not a plain map, as with `values:` and nothing after it, the value there is replaced whole.
  const blocked = path.findIndex((_, depth) => !isMap(nodeAt(path.slice(0, depth))));
  const reached = blocked < 0 ? path : path.slice(0, blocked);
  const value = valueAt(values, reached);
  if (value === undefined) return void document.deleteIn([...VALUES, ...reached]);
  const [old, node] = [nodeAt(reached), parseDocument(emitYaml({ value }), AS_TEXT).get('value', true)];
  if (isNode(old) && isNode(node)) node.comment = old.comment;
  document.setIn([...VALUES, ...reached], node);
}

function print(documents: readonly Document[]): string | undefined {
  try {
    return documents.map((document) => document.toString({ lineWidth: 0, flowCollectionPadding: false })).join('');
  } catch {
    return undefined; // The edit removed an anchor that is still used.
  }
}

/** Files are read so that a number and its text are the same value. */
function asText(data: unknown): string {
  return JSON.stringify(data, (_key, value) => (typeof value === 'object' ? value : String(value)));
}
