import { type DataMap, isMap } from '../base/data.js';
import { fail } from '../diagnostics/diagnostic.js';
import { below, type SourceRef } from '../yaml/locate.js';
import { parseStyledYaml, StyledScalar } from '../yaml/styled.js';
import { eachReporting, type Files } from './files.js';
import { field, isMapNode, isNullNode, mapValues, spelling, toData } from './node.js';
import { newResource, type Resource, requireKindAndName } from './resource.js';

interface Document {
  readonly node: unknown;
  readonly source: SourceRef;
}

/** The objects of a file, parsed once per tree. */
export function fileResources(files: Files, file: string): readonly Resource[] {
  return files.once(`objects ${file}`, (own) => {
    const text = own.text(file);
    const documents = parseStyledYaml(text, file).map((node, document) => ({
      node,
      source: { file, document, path: [] },
    }));
    return resourcesOf(documents, text, (source, work) => own.at(source, work));
  });
}

/** The objects of YAML that is written inside another file. Fleets repeat such text, so it is parsed once. */
export function inlineResources(files: Files, text: string, source: SourceRef): readonly Resource[] {
  const parse = (): Resource[] => {
    const documents = parseStyledYaml(text, undefined).map((node) => ({ node, source }));
    return resourcesOf(documents, text, (_source, work) => work());
  };
  return files.at(source, () => files.once(`inline ${text}`, parse)).map((resource) => ({ ...resource, source }));
}

function resourcesOf(
  documents: readonly Document[],
  text: string,
  at: (source: SourceRef, work: () => void) => void,
): Resource[] {
  const [first] = documents;
  // A List that has a file to itself is opened in place. Any other goes through JSON, and its items go last.
  const alone = first && /^(?:Resource)?List$/.test(kindOf(first.node)) && !/\n---.*\r?\n/.test(text);
  const items = alone ? field(first.node, 'items') : undefined;
  const resources: Resource[] = [];
  let pending = first && Array.isArray(items) ? itemsOf(items, first.source) : documents;
  while (pending.length > 0) {
    const opened: Document[] = [];
    eachReporting(pending, ({ node, source }) =>
      at(source, () => {
        if (isEmpty(node)) return;
        requireKindAndName(node);
        if (kindOf(node).endsWith('List') && node.items !== undefined) opened.push(...openList(node, source));
        else resources.push(newResource(node, source));
      }),
    );
    pending = opened;
  }
  return resources;
}

function kindOf(node: unknown): string {
  return spelling(field(node, 'kind'));
}

function isEmpty(node: unknown): boolean {
  return isNullNode(node) || ((isMapNode(node) || Array.isArray(node)) && Object.keys(node).length === 0);
}

function itemsOf(items: readonly unknown[], list: SourceRef): Document[] {
  return items.map((node, index) => ({ node, source: below(list, 'items', index) }));
}

function openList(list: DataMap, source: SourceRef): Document[] {
  if (isNullNode(list.items)) return [];
  if (!Array.isArray(list.items)) {
    fail('not-a-resource', `the items of this ${kindOf(list)} are not a list`, { hint: 'Start each item with "- ".' });
  }
  return itemsOf(
    list.items.map((item) => asJsonNodes(toData(item, false))),
    source,
  );
}

function asJsonNodes(data: unknown): unknown {
  if (Array.isArray(data)) return data.map(asJsonNodes);
  if (isMap(data)) return mapValues(data, asJsonNodes);
  return new StyledScalar(String(data), typeof data === 'string' ? 'quoted' : 'plain', data);
}
