import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../base/sha256.js';
import { printableUrl } from '../base/url.js';
import { type Diagnostic, diagnosticsOf, error, orNothing, warning } from '../diagnostics/diagnostic.js';
import type { Fetcher } from '../fetch/fetcher.js';
import { parsePublished, publishedPath } from '../kubernetes/schema/published.js';
import type { Schema } from '../kubernetes/schema/schema.js';
import { cacheFolder } from '../tools/cache.js';
import { joinPath, readText } from '../workspace/tree/tree.js';
import { writeFiles } from '../workspace/tree/write.js';
import type { InputPath } from './inputs.js';

/** With `--fetch`, a copy that is older than this is fetched again. */
const FRESH_MS = 24 * 60 * 60 * 1000;
/** The root of a checkout of fluxcd/flux-schema will do for its catalogue. */
const ROOTS = ['.', 'catalog/latest'];

export function isUrl(source: string): boolean {
  return /^[a-z]+:\/\//i.test(source);
}

/** The folders and URLs of `--schemas`. The first that has a kind wins. */
export class Catalogues {
  readonly #sources: readonly (InputPath | string)[];
  /** By the URL of the schema. Empty if the catalogue does not have it. */
  readonly #downloads = new Map<string, string | undefined>();
  readonly #faults = new Map<unknown, readonly Diagnostic[]>();
  #fetcher: Fetcher | undefined;

  constructor(sources: readonly (InputPath | string)[]) {
    this.#sources = sources;
    for (const source of sources) {
      if (typeof source === 'string' || source.tree.kind(source.path) === 'directory') continue;
      const hint = 'Name a folder of GROUP/KIND_VERSION.json files, or a URL.';
      this.#faults.set(source, [
        error('no-schemas', `there is no folder of schemas at ${source.path}`, { ...source.namedAt?.(), hint }),
      ]);
    }
  }

  get diagnostics(): Diagnostic[] {
    return [...this.#faults.values()].flat();
  }

  get hasUrls(): boolean {
    return this.#sources.some((source) => typeof source === 'string');
  }

  /** Gets the kinds' schemas ready for `find`. Unless `mayFetch`, only what an earlier run cached is at hand. */
  async prepare(kinds: readonly { apiVersion: string; kind: string }[], mayFetch = false): Promise<void> {
    if (mayFetch) this.#fetcher ??= new (await import('../fetch/fetcher.js')).Fetcher({ online: true });
    await Promise.all(kinds.map(({ apiVersion, kind }) => this.#prepare(apiVersion, kind, this.#fetcher)));
  }

  async #prepare(apiVersion: string, kind: string, fetcher: Fetcher | undefined): Promise<void> {
    const path = publishedPath(apiVersion, kind);
    if (!path) return;
    for (const source of this.#sources) {
      if (typeof source === 'string' && !this.#downloads.has(urlOf(source, path)))
        this.#downloads.set(urlOf(source, path), await this.#download(source, urlOf(source, path), fetcher));
      if (this.#read(source, path)) return;
    }
  }

  find(apiVersion: string, kind: string): Schema | undefined {
    const path = publishedPath(apiVersion, kind);
    if (!path) return undefined;
    for (const source of this.#sources) {
      try {
        const found = this.#read(source, path);
        if (found) return parsePublished(found.text, found.origin);
      } catch (caught) {
        this.#faults.set(path, diagnosticsOf(caught));
      }
    }
    return undefined;
  }

  #read(source: InputPath | string, path: string): { text: string; origin: string } | undefined {
    if (typeof source === 'string') {
      const text = this.#downloads.get(urlOf(source, path));
      return text ? { text, origin: printableUrl(urlOf(source, path)) } : undefined;
    }
    const origin = ROOTS.map((root) => joinPath(source.path, root, path)).find(
      (file) => source.tree.kind(file) === 'file',
    );
    return origin === undefined ? undefined : { text: readText(source.tree, origin) ?? '', origin };
  }

  async #download(source: string, url: string, fetcher: Fetcher | undefined): Promise<string | undefined> {
    const file = join(cacheFolder('schemas'), sha256(url));
    const cachedAt = statSync(file, { throwIfNoEntry: false })?.mtimeMs;
    if (cachedAt !== undefined && (!fetcher || Date.now() - cachedAt < FRESH_MS)) return readFileSync(file, 'utf8');
    if (!fetcher) {
      const hint = 'Run "fleetwright check --fetch". Later runs use what it has cached.';
      this.#faults.set(source, [
        warning('schemas-not-fetched', `the schemas at ${printableUrl(source)} were not fetched`, { hint }),
      ]);
      return undefined;
    }
    // One fault is enough for a catalogue that cannot be reached.
    if (this.#faults.has(source)) return undefined;
    try {
      const text = new TextDecoder().decode(await fetcher.fileIfAny(url));
      if (text) parsePublished(text, printableUrl(url));
      // A cache that cannot be written only costs another download.
      orNothing(() => writeFiles([{ path: file, content: text }]));
      return text;
    } catch (caught) {
      const hint = 'Check the address and the network. Until then, its kinds have no schema.';
      this.#faults.set(source, [
        error('fetch-failed', `cannot read the schemas at ${printableUrl(source)}: ${reasonOf(caught, url)}`, { hint }),
      ]);
      return undefined;
    }
  }
}

function urlOf(source: string, path: string): string {
  return `${source.replace(/\/+$/, '')}/${path}`;
}

function reasonOf(caught: unknown, url: string): string {
  return (diagnosticsOf(caught)[0]?.message ?? '').replace(`cannot fetch ${printableUrl(url)}: `, '');
}
