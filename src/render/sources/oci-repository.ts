import { stringAt } from '../../base/data.js';
import { warning } from '../../diagnostics/diagnostic.js';
import { describeSource, sourceSpec } from '../../flux/kinds/source.js';
import { locateField } from '../../flux/locate.js';
import { artifactFolder } from '../discover/own-sources.js';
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
    const where = folder === '.' ? "this repository's root" : `${folder}/`;
    const notice = warning(
      'source-matched',
      `${describeSource(source)} is read from ${where}, the only folder that holds the paths asked of it`,
      {
        ...locateField(undefined, holder, ['spec', 'url']),
        hint: `To confirm or correct that, set sources in fleetwright.yaml, or give --source ${describeSource(source)}=DIR.`,
      },
    );
    return { ...artifacts.folder(folder, sourceSpec(holder.object)), notice };
  }
  const wanted = { ...ref, mediaType: stringAt(holder.object, ['spec', 'layerSelector', 'mediaType']) };
  return fetchedSource(holder, context, 'is not this repository', () =>
    outside.fetch(['oci', url, wanted], ref.digest !== undefined, (fetcher) => fetcher.oci(url, wanted)),
  );
};
