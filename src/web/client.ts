import { useEffect, useRef, useState } from 'preact/hooks';
import { error } from '../diagnostics/diagnostic.js';
import type { Failure, RevisionView } from '../server/api.js';
import { createStore, useStore } from './store.js';

export type Answer<Data> =
  { readonly data: Data; readonly failure?: undefined } | { readonly data?: undefined; readonly failure: Failure };

/** Empty until the first answer comes. */
export type Remote<Data> = Partial<Answer<Data>>;

export type Connection = 'live' | 'not-watching' | 'offline';

const TOKEN_KEY = 'fleetwright-token';
const RETRY_MS = 2000;
const OFFLINE = error('ui-offline', 'the server does not answer', {
  hint: 'Start "fleetwright ui" again, and open the address that it prints.',
});

/** Rises whenever the data on the page may be out of date. */
const generation = createStore(0);
export const connection = createStore<Connection>('live');

export function refresh(): void {
  generation.set(generation.get() + 1);
}

/** Moves the token from the address to this origin's storage, so that other tabs have it and shared links do not. */
export function takeToken(): void {
  const token = new URLSearchParams(location.hash.slice(1)).get('token');
  if (!token) return;
  localStorage.setItem(TOKEN_KEY, token);
  history.replaceState(null, '', location.pathname + location.search);
  refresh();
}

export async function call<Data>(path: string, body?: object, signal?: AbortSignal): Promise<Answer<Data>> {
  try {
    const response = await fetch(`/api${path}`, {
      method: body ? 'POST' : 'GET',
      headers: { Authorization: `Bearer ${localStorage.getItem(TOKEN_KEY)}`, 'Content-Type': 'application/json' },
      body: JSON.stringify(body),
      signal,
    });
    return response.ok ? { data: await response.json() } : { failure: await response.json() };
  } catch {
    return { failure: { diagnostics: [OFFLINE] } };
  }
}

/**
 * The answer to a call, asked again after each edit while the old one stays on show. With no path, nothing is asked yet.
 * The old one also stays for another path of the same `subject`.
 */
export function useRemote<Data>(path: string | undefined, subject = path): Remote<Data> {
  const asked = useStore(generation);
  const [last, setLast] = useState<{ subject?: string; answer: Answer<Data> }>();
  useEffect(() => {
    if (path === undefined) return;
    const request = new AbortController();
    call<Data>(path, undefined, request.signal).then((answer) => {
      if (!request.signal.aborted) setLast({ subject, answer });
    });
    return () => request.abort();
  }, [path, asked]);
  return last && last.subject === subject ? last.answer : {};
}

/** The value, or the last one that there was. */
export function useLast<Value>(value: Value | undefined): Value | undefined {
  const last = useRef(value);
  last.current = value ?? last.current;
  return last.current;
}

/** Waits on the server for edits, for as long as the page is open. */
export async function followEdits(): Promise<never> {
  let known = 0;
  for (;;) {
    // A browser has six connections to a server, so hidden tabs must not each hold one.
    const hidden = new AbortController();
    const onVisibility = new Promise((resolve) =>
      addEventListener('visibilitychange', resolve, { signal: hidden.signal }),
    );
    const wait = document.hidden ? undefined : call<RevisionView>(`/revision?after=${known}`, undefined, hidden.signal);
    const answer = await Promise.race([onVisibility.then(() => undefined), ...(wait ? [wait] : [])]);
    hidden.abort();
    if (answer?.data) {
      const { revision, watching } = answer.data;
      if (connection.get() === 'offline' || (known === 0 ? revision > 1 : revision !== known)) refresh();
      known = revision;
      connection.set(watching ? 'live' : 'not-watching');
    } else if (answer) {
      connection.set('offline');
      known = 0;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
