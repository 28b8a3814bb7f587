/** Turns the places that the kustomize engine reports into the files and fields that users know. */

import type { DataPath } from '../base/data.js';
import { printableUrl } from '../base/url.js';
import { warning } from '../diagnostics/diagnostic.js';
import type { KubeObject } from '../kubernetes/object.js';
import type { BuildResult, Trace } from '../kustomize/model.js';
import { looseData } from '../kustomize/node.js';
import type { Step } from '../kustomize/step.js';
import { below, locate, type SourceRef } from '../yaml/locate.js';
import type { Artifact, FluxBuild, FluxObject, ObjectTrace } from './model.js';

export interface Origins {
  readonly artifact: Artifact;
  readonly definition?: FluxObject;
  /** The fields of the definition, by the made-up file names under which the engine got them. */
  readonly specPaths: ReadonlyMap<string, DataPath>;
}

export function originOf({ artifact, definition, specPaths }: Origins, source: SourceRef): SourceRef {
  const path = specPaths.get(source.file);
  if (path && definition) return below(definition.source, ...path, ...source.path);
  return { ...source, file: artifact.origin(source.file) };
}

function traceFrom({ artifact, definition, specPaths }: Origins, trace: Trace, lastStep: Step): ObjectTrace {
  return {
    lastStep,
    definition,
    resolve(given) {
      const source = trace.local(given);
      const path = specPaths.get(source.file);
      if (path) return { field: [...path, ...source.path], inline: source.inline };
      return { ...source, file: artifact.origin(source.file) };
    },
  };
}

export function objectTrace(origins: Origins, result: BuildResult, index: number): ObjectTrace | undefined {
  const trace = result.trace();
  const lastStep = trace?.resources[index];
  return trace && lastStep && traceFrom(origins, trace, lastStep);
}

export function deletedObjects(origins: Origins, result: BuildResult): FluxObject[] {
  const trace = result.deletes ? result.trace() : undefined;
  return (trace?.deleted ?? []).map((lastStep) => {
    let first = lastStep;
    while (first.previous) first = first.previous;
    return {
      object: { apiVersion: '', ...(looseData(lastStep.previous?.node) as object) } as KubeObject,
      source: originOf(origins, trace?.local(first.source) ?? first.source),
      tree: origins.artifact.originTree,
      trace: () => trace && traceFrom(origins, trace, lastStep),
    };
  });
}

export function remotesOf(origins: Origins, result: BuildResult): Pick<FluxBuild, 'remotes' | 'warnings'> {
  const remotes = result.remotes.map(({ url, source, edits }) => ({
    url,
    edits: edits.map((edit) => ({ file: originOf(origins, edit.source).file, text: edit.text })),
    ...locate(origins.artifact.originTree, originOf(origins, source)),
  }));
  const warnings = remotes.map(({ url, edits: _edits, ...place }) =>
    warning('remote-base', `${printableUrl(url)} was not fetched, so what it holds is not rendered`, {
      ...place,
      hint: 'Pass --fetch to get it, or copy its files into the repository.',
      ...(printableUrl(url) !== url && { sensitive: true }),
    }),
  );
  return { remotes, warnings };
}
