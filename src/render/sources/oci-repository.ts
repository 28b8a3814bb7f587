import { stringAt } from '../../base/data.js';
import { sourceSpec } from '../../flux/kinds/source.js';
import { locateField } from '../../flux/locate.js';
import { artifactFolder, matchedSource } from '../discover/own-sources.js';
import { fetchedSource, refOf } from './fetched.js';
import { ownUrls } from './git-repository.js';
import type { SourceResolver } from './model.js';

/** An OCIRepository is at hand if its artifact is made from a folder here, and follows each new one. */
export const ociRepository: SourceResolver = (holder, source, context) => {
  const { artifacts, outside, start } = context;
  const url = stringAt(holder.object, ['spec', 'url']) ?? '';
  const ref = refOf(holder);
  // A digest or a version names what was pushed once, which the files here need not be any more.
  const isFixed = ref.digest !== undefined || /^v?\d+(?:\.\d+){2}|[0-9a-f]{7}/.test(ref.semver ?? ref.tag ?? '');
  const folder =
    isFixed || start.compiled
      ? undefined
      : artifacts.graph.own(
          `folder of ${source.name} ${url}`,
          () => artifactFolder(artifacts.written(), source, url, ownUrls(context)) ?? '',
        );
  if (folder) {
    const notice = matchedSource(source, folder, locateField(undefined, holder, ['spec', 'url']));
    return { ...artifacts.folder(folder, sourceSpec(holder.object)), notice };
  }
  const wanted = { ...ref, mediaType: stringAt(holder.object, ['spec', 'layerSelector', 'mediaType']) };
  return fetchedSource(holder, context, 'is not this repository', () =>
    outside.fetch(['oci', url, wanted], ref.digest !== undefined, (fetcher) => fetcher.oci(url, wanted)),
  );
};
