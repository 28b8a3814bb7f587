import { isDeepStrictEqual } from 'node:util';
import { remember } from '../base/remember.js';
import { localChartOf } from '../cluster/coverage.js';
import type { Sides } from '../cluster/index.js';
import { type ClusterIndex, identityOf } from '../cluster/index.js';
import type { RenderedObject } from '../cluster/model.js';
import { readHelmRelease } from '../flux/kinds/helm-release.js';
import { heldApis } from '../helm/capabilities.js';
import { isWithin } from '../workspace/tree/tree.js';

/** Tells the releases whose charts may come out differently, going by two renders without charts. */
export function changedReleases(sides: Sides, changed: ReadonlySet<string>): (release: RenderedObject) => boolean {
  const apis = [sides.base, sides.head].map(({ objects }) =>
    heldApis([...objects.values()].flat().map(({ rendered }) => rendered.object)),
  );
  // A chart can ask which APIs the cluster serves.
  if (!isDeepStrictEqual(apis[0], apis[1])) return () => true;

  const inputsOf = (key: string, side: ClusterIndex): unknown[] =>
    (side.objects.get(key) ?? []).map(({ rendered: { object } }) => {
      const { source, valuesFrom } = readHelmRelease(object);
      const namespace = object.metadata.namespace ?? '';
      return side.renders.map((render) => {
        const holder = render.find(source.kind, source.namespace, source.name)?.object;
        const behind = holder?.kind === 'HelmChart' ? readHelmRelease(holder).source : undefined;
        const values = valuesFrom.flatMap((name) =>
          ['ConfigMap', 'Secret'].map((kind) => render.find(kind, namespace, name)?.object),
        );
        const isEdited = localChartOf(object, render)?.paths.some((path) =>
          [...changed].some((file) => isWithin(path, file)),
        );
        return [
          object,
          holder,
          behind && render.find(behind.kind, behind.namespace, behind.name)?.object,
          values,
          render.artifact(source)?.commit,
          isEdited && side === sides.head,
        ];
      });
    });

  const verdicts = new Map<string, boolean>();
  return ({ object, release }) => {
    const key = identityOf(object);
    // One that another chart made is there only because that chart changed.
    return (
      release !== undefined ||
      remember(
        verdicts,
        key,
        () => !sides.head.objects.has(key) || !isDeepStrictEqual(inputsOf(key, sides.base), inputsOf(key, sides.head)),
      )
    );
  };
}
