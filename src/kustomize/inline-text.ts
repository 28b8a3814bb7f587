import type { DataPath } from '../base/data.js';
import { remember } from '../base/remember.js';
import { type Location, placeKey } from '../diagnostics/diagnostic.js';
import { memoryTree } from '../workspace/tree/memory.js';
import { type FileTree, readText } from '../workspace/tree/tree.js';
import { locate } from '../yaml/locate.js';

const FILE = 'inline';

/** How much further a file indents the text: `whole` if the text is the file, and null if its lines are not the file's. */
type Indent = number | 'whole' | null;

/** YAML that is written as a string in another file, such as a patch in a kustomization. */
export class InlineText {
  readonly #text: string;
  #tree: FileTree | undefined;
  /** By the place of the string. */
  readonly #indents = new Map<string, Indent>();

  constructor(text: string) {
    this.#text = text;
  }

  /** The place of a field in the file, given that of the string. Only a `|` block keeps its lines. */
  locate(tree: FileTree, outer: Location, document: number, path: DataPath, part: 'key' | 'value'): Location {
    const indent = remember(this.#indents, placeKey(outer), () => this.#indentAt(tree, outer));
    if (indent === null) return outer;
    if (indent === 'whole') return { ...outer, ...locate(tree, { file: outer.file ?? '', document, path }, part) };
    this.#tree ??= memoryTree({ [FILE]: this.#text });
    const { line, column = 1 } = locate(this.#tree, { file: FILE, document, path }, part);
    return line ? { ...outer, line: (outer.line ?? 0) + line, column: column + indent } : outer;
  }

  #indentAt(tree: FileTree, { file, line, column }: Location): Indent {
    if (!file || !line || !column) return null;
    const first = this.#text.split('\n').findIndex((text) => text.trim() !== '');
    const content = readText(tree, file) ?? '';
    if (content === this.#text) return 'whole';
    const lines = content.split(/\r\n?|\n/, line + first + 1);
    if (lines[line - 1]?.[column - 1] !== '|') return null;
    return (lines[line + first] ?? '').search(/\S/) - (this.#text.split('\n', first + 1)[first] ?? '').search(/\S/);
  }
}
