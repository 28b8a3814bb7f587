import { posix } from 'node:path';
import { type DataMap, type DataPath, mapAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import { type Diagnostic, diagnosticsOf } from '../diagnostics/diagnostic.js';
import { Graph } from '../graph/graph.js';
import { KUSTOMIZATION_FILE_NAMES } from '../kustomize/kustomization-file.js';
import { createKustomizer } from '../kustomize/kustomizer.js';
import type { BuildResult, KustomizeOptions, Kustomizer } from '../kustomize/model.js';
import { isWithin, joinPath, leavesRoot } from '../workspace/tree/tree.js';
import { toJson } from '../yaml/json.js';
import { revisionOf, type SourceRef } from '../yaml/locate.js';
import { omissionWarning } from './checkout.js';
import { EDIT_FIELDS, editKustomization, findOrGenerate } from './edits.js';
import { IGNORE_FILE } from './ignore.js';
import { pathOf } from './kinds/kustomization.js';
import { locateField } from './locate.js';
import type { Artifact, FluxBuild, FluxObject } from './model.js';
import { makePlan, planOf } from './plan.js';
import { encryptedPaths } from './sops.js';
import { deletedObjects, type Origins, objectTrace, originOf, remotesOf } from './trace.js';
import { isAtLeast } from './version.js';

export interface FluxBuildOptions extends KustomizeOptions {
  readonly fluxVersion?: string;
}

/** In a list of changed paths, this stands for everything above the workspace's root. */
export const OUTSIDE = '..';

/** An artifact that belongs to no renderer keeps its builds in a graph of its own. */
function nodeOf(artifact: Artifact): NonNullable<Artifact['node']> {
  artifact.node ??= { graph: new Graph(artifact.originTree), key: '' };
  return artifact.node;
}

const noEngines = (_artifact: Artifact): Map<unknown, Map<string, Kustomizer>> => new Map();

function engineFor(
  artifact: Artifact,
  { engine = 'builtin', allowRemote, remoteContent }: KustomizeOptions,
): Kustomizer {
  const known = remember(nodeOf(artifact).graph.derive(noEngines, artifact), remoteContent, () => new Map());
  return remember(known, allowRemote ? `${engine}, remote` : engine, () =>
    createKustomizer(artifact.tree, { engine, allowRemote, remoteContent }),
  );
}

/** A build as a node of the artifact's graph. `key` says what it is a build of. */
function buildNode(artifact: Artifact, key: string, options: KustomizeOptions, run: () => FluxBuild): FluxBuild {
  const { graph, key: source } = nodeOf(artifact);
  const { engine = 'builtin', allowRemote = false, remoteContent } = options;
  return graph.node(`build ${source} ${engine} ${allowRemote} ${key}`, [remoteContent], () => {
    const build = run();
    graph.dependOn(build.dependsOn);
    return build;
  });
}

/** Builds a Flux Kustomization's path with its spec's edits, once for all that ask for the same. Never throws. */
export function buildKustomization(
  artifact: Artifact,
  definition: FluxObject,
  options: FluxBuildOptions = {},
): FluxBuild {
  const spec = mapAt(definition.object, ['spec']);
  const mergesImages = spec.images !== undefined && isAtLeast(options.fluxVersion ?? '', 9, 4);
  const key = `${mergesImages}${buildKey(spec, definition)}`;
  return buildNode(artifact, key, options, () =>
    runBuild(artifact, engineFor(artifact, options), definition, mergesImages),
  );
}

/** Builds some files or folders of an artifact together, as a kustomization that lists them would. */
export function buildResources(artifact: Artifact, paths: readonly string[], options: KustomizeOptions): FluxBuild {
  const resources = paths.map((path) => `./${path}`);
  return buildNode(artifact, toJson(resources), options, () => {
    const result = engineFor(artifact, options).build('.', { kustomization: { resources } });
    return fluxBuild(artifact, result, [], { artifact, specPaths: new Map() });
  });
}

function buildKey(spec: Readonly<DataMap>, { source, patches }: FluxObject): string {
  let key = String(spec.path);
  for (const field of EDIT_FIELDS) if (spec[field] !== undefined) key += `\0${field}${toJson(spec[field])}`;
  // Patches that were written in a manifest must be traced to that manifest, not to an equal one elsewhere.
  return spec.patches && patches ? `${key}\0${source.file}\0${source.document}` : key;
}

// The engine sees only the artifact, so the spec's fields go to it under file names that no artifact has.
const SPEC_FILE = '\0';

function runBuild(
  artifact: Artifact,
  kustomizer: Kustomizer,
  definition: FluxObject,
  mergesImages: boolean,
): FluxBuild {
  const spec = mapAt(definition.object, ['spec']);
  const specPaths = new Map<string, DataPath>();
  const walked: string[] = [];
  const probed: string[] = [];
  let result: BuildResult;
  try {
    const folder = pathOf(definition.object);
    probed.push(...KUSTOMIZATION_FILE_NAMES.map((name) => joinPath(folder, name)));
    walked.push(folder);
    const top = findOrGenerate(artifact.tree, folder);
    if (!top.generated) walked.pop();
    const exists = (path: string): boolean => {
      walked.push(joinPath(folder, path));
      return artifact.tree.kind(joinPath(folder, path)) !== undefined;
    };
    const { kustomization, fromSpec } = editKustomization(top.kustomization, spec, { exists, mergesImages });
    const sources: Record<string, SourceRef> = {};
    for (const [entry, path] of fromSpec) {
      const file = SPEC_FILE + specPaths.size;
      specPaths.set(file, ['spec', ...path]);
      sources[entry] = { file, document: 0, path: [] };
    }
    result = kustomizer.build(folder, { kustomization, sources });
  } catch (caught) {
    result = {
      resources: [],
      diagnostics: diagnosticsOf(caught),
      inputs: new Set(),
      remotes: [],
      deletes: false,
      patchTargets: [],
      trace: () => undefined,
    };
  }

  const build = fluxBuild(artifact, { ...result, inputs: new Set([...probed, ...result.inputs]) }, walked, {
    artifact,
    specPaths,
    definition,
  });
  // All else that goes wrong in such a build follows from the submodule.
  const needed = build.warnings.flatMap(
    ({ code, file = '' }) => (code === 'submodule-ignored' && artifact.submoduleFault?.(file)) || [],
  );
  if (needed.length > 0) return { ...build, objects: [], diagnostics: needed, warnings: [] };
  const diagnostics = result.diagnostics.map((fault) => {
    const path = specPaths.get(fault.file ?? '');
    return path ? { ...fault, ...locateField(artifact.originTree, definition, path) } : atOrigin(artifact, fault);
  });
  return { ...build, diagnostics };
}

/** A fault in a generated kustomization has no file to point to; `applyKustomization` gives it the definition's. */
function atOrigin(artifact: Artifact, { file, ...fault }: Diagnostic): Diagnostic {
  if (file === undefined) return fault;
  const isGenerated = posix.basename(file) === KUSTOMIZATION_FILE_NAMES[0] && artifact.tree.kind(file) === undefined;
  return isGenerated ? fault : { ...fault, file: artifact.origin(file), ...revisionOf(artifact.originTree) };
}

function fluxBuild(artifact: Artifact, result: BuildResult, walked: readonly string[], origins: Origins): FluxBuild {
  const trace = (source: SourceRef): SourceRef => originOf(origins, source);
  const objects = result.resources.map(
    ({ object, source, patches, unknownPaths: unfetched, secretPaths, secretValues }, index): FluxObject => {
      const unknownPaths = encryptedPaths(object);
      const built = {
        object,
        source: trace(source),
        patches: patches.map(trace),
        tree: artifact.originTree,
        plan: makePlan(object),
        trace: () => objectTrace(origins, result, index),
        ...(secretPaths && { secretPaths, secretValues }),
      };
      if (unknownPaths.length > 0) return { ...built, unknownPaths, encrypted: true };
      return unfetched ? { ...built, unknownPaths: unfetched } : built;
    },
  );
  const inputs = new Set([...result.inputs].filter((path) => !path.startsWith(SPEC_FILE)).map(artifact.origin));
  const folders = [...walked.map(artifact.origin), ...(artifact.copiedFrom ?? [])];
  // A failed build may have stopped before it looked for the file that would mend it.
  const failed = result.diagnostics.length > 0;
  const isRead = (path: string): boolean => inputs.has(path) || folders.some((folder) => isWithin(folder, path));
  const omitted = [...(artifact.omitted ?? [])]
    .map(([path, omission]) => [artifact.origin(path), omission] as const)
    .filter(([path]) => isRead(path) || [...inputs].some((input) => isWithin(path, input)));
  const { remotes, warnings } = remotesOf(origins, result);
  return {
    objects,
    diagnostics: result.diagnostics.map((fault) => atOrigin(artifact, fault)),
    variableNames: new Set(objects.flatMap((built) => planOf(built).names)),
    artifact,
    inputs,
    dependsOn(path) {
      if (path === OUTSIDE) return [...inputs].some(leavesRoot);
      // A commit's files stay as they are.
      const isRule = path.endsWith(IGNORE_FILE) || path.endsWith('.gitmodules');
      return (
        !artifact.commit && (failed || isRule || isRead(path) || omitted.some(([folder]) => isWithin(folder, path)))
      );
    },
    handedOff: result.handedOff,
    remotes,
    missingSubmodules: omitted.flatMap(([path, omission]) => (omission === 'missing-submodule' ? path : [])),
    warnings: [...warnings, ...omitted.map(([path, omission]) => omissionWarning(path, omission))],
    patchTargets: result.patchTargets.map(({ source, matched }) => ({ source: trace(source), matched })),
    deleted: () => deletedObjects(origins, result),
  };
}
