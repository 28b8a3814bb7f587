import type { KubeObject } from '../kubernetes/object.js';

const VALUE = String.raw`["']?: *["']?((?:<<.{0,200}?>>|\$\{.{0,200}?\}|\{\{.{0,200}?\}\}|[\w.-])+)`;
const NAME = new RegExp(String.raw`\bname${VALUE}`, 'g');
const NAMESPACE = new RegExp(String.raw`\bnamespace${VALUE}`, 'g');
const EXPRESSIONS = /(?:<<|\$\{|\{\{).*(?:>>|\})/;

/** Whether a name with variables or expressions in it may come out as `name`. */
function mayBe(written: string, name: string): boolean {
  const [start = '', end] = written.split(EXPRESSIONS);
  return end === undefined ? name === written : name.startsWith(start) && name.endsWith(end);
}

const valuesOf = (key: RegExp, text: string): string[] => Array.from(text.matchAll(key), ([, value = '']) => value);

/** The objects that some keys refer to, in YAML that is read as plain text since it may be broken or a template. */
export class NamesUnder {
  /** A key's line, and the lines that belong to it or hold a template's expression. */
  private readonly blocks: RegExp;
  private readonly whole = new Set<string>();
  /** Such a name could be that of many objects, so the namespaces that its text has count too. */
  private readonly partial: { readonly written: string; readonly namespaces: readonly string[] }[] = [];

  /** `keys` are separated by `|`. Without `allowsAny`, a name that is one expression is passed over. */
  constructor(
    keys: string,
    private readonly allowsAny: boolean,
  ) {
    this.blocks = new RegExp(String.raw`^( *)(?! ).*(?:${keys}).*(?:\r?\n(?:\1[ -]| *(?:<<|\{\{)|(?=\r?\n)).*)*`, 'gm');
  }

  addFrom(text: string): void {
    let namespaces: string[] | undefined;
    for (const written of (text.match(this.blocks) ?? []).flatMap((block) => valuesOf(NAME, block))) {
      if (!EXPRESSIONS.test(written)) this.whole.add(written);
      else if (this.allowsAny || written.replace(EXPRESSIONS, '') !== '') {
        namespaces ??= [...new Set(valuesOf(NAMESPACE, text))];
        this.partial.push({ written, namespaces });
      }
    }
  }

  mayInclude(name: string, { metadata: { namespace } }: KubeObject): boolean {
    const mayBeIn = (namespaces: readonly string[]): boolean =>
      !namespace || namespaces.length === 0 || namespaces.some((written) => mayBe(written, namespace));
    return this.whole.has(name) || this.partial.some((one) => mayBe(one.written, name) && mayBeIn(one.namespaces));
  }
}
