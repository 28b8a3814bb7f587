import { type DataPath, valueAt } from '../base/data.js';
import { fail } from '../diagnostics/diagnostic.js';
import type { Configuration } from './configuration.js';
import type { FieldSpec } from './default-fields.js';
import { refuseDuplicates } from './duplicates.js';
import { eachReporting, type Files } from './files.js';
import { setImage } from './images.js';
import type { Layer } from './kustomization-file.js';
import type { RemoteEdit } from './model.js';
import { applyLegacyMerge, applyLegacyOperations, applyPatch, type PatchSite } from './patches.js';
import { remoteEdit } from './remotes.js';
import { applyReplacements } from './replacements.js';
import type { Resource } from './resource.js';
import type { StepKind } from './step.js';
import { recorded } from './trace.js';
import { addAffix, addPairs, labelFields, setNamespace, setReplicas } from './transformers.js';

type Resources = readonly Resource[];

/** For each transformer: the kind of its steps, and where in its entry the value of a field is written. */
const TRANSFORMERS: Readonly<Record<string, readonly [StepKind, (entry: unknown, key: string | number) => DataPath]>> =
  {
    namespace: ['namespace', () => []],
    namePrefix: ['name', () => []],
    nameSuffix: ['name', () => []],
    labels: ['label', (_entry, key) => ['pairs', key]],
    commonLabels: ['label', (_entry, key) => [key]],
    commonAnnotations: ['annotation', (_entry, key) => [key]],
    replicas: ['replicas', () => ['count']],
    images: ['image', imageSetting],
    imageTags: ['image', imageSetting],
  };

function imageSetting(entry: unknown): DataPath {
  return ['newTag', 'digest', 'tagSuffix', 'newName'].filter((key) => valueAt(entry, [key])).slice(0, 1);
}

/** Patches and replacements are not in the table, as they record their own steps. */
function recordStep(resource: Resource, { kustomization, source }: Layer, entry: DataPath): Resource {
  const [kind, settingOf] = TRANSFORMERS[entry[0] ?? ''] ?? [];
  if (!kind || !settingOf) return resource;
  const writes = (resource.written ?? []).map((path) => ({
    path,
    source: source(...entry, ...settingOf(valueAt(kustomization, entry), path.at(-1) ?? '')),
  }));
  return recorded(
    resource,
    { kind, source: source(...entry), inComponent: kustomization.kind === 'Component' },
    writes,
  );
}

/**
 * Runs a kustomization's transformers, in kustomize's fixed order. Where remote objects are missing, those that may
 * change them are added to `remoteEdits`.
 */
export function transform(
  files: Files,
  layer: Layer,
  configuration: Configuration,
  input: Resources,
  remoteEdits: RemoteEdit[] | undefined,
): Resources {
  const { folder, kustomization } = layer;
  const { namespace, namePrefix, nameSuffix } = kustomization;
  const inComponent = kustomization.kind === 'Component';
  let resources = input;

  const step = (path: DataPath, run: (site: PatchSite) => Resources): void => {
    const source = layer.source(...path);
    resources = files.at(source, () => run({ files, folder, source, inComponent, remoteEdits }));
    if (files.tracing) resources = resources.map((resource) => recordStep(resource, layer, path));
    if (!/^(?:patches|image|replacements)/.test(String(path[0])))
      remoteEdits?.push(remoteEdit(source, path[0], valueAt(kustomization, path)));
  };
  const steps = <Entry>(
    name: string,
    entries: readonly Entry[] | undefined,
    run: (entry: Entry, site: PatchSite) => Resources,
  ): void => eachReporting(entries ?? [], (entry, index) => step([name, index], (site) => run(entry, site)));
  const edit = (name: string, change: (resource: Resource) => Resource): void =>
    step([name], () => resources.map(change));
  const withPairs = (pairs: Readonly<Record<string, string>> | undefined, specs: readonly FieldSpec[]): Resources =>
    pairs && Object.keys(pairs).length > 0 ? resources.map((resource) => addPairs(resource, pairs, specs)) : resources;

  steps('patchesStrategicMerge', kustomization.patchesStrategicMerge, (entry, site) =>
    applyLegacyMerge(resources, entry, site),
  );
  if (kustomization.patchesStrategicMerge?.length && resources === input && files.remotes.size === 0) {
    step(['patchesStrategicMerge'], () =>
      fail('invalid-patch', 'every patch of patchesStrategicMerge is empty', { hint: 'Remove the field.' }),
    );
  }
  steps('patches', kustomization.patches, (entry, site) => applyPatch(resources, entry, site));
  if (namespace) {
    edit('namespace', (resource) => setNamespace(resource, namespace, configuration.namespace));
    refuseDuplicates(files, resources, `, once the namespace is set to ${namespace}`);
  }
  if (namePrefix)
    edit('namePrefix', (resource) => addAffix(resource, 'prefixes', namePrefix, configuration.namePrefix));
  if (nameSuffix)
    edit('nameSuffix', (resource) => addAffix(resource, 'suffixes', nameSuffix, configuration.nameSuffix));
  steps('labels', kustomization.labels, (entry) => withPairs(entry.pairs, labelFields(entry, configuration)));
  for (const name of ['commonLabels', 'commonAnnotations'] as const) {
    if (kustomization[name]) step([name], () => withPairs(kustomization[name], configuration[name]));
  }
  steps('patchesJson6902', kustomization.patchesJson6902, (entry, site) =>
    applyLegacyOperations(resources, entry, site),
  );
  steps('replicas', kustomization.replicas, (entry) =>
    setReplicas(resources, entry, configuration.replicas, remoteEdits !== undefined),
  );
  for (const name of ['images', 'imageTags'] as const) {
    steps(name, kustomization[name], (entry) => setImage(resources, entry, configuration.images));
  }
  steps('replacements', kustomization.replacements, (entry, site) => applyReplacements(resources, entry, site));
  return resources;
}
