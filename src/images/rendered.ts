import { compareText } from '../base/compare-text.js';
import { remember } from '../base/remember.js';
import { maskObject } from '../cluster/redact.js';
import { type Diagnostic, mergeDiagnostics, warning } from '../diagnostics/diagnostic.js';
import { locateField } from '../flux/locate.js';
import { describeObject, type KubeObject } from '../kubernetes/object.js';
import { imageName, repositoryKey } from '../oci/reference.js';
import type { RenderedCluster, RenderedObject, RenderOptions } from '../render/model.js';
import { openRenderer } from '../render/renderer.js';
import type { Workspace } from '../workspace/workspace.js';
import type { ImageProblem } from './find/image-fields.js';
import { findImages } from './find/images.js';
import type { ImageScope } from './inventory.js';
import { type ListedImage, type NamedImage, versionText } from './model.js';
import { selectByName } from './names.js';
import type { ImageList } from './text.js';

/** An image of which the clusters that run it do not all run the same versions. */
export interface VersionSpread {
  readonly name: string;
  readonly kind: ListedImage['kind'];
  readonly versions: readonly { readonly version: string; readonly clusters: readonly string[] }[];
}

export interface RenderedImageList extends ImageList {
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
  const { running, diagnostics } = await runningImages(workspace, options);
  const selected = selectByName(running, options.names);
  return { images: selected.map(({ listed }) => listed), differences: spreadsOf(selected), diagnostics };
}

export async function runningImages(
  workspace: Workspace,
  options: RenderOptions,
): Promise<{ running: RunningImage[]; diagnostics: Diagnostic[] }> {
  const renderer = await openRenderer(workspace, options);
  const diagnostics = [...renderer.diagnostics];
  const running = new Map<string, RunningImage>();
  const byObject = new WeakMap<KubeObject, RunningImage[]>();

  function imagesOf(rendered: RenderedObject): RunningImage[] {
    const problems: ImageProblem[] = [];
    const found = findImages(rendered.secretPaths ? maskObject(rendered) : rendered.object, problems);
    for (const { code, message, hint, path } of rendered.encrypted ? [] : problems) {
      diagnostics.push(warning(code, message, { ...locateField(workspace.tree, rendered, path), hint }));
    }
    return found.map(({ kind, container, image, reference, fields }) => {
      const object = describeObject(rendered.object);
      const { file = rendered.source.file, line = 1 } = locateField(
        workspace.tree,
        rendered,
        fields.tag ?? fields.name,
      );
      const key = [object, container, image, file, line].join('\0');
      return remember(running, key, () => ({
        listed: { file, line, container, image, kind, object, clusters: [] },
        reference,
      }));
    });
  }

  for (const start of renderer.starts) {
    const cluster = await renderer.render(start);
    diagnostics.push(...cluster.diagnostics);
    for (const rendered of workloadsOf(cluster)) {
      const images = remember(byObject, rendered.object, () => imagesOf(rendered));
      for (const { listed } of images) if (listed.clusters.at(-1) !== cluster.name) listed.clusters.push(cluster.name);
    }
  }
  const sortKey = ({ listed }: RunningImage): string => `${listed.object}\0${listed.container}`;
  const sorted = [...running.values()].sort((a, b) => compareText(sortKey(a), sortKey(b)));
  return { running: sorted, diagnostics: mergeDiagnostics(diagnostics) };
}

/** A Kustomization's `images` have had their effect by now, and a project's own source is no workload. */
function workloadsOf({ entry, kustomizations, compiled }: RenderedCluster): RenderedObject[] {
  const objects = [...entry.filter(({ app }) => app || !compiled), ...kustomizations.flatMap(({ objects }) => objects)];
  return objects.filter(({ object }) => object.kind !== 'Kustomization');
}

function spreadsOf(running: readonly RunningImage[]): VersionSpread[] {
  const subjects = new Map<string, { name: string; kind: ListedImage['kind']; versions: Map<string, Set<string>> }>();
  for (const { listed, reference } of running) {
    const key = `${listed.kind} ${repositoryKey(reference)}`;
    const subject = remember(subjects, key, () => ({
      name: imageName(reference),
      kind: listed.kind,
      versions: new Map(),
    }));
    const clusters = remember(subject.versions, versionText(reference), () => new Set());
    for (const cluster of listed.clusters) clusters.add(cluster);
  }
  return [...subjects.values()].flatMap(({ name, kind, versions: byVersion }) => {
    const versions = [...byVersion].map(([version, clusters]) => ({ version, clusters: [...clusters].sort() }));
    return new Set(versions.map(({ clusters }) => clusters.join())).size > 1 ? [{ name, kind, versions }] : [];
  });
}
