// The browser restores only the window's scroll on Back. Here the parts of a page scroll, and their data comes later.

/** Where the reader was on a page. */
export interface Place {
  /** The top and left of each scrolled element, by its `data-scroll`. */
  readonly scrolls: Readonly<Record<string, readonly [number, number]>>;
  /** The link that was followed, and which of those to that address it was. */
  readonly link?: { readonly to: string; readonly index: number };
}

const scrollers = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>('[data-scroll]')];
const linksTo = (to: string): HTMLElement[] => [
  ...document.querySelectorAll<HTMLElement>(`main a[href="${CSS.escape(to)}"]`),
];

export function currentPlace(followed?: HTMLElement): Place {
  const scrolled = scrollers().filter(({ scrollTop, scrollLeft }) => scrollTop + scrollLeft > 0);
  const to = followed?.closest('main') && followed.getAttribute('href');
  return {
    scrolls: Object.fromEntries(scrolled.map((each) => [each.dataset.scroll, [each.scrollTop, each.scrollLeft]])),
    link: followed && to ? { to, index: linksTo(to).indexOf(followed) } : undefined,
  };
}

/** Goes back to a place as soon as the page has drawn it, unless the reader moves first. Gives a way to give up. */
export function restorePlace({ scrolls, link }: Place): () => void {
  const waiting = new AbortController();
  const observer = new MutationObserver(attempt);
  function stop(): void {
    observer.disconnect();
    waiting.abort();
  }
  function attempt(): void {
    let reached = 0;
    for (const element of scrollers()) {
      const place = scrolls[element.dataset.scroll ?? ''];
      const [top, left] = place ?? [0, 0];
      element.scrollTo(left, top);
      if (place && Math.abs(element.scrollTop - top) < 1) reached++;
    }
    const target = link && linksTo(link.to)[link.index];
    target?.focus({ preventScroll: true });
    if (reached === Object.keys(scrolls).length && (!link || target)) stop();
  }
  observer.observe(document.body, { childList: true, subtree: true });
  for (const type of ['wheel', 'pointerdown', 'keydown']) addEventListener(type, stop, { signal: waiting.signal });
  attempt();
  return stop;
}
