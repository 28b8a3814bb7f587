// How source-controller reads an OCIRepository.
import { goPattern } from '../base/go-pattern.js';
import { parseReference, type Repository, repositoryOf } from './reference.js';

export const CHART_LAYER = 'application/vnd.cncf.helm.chart.content.v1.tar+gzip';

/** An OCIRepository's `spec.ref`. The first of `digest`, `semver` and `tag` counts; with none, it is the tag `latest`. */
export interface OciRef {
  readonly digest?: string;
  readonly semver?: string;
  readonly semverFilter?: string;
  readonly tag?: string;
  /** From `spec.layerSelector`: the layer to take, in place of the first. */
  readonly mediaType?: string;
}

/** Undefined unless the address is `oci://HOST/PATH`, with no tag or digest. */
export function repositoryAt(url: string): Repository | undefined {
  const reference = url.startsWith('oci://') ? parseReference(url.slice('oci://'.length)) : undefined;
  return reference && !reference.tag && !reference.digest ? repositoryOf(reference) : undefined;
}

/**
 * What a range chooses among. Undefined if the filter is no pattern of Go's. A tag cannot hold the `+` of a version,
 * so Helm writes `_`. Flux reads that back only if it is told to take the layer of a chart.
 */
export function versionsOfTags(tags: readonly string[], { semverFilter, mediaType }: OciRef): string[] | undefined {
  const filter = semverFilter ? goPattern(semverFilter) : { test: () => true };
  const kept = filter && tags.filter((tag) => filter.test(tag));
  return mediaType === CHART_LAYER ? kept?.map((tag) => tag.replaceAll('_', '+')) : kept;
}
