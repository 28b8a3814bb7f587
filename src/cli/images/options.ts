import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { error, FleetwrightError } from '../../diagnostics/diagnostic.js';
import type { OutdatedOptions } from '../../images/outdated.js';
import { STEPS } from '../../oci/version.js';
import { pathFrom } from '../../workspace/tree/folder.js';
import { leavesRoot } from '../../workspace/tree/tree.js';
import { openWorkspace, type Workspace } from '../../workspace/workspace.js';
import type { Context } from '../action.js';
import { entryOption } from '../entry-option.js';
import { addClusterOptions, compatibilityOption, repeated, requestTimeoutOption, wholeNumber } from '../options.js';
import { type RenderCliOptions, renderOptions } from '../render-options.js';

export interface ScopeOptions extends RenderCliOptions {
  readonly name?: readonly string[];
}

export interface RegistryCliOptions extends ScopeOptions {
  readonly patch?: boolean;
  readonly minor?: boolean;
  readonly major?: boolean;
  readonly insecureRegistry?: readonly string[];
  readonly concurrency?: number;
  readonly requestTimeout?: number;
}

export function nameOption(): Option {
  return new Option('--name <glob>', 'only images with this name, container or object (repeatable)').argParser(
    repeated,
  );
}

export function addScopeOptions(command: Command): Command {
  return command.argument('[path...]', 'files or folders (default: all)').addOption(nameOption());
}

export function addRegistryOptions(command: Command): Command {
  return addClusterOptions(addScopeOptions(command))
    .addOption(entryOption())
    .addOption(compatibilityOption())
    .addOption(new Option('--patch', 'allow only patch steps').conflicts(['minor', 'major']))
    .addOption(new Option('--minor', 'allow patch and minor steps (the default)').conflicts('major'))
    .option('--major', 'allow major steps too')
    .option('--insecure-registry <host>', 'use plain HTTP for this registry (repeatable)', repeated)
    .option('--concurrency <n>', 'requests at a time to each registry (default: 32)', wholeNumber(1, 256))
    .addOption(requestTimeoutOption());
}

/** The workspace, and the library's options for `outdated` and `update`. */
export async function registryRequest(context: Context<RegistryCliOptions>): Promise<[Workspace, OutdatedOptions]> {
  const { options, progress } = context;
  const { workspace, paths } = openPaths(context, context.args);
  return [
    workspace,
    {
      ...(await renderOptions(options, workspace)),
      paths,
      names: options.name,
      step: STEPS.find((step) => options[step]),
      insecureHosts: options.insecureRegistry,
      concurrency: options.concurrency,
      timeoutSeconds: options.requestTimeout,
      onProgress: (answered, asked) => progress.show(`Asking registries: ${answered} of ${asked}`),
    },
  ];
}

/** Paths as the workspace names them. Files outside the current workspace are read in the one around them. */
export function openPaths(
  context: Context<object>,
  given: readonly string[],
): { workspace: Workspace; paths: string[] } {
  if (given.length === 0) return { workspace: context.workspace(), paths: [] };
  const absolute = (path: string): string => resolve(context.options.project ?? '.', path);
  const missing = given.filter((path) => !existsSync(absolute(path)));
  if (missing.length > 0) {
    const hint = 'Give a YAML file or a folder, from the current folder or from --project.';
    throw new FleetwrightError(missing.map((path) => error('no-such-path', `${path} does not exist`, { hint })));
  }
  const real = given.map((path) => realpathSync(absolute(path)));
  const from = (root: string): string[] => real.map((path) => pathFrom(root, path));
  const holdsAll = (root: string): boolean => from(root).every((path) => !leavesRoot(path) && !isAbsolute(path));
  if (holdsAll(openWorkspace(context.options.project).root)) {
    return { workspace: context.workspace(), paths: from(context.workspace().root) };
  }
  let folder = real[0] ?? '.';
  while (folder !== dirname(folder) && !(statSync(folder).isDirectory() && holdsAll(folder))) folder = dirname(folder);
  const workspace = openWorkspace(folder);
  return { workspace, paths: from(workspace.root) };
}
