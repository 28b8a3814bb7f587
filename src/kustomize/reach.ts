import { type DataMap, isMap, listAt, stringAt, valueAt } from '../base/data.js';
import { sha256 } from '../base/sha256.js';
import { printableUrl } from '../base/url.js';
import { fail, orNothing } from '../diagnostics/diagnostic.js';
import { joinPath } from '../workspace/tree/tree.js';
import type { SourceRef } from '../yaml/locate.js';
import { parseLenientYaml } from '../yaml/parse.js';
import { accumulate, enter, type Trail } from './accumulate.js';
import { fileResources, inlineResources } from './documents.js';
import { eachReporting, type Files, NeedsKustomize } from './files.js';
import { isInline } from './kustomization.js';
import { type Layer, readLayer } from './kustomization-file.js';
import type { RemoteEdit } from './model.js';
import { toData } from './node.js';
import { isRemote, remoteEdit } from './remotes.js';
import type { Resource } from './resource.js';
import { type SecretRead, secretReadsIn } from './secret-reads.js';
import { withoutStrayEntries, withoutUrls } from './without-urls.js';

/** All that the real kustomize will read for a build. */
export interface Reach {
  readonly files: Set<string>;
  /** The kustomizations, by folder. */
  readonly layers: Map<string, Layer>;
  readonly secretReads: SecretRead[];
  /** Every setting, patch and plugin that could change an object. */
  readonly edits: RemoteEdit[];
  /** The kustomizations that name URLs, as the real kustomize is to get them. */
  readonly rewritten: Map<string, DataMap>;
  /** The objects that go in, by which those that come out are traced to their files. */
  readonly sources: {
    readonly kind: string;
    readonly name: string;
    readonly source: SourceRef;
    readonly node?: Readonly<DataMap>;
  }[];
}

/** The files named by a kustomization, or by the settings of a built-in plugin, whose field names are the same. */
function namedFiles(settings: unknown): string[] {
  const texts = (key: string): string[] => [valueAt(settings, [key])].flat().filter((item) => typeof item === 'string');
  const entries = ['patches', 'patchesJson6902', 'replacements', 'configMapGenerator', 'secretGenerator', 'openapi'];
  return [
    ...['path', 'env', 'envs', 'crds', 'configurations', 'targetFilePath'].flatMap(texts),
    ...['paths', 'patchesStrategicMerge'].flatMap(texts).filter((entry) => !isInline(entry)),
    ...texts('files').map((entry) => entry.slice(entry.indexOf('=') + 1)),
    ...entries.flatMap((key) => [valueAt(settings, [key])].flat().filter(isMap).flatMap(namedFiles)),
  ].filter(Boolean);
}

/** Plugins' settings are decoded with field names in any case. */
function withKnownCase(settings: unknown): unknown {
  if (Array.isArray(settings)) return settings.map(withKnownCase);
  if (!isMap(settings)) return settings;
  const known = (key: string): string => key.toLowerCase().replace('targetfilepath', 'targetFilePath');
  return Object.fromEntries(Object.entries(settings).map(([key, value]) => [known(key), withKnownCase(value)]));
}

/**
 * Follows every reference of a build, refusing those that leave the tree or the machine. kustomize itself runs with
 * no load restrictions, as under Flux, so this is what keeps it inside the repository.
 */
export function reachOf(files: Files, top: Layer): Reach {
  const reach: Reach = {
    files: new Set(),
    layers: new Map(),
    secretReads: [],
    sources: [],
    edits: [],
    rewritten: new Map(),
  };

  const local = (folder: string, reference: string): string | undefined => {
    const joined = joinPath(folder, reference);
    if ([...files.remotes].some(({ path }) => path === joined)) return joined;
    if (!isRemote(reference)) return files.resolve(folder, reference, top.source());
    if (files.session.options.allowRemote && !/^(?:git::)?file:/i.test(reference)) return undefined;
    // Only a URL in a plugin's settings is still here.
    return fail('remote-base', `${printableUrl(reference)} is remote, and was not fetched`, {
      hint: 'Pass --allow-remote to fetch http, https and ssh addresses, or copy the files into the repository.',
    });
  };
  const addFile = (folder: string, reference: string): void => {
    const path = local(folder, reference);
    if (path !== undefined) reach.files.add(files.kind(path) === 'file' ? path : files.refuseMissing(path));
  };
  const addResources = (folder: string, reference: string, trail: Trail): void => {
    const path = local(folder, reference);
    if (path === undefined) return;
    if (files.kind(path) === 'directory') {
      const inner = enter(trail, path, reference);
      if (!reach.layers.has(path)) addLayer(readLayer(files, path), inner);
      return;
    }
    addFile(folder, reference);
    for (const { id, source, node } of fileResources(files, path)) reach.sources.push({ ...id, source, node });
  };
  const pluginsOf = (layer: Layer, entry: string, source: SourceRef, trail: Trail): readonly Resource[] => {
    if (isInline(entry)) return inlineResources(files, entry, source);
    addResources(layer.folder, entry, trail);
    const path = local(layer.folder, entry);
    if (path === undefined) return [];
    if (files.kind(path) === 'file') return fileResources(files, path);
    try {
      return accumulate(files, readLayer(files, path), enter(trail, path, entry)).resources;
    } catch (caught) {
      if (!(caught instanceof NeedsKustomize)) throw caught;
      return fail('unsupported-kustomization', `the plugins of ${path} are themselves made by ${caught.message}`, {
        hint: 'The files that they read cannot be known beforehand. Write their settings out in full.',
      });
    }
  };

  function addLayer(layer: Layer, trail: Trail): void {
    const { folder } = layer;
    const rewritten = withoutUrls(files, layer);
    const kustomization = rewritten ?? layer.kustomization;
    if (rewritten) reach.rewritten.set(layer.file, rewritten);
    reach.layers.set(folder, layer);
    if (layer !== top) reach.files.add(layer.file);
    eachReporting(Object.entries(kustomization), ([name, value]) => {
      const add = (settings: unknown): void => {
        const named = namedFiles(settings);
        eachReporting(named, (file) => addFile(folder, file));
        if (/^(?:apiVersion|kind|images|imageTags)$/.test(name)) return;
        const paths = named.flatMap((file) => local(folder, file) ?? []);
        const contents = paths.map((path) => sha256(files.bytes(path)));
        reach.edits.push(remoteEdit(layer.source(name), settings, contents));
        if (!/^(?:replacements|vars|transformers)$/.test(name)) return;
        const inFiles = paths.map((path) => orNothing(() => parseLenientYaml(files.text(path), path)));
        reach.secretReads.push(...secretReadsIn(withKnownCase([settings, ...inFiles])));
      };
      if (!Array.isArray(value)) return files.at(layer.source(name), () => add({ [name]: value }));
      eachReporting(listAt(kustomization, [name]), (entry, index) => {
        const source = layer.source(name, index);
        files.at(source, () => {
          if (['resources', 'bases', 'components'].includes(name)) addResources(folder, String(entry), trail);
          else if (['generators', 'transformers', 'validators'].includes(name)) {
            for (const { node } of pluginsOf(layer, String(entry), source, trail)) add(withKnownCase(toData(node)));
          } else add({ [name]: name === 'replacements' ? withKnownCase(entry) : entry });
        });
        const kind = { configMapGenerator: 'ConfigMap', secretGenerator: 'Secret' }[name];
        if (kind) reach.sources.push({ kind, name: stringAt(entry, ['name']) ?? '', source });
      });
    });
  }

  addLayer(top, { folders: [top.folder] });
  if ([...files.remotes].some(({ path }) => path === undefined)) {
    const names = new Set(reach.sources.map(({ name }) => name));
    for (const layer of reach.layers.values()) {
      const given = reach.rewritten.get(layer.file) ?? { ...layer.kustomization };
      reach.rewritten.set(layer.file, withoutStrayEntries(files, layer, given, names));
    }
  }
  return reach;
}
