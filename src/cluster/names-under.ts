const NAME = /\bname["']?: *["']?((?:<<.*?>>|\$\{.*?\}|[\w.-])+)/g;
const EXPRESSIONS = /(?:<<|\$\{).*(?:>>|\})/;

/** The objects that some keys refer to, in YAML that is read as plain text since it may be broken or a template. */
export class NamesUnder {
  /** A key's line, and the lines that belong to it or hold a template's expression. */
  private readonly blocks: RegExp;
  private readonly whole = new Set<string>();
  /** What comes before and after the variables or expressions, in a name that has any. */
  private readonly partial: [start: string, end: string][] = [];

  /** `keys` are separated by `|`. */
  constructor(keys: string) {
    this.blocks = new RegExp(String.raw`^( *)(?! ).*(?:${keys}).*(?:\r?\n(?:\1[ -]| *<<|(?=\r?\n)).*)*`, 'gm');
  }

  addFrom(text: string): void {
    for (const [block] of text.matchAll(this.blocks)) {
      for (const [, name = ''] of block.matchAll(NAME)) {
        const [start = '', end] = name.split(EXPRESSIONS);
        if (end === undefined) this.whole.add(name);
        else this.partial.push([start, end]);
      }
    }
  }

  /** `least` is how many characters of a name must be written out for it to count. */
  mayInclude(name: string, least = 0): boolean {
    return (
      this.whole.has(name) ||
      this.partial.some(
        ([start, end]) => start.length + end.length >= least && name.startsWith(start) && name.endsWith(end),
      )
    );
  }
}
