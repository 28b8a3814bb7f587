import { printableUrl } from '../base/url.js';
import { type Diagnostic, diagnosticsOf, orNothing } from '../diagnostics/diagnostic.js';
import { confinedPath, type FileTree } from '../workspace/tree/tree.js';
import { locate } from '../yaml/locate.js';
import { accumulate } from './accumulate.js';
import { Files, NeedsKustomize, type RemoteUse, Session } from './files.js';
import { type Finished, finish } from './finish.js';
import { handOff } from './hand-off.js';
import { givenLayer, type Layer, readLayer } from './kustomization-file.js';
import type { BuildOptions, BuildResult, BuiltResource, KustomizeOptions, Kustomizer, Remote, Trace } from './model.js';
import { mountOf } from './remotes.js';
import type { TextRef } from './step.js';

/** kustomize as Flux calls it: any file of the tree may be read, order is kept, and only built-in plugins run. */
export function createKustomizer(tree: FileTree, options: KustomizeOptions = {}): Kustomizer {
  const session = new Session(tree, options);
  return { build: (path, given = {}) => build(session, path, given) };
}

function build(session: Session, path: string, given: BuildOptions): BuildResult {
  const files = new Files(session);
  let resources: readonly Finished[] = [];
  let diagnostics: readonly Diagnostic[] = [];
  let handedOff: string | undefined;
  try {
    const layer = topLayer(files, path, given);
    const built = session.options.engine === 'kustomize' ? '--engine kustomize' : buildInProcess(files, layer);
    if (typeof built === 'string') handedOff = built;
    resources = typeof built === 'string' ? handOff(files, layer, built) : built;
  } catch (caught) {
    diagnostics = diagnosticsOf(caught);
  }
  let trace = handedOff === undefined ? undefined : traceOf(files, resources);
  return {
    ...withoutMounts(files, resources, diagnostics),
    handedOff,
    deletes: files.deleted.size > 0,
    // The user cannot mend a patch in fetched content.
    patchTargets: handedOff === undefined ? [...files.patchTargets].filter(({ source }) => !mountOf(source.file)) : [],
    trace() {
      if (diagnostics.length === 0) trace ??= orNothing(() => retrace(session, path, given));
      return trace;
    },
  };
}

function topLayer(files: Files, path: string, given: BuildOptions): Layer {
  const folder = confinedPath(path);
  return given.kustomization ? givenLayer(files, folder, given) : readLayer(files, folder);
}

function retrace(session: Session, path: string, given: BuildOptions): Trace | undefined {
  const files = new Files(session, true);
  const built = buildInProcess(files, topLayer(files, path, given));
  return typeof built === 'string' ? undefined : traceOf(files, built);
}

function traceOf(files: Files, built: readonly Finished[]): Trace {
  const resources = built.map(({ lastStep }) => lastStep);
  return { resources, deleted: [...files.deleted], local: (source) => localSource(files, source) };
}

function mountedBy({ remotes }: Files, file: string): RemoteUse | undefined {
  const mount = mountOf(file);
  return mount === undefined ? undefined : [...remotes].find(({ path }) => path && mountOf(path) === mount);
}

function localSource(files: Files, source: TextRef): TextRef {
  const use = mountedBy(files, source.file);
  return use ? localSource(files, use.source) : source;
}

/** Users cannot open fetched content, so whatever lies in it is placed at the entry that names its URL. */
function withoutMounts(
  files: Files,
  resources: readonly BuiltResource[],
  diagnostics: readonly Diagnostic[],
): Pick<BuildResult, 'resources' | 'diagnostics' | 'inputs' | 'remotes'> {
  if (files.remotes.size === 0) return { resources, diagnostics, inputs: files.inputs, remotes: [] };
  const local = (source: TextRef): TextRef => localSource(files, source);
  const remotes = new Map<string, Remote>();
  for (const { url, source, path } of files.remotes) {
    if (path === undefined && !remotes.has(url))
      remotes.set(url, {
        url,
        source: local(source),
        edits: (files.edits.get(url) ?? []).map((edit) => ({ ...edit, source: local(edit.source) })),
      });
  }
  const unmounted = (text: string): string => text.replace(/\.remote-[\da-f]{16}\/?/g, '');
  return {
    resources: resources.map((built) => ({ ...built, source: local(built.source), patches: built.patches.map(local) })),
    diagnostics: diagnostics.map((fault) => {
      const use = mountedBy(files, fault.file ?? '');
      if (!use) return fault;
      const place = [printableUrl(use.url), unmounted(fault.file ?? ''), fault.line && `line ${fault.line}`];
      const message = `${place.filter(Boolean).join(', ')}: ${unmounted(fault.message)}`;
      return { ...fault, line: undefined, column: undefined, ...locate(files.tree, local(use.source)), message };
    }),
    inputs: new Set([...files.inputs].filter((path) => mountOf(path) === undefined)),
    remotes: [...remotes.values()],
  };
}

/** The objects, or the reason why only the real kustomize can build them. */
function buildInProcess(files: Files, layer: Layer): Finished[] | string {
  const { buildMetadata = [], sortOptions } = layer.kustomization;
  if (buildMetadata.some((option) => option !== 'originAnnotations')) return `buildMetadata in ${layer.file}`;
  if (sortOptions && (sortOptions.order !== 'fifo' || sortOptions.legacySortOptions)) {
    return `sortOptions in ${layer.file}`;
  }
  const keepsOrigins = buildMetadata.length > 0;
  try {
    const trail = { folders: [layer.folder], origin: keepsOrigins ? '.' : undefined };
    const gathered = accumulate(files, layer, trail);
    for (const { url, edits } of gathered.unfetched) files.edits.set(url, [...(files.edits.get(url) ?? []), ...edits]);
    return finish(files, gathered, keepsOrigins);
  } catch (caught) {
    if (caught instanceof NeedsKustomize) return caught.message;
    throw caught;
  }
}
