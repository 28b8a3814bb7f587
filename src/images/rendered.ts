import { compareText } from '../base/compare-text.js';
import { groupBy } from '../base/group-by.js';
import { remember } from '../base/remember.js';
import { type Diagnostic, mergeDiagnostics, warning } from '../diagnostics/diagnostic.js';
import { describeObject } from '../kubernetes/object.js';
import { imageName, repositoryKey } from '../oci/reference.js';
import type { RenderOptions } from '../render/model.js';
import { openRenderer } from '../render/renderer.js';
import type { Workspace } from '../workspace/workspace.js';
import { isLoneTag } from './find/image-fields.js';
import type { ImageScope } from './inventory.js';
import { type ListedImage, type NamedImage, versionText } from './model.js';
import { selectByName } from './names.js';
import { locateImage, type Workload, type Workloads, workloadsOf } from './running.js';
import type { ImageList } from './text.js';

/** One version of one image, and all that run it. */
export interface RunningVersion extends Pick<ListedImage, 'image' | 'kind' | 'tagSetBy'> {
  readonly clusters: readonly string[];
  readonly objects: readonly string[];
}

/** An image of which the clusters that run it do not all run the same versions. */
export interface VersionSpread {
  readonly name: string;
  readonly kind: ListedImage['kind'];
  readonly versions: readonly (Pick<ListedImage, 'tagSetBy'> & {
    readonly version: string;
    readonly clusters: readonly string[];
  })[];
}

export interface RenderedImageList extends ImageList {
  /** The tags whose image is named by a chart or an operator. */
  readonly loneTags: readonly ListedImage[];
  readonly versions: readonly RunningVersion[];
  readonly differences: readonly VersionSpread[];
}

/** One container of one object, with the clusters that run it at this image. */
interface RunningImage extends NamedImage {
  readonly listed: ListedImage & { readonly clusters: string[] };
}

/** What each cluster will run, after overlays, patches and substitution. */
export async function listRenderedImages(
  workspace: Workspace,
  options: Omit<ImageScope, 'paths'> = {},
): Promise<RenderedImageList> {
  const { running, loneTags, diagnostics } = await runningImages(workspace, options);
  const all = selectByName([...running, ...loneTags], options.names);
  const selected = all.filter((image) => !isLoneTag(image));
  return {
    images: selected.map(({ listed }) => listed),
    loneTags: all.filter(isLoneTag).map(({ listed }) => listed),
    versions: versionsOf(selected),
    differences: spreadsOf(selected),
    diagnostics,
  };
}

export async function runningImages(
  workspace: Workspace,
  options: RenderOptions,
): Promise<{ running: RunningImage[]; loneTags: RunningImage[]; diagnostics: Diagnostic[] }> {
  const renderer = await openRenderer(workspace, options);
  const diagnostics = [...renderer.diagnostics];
  const running = new Map<string, RunningImage>();
  const known: Workloads = new WeakMap();
  const byWorkload = new WeakMap<Workload, RunningImage[]>();

  function imagesOf(workload: Workload): RunningImage[] {
    const { rendered, images, problems } = workload;
    for (const { code, message, hint, path } of rendered.encrypted ? [] : problems) {
      diagnostics.push(warning(code, message, { ...locateImage(workspace.tree, workload, path), hint }));
    }
    return images.map(({ kind, container, image, reference, fields, tagSetBy }) => {
      const object = describeObject(rendered.object);
      const { file, line = 1 } = locateImage(workspace.tree, workload, fields.tag ?? fields.name);
      const key = [object, container, image, file, line].join('\0');
      return remember(running, key, () => ({
        listed: { file, line, container, image, kind, object, ...(tagSetBy && { tagSetBy }), clusters: [] },
        reference,
      }));
    });
  }

  for (const start of renderer.starts) {
    const cluster = await renderer.render(start);
    diagnostics.push(...cluster.diagnostics);
    for (const workload of workloadsOf(cluster, known)) {
      const images = remember(byWorkload, workload, () => imagesOf(workload));
      for (const { listed } of images) if (listed.clusters.at(-1) !== cluster.name) listed.clusters.push(cluster.name);
    }
  }
  const sortKey = ({ listed }: RunningImage): string => `${listed.object}\0${listed.container}`;
  const sorted = [...running.values()].sort((a, b) => compareText(sortKey(a), sortKey(b)));
  return {
    running: sorted.filter((image) => !isLoneTag(image)),
    loneTags: sorted.filter(isLoneTag),
    diagnostics: mergeDiagnostics(diagnostics),
  };
}

/** `nginx` and `docker.io/library/nginx` are one image, shown as it is first spelled. */
function versionsOf(running: readonly RunningImage[]): RunningVersion[] {
  const keyOf = ({ listed, reference }: RunningImage): string =>
    [listed.kind, repositoryKey(reference), versionText(reference), listed.tagSetBy].join(' ');
  const distinct = (names: readonly string[]): string[] => [...new Set(names)].sort();
  return groupBy(running, keyOf)
    .map((group) => {
      const { image, kind, tagSetBy } = group[0].listed;
      const clusters = distinct(group.flatMap(({ listed }) => listed.clusters));
      const objects = distinct(group.flatMap(({ listed }) => listed.object ?? []));
      return { image, kind, ...(tagSetBy && { tagSetBy }), clusters, objects };
    })
    .sort((a, b) => compareText(a.image, b.image));
}

function spreadsOf(running: readonly RunningImage[]): VersionSpread[] {
  return groupBy(running, ({ listed, reference }) => `${listed.kind} ${repositoryKey(reference)}`).flatMap(
    (subject) => {
      const versions = groupBy(subject, ({ listed, reference }) => listed.tagSetBy ?? versionText(reference)).map(
        (group) => ({
          version: versionText(group[0].reference),
          ...(group[0].listed.tagSetBy && { tagSetBy: group[0].listed.tagSetBy }),
          clusters: [...new Set(group.flatMap(({ listed }) => listed.clusters))].sort(),
        }),
      );
      const spread = { name: imageName(subject[0].reference), kind: subject[0].listed.kind, versions };
      return new Set(versions.map(({ clusters }) => clusters.join())).size > 1 ? [spread] : [];
    },
  );
}
