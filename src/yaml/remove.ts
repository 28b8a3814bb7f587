import { type DocumentPath, refuseAlias, refuseUnsafe, spliceValue } from './edit.js';
import { contentEnd, endOfLine, isBlock } from './layout.js';
import { replaceValue } from './replace.js';
import { parseSpans, placeOf, rangeOf, type SpannedYaml } from './spans.js';

/** The line break before a dash that only blanks and lines of comment follow. */
const LAST_DASH = /(?:\r\n?|\n) *-(?:\s|#.*[\r\n])*$/;

/** Takes an item out of a list that is a map's value. In a block, the other items keep their text and comments. */
export function removeItem(yaml: SpannedYaml, list: DocumentPath, index: number): SpannedYaml {
  const place = placeOf(yaml, list.document, list.path);
  const items = place?.span.value;
  if (!place || !Array.isArray(items)) return refuseUnsafe(yaml);
  if (place.alias) refuseAlias(yaml, list, place);
  const rest = items.toSpliced(index, 1);
  const item = place.span.children[index];
  if (rest.length === 0 || !item || !isBlock(yaml, place.span)) return replaceValue(yaml, list, rest);
  const start = yaml.text.slice(0, item.from).search(LAST_DASH);
  if (start < 0) refuseUnsafe(yaml);
  return spliceValue(yaml, { start, end: endOfLine(yaml, contentEnd(yaml, item)), text: '' }, list, rest);
}

/** Takes a document out of a stream, with its `---` and its comments. The others keep their text. */
export function removeDocument(yaml: SpannedYaml, document: number): SpannedYaml {
  const root = yaml.roots[document] ?? refuseUnsafe(yaml);
  const [content] = rangeOf(yaml, root);
  const marks = Array.from(yaml.text.matchAll(/^---(?=\s|$)/gm), ({ index }) => index);
  const start = marks.findLast((mark) => mark < content) ?? 0;
  const end = marks.find((mark) => mark > content) ?? yaml.text.length;
  const after = parseSpans(yaml.text.slice(0, start) + yaml.text.slice(end), yaml.file);
  const written = (documents: readonly unknown[]): string => JSON.stringify(documents.filter((data) => data !== null));
  return written(after.documents) === written(yaml.documents.toSpliced(document, 1)) ? after : refuseUnsafe(yaml);
}
