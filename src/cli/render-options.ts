import { type Command, InvalidArgumentError, Option } from 'commander';
import { parseFluxVersion } from '../flux/version.js';
import { DEFAULT_KUBE_VERSION, isApiName, parseKubeVersion } from '../kubernetes/version.js';
import { readAssumed } from '../render/assume.js';
import type { ObjectFilter } from '../render/filter.js';
import type { RenderOptions } from '../render/model.js';
import { withSettings } from '../render/with-settings.js';
import { isUrlKey, SOURCE_KEY } from '../settings/source-key.js';
import type { Workspace } from '../workspace/workspace.js';
import { entryOption, entryPaths, pathOnDisk } from './entry-option.js';
import {
  addClusterOptions,
  commaList,
  compatibilityOption,
  loadOptions,
  OWN_OPTIONS,
  type ProjectOptions,
  repeated,
} from './options.js';
import { progressLine } from './terminal.js';

export interface RenderCliOptions extends ProjectOptions {
  readonly entry?: readonly string[];
  readonly source?: Readonly<Record<string, string>>;
  readonly assume?: readonly string[];
  readonly fluxVersion?: string;
  readonly strictSubstitute?: boolean;
  readonly engine?: RenderOptions['engine'];
  readonly allowRemote?: boolean;
  readonly helm?: boolean;
  readonly fetch?: boolean;
  readonly kubeVersion?: string;
  readonly apiVersions?: readonly string[];
}

const RENDERING = 'Rendering:';

/** The options that say where the clusters start, and what they read beside the repository. */
export function addInputOptions(command: Command): Command {
  return command
    .optionsGroup(RENDERING)
    .addOption(entryOption())
    .option(
      '--source <kind/namespace/name=dir>',
      'read this Flux source, or a URL, from a local copy (repeatable)',
      mappedSource,
    )
    .option('--assume <file>', 'objects that the clusters hold, such as ConfigMaps and Secrets (repeatable)', repeated)
    .option('--fetch', 'fetch what lies outside the repository: sources, remote bases and files')
    .optionsGroup(OWN_OPTIONS);
}

/** The options of every command that renders, with those that choose clusters. */
export function addRenderOptions(command: Command): Command {
  return addInputOptions(addClusterOptions(command))
    .optionsGroup(RENDERING)
    .option('--helm', 'expand HelmReleases with helm, fetching their charts')
    .option('--kube-version <version>', `the clusters' Kubernetes (default: ${DEFAULT_KUBE_VERSION})`, kubeVersion)
    .option('--api-versions <api>', 'more APIs that charts see, as GROUP/VERSION[/KIND] (repeatable)', apiVersions)
    .option(
      '--flux-version <version>',
      'behave as this Flux (default: the one in the manifests, else 2.8)',
      fluxVersion,
    )
    .option('--strict-substitute', 'make an undefined variable an error, as Flux does from 2.9')
    .addOption(new Option('--engine <engine>', 'what builds kustomizations').choices(['builtin', 'kustomize']))
    .option('--allow-remote', 'let kustomize fetch remote bases and files')
    .addOption(compatibilityOption())
    .optionsGroup(OWN_OPTIONS);
}

export interface ObjectOptions {
  readonly kustomization?: readonly string[];
  readonly namespace?: readonly string[];
  readonly kind?: readonly string[];
}

export function addObjectOptions(command: Command): Command {
  return command
    .optionsGroup('Choosing objects:')
    .option(
      '-k, --kustomization <name>',
      'only these Kustomizations, by [NAMESPACE/]NAME or glob (repeatable)',
      repeated,
    )
    .option('-n, --namespace <name>', 'only objects in these namespaces (repeatable)', repeated)
    .option('--kind <kind>', 'only objects of these kinds (repeatable)', repeated)
    .optionsGroup(OWN_OPTIONS);
}

export function objectFilter({ kustomization, namespace, kind }: ObjectOptions): ObjectFilter {
  return { kustomizations: kustomization, namespaces: namespace, kinds: kind };
}

/** The flags, over the settings. Throws if those, or a file of `--assume`, are at fault. */
export function renderOptions(options: RenderCliOptions, workspace: Workspace): Promise<RenderOptions> {
  return withSettings(workspace, flagOptions(options, workspace));
}

/** The flags alone, for a command that reads the settings again when they change. */
export function flagOptions(options: RenderCliOptions, workspace: Workspace): RenderOptions {
  const { engine, allowRemote, helm, fetch } = options;
  const progress = progressLine();
  const onDisk = (path: string): string => pathOnDisk(path, workspace);
  return {
    ...loadOptions(options),
    entries: entryPaths(options.entry, workspace),
    sources: Object.fromEntries(Object.entries(options.source ?? {}).map(([name, dir]) => [name, onDisk(dir)])),
    assume: readAssumed(workspace, options.assume?.map(onDisk) ?? []),
    fluxVersion: options.fluxVersion,
    strictSubstitution: options.strictSubstitute,
    engine,
    allowRemote,
    helm,
    fetch,
    onFetch: (done, total) => (done < total ? progress.show(`Fetching: ${done} of ${total}`) : progress.clear()),
    kubeVersion: options.kubeVersion,
    apiVersions: options.apiVersions,
  };
}

function mappedSource(text: string, previous: RenderCliOptions['source']): RenderCliOptions['source'] {
  // A URL may hold "=" itself.
  const at = isUrlKey(text) ? text.lastIndexOf('=') : text.indexOf('=');
  const [name, path] = [text.slice(0, Math.max(at, 0)), text.slice(at + 1)];
  if (SOURCE_KEY.test(name) && path !== '') return { ...previous, [name]: path };
  throw new InvalidArgumentError('Give KIND/NAMESPACE/NAME=DIR, as in GitRepository/apps/shop=../shop, or URL=PATH.');
}

function fluxVersion(text: string): string {
  const version = parseFluxVersion(text);
  if (version === undefined) throw new InvalidArgumentError('Give a version of Flux, as in 2.9 or 2.9.4.');
  return version;
}

function kubeVersion(text: string): string {
  const version = parseKubeVersion(text);
  if (version === undefined) throw new InvalidArgumentError('Give a version of Kubernetes, as in 1.33 or 1.33.2.');
  return version;
}

/** Commas separate entries, as in helm's flag of the same name. */
function apiVersions(text: string, previous: readonly string[] = []): string[] {
  const apis = commaList(text);
  if (apis.every(isApiName)) return [...previous, ...apis];
  throw new InvalidArgumentError('Give GROUP/VERSION or GROUP/VERSION/KIND, as in monitoring.coreos.com/v1.');
}
