import { posix } from 'node:path';
import { orNothing } from '../diagnostics/diagnostic.js';
import { findKustomizationFile, isKustomizationFile } from '../kustomize/kustomization-file.js';
import type { FileTree } from '../workspace/tree/tree.js';
import { joinPath, walkFiles } from '../workspace/tree/tree.js';
import { isYamlFile } from '../yaml/file-name.js';
import { NamesUnder } from './names-under.js';

// What a Kustomization reads is known only once it has been built. For one that could not be, this follows whatever
// its files mention. It reads them as plain text, since they may be broken, and would rather find too much.

const WORD = /[\w@+./-]+/g;
/** The value that ends a line, less a generator's `KEY=`. It may be a file's name with spaces or any letters in it. */
const LAST_VALUE = /^[ \t]*(?:- +|\w+: +)+["']?(?:[\w.-]+=)?([^"'\r\n]+)/gm;
const FLUX_PATH = /\b(path|chart)["']?\s*:\s*["']?([^\s"',}]+)/g;

export class Mentions {
  /** Paths of the tree, some of which may not exist. */
  readonly paths = new Set<string>();
  /** Every word in those files, the names of the ConfigMaps and Secrets that they use among them. */
  readonly words = new Set<string>();
  readonly holders = new NamesUnder('substituteFrom|valuesFrom', true);
  /** One whose whole name is an expression is nearly always made by the same template. */
  readonly sources = new NamesUnder('sourceRef|chartRef', false);

  constructor(private readonly tree: FileTree) {}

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

  /** Follows the paths and other objects that Flux objects name, in the text of a file or of a template. */
  addFluxObjects(text: string): this {
    this.holders.addFrom(text);
    this.sources.addFrom(text);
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
    const words = text.match(WORD) ?? [];
    for (const word of words) this.words.add(word);
    const names = namesFiles
      ? [...words, ...Array.from(text.matchAll(LAST_VALUE), ([, value = '']) => value.trim())]
      : [];
    for (const name of names) if (name !== '' && !name.startsWith('/')) this.add(joinPath(posix.dirname(file), name));
    if (text.includes('.toolkit.fluxcd.io/')) this.addFluxObjects(text);
  }

  private textOf(file: string): string {
    return new TextDecoder().decode(this.tree.read(file)).replace(/(?:^|\s)#.*/g, '');
  }
}
