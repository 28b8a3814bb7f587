import { listAt, stringAt } from '../base/data.js';
import type { CompiledCluster, CompiledObject } from '../compile/model.js';
import { orNothing } from '../diagnostics/diagnostic.js';
import type { Project, Value } from '../project/model.js';
import { type FileTree, isWithin, readText } from '../workspace/tree/tree.js';
import { isYamlFile } from '../yaml/file-name.js';
import type { FileSet } from './reach.js';

/** The objects that the compiler makes from some of a project's own files. */
export function compiledFrom(
  { cluster, objects }: CompiledCluster,
  project: Project,
  given: FileSet,
  tree: FileTree,
): Set<object> {
  const has = (source: { readonly file: string } | undefined): boolean =>
    source !== undefined && given.files.has(source.file);
  const shapesAll = [
    project.source,
    cluster.source,
    ...[...cluster.fluxBlocks, ...cluster.sourceBlocks].map(({ source }) => source),
  ].some(has);
  const isPatch = (patch: unknown): boolean =>
    given.files.size === 1 &&
    isYamlFile(given.path) &&
    stringAt(patch, ['patch']) === orNothing(() => readText(tree, given.path));
  const setsValue = (value: Value | undefined): boolean =>
    value !== undefined && !value.source.tree && has(value.source);

  const isMade = ({ object, role, source, instance, part }: CompiledObject): boolean => {
    if (has(source) && (!cluster.pin || !instance)) return true;
    // An app's definition lies in a folder of `apps/`.
    if (role === 'app')
      return [...given.files].some((file) => isWithin('apps', file) && usesApp(tree, source.file, file));
    const isWritten = instance?.written.some((entry) => has(entry.source));
    return (
      isWritten ||
      [...(part?.values.values() ?? [])].some(setsValue) ||
      listAt(object, ['spec', 'patches']).some(isPatch)
    );
  };
  return new Set(objects.filter((made) => shapesAll || isMade(made)).map(({ object }) => object));
}

function usesApp(tree: FileTree, instanceFile: string, file: string): boolean {
  const app = file.split('/')[1] ?? '';
  return (orNothing(() => readText(tree, instanceFile)) ?? '').split(/[^\w-]+/).includes(app);
}
