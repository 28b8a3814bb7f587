import { realpathSync } from 'node:fs';
import { FleetwrightError, orNothing } from '../diagnostics/diagnostic.js';
import { addFiles, type InitFile, WORKFLOW, workflowText } from '../project/init.js';
import { SETTINGS_FILES } from '../settings/load.js';
import { overlayTree } from '../workspace/tree/memory.js';
import { openWorkspace, withTree } from '../workspace/workspace.js';
import { emitInline } from '../yaml/emit-scalar.js';
import { isYamlFile } from '../yaml/file-name.js';
import type { ClusterStart } from './model.js';
import { openRenderer, renderFleet } from './renderer.js';

export interface InitialSettings {
  readonly files: readonly InitFile[];
  readonly clusters: readonly string[];
}

/** Gives the root of a Flux repository its settings and a workflow. Does nothing in any other folder. */
export async function initSettings(folder: string, dryRun = false): Promise<InitialSettings | undefined> {
  const workspace = orNothing(() => openWorkspace(folder));
  if (workspace?.kind !== 'repository' || workspace.root !== realpathSync.native(folder)) return undefined;
  const { starts } = await openRenderer(workspace);
  if (starts.every(({ tenant }) => tenant)) return undefined;

  const file = SETTINGS_FILES.find((name) => workspace.tree.kind(name)) ?? SETTINGS_FILES[0];
  const text = settingsText(starts);
  const { diagnostics } = await renderFleet(withTree(workspace, overlayTree(workspace.tree, { [file]: text })));
  // Once merged, the new file would stop the cluster.
  const stoppers = diagnostics.filter(({ code }) => code === 'settings-applied');
  if (stoppers.length > 0)
    throw new FleetwrightError(
      stoppers.map(({ severity, code, message, hint }) => ({ severity, code, message, hint })),
    );
  const files = addFiles(
    workspace.root,
    [
      [file, text],
      [WORKFLOW, workflowText()],
    ],
    dryRun,
  );
  return { files, clusters: starts.map(({ name }) => name) };
}

function settingsText(starts: readonly ClusterStart[]): string {
  // A list of loose files would miss the next one that is added, so such clusters go on being looked for.
  const hasFolders = starts.every(({ entries }) => entries.length === 1 && !isYamlFile(entries[0] ?? ''));
  return [
    '# yaml-language-server: $schema=node_modules/fleetwright/schemas/settings.json',
    'apiVersion: fleetwright/v1',
    'kind: Settings',
    'spec:',
    '  clusters:',
    ...starts.flatMap(({ name, entries: [entry = '.'] }) => [
      `    - name: ${emitInline(name)}`,
      ...(hasFolders ? [`      entry: ${emitInline(entry)}`] : []),
      '      labels: {}',
    ]),
    '',
  ].join('\n');
}
