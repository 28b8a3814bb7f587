import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { HelmRun } from '../helm/expand.js';
import type { ExpandedRelease, HelmCluster } from '../helm/model.js';
import { isHelmRelease } from '../kubernetes/object.js';
import { DEFAULT_KUBE_VERSION } from '../kubernetes/version.js';
import type { FileTree } from '../workspace/tree/tree.js';
import type { Step } from './kustomization.js';
import type { KustomizationChoice, RenderedObject, RenderOptions } from './model.js';
import type { Settled } from './settle.js';

export interface ExpandedCluster {
  readonly steps: readonly Step[];
  readonly entry: readonly RenderedObject[];
  /** Those of the entry's releases. */
  readonly diagnostics: readonly Diagnostic[];
}

/** Puts each chart's objects after its HelmRelease, in the entry and in the chosen Kustomizations. */
export type ChartExpansion = (
  cluster: Settled,
  entry: readonly RenderedObject[],
  choose?: KustomizationChoice,
) => Promise<ExpandedCluster>;

export function chartExpansion(tree: FileTree, options: RenderOptions): ChartExpansion {
  const run = new HelmRun();
  return async ({ steps, inventory, resolve, settings }, entry, choose) => {
    const kustomizations = steps.map((step) => step.kustomization);
    const cluster: HelmCluster = {
      objects: [...(options.assume ?? []), ...entry, ...kustomizations.flatMap(({ objects }) => objects)],
      kustomizations,
      find: (kind, namespace, name) => inventory.find(kind, namespace, name),
      artifact: (kind, namespace, name) => resolve({ kind, namespace, name }).artifact,
      flux: settings.installed,
      kubeVersion: options.kubeVersion ?? DEFAULT_KUBE_VERSION,
      apiVersions: options.apiVersions ?? [],
    };
    const releases = run.releasesOf(cluster, tree);

    async function expandOne(rendered: RenderedObject): Promise<ExpandedRelease> {
      if (!isHelmRelease(rendered.object)) return { objects: [rendered], diagnostics: [] };
      const { objects, diagnostics } = await releases.expand(rendered);
      const { app } = rendered;
      return { objects: [rendered, ...(app ? objects.map((made) => ({ ...made, app })) : objects)], diagnostics };
    }

    async function expandAll(objects: readonly RenderedObject[]): Promise<ExpandedRelease> {
      const results = await Promise.all(objects.map(expandOne));
      return {
        objects: results.flatMap((result) => result.objects),
        diagnostics: results.flatMap((result) => result.diagnostics),
      };
    }

    async function expandStep(step: Step): Promise<Step> {
      const { kustomization } = step;
      const isChosen = choose?.(kustomization.definition, kustomization.build) ?? true;
      if (!isChosen || !kustomization.objects.some(({ object }) => isHelmRelease(object))) return step;
      const { objects, diagnostics } = await expandAll(kustomization.objects);
      return {
        ...step,
        kustomization: { ...kustomization, objects },
        diagnostics: [...step.diagnostics, ...diagnostics],
      };
    }

    const [own, expanded] = await Promise.all([expandAll(entry), Promise.all(steps.map(expandStep))]);
    return { steps: expanded, entry: own.objects, diagnostics: own.diagnostics };
  };
}
