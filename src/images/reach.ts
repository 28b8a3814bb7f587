import { remember } from '../base/remember.js';
import { type Diagnostic, errorsOf, hasErrors } from '../diagnostics/diagnostic.js';
import type { RenderedCluster, RenderOptions } from '../render/model.js';
import { openRenderer } from '../render/renderer.js';
import type { Workspace } from '../workspace/workspace.js';

/** Which clusters read each file, split by whether a filter selects them. */
export interface Reach {
  selectedReaders(file: string): string[];
  /** A cluster that could not be rendered counts as reading every file. */
  otherReaders(file: string): string[];
  /** The errors of selected clusters whose files are not all known. */
  readonly diagnostics: readonly Diagnostic[];
}

export async function reachOf(workspace: Workspace, options: RenderOptions): Promise<Reach> {
  // Charts hold no file of the repository, and an undefined variable hides none.
  const lenient = { ...options, helm: false, strictSubstitution: false };
  const selection = await openRenderer(workspace, lenient);
  const selected = new Set([...selection.starts.map(({ name }) => name), ...selection.failed]);
  const fleet = await openRenderer(workspace, { ...lenient, filter: undefined });

  const diagnostics = errorsOf(selection.diagnostics);
  const unknown = new Set(fleet.failed);
  const readers = new Map<string, Set<string>>();
  for (const start of fleet.starts) {
    const cluster = await fleet.render(start);
    for (const file of filesOf(cluster)) remember(readers, file, () => new Set()).add(cluster.name);
    if (cluster.complete && !cluster.kustomizations.some(({ build }) => build && hasErrors(build.diagnostics)))
      continue;
    unknown.add(cluster.name);
    if (selected.has(cluster.name)) diagnostics.push(...cluster.diagnostics);
  }
  return {
    selectedReaders: (file) => [...(readers.get(file) ?? [])].filter((name) => selected.has(name)),
    otherReaders: (file) =>
      [...new Set([...(readers.get(file) ?? []), ...unknown])].filter((name) => !selected.has(name)),
    diagnostics,
  };
}

/** The files that a cluster reads. */
export function* filesOf({ entry, kustomizations }: RenderedCluster): Generator<string> {
  for (const { source, patches = [] } of entry) for (const { file } of [source, ...patches]) yield file;
  for (const { build } of kustomizations) yield* build?.inputs ?? [];
}
