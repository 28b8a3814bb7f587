import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import type { DataMap, DataPath } from '../base/data.js';
import { diagnosticsOf, fail } from '../diagnostics/diagnostic.js';
import { below, type SourceRef } from '../yaml/locate.js';
import type { Files } from './files.js';
import type { GeneratorEntry } from './kustomization.js';
import type { Layer } from './kustomization-file.js';
import type { RemoteEdit } from './model.js';
import { field, fromData, isMapNode, looseData, mapValues, stringNode, textOf, withField } from './node.js';
import { annotateOrigin, ORIGIN_ANNOTATION } from './origin.js';
import { notFetched, remoteEdit } from './remotes.js';
import {
  describeResource,
  findById,
  metadataPairs,
  metadataText,
  NO_HISTORY,
  newResource,
  type Resource,
  stringNodes,
  withMetadata,
  withMetadataPairs,
} from './resource.js';
import type { FieldWrite, Step, TextRef } from './step.js';

export interface Generator {
  readonly kind: 'ConfigMap' | 'Secret';
  readonly entry: GeneratorEntry;
  readonly layer: Layer;
  readonly source: SourceRef;
  /** The kustomization file's path from the top folder, if origins are recorded. */
  readonly configuredIn: string | undefined;
}

function refuse(message: string, hint: string): never {
  return fail('invalid-generator', message, { hint });
}

/** Adds a generated object, or lets it replace or merge into the one of its name. */
export function runGenerator(
  files: Files,
  resources: readonly Resource[],
  generator: Generator,
  remoteEdits: RemoteEdit[] | undefined,
): readonly Resource[] {
  const made = generate(files, generator);
  const { behavior } = generator.entry;
  const updates = behavior === 'merge' || behavior === 'replace';
  const [old, second] = findById(resources, made.id);
  const name = describeResource(made);
  if (second) refuse(`${name} could ${behavior} more than one object`, 'Give the generator the name they have now.');
  if (!old) {
    if (updates && remoteEdits) {
      remoteEdits.push(remoteEdit(generator.source, behavior, looseData(made.node)));
      return resources;
    }
    if (updates) refuse(`there is no ${name} to ${behavior}`, "Use the base's name and namespace, or drop behavior.");
    return [...resources, made];
  }
  if (!updates) refuse(`${name} exists already`, 'Set "behavior: merge" or "behavior: replace", or rename it.');
  return resources.map((resource) =>
    resource === old ? withStepAppended(old, made, mergeOrReplace(old, made, behavior)) : resource,
  );
}

/** Puts the step of a generator that merges or replaces after those of the object that it found. */
function withStepAppended(old: Resource, { lastStep }: Resource, result: Resource): Resource {
  if (!lastStep) return result;
  // Left out: the first write, which makes a whole new object, and the name and namespace, which stay the old one's.
  const writes = lastStep.writes.slice(1).filter(({ path }) => path[0] !== 'metadata' || path.length > 2);
  return { ...result, lastStep: { ...lastStep, node: result.node, writes, previous: old.lastStep } };
}

function generatorStep({ entry, layer, source }: Generator, node: DataMap, places: Contents['places']): Step {
  const optionsOf = (isOwn = false): SourceRef => (isOwn ? below(source, 'options') : layer.source('generatorOptions'));
  const writes: FieldWrite[] = [
    { path: [], source },
    { path: ['metadata', 'name'], source: below(source, 'name') },
    { path: ['metadata', 'namespace'], source: below(source, 'namespace') },
    { path: ['type'], source: below(source, 'type') },
    { path: ['immutable'], source: below(optionsOf(entry.options?.immutable), 'immutable') },
  ];
  for (const map of ['labels', 'annotations'] as const) {
    for (const key of Object.keys(metadataPairs(node, map))) {
      const options = optionsOf(Object.hasOwn(entry.options?.[map] ?? {}, key));
      writes.push({ path: ['metadata', map, key], source: below(options, map, key) });
    }
  }
  for (const [key, place] of places) {
    writes.push({ path: [field(node.binaryData, key) === undefined ? 'data' : 'binaryData', key], source: place });
  }
  return { kind: 'generator', source, inComponent: layer.kustomization.kind === 'Component', node, writes };
}

function mergeOrReplace(old: Resource, made: Resource, behavior: 'merge' | 'replace'): Resource {
  let node = withMetadata(made.node, 'name', stringNode(old.id.name));
  node = withMetadata(node, 'namespace', metadataText(old.node, 'namespace') || undefined);
  for (const key of ['labels', 'annotations'] as const) {
    const before = metadataPairs(old.node, key);
    const pairs = { ...before, ...metadataPairs(node, key) };
    const origin = before[ORIGIN_ANNOTATION];
    if (behavior === 'merge' && origin !== undefined) pairs[ORIGIN_ANNOTATION] = origin;
    node = withMetadataPairs(node, key, pairs);
  }
  for (const key of behavior === 'merge' ? ['data', 'binaryData'] : []) {
    const texts = [old.node[key], node[key]].map((map) => (isMapNode(map) ? mapValues(map, textOf) : {}));
    node = withField(node, key, stringNodes(Object.assign({}, ...texts)));
  }
  const history = { ...old.history, needsHash: old.history.needsHash && made.history.needsHash };
  if (behavior === 'replace') return { ...made, ...newResource(node, made.source, history) };
  const unknownPaths = [...(old.unknownPaths ?? []), ...(made.unknownPaths ?? [])];
  return {
    ...newResource(node, old.source, history),
    patches: [...old.patches, made.source],
    unknownPaths,
    secrets: old.secrets,
  };
}

function generate(files: Files, generator: Generator): Resource {
  const { kind, entry, layer, source, configuredIn } = generator;
  const shared = layer.kustomization.generatorOptions;
  const { name, namespace, options } = entry;
  if (!name) refuse(`a generated ${kind} needs a name`, 'Add "name:" to this entry.');
  let node: DataMap = { apiVersion: 'v1', kind, metadata: { name, ...(namespace && { namespace }) } };
  for (const key of ['labels', 'annotations'] as const) {
    node = withMetadataPairs(node, key, { ...shared?.[key], ...options?.[key] });
  }
  const { byKey, places, unknownPaths } = readContents(files, generator);
  const contents = [...byKey];
  const encoded = (pairs: typeof contents, encode: (bytes: Buffer) => string): DataMap | undefined =>
    stringNodes(Object.fromEntries(pairs.map(([key, bytes]) => [key, encode(bytes)])));
  if (kind === 'Secret') {
    node = { ...node, type: entry.type || 'Opaque', data: encoded(contents, wrappedBase64) ?? {} };
  } else {
    const texts = contents.filter(([, bytes]) => isUtf8(bytes));
    const binaries = contents.filter((pair) => !texts.includes(pair));
    node = withField(withField(node, 'data', encoded(texts, String)), 'binaryData', encoded(binaries, wrappedBase64));
  }
  if (options?.immutable || shared?.immutable) node.immutable = fromData(true);
  const needsHash = !(options?.disableNameSuffixHash || shared?.disableNameSuffixHash);
  const lastStep = files.tracing ? generatorStep(generator, node, places) : undefined;
  const resource = { ...newResource(node, source, { ...NO_HISTORY, needsHash }), unknownPaths, lastStep };
  if (configuredIn === undefined) return resource;
  return annotateOrigin(resource, { configuredIn, configuredBy: { apiVersion: 'builtin', kind: `${kind}Generator` } });
}

/** kustomize breaks long base64 into lines, and the breaks count in the hash. */
function wrappedBase64(bytes: Buffer): string {
  const text = bytes.toString('base64');
  return text.length < 70 ? text : text.replace(/.{1,70}/g, '$&\n');
}

interface Contents {
  readonly byKey: ReadonlyMap<string, Buffer>;
  readonly places: ReadonlyMap<string, TextRef>;
  readonly unknownPaths: readonly DataPath[];
}

function readContents(files: Files, { kind, entry, layer: { folder }, source }: Generator): Contents {
  const unknownPaths: DataPath[] = [];
  const contents = new Map<string, Buffer>();
  const places = new Map<string, TextRef>();
  const add = (key: string, value: string | Uint8Array, place: TextRef): void => {
    if (contents.has(key)) refuse(`the key ${key} is given twice`, 'Keep one, or rename a file with "key=path".');
    contents.set(key, Buffer.from(value));
    places.set(key, place);
  };
  const each = (
    list: 'envs' | 'literals' | 'files',
    items: readonly string[],
    read: (item: string, at: SourceRef) => void,
  ): void => {
    for (const [index, item] of items.entries())
      files.at(below(source, list, index), () => read(item, below(source, list, index)));
  };

  each('envs', [...(entry.envs ?? []), ...(entry.env ? [entry.env] : [])], (reference, at) => {
    const path = files.resolve(folder, reference, at);
    if (path === undefined) return void unknownPaths.push(['data']);
    for (const [index, line] of files.text(path).split('\n').entries()) {
      const [, key, value = ''] = /^\s*([^#=\s][^=]*?)(?:=(.*?))?\r?$/s.exec(line) ?? [];
      if (key !== undefined) add(key, value, { file: path, document: 0, path: [], line: index + 1 });
    }
  });
  each('literals', entry.literals ?? [], (literal, at) => {
    const [, key, value = ''] = /^([^=]+)=(.*)$/s.exec(literal) ?? [];
    add(key ?? refuse('a literal has no key', 'Write it as key=value.'), value.replace(/^(["'])(.*)\1$/s, '$2'), at);
  });
  each('files', entry.files ?? [], (item, at) => {
    const read = (): KeyedFile => readFile(files, folder, item, at);
    const file = kind === 'Secret' && item.includes('=') ? withoutQuoting(read) : read();
    if (file.path === undefined) unknownPaths.push(['data', file.key]);
    add(file.key, file.bytes, file.path === undefined ? at : { file: file.path, document: 0, path: [], line: 1 });
  });
  return { byKey: contents, places, unknownPaths };
}

interface KeyedFile {
  readonly key: string;
  /** None for a URL that was not fetched. */
  readonly path: string | undefined;
  readonly bytes: string | Uint8Array;
}

function readFile(files: Files, folder: string, item: string, at: SourceRef): KeyedFile {
  const [, given, reference] = /^(?:([^=]+)=)?([^=]+)$/.exec(item) ?? [];
  if (reference === undefined) refuse(`"${item}" does not name a file`, 'Write a path, or key=path.');
  const path = files.resolve(folder, reference, at);
  const bytes = path === undefined ? notFetched(reference) : files.bytes(path);
  return { key: given ?? posix.basename(reference), path, bytes };
}

/** A Secret's `key=path` that leads to no file may be a `key=value` in the wrong list, so its fault does not quote it. */
function withoutQuoting(read: () => KeyedFile): KeyedFile {
  try {
    return read();
  } catch (caught) {
    return fail(diagnosticsOf(caught)[0]?.code ?? 'missing-path', 'this key=path names no file that Flux can read', {
      hint: 'Correct the path, or the ignore rule that hides the file. A key=value belongs under "literals".',
    });
  }
}
