import type * as z from 'zod';
import { stringAt, valueAt } from '../../base/data.js';
import { type Diagnostic, diagnosticsOf, error } from '../../diagnostics/diagnostic.js';
import { type FileTree, readText } from '../../workspace/tree/tree.js';
import { below, type SourceRef } from '../../yaml/locate.js';
import { parseYaml } from '../../yaml/parse.js';
import { Report } from '../report.js';
import { schemaFaults } from './issues.js';
import { salvage } from './salvage.js';

/** One document of a project file. */
export interface ResourceDocument<Resource> {
  /** Missing if the document is too broken to use. With errors, it is what remains without the faulty fields. */
  readonly resource?: Resource;
  /** As parsed, for reading what can be read of a broken one. */
  readonly data: unknown;
  readonly source: SourceRef;
  readonly diagnostics: readonly Diagnostic[];
}

/** Reads and checks each document of a file. A file that does not parse gives one document, with that error. */
export function readResources<Resource>(
  tree: FileTree,
  file: string,
  schema: z.ZodType<Resource>,
): ResourceDocument<Resource>[] {
  const { revision } = tree;
  let documents: unknown[];
  try {
    documents = parseYaml(readText(tree, file) ?? '', file, 'verbatim');
  } catch (caught) {
    return [
      unusable(
        file,
        diagnosticsOf(caught).map((diagnostic) => ({ file, ...diagnostic, ...(revision && { revision }) })),
      ),
    ];
  }
  return documents.flatMap((data, document) =>
    data === null ? [] : [checkDocument(tree, data, { file, document, path: [], ...(revision && { tree }) }, schema)],
  );
}

/** Reads a file that must hold exactly one document. */
export function readResource<Resource>(
  tree: FileTree,
  file: string,
  schema: z.ZodType<Resource>,
): ResourceDocument<Resource> {
  const [first, second] = readResources(tree, file, schema);
  if (!first) {
    const hint = 'Write the resource in it, or remove the file.';
    return unusable(file, [error('empty-file', `${file} holds no document`, { file, line: 1, hint })]);
  }
  if (!second) return first;
  const report = new Report(tree);
  report.error('several-documents', `${file} holds more than one document`, {
    at: second.source,
    hint: 'Keep one, and move each other to a file of its own.',
  });
  return { ...first, diagnostics: [...first.diagnostics, ...report.diagnostics] };
}

function unusable(file: string, diagnostics: readonly Diagnostic[]): ResourceDocument<never> {
  return { data: undefined, source: { file, document: 0, path: [] }, diagnostics };
}

function checkDocument<Resource>(
  tree: FileTree,
  data: unknown,
  source: SourceRef,
  schema: z.ZodType<Resource>,
): ResourceDocument<Resource> {
  // Generating a parser for each schema costs more than it saves in one run.
  const parsed = schema.safeParse(data, { jitless: true });
  if (parsed.success) return { resource: parsed.data, data, source, diagnostics: [] };

  const all = schemaFaults(schema, data);
  // In a document of another kind, every other fault follows from that one.
  const wrongKind = all.filter(({ code, path }) => code === 'invalid-field' && path.join() === 'kind');
  const report = new Report(tree);
  for (const { code, message, hint, path } of wrongKind.length > 0 ? wrongKind : all) {
    const sensitive = path.includes('values') || path.includes('default');
    report.error(code, message, { at: below(source, ...path), onKey: code === 'unknown-key', hint, sensitive });
  }
  return { resource: salvage(schema, data), data, source, diagnostics: report.diagnostics };
}

/** The name in a document that may be broken. */
export function nameIn({ data }: ResourceDocument<unknown>): string | undefined {
  const name = valueAt(data, ['metadata', 'name']);
  return typeof name === 'number' ? String(name) : stringAt(data, ['metadata', 'name']);
}
