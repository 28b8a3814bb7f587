import type { ObjectFilter } from '../render/filter.js';
import type { RenderOptions } from '../render/model.js';

export type Scope = Pick<RenderOptions, 'filter' | 'entries'> & { readonly objects?: ObjectFilter };

/** The flags that narrow a view, as they would be typed. Nothing if it covers the whole fleet. */
export function describeScope({ filter = {}, entries, objects = {} }: Scope): string | undefined {
  const { clusters, selector, shard } = filter;
  const flags = Object.entries({
    cluster: clusters,
    selector,
    shard: shard && `${shard.index}/${shard.total}`,
    entry: entries,
    kustomization: objects.kustomizations,
    namespace: objects.namespaces,
    kind: objects.kinds,
  });
  return (
    flags.flatMap(([flag, values = []]) => [values].flat().map((value) => `--${flag} ${value}`)).join(' ') || undefined
  );
}
