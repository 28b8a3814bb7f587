import { posix } from 'node:path';
import { orNothing } from '../diagnostics/diagnostic.js';
import { findKustomizationFile, isKustomizationFile } from '../kustomize/kustomization-file.js';
import type { FileTree } from '../workspace/tree/tree.js';
import { joinPath, walkFiles } from '../workspace/tree/tree.js';
import { isYamlFile } from '../yaml/file-name.js';

// What a Kustomization reads is known only once it has been built. For one that could not be, this follows whatever
// its files mention. It reads them as plain text, since they may be broken, and would rather find too much.

const WORD = /[\w@+./-]+/g;
const FLUX_PATH = /\b(path|chart)["']?\s*:\s*["']?([^\s"',}]+)/g;
/** The line of a `substituteFrom` or `valuesFrom`, and those that belong to it or hold a template's expression. */
const HOLDER_LIST = /^( *)(?! ).*(?:substitute|values)From.*(?:\r?\n(?:\1[ -]| *<<|(?=\r?\n)).*)*/gm;
const HOLDER_NAME = /\bname["']?: *["']?((?:<<.*?>>|\$\{.*?\}|[\w.-])+)/g;
const EXPRESSIONS = /(?:<<|\$\{).*(?:>>|\})/;

export class Mentions {
  /** Paths of the tree, some of which may not exist. */
  readonly paths = new Set<string>();
  /** Every word in those files, the names of the ConfigMaps and Secrets that they use among them. */
  readonly words = new Set<string>();
  /** What comes before and after the expressions, in such a name that has any. */
  private readonly partialNames: [start: string, end: string][] = [];

  constructor(private readonly tree: FileTree) {}

  /** Whether a ConfigMap or Secret of this name may be used. */
  mayName(name: string): boolean {
    return (
      this.words.has(name) || this.partialNames.some(([start, end]) => name.startsWith(start) && name.endsWith(end))
    );
  }

  /** Follows a file, or a folder as Flux would build it. */
  add(path: string): this {
    if (this.paths.has(path)) return this;
    this.paths.add(path);
    orNothing(() => {
      const kind = this.tree.kind(path);
      if (kind === 'file') this.addFile(path);
      if (kind !== 'directory') return;
      const file = this.tree.kind(joinPath(path, 'Chart.yaml')) ? undefined : findKustomizationFile(this.tree, path);
      if (file) this.add(file);
      else this.addBelow(path);
    });
    return this;
  }

  /** Follows a path that may hold a variable or a template's expression, which could stand for any folder. */
  addPattern(written: string): this {
    const [, above = '', start] = /^(.*?\/)??([^/$<]*)(?:\$|<<)/.exec(written) ?? [];
    if (start === undefined) return this.add(joinPath(written));
    orNothing(() => {
      const folder = joinPath(above);
      if (start === '') return this.addBelow(folder);
      for (const { name } of this.tree.list(folder)) if (name.startsWith(start)) this.addBelow(joinPath(folder, name));
    });
    return this;
  }

  /** Follows the paths, ConfigMaps and Secrets that Flux objects name, in the text of a file or of a template. */
  addFluxObjects(text: string): this {
    for (const [list] of text.matchAll(HOLDER_LIST)) {
      for (const [, name = ''] of list.matchAll(HOLDER_NAME)) {
        const [start = '', end] = name.split(EXPRESSIONS);
        if (end === undefined) this.words.add(name);
        else this.partialNames.push([start, end]);
      }
    }
    for (const document of text.split(/^---/m)) {
      const applies = document.includes('kustomize.toolkit.fluxcd.io/');
      for (const [, field, written = ''] of document.matchAll(FLUX_PATH)) {
        if (field === 'path' ? !applies || written === '/' : !document.includes('helm.toolkit.fluxcd.io/')) continue;
        const path = joinPath(written);
        // Every source has a root, so that path says nothing of whether the source is this one.
        if (path === '.' && !/name["']?: *["']?flux-system["']?[\s,}]*$/m.test(document.split('sourceRef')[1] ?? ''))
          continue;
        this.addPattern(path);
        // Components are named from the path.
        for (const [word] of document.matchAll(WORD)) if (word.startsWith('../')) this.add(joinPath(path, word));
      }
    }
    return this;
  }

  private addBelow(folder: string): void {
    const isChart = this.tree.kind(joinPath(folder, 'Chart.yaml')) === 'file';
    for (const file of walkFiles(this.tree, folder, (path) => folder !== '.' || !/^\.|^node_modules$/.test(path))) {
      const isInput = isYamlFile(file) && (folder !== '.' || /^(?:kind|resources):/m.test(this.textOf(file)));
      if (isChart || isInput) this.add(file);
    }
  }

  private addFile(file: string): void {
    const text = this.textOf(file);
    const namesFiles = isKustomizationFile(file) || /^apiVersion: *builtin/m.test(text);
    for (const [word] of text.matchAll(WORD)) {
      this.words.add(word);
      if (namesFiles && !word.startsWith('/')) this.add(joinPath(posix.dirname(file), word));
    }
    if (text.includes('.toolkit.fluxcd.io/')) this.addFluxObjects(text);
  }

  private textOf(file: string): string {
    return new TextDecoder().decode(this.tree.read(file)).replace(/(?:^|\s)#.*/g, '');
  }
}
