import { remember } from '../base/remember.js';
import { sha256 } from '../base/sha256.js';
import { printableUrl } from '../base/url.js';
import type { FileTree } from '../workspace/tree/tree.js';
import { toJson } from '../yaml/json.js';
import type { SourceRef } from '../yaml/locate.js';
import type { KustomizeOptions, RemoteContent, RemoteEdit } from './model.js';

/** What kustomize fetches, by HTTP or git, rather than reads. */
export function isRemote(reference: string): boolean {
  return /^(?:git::)?(?:(?:https?|ssh|file):\/\/|github\.com[/:]|[a-z][a-z\d-]*@[^/:]+[/:].)/i.test(reference);
}

/** What a generator gets for a file that was not fetched. It names the URL, so that a new one changes the hash. */
export function notFetched(url: string): string {
  return `# not fetched: ${printableUrl(url)}`;
}

export function remoteEdit(source: SourceRef, ...content: unknown[]): RemoteEdit {
  return { source, text: sha256(toJson(content)) };
}

const MOUNT = /^\.remote-[\da-f]{16}(?=\/|$)/;

/** The folder of fetched content that a path lies in, if it does. */
export function mountOf(path: string): string | undefined {
  return path.startsWith('.remote-') ? MOUNT.exec(path)?.[0] : undefined;
}

/**
 * A tree with the content that the caller has fetched, each URL's in a folder of its own. The engine and the real
 * kustomize then read it as they read local files.
 */
export class TreeWithRemotes implements FileTree {
  readonly #local: FileTree;
  readonly #fetched: NonNullable<KustomizeOptions['remoteContent']>;
  readonly #mounts = new Map<string, RemoteContent | null>();

  constructor(local: FileTree, fetched: NonNullable<KustomizeOptions['remoteContent']>) {
    this.#local = local;
    this.#fetched = fetched;
  }

  /** The path at which a URL's content can be read, if the caller has it. */
  mount(url: string): string | undefined {
    const mount = `.remote-${sha256(url).slice(0, 16)}`;
    const content = remember(this.#mounts, mount, () => this.#fetched(url) ?? null);
    if (!content) return undefined;
    return content instanceof Uint8Array || content.path === '.' ? mount : `${mount}/${content.path}`;
  }

  #find(path: string): RemoteContent {
    const mount = mountOf(path);
    const content = mount && this.#mounts.get(mount);
    if (!content) return { tree: this.#local, path };
    return content instanceof Uint8Array ? content : { tree: content.tree, path: path.slice(mount.length + 1) || '.' };
  }

  kind(path: string): ReturnType<FileTree['kind']> {
    const found = this.#find(path);
    return found instanceof Uint8Array ? 'file' : found.tree.kind(found.path);
  }

  list(path: string): ReturnType<FileTree['list']> {
    const found = this.#find(path);
    return found instanceof Uint8Array ? [] : found.tree.list(found.path);
  }

  read(path: string): Uint8Array | undefined {
    const found = this.#find(path);
    return found instanceof Uint8Array ? found : found.tree.read(found.path);
  }
}
