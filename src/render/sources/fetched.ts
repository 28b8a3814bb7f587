import { mapAt } from '../../base/data.js';
import type { RenderedObject } from '../../cluster/model.js';
import type { Fetched } from '../../fetch/model.js';
import { sourceSpec } from '../../flux/kinds/source.js';
import { locateField } from '../../flux/locate.js';
import type { Resolution } from './artifacts.js';
import type { SourceContext } from './model.js';
import type { Outcome } from './outside.js';

/** The text of each field that is set in a source's `spec.ref`. */
export function refOf({ object }: RenderedObject): Record<string, string> {
  return Object.fromEntries(
    Object.entries(mapAt(object, ['spec', 'ref'])).flatMap(([key, value]) => (value ? [[key, String(value)]] : [])),
  );
}

/** A source that is not at hand, from the network or the cache. `otherwise` says why it is not at hand. */
export function fetchedSource(
  holder: RenderedObject,
  { artifacts, outside }: SourceContext,
  otherwise: string,
  fetch: () => Outcome<Fetched> | undefined,
): Resolution {
  const isUnknown = holder.unknownPaths?.some(([, field]) => field === 'url' || field === 'ref');
  if (isUnknown)
    return {
      unavailable: 'has a url or ref that is unknown offline',
      remedy: 'Give what defines it with --assume FILE, or a checkout with --source.',
    };
  const { value, faults: [fault] = [] } = fetch() ?? {};
  const { kind } = holder.object;
  if (value) return artifacts.fetched(value, { ...sourceSpec(holder.object), isGit: kind === 'GitRepository' });
  if (!fault) return { unavailable: otherwise, isFetchable: !outside.isOnline };
  // Flux would fail too at a ref that does not exist. It may well reach a server that we cannot.
  if (fault.code === 'unknown-ref')
    return { faults: [{ ...fault, ...locateField(undefined, holder, ['spec', 'ref']) }] };
  return { unavailable: `was not fetched (${fault.message})`, remedy: fault.hint };
}
