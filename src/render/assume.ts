import { basename, dirname } from 'node:path';
import type { RenderedObject } from '../cluster/model.js';
import { type Diagnostic, diagnosticsOf, FleetwrightError, fail } from '../diagnostics/diagnostic.js';
import { encryptedPaths } from '../flux/sops.js';
import { createKustomizer } from '../kustomize/kustomizer.js';
import { pathFrom } from '../workspace/tree/folder.js';
import { memoryTree } from '../workspace/tree/memory.js';
import type { Workspace } from '../workspace/workspace.js';
import { folderOnDisk } from './sources/artifacts.js';

/** The objects in some files on disk, by absolute path, for the `assume` option. Throws the faults of them all. */
export function readAssumed(workspace: Workspace, files: readonly string[]): RenderedObject[] {
  const faults: Diagnostic[] = [];
  const objects = files.flatMap((file) => {
    const name = pathFrom(workspace.root, file);
    try {
      return objectsIn(file, name);
    } catch (caught) {
      faults.push(...diagnosticsOf(caught).map((fault) => ({ ...fault, file: name, sensitive: true })));
      return [];
    }
  });
  if (faults.length > 0) throw new FleetwrightError(faults);
  return objects;
}

function objectsIn(file: string, name: string): RenderedObject[] {
  const content =
    folderOnDisk(dirname(file)).read(basename(file)) ??
    fail('no-such-file', `${file} is not a file`, {
      hint: 'Give a YAML file of ConfigMaps, Secrets or other objects.',
    });
  const files = memoryTree({ 'assumed.yaml': content });
  const { resources, diagnostics } = createKustomizer(files).build('.', {
    kustomization: { resources: ['assumed.yaml'] },
  });
  if (diagnostics.length > 0) throw new FleetwrightError(diagnostics);
  const tree = { ...files, read: () => content };
  return resources.map(({ object, source }) => ({
    object,
    source: { ...source, file: name },
    tree,
    unknownPaths: encryptedPaths(object),
  }));
}
