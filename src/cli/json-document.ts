import { toJson } from '../yaml/json.js';

const PIECE_LENGTH = 1 << 18;

/** One JSON document in pieces: a whole fleet can exceed the longest possible string. */
export function* jsonDocument(fields: object): Generator<string> {
  let separator = '{';
  for (const [name, value] of Object.entries(fields)) {
    if (value === undefined) continue;
    yield `${separator}\n  ${JSON.stringify(name)}: `;
    separator = ',';
    if (Array.isArray(value) && value.length > 0) yield* listPieces(value);
    else yield toJson(value, 2).replaceAll('\n', '\n  ');
  }
  yield '\n}\n';
}

function* listPieces(list: readonly unknown[]): Generator<string> {
  for (let start = 0, size = 1; start < list.length; ) {
    // Within two lists the items get the indentation that they have in the document.
    const items = toJson([list.slice(start, start + size)], 2).slice('[\n  ['.length, -'\n  ]\n]'.length);
    yield (start === 0 ? '[' : ',') + items;
    start += size;
    size = items.length < PIECE_LENGTH ? size * 2 : size;
  }
  yield '\n  ]';
}
