import { isMap, stringAt, valueAt } from '../../base/data.js';
import { remember } from '../../base/remember.js';
import { buildKustomization, type FluxBuildOptions } from '../../flux/build.js';
import { FLUX_NAMESPACE, nameOf, pathOf } from '../../flux/kinds/kustomization.js';
import { type SourceName, sourceName } from '../../flux/kinds/source.js';
import type { Artifact, FluxBuild, FluxObject } from '../../flux/model.js';
import type { KubeObject } from '../../kubernetes/object.js';
import { Layout } from './layout.js';

const FLUX_KUSTOMIZATION = /apiVersion["']?: *["']?kustomize\.toolkit\.fluxcd\.io\//;

/** A Flux Kustomization, as far as finding clusters needs it. */
export interface WrittenKustomization {
  readonly manifest: FluxObject;
  readonly file: string;
  /** `NAMESPACE/NAME`. */
  readonly key: string;
  /** Normalised. It may hold variables. */
  readonly path: string;
  /** A patch for a Kustomization looks like one, but seldom names a source. */
  readonly source?: SourceName;
}

export interface WrittenSource {
  readonly name: string;
  readonly url: string;
  readonly file: string;
}

/** The Flux objects that are written in a repository, and what they would apply if it were their source. */
export class Repository {
  readonly layout: Layout;
  private readonly written = new Map<string, readonly WrittenKustomization[]>();
  private flux: ReadonlySet<string> | undefined;
  private sources: readonly WrittenSource[] | undefined;

  constructor(
    readonly artifact: Artifact,
    private readonly options: FluxBuildOptions,
  ) {
    this.layout = new Layout(artifact.originTree);
  }

  /** The files that may hold a Flux Kustomization. */
  get fluxFiles(): ReadonlySet<string> {
    this.flux ??= new Set(this.layout.files.filter((file) => FLUX_KUSTOMIZATION.test(this.layout.text(file))));
    return this.flux;
  }

  objectsIn(file: string): FluxObject[] {
    return this.layout.documents(file).flatMap((data, document) => {
      const source = { file, document, path: [] };
      return isMap(data) ? { object: data as KubeObject, source, patches: [], tree: this.layout.tree } : [];
    });
  }

  /** What kustomize makes of a folder. If that fails, the objects as they are written. */
  built(folder: string): readonly FluxObject[] {
    const { objects, diagnostics } = buildFolder(this.artifact, folder, this.options);
    return diagnostics.length === 0
      ? objects
      : [...this.layout.filesOf(folder)].flatMap((file) => this.objectsIn(file));
  }

  /** The Flux Kustomizations of a file, or those that a folder builds. */
  definitions(path: string): readonly WrittenKustomization[] {
    return remember(this.written, path, () =>
      (this.layout.isFolder(path) ? this.built(path) : this.objectsIn(path)).flatMap(asKustomization),
    );
  }

  /** The folders here that a Kustomization may apply. */
  targetsOf({ path, source }: WrittenKustomization): string[] {
    // Every source has a root, so that path says nothing of whether the source is this repository.
    const isAnyRoot = path === '.' && source?.name !== FLUX_NAMESPACE && !(source && this.layout.kustomizationIn('.'));
    return isAnyRoot ? [] : this.layout.foldersMatching(this.artifact.origin(path));
  }

  /** The files that a Kustomization may apply itself, without its children. */
  filesOf(definition: WrittenKustomization): string[] {
    return this.targetsOf(definition).flatMap((folder) => [...this.layout.filesOf(folder)]);
  }

  /** How many Kustomizations ask a source of this name for a folder that is here. */
  readersOf({ kind, name }: SourceName): number {
    return [...this.fluxFiles]
      .flatMap((file) => this.definitions(file))
      .filter((it) => it.source?.kind === kind && it.source.name === name && this.targetsOf(it).length > 0).length;
  }

  /** The GitRepositories that are written anywhere here, or those of one name. */
  gitRepositories(named?: string): WrittenSource[] {
    this.sources ??= this.layout.files
      .filter((file) => /^(?:[ {]*|\{.*, *)"?kind"?: *["']?GitRepository/m.test(this.layout.text(file)))
      .filter((file) => /\burl"?: *\S/.test(this.layout.text(file)))
      .flatMap((file) =>
        this.layout.documents(file).flatMap((data) => {
          const [name, url] = [stringAt(data, ['metadata', 'name']), stringAt(data, ['spec', 'url'])];
          return stringAt(data, ['kind']) === 'GitRepository' && name && url ? { name, url, file } : [];
        }),
      );
    return this.sources.filter(({ name }) => name === (named ?? name));
  }
}

function asKustomization(manifest: FluxObject): WrittenKustomization[] {
  const { object } = manifest;
  const name = stringAt(object, ['metadata', 'name']);
  if (name === undefined || !stringAt(object, ['apiVersion'])?.startsWith('kustomize.toolkit.fluxcd.io/')) return [];
  const namespace = stringAt(object, ['metadata', 'namespace']) ?? FLUX_NAMESPACE;
  const reference = valueAt(object, ['spec', 'sourceRef']);
  return [
    {
      manifest,
      file: manifest.source.file,
      key: nameOf({ namespace, name }),
      path: pathOf(object),
      source: isMap(reference) ? sourceName(reference, namespace) : undefined,
    },
  ];
}

/** A folder as Flux builds it for a Kustomization that changes nothing. */
export function buildFolder(artifact: Artifact, folder: string, options: FluxBuildOptions): FluxBuild {
  // Spelt as `flux bootstrap` spells it, so that its Kustomization shares this build.
  const object = { apiVersion: '', kind: 'Kustomization', metadata: { name: 'entry' }, spec: { path: `./${folder}` } };
  return buildKustomization(artifact, { object, source: { file: folder, document: 0, path: [] } }, options);
}
