import { type Diagnostic, diagnosticsOf } from '../../diagnostics/diagnostic.js';
import type { Fetcher, FetcherOptions } from '../../fetch/fetcher.js';
import type { KustomizeOptions, RemoteContent } from '../../kustomize/model.js';

/** With neither field, it is not to be had offline. */
export interface Outcome<Value> {
  readonly value?: Value;
  readonly faults?: readonly Diagnostic[];
}

const PINNED_BASE = /[?&](?:ref|version)=[0-9a-f]{40}(?:&|$)/;

/**
 * The content that a render has to wait for: fetched sources, remote bases and unpacked archives.
 *
 * Rendering is synchronous, so it notes here what it lacks and goes on without it. The
 * renderer then gets all of that at once, and renders again. The two sides of a diff share one of these.
 */
export class Outside {
  /** A new function whenever more has arrived, since builds remember what they were not given. */
  remoteContent: KustomizeOptions['remoteContent'];
  private readonly outcomes = new Map<string, Outcome<unknown>>();
  private readonly wanted = new Map<string, () => Promise<unknown>>();
  private fetcher: Promise<Fetcher> | undefined;

  constructor(private readonly options: FetcherOptions) {}

  get isOnline(): boolean {
    return this.options.online === true;
  }

  /** The outcome of `load`, if it is there. Otherwise the next `settle` runs it. */
  get<Value>(key: readonly unknown[], load: () => Promise<Value | undefined>): Outcome<Value> | undefined {
    const name = JSON.stringify(key);
    if (!this.outcomes.has(name)) this.wanted.set(name, load);
    return this.outcomes.get(name) as Outcome<Value> | undefined;
  }

  /** As `get`. Offline, only what `isPinned` is worth looking for in the cache. */
  fetch<Value>(
    key: readonly unknown[],
    isPinned: boolean,
    load: (fetcher: Fetcher) => Promise<Value | undefined>,
  ): Outcome<Value> | undefined {
    if (!this.isOnline && !isPinned) return undefined;
    return this.get(key, async () => {
      this.fetcher ??= import('../../fetch/fetcher.js').then(({ Fetcher }) => new Fetcher(this.options));
      return load(await this.fetcher);
    });
  }

  /** What a URL in a kustomization names. */
  remote(url: string): Outcome<RemoteContent> | undefined {
    return this.fetch(['remote', url], PINNED_BASE.test(url), async (fetcher) => {
      const content = await fetcher.remote(url);
      if (content)
        this.remoteContent = (other) => this.outcomes.get(JSON.stringify(['remote', other]))?.value as RemoteContent;
      return content;
    });
  }

  /** Starts a render. Later stages resolve sources too, and what they lacked since the last one must not be fetched. */
  begin(): void {
    this.wanted.clear();
  }

  /** Gets all that is wanted, and tells whether a render could now come out differently. */
  async settle(): Promise<boolean> {
    const outcomes = await Promise.all(
      [...this.wanted].map(async ([name, load]) => {
        const outcome = await load().then(
          (value): Outcome<unknown> => ({ value }),
          (caught: unknown) => ({ faults: diagnosticsOf(caught) }),
        );
        return [name, outcome] as const;
      }),
    );
    for (const [name, outcome] of outcomes) {
      this.outcomes.set(name, outcome);
      this.wanted.delete(name);
    }
    return outcomes.some(([, outcome]) => Object.values(outcome).some(Boolean));
  }
}
