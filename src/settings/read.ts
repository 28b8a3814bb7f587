import { dirname, resolve } from 'node:path';
import { type DataPath, stringAt } from '../base/data.js';
import { type Diagnostic, error, FleetwrightError, fail } from '../diagnostics/diagnostic.js';
import { nearest } from '../diagnostics/wording.js';
import { readResource } from '../project/read/resource.js';
import { pathFrom } from '../workspace/tree/folder.js';
import { isWithin, readText } from '../workspace/tree/tree.js';
import type { Workspace } from '../workspace/workspace.js';
import { below, locate } from '../yaml/locate.js';
import { parseYaml } from '../yaml/parse.js';
import type { Settings } from './model.js';
import { settingsSchema } from './schema.js';

/** The settings in whichever of `files` is ours. */
export function readSettings(workspace: Workspace, files: readonly string[]): Settings | undefined {
  const { tree } = workspace;
  const [file, other] = files.filter((name) => isOurs(parseYaml(readText(tree, name) ?? '', name)));
  if (file === undefined) return undefined;
  if (other !== undefined) {
    fail('duplicate-settings', `both ${file} and ${other} hold settings`, { file: other, hint: 'Keep one of them.' });
  }
  const { resource, source, diagnostics } = readResource(tree, file, settingsSchema);
  if (diagnostics.length > 0) throw new FleetwrightError(diagnostics);
  const settings: Settings = {
    ...resource?.spec,
    file,
    placeOf: (...path) => locate(tree, below(source, 'spec', ...path)),
  };
  const faults = distantPaths(workspace, settings);
  if (faults.length > 0) throw new FleetwrightError(faults);
  return settings;
}

/** The file may as well be the manifest of something named fleetwright. A slip in our own header must still be told. */
function isOurs(documents: readonly unknown[]): boolean {
  return documents.some((document) => {
    const [kind = 'Settings', api = 'fleetwright'] = ['kind', 'apiVersion'].map((key) => stringAt(document, [key]));
    return document !== null && nearest(kind, ['Settings']) !== undefined && /^(?:fleetwright|kustodian)/i.test(api);
  });
}

/** A pull request can change the settings, so they must not reach the other files of the machine that checks it. */
function distantPaths({ root, gitRoot = root }: Workspace, settings: Settings): Diagnostic[] {
  const listed = (at: DataPath, paths: object = []): [DataPath, string][] =>
    Object.entries(paths).map(([key, path]) => [[...at, key], path]);
  const isNear = (path: string): boolean => {
    const absolute = resolve(root, path);
    // Beside the repository, neither their common parent counts, nor `..`, nor a hidden folder such as `.ssh`.
    const isBeside = !/^$|(?:^|\/)\./.test(pathFrom(dirname(gitRoot), absolute));
    return isBeside || isWithin('.', pathFrom(gitRoot, absolute));
  };
  return [
    ...(['sources', 'assume', 'crds', 'schemas', 'policies'] as const).flatMap((key) => listed([key], settings[key])),
    ...(settings.clusters ?? []).flatMap(({ assume }, index) => listed(['clusters', index, 'assume'], assume)),
  ]
    .filter(([, path]) => !isNear(path))
    .map(([at, path]) =>
      error('path-outside-root', `${path} is neither in this repository nor in a folder beside it`, {
        ...settings.placeOf(...at),
        hint: 'Move it, or give it with a flag: a flag may name any path.',
      }),
    );
}
