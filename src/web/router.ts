import { createStore, useStore } from './store.js';

const address = createStore(new URL(location.href));

type Query = Readonly<Record<string, string | undefined>>;

/** An address from its segments, which may be users' text, and its query. Empty parameters are left out. */
export function href(segments: readonly string[], query: Query = {}): string {
  const given = Object.entries(query).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return `/${segments.map(encodeURIComponent).join('/')}${given.length > 0 ? `?${new URLSearchParams(given)}` : ''}`;
}

export function navigate(to: string, how: 'pushState' | 'replaceState' = 'pushState'): void {
  history[how](null, '', to);
  address.set(new URL(location.href));
}

export function useSegments(): string[] {
  const segments = useStore(address).pathname.split('/').filter(Boolean);
  try {
    return segments.map(decodeURIComponent);
  } catch {
    return segments; // A mistyped escape names no page.
  }
}

/** State that lives in the address, so that every view can be bookmarked and reloaded. */
export function useParameter(name: string): [value: string, set: (value: string) => void] {
  const set = (value: string): void => {
    const url = new URL(location.href);
    if (value === '') url.searchParams.delete(name);
    else url.searchParams.set(name, value);
    navigate(url.pathname + url.search, 'replaceState');
  };
  return [useStore(address).searchParams.get(name) ?? '', set];
}

/** Makes ordinary links within the page change the view without a load. */
export function startRouter(): void {
  addEventListener('popstate', () => address.set(new URL(location.href)));
  addEventListener('click', (event) => {
    const link = (event.target as Element).closest('a');
    const to = link?.getAttribute('href');
    const wantsNewTab = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
    if (!to?.startsWith('/') || wantsNewTab) return;
    event.preventDefault();
    navigate(to);
  });
}
