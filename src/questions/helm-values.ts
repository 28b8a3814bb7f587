/** The layers that helm-controller merges into a release's values. */

import { type DataMap, type DataPath, listAt, stringAt, valueAt } from '../base/data.js';
import type { RenderedObject } from '../cluster/model.js';
import { type Write, writesTo } from '../cluster/provenance.js';
import { MASK } from '../cluster/redact.js';
import { type Location, orNothing } from '../diagnostics/diagnostic.js';
import { placeOfField } from '../flux/writes.js';
import { assign, parseAssignments } from '../helm/set-value.js';
import { parseValues, textIn } from '../helm/values.js';
import { InlineText } from '../kustomize/inline-text.js';
import { locate } from '../yaml/locate.js';
import type { ClusterView } from './cluster-view.js';

/** An entry of `valuesFrom`. */
export interface ValuesLayer {
  /** As in `ConfigMap/shop/web-values`. */
  readonly from: string;
  /** None if they are encrypted, or not among the rendered objects. */
  readonly values?: DataMap;
  /** It has a `targetPath`, and can set nothing else. */
  readonly isSingle: boolean;
  readonly isSecret: boolean;
  placeOf(path: DataPath): Location;
  /** A value of it, as it may be shown. */
  shown(value: unknown): unknown;
}

export function valuesLayers(release: RenderedObject, view: ClusterView): ValuesLayer[] {
  const namespace = release.object.metadata.namespace ?? '';
  return listAt(release.object, ['spec', 'valuesFrom']).flatMap((entry, index): ValuesLayer[] => {
    const [kind = '', name = '', valuesKey, targetPath] = ['kind', 'name', 'valuesKey', 'targetPath'].map((field) =>
      stringAt(entry, [field]),
    );
    const key = valuesKey || 'values.yaml';
    const found = view.cluster.find(kind, namespace, name);
    const holder = found?.object.kind === kind ? found : undefined;
    const text = holder && textIn(holder, key);
    if (text === undefined && valueAt(entry, ['optional']) === true && (holder || !found)) return [];

    const values = orNothing(() => {
      if (!targetPath) return typeof text === 'string' ? parseValues(text, key) : undefined;
      const single: DataMap = {};
      const isLiteral = typeof text !== 'string' || valueAt(entry, ['literal']) === true;
      for (const assignment of parseAssignments(targetPath, typeof text === 'string' ? text : MASK, isLiteral)) {
        assign(single, assignment);
      }
      return single;
    });
    const isSecret = kind === 'Secret';
    const at = [valueAt(holder?.object, ['stringData', key]) === undefined ? 'data' : 'stringData', key];
    const publicText = holder && stringAt(view.redactor.object(holder), at);
    return [
      {
        from: `${kind}/${namespace}/${name}`,
        values,
        isSingle: Boolean(targetPath),
        isSecret,
        placeOf: (path) =>
          holder && typeof text === 'string'
            ? placeInHolder(holder, at, targetPath ? undefined : { text, path }, view)
            : placeOfField(release, ['spec', 'valuesFrom', index], view.around),
        // A part of the text may be secret, and then only a value that the masked text still spells out is safe.
        shown: (value) => (!isSecret && (publicText === text || publicText?.includes(String(value))) ? value : MASK),
      },
    ];
  });
}

function placeInHolder(
  holder: RenderedObject,
  key: DataPath,
  inner: { readonly text: string; readonly path: DataPath } | undefined,
  { around }: ClusterView,
): Location {
  const place = placeOfField(holder, key, around);
  const tree = holder.tree ?? around.tree;
  if (!inner || !tree || !place.file) return place;
  const last: Write | undefined = writesTo(holder, key, around).findLast(({ by }) => by !== 'substitution');
  const isWholeFile = last?.by === 'generator' && last.column === undefined && last.line === 1;
  if (isWholeFile) return locate(tree, { file: place.file, document: 0, path: inner.path });
  return new InlineText(inner.text).locate(tree, place, 0, inner.path, 'value');
}
