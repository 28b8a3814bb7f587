import { mapTexts } from '../base/data.js';
import { Redactor } from '../cluster/redact.js';
import { fail } from '../diagnostics/diagnostic.js';
import { formatSteps } from '../diff/compare.js';
import { groupOf, type KubeObject } from '../kubernetes/object.js';
import { leavesOf } from '../questions/field-name.js';
import { whyIn } from '../questions/why.js';
import type { RenderedCluster } from '../render/model.js';
import { emitYaml } from '../yaml/emit.js';
import { parseSpans, placeOf, positionOf, rangeOf } from '../yaml/spans.js';
import type { ObjectView, WhyView } from './api.js';
import { type ListedObject, objectsOf, renderedCluster, startOf } from './cluster-view.js';
import type { Snapshot } from './session.js';
import { valueText } from './value-text.js';

function findObject(cluster: RenderedCluster, id: string): ListedObject {
  return (
    objectsOf(cluster).find(({ row }) => row.id === id) ??
    fail('no-match', `${cluster.name} has no such object`, { hint: 'Choose one from the list.' })
  );
}

export async function objectView(snapshot: Snapshot, name: string, id: string): Promise<ObjectView> {
  const cluster = await renderedCluster(snapshot, name);
  const shown = new Redactor([cluster]).object(findObject(cluster, id).object);
  const yaml = emitYaml(shown);
  return { yaml, fields: fieldsByLine(shown, yaml) };
}

function fieldsByLine(object: KubeObject, text: string): ObjectView['fields'] {
  const yaml = parseSpans(text, undefined);
  return Object.fromEntries(
    [...leavesOf(object)].flatMap(({ path, steps }) => {
      const span = placeOf(yaml, 0, path)?.span;
      return span ? [[positionOf(yaml, rangeOf(yaml, span)[0]).line, formatSteps(steps)]] : [];
    }),
  );
}

export async function whyView(snapshot: Snapshot, name: string, id: string, field: string): Promise<WhyView> {
  const cluster = await renderedCluster(snapshot, name);
  const { row, object } = findObject(cluster, id);
  const { apiVersion, kind, metadata } = object.object;
  const type = [kind, groupOf(apiVersion)].filter(Boolean).join('.');
  const only = { starts: [await startOf(snapshot, name)], diagnostics: [], render: async () => cluster };
  const { answers, diagnostics } = await whyIn(
    { ...(await snapshot.renderer()), ...only },
    [type, metadata.namespace, metadata.name].filter(Boolean).join('/'),
    field,
  );
  // An error quotes the name that was asked for, and that may hold a secret which the list masks.
  const masked = (text: string): string =>
    text.replaceAll(metadata.name, row.name).replaceAll(metadata.namespace ?? '', row.namespace ?? '');
  return {
    answers: answers.map(({ chain, writes, template }) => ({
      chain,
      template,
      writes: writes.map(({ value, ...write }) => ({ ...write, text: value === null ? '' : valueText(value) })),
    })),
    diagnostics: diagnostics.map((fault) => ({
      ...fault,
      ...mapTexts({ message: fault.message, hint: fault.hint }, masked),
    })),
  };
}
