import { posix } from 'node:path';
import { fail } from '../diagnostics/diagnostic.js';
import { isWithin, joinPath } from '../workspace/tree/tree.js';
import type { SourceRef } from '../yaml/locate.js';
import { type Configuration, DEFAULT_CONFIGURATION, mergeConfigurations, readConfiguration } from './configuration.js';
import { fileResources } from './documents.js';
import { refuseDuplicates } from './duplicates.js';
import { eachReporting, type Files, NeedsKustomize } from './files.js';
import { runGenerator } from './generators.js';
import { type Layer, readLayer } from './kustomization-file.js';
import type { Remote, RemoteEdit } from './model.js';
import { annotateOrigin, keepOrigin } from './origin.js';
import type { Resource } from './resource.js';
import { firstStep, recorded } from './trace.js';
import { transform } from './transform.js';

/** What a kustomization has gathered, before names are hashed and references updated. */
export interface Accumulation {
  readonly resources: readonly Resource[];
  readonly configuration: Configuration;
  /** The bases and components below it. */
  readonly folders: readonly string[];
  /** The remote bases and components that are missing. An entry that matches no object may be meant for theirs. */
  readonly unfetched: readonly Pick<Remote, 'url' | 'edits'>[];
}

/** How a build came to a folder. */
export interface Trail {
  /** The folders being built, outermost first. */
  readonly folders: readonly string[];
  /** The path from the top folder, if origins are recorded. */
  readonly origin?: string;
}

type Start = Omit<Accumulation, 'configuration'> & Partial<Pick<Accumulation, 'configuration'>>;

const NOTHING: Start = { resources: [], folders: [], unfetched: [] };
const HANDED_OFF = ['transformers', 'generators', 'validators', 'vars', 'crds', 'openapi'] as const;
const GENERATORS = [
  ['configMapGenerator', 'ConfigMap'],
  ['secretGenerator', 'Secret'],
] as const;

/** Only a symbolic link to a folder above it nests this deep. */
const MAX_NESTING = 32;

/** Builds one kustomization. A component starts from what its parent has gathered. */
export function accumulate(files: Files, layer: Layer, trail: Trail, start = NOTHING): Accumulation {
  const { folder, kustomization, source } = layer;
  const unsupported = HANDED_OFF.find((name) => Object.keys(kustomization[name] ?? {}).length > 0);
  if (unsupported) throw new NeedsKustomize(`${unsupported} in ${layer.file}`);

  const listed = gatherResources(files, layer, trail, start);
  const generatorEdits: RemoteEdit[] = [];
  const generated = runGenerators(files, layer, trail, listed.resources, editsOf(listed, generatorEdits));
  let gathered: Accumulation = {
    ...listed,
    unfetched: withEdits(listed, generatorEdits),
    configuration: mergeConfigurations(listed.configuration, ownConfiguration(files, layer)),
    resources: generated,
  };
  for (const [index, reference] of (kustomization.components ?? []).entries()) {
    gathered = files.at(source('components', index), () => {
      const path = files.resolve(folder, reference, source('components', index));
      if (path === undefined) return { ...gathered, unfetched: [...gathered.unfetched, { url: reference, edits: [] }] };
      const inner = enter(trail, path, reference);
      const component = readLayerOfKind(files, path, 'Component');
      const result = accumulate(files, component, inner, { ...gathered, folders: [...gathered.folders, path] });
      if (!files.tracing) return result;
      const earlier = new Set(gathered.resources.map((resource) => resource.source));
      const listed = (resource: Resource): Resource =>
        earlier.has(resource.source) ? resource : listedAt(resource, source('components', index));
      return { ...result, resources: result.resources.map(listed) };
    });
    refuseDuplicates(files, gathered.resources);
  }
  const edits: RemoteEdit[] = [];
  const resources = transform(files, layer, gathered.configuration, gathered.resources, editsOf(gathered, edits));
  return {
    ...gathered,
    unfetched: withEdits(gathered, edits),
    resources: trail.origin === undefined ? resources : resources.map(keepOrigin),
  };
}

/** The list in which to note the entries that may change remote objects, if any such objects are missing. */
function editsOf({ unfetched }: Start, edits: RemoteEdit[]): RemoteEdit[] | undefined {
  return unfetched.length > 0 ? edits : undefined;
}

function withEdits({ unfetched }: Start, edits: readonly RemoteEdit[]): Start['unfetched'] {
  return unfetched.map((remote) => ({ ...remote, edits: [...remote.edits, ...edits] }));
}

function ownConfiguration(files: Files, { folder, kustomization, source }: Layer): Configuration {
  let configuration = DEFAULT_CONFIGURATION;
  eachReporting(kustomization.configurations ?? [], (reference, index) =>
    files.at(source('configurations', index), () => {
      const path = files.resolve(folder, reference, source('configurations', index));
      if (path !== undefined) configuration = mergeConfigurations(configuration, readConfiguration(files, path));
    }),
  );
  return configuration;
}

function gatherResources(files: Files, layer: Layer, trail: Trail, start: Start): Start {
  const parts: (readonly Resource[])[] = [start.resources];
  const folders = new Set(start.folders);
  const unfetched = [...start.unfetched];
  let { configuration } = start;
  const gather = (reference: string, source: SourceRef): void => {
    const path = files.resolve(layer.folder, reference, source);
    if (path === undefined) unfetched.push({ url: reference, edits: [] });
    else if (files.kind(path) === 'directory') {
      const base = buildBase(files, path, enter(trail, path, reference));
      // A base that another build made first has not been compared with this build's trail.
      for (const below of base.folders) refuseCycle(trail, below);
      for (const below of [path, ...base.folders]) folders.add(below);
      configuration = mergeConfigurations(configuration, base.configuration);
      parts.push(files.tracing ? base.resources.map((resource) => listedAt(resource, source)) : base.resources);
      unfetched.push(...base.unfetched);
    } else {
      const origin = trail.origin === undefined ? undefined : { path: joinPath(trail.origin, reference) };
      const read = fileResources(files, path);
      const started = files.tracing
        ? read.map((resource) => listedAt({ ...resource, lastStep: firstStep(resource) }, source))
        : read;
      parts.push(origin ? started.map((resource) => annotateOrigin(resource, origin)) : started);
    }
  };
  for (const name of ['resources', 'bases'] as const) {
    eachReporting(layer.kustomization[name] ?? [], (reference, index) =>
      files.at(layer.source(name, index), () => gather(reference, layer.source(name, index))),
    );
  }
  const resources = parts.flat();
  refuseDuplicates(files, resources);
  return { resources, configuration, folders: [...folders], unfetched };
}

function listedAt(resource: Resource, source: SourceRef): Resource {
  return recorded(resource, { kind: 'listed', source });
}

function buildBase(files: Files, folder: string, trail: Trail): Accumulation {
  return files.once(`base ${files.tracing} ${trail.origin} ${folder}`, (own) =>
    accumulate(own, readLayerOfKind(own, folder, 'Kustomization'), trail),
  );
}

function readLayerOfKind(files: Files, folder: string, kind: 'Kustomization' | 'Component'): Layer {
  const layer = readLayer(files, folder);
  if ((layer.kustomization.kind || 'Kustomization') === kind) return layer;
  const [problem, list] = kind === 'Component' ? ['is not', 'resources'] : ['is', 'components'];
  return fail('invalid-kustomization', `${folder} ${problem} a Component`, {
    hint: `List it under "${list}", or change the kind in ${layer.file}.`,
  });
}

function refuseCycle({ folders }: Trail, folder: string): void {
  if (folders.length >= MAX_NESTING) {
    fail('kustomize-cycle', `bases nest past the limit of ${MAX_NESTING} levels at ${folder}`, {
      hint: 'Merge some of them, or look for a symbolic link that leads back to an earlier one.',
    });
  }
  if (!folders.some((open) => isWithin(folder, open))) return;
  fail('kustomize-cycle', `bases form a cycle: ${[...folders.slice(0, 8), folder].join(' → ')}`, {
    hint: 'A kustomization may not include itself, or a folder that contains it.',
  });
}

export function enter(trail: Trail, folder: string, reference: string): Trail {
  refuseCycle(trail, folder);
  const origin = trail.origin === undefined ? undefined : joinPath(trail.origin, reference);
  return { folders: [...trail.folders, folder], origin };
}

function runGenerators(
  files: Files,
  layer: Layer,
  trail: Trail,
  input: readonly Resource[],
  remoteEdits: RemoteEdit[] | undefined,
): readonly Resource[] {
  const { file, kustomization } = layer;
  const configuredIn = trail.origin === undefined ? undefined : joinPath(trail.origin, posix.basename(file));
  let resources = input;
  for (const [name, kind] of GENERATORS) {
    eachReporting(kustomization[name] ?? [], (entry, index) => {
      const source = layer.source(name, index);
      const generator = { kind, entry, layer, source, configuredIn };
      resources = files.at(source, () => runGenerator(files, resources, generator, remoteEdits));
    });
  }
  return resources;
}
