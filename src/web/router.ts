import { currentPlace, type Place } from './place.js';
import { createStore, useStore } from './store.js';

const address = createStore(new URL(location.href));

/** Another object for each step through the history. It has a place if the step is a return. */
export const visit = createStore<{ readonly place?: Place }>({});

type Query = Readonly<Record<string, string | undefined>>;

/** An address from its segments, which may be users' text, and its query. Empty parameters are left out. */
export function href(segments: readonly string[], query: Query = {}): string {
  const given = Object.entries(query).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return `/${segments.map(encodeURIComponent).join('/')}${given.length > 0 ? `?${new URLSearchParams(given)}` : ''}`;
}

/** `object` is `KIND/NAMESPACE/NAME`. With `field`, the page tells why that has its value. */
export function objectHref(cluster: string, object: string, field?: string): string {
  return href(['clusters', cluster, 'objects'], { object, field });
}

export function navigate(to: string, how: 'pushState' | 'replaceState' = 'pushState', followed?: HTMLElement): void {
  if (how === 'pushState') history.replaceState(currentPlace(followed), '');
  history[how](null, '', to);
  address.set(new URL(location.href));
  if (how === 'pushState') visit.set({});
}

export function useSegments(): string[] {
  const segments = useStore(address).pathname.split('/').filter(Boolean);
  try {
    return segments.map(decodeURIComponent);
  } catch {
    return segments; // A mistyped escape names no page.
  }
}

/** Changes the address without a step in the history. An empty value removes its parameter. */
export function setParameters(values: Readonly<Record<string, string>>): void {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(values)) {
    if (value === '') url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  navigate(url.pathname + url.search, 'replaceState');
}

/** State that lives in the address, so that every view can be bookmarked and reloaded. */
export function useParameter(name: string): [value: string, set: (value: string) => void] {
  return [useStore(address).searchParams.get(name) ?? '', (value) => setParameters({ [name]: value })];
}

/** Makes ordinary links within the page change the view without a load. */
export function startRouter(): void {
  addEventListener('popstate', ({ state }) => {
    address.set(new URL(location.href));
    visit.set({ place: state ?? undefined });
  });
  addEventListener('click', (event) => {
    const link = (event.target as Element).closest('a');
    const to = link?.getAttribute('href');
    const wantsNewTab = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
    if (!link || !to?.startsWith('/') || wantsNewTab) return;
    event.preventDefault();
    navigate(to, 'pushState', link);
  });
}
