// The second of the two merges: the Kustomization leaves its parent, and the project makes it under the same name.
import { basename } from 'node:path';
import { listAt, stringAt } from '../base/data.js';
import type { CompiledCluster } from '../compile/model.js';
import { type Diagnostic, fail } from '../diagnostics/diagnostic.js';
import { listNames } from '../diagnostics/wording.js';
import { type KubeObject, objectKey } from '../kubernetes/object.js';
import { joinPath, relativePath } from '../workspace/tree/tree.js';
import type { Workspace } from '../workspace/workspace.js';
import { emitYaml } from '../yaml/emit.js';
import type { Draft } from './draft.js';
import { findManifests, type Manifests, moveManifests, placement } from './manifests.js';
import { addEntry, asLabel, clusterName, compileDraft, connectCluster, showToFlux, startProject } from './project.js';
import { retire } from './retire.js';
import { cannotImport, type Importable, type SurveyedCluster } from './survey.js';
import { templateOf, unsupportedFields, type Variant } from './template.js';
import { requireSameSettings } from './verify.js';

export interface Subject {
  readonly repository: Workspace;
  readonly clusters: readonly SurveyedCluster[];
  readonly occurrences: readonly [Importable, ...Importable[]];
  /** The project's folder. */
  readonly project: string;
}

export interface HandOver {
  /** The template's folder. */
  readonly template: string;
  readonly manifests: Manifests;
  /** Where the import would keep a new cluster from starting. */
  readonly deadlocks: readonly Diagnostic[];
}

export async function handOver(draft: Draft, subject: Subject): Promise<HandOver> {
  const { repository, clusters, occurrences, project } = subject;
  const [first] = occurrences;
  for (const occurrence of occurrences) {
    const fields = listNames(new Set(unsupportedFields(occurrence.object)));
    if (fields) cannotImport(occurrence, `a template cannot set ${fields}`, 'Leave it as it is, or do without that.');
  }
  startProject(draft, project, asLabel(basename(repository.root)) || 'fleet');
  const before = await compileDraft(repository, draft, project);
  if (before.project?.dialect === '1.0') {
    fail(
      'cannot-import',
      `the project in ${project} is in the 1.0 dialect, which deploys a template to every cluster`,
      {
        hint: 'Move it to 1.15 first, or start another with --into.',
      },
    );
  }
  const known = (
    occurrence: Importable,
    built: readonly CompiledCluster[] = before.clusters,
  ): CompiledCluster | undefined => built.find(({ name }) => name === clusterName(occurrence));
  const { name: own, namespace } = first.kustomization;
  const isFree = (name: string): boolean =>
    !before.project?.templates.has(name) && !draft.tree.kind(joinPath(project, 'templates', name));
  const name =
    [own, `${namespace}-${own}`].map(asLabel).find(isFree) ??
    cannotImport(first, `the project has a template "${own}" already`, 'Rename that one first.');
  const template = joinPath(project, 'templates', name);

  retire(draft, occurrences, clusters);
  const manifests = findManifests(draft.tree, occurrences, clusters);
  const moved = placement(manifests, template);
  moveManifests(draft, manifests, moved, { root: repository.root, occurrence: first });

  const variants = occurrences.map((occurrence): Variant => {
    const { object, folder, components, sync } = occurrence;
    return {
      cluster: clusterName(occurrence),
      object,
      path: `./${relativePath(template, moved(folder))}`,
      components: components.map((component) => relativePath(moved(folder), moved(component))),
      dependsOn: dependenciesOf(object, known(occurrence)),
      fluxNamespace: known(occurrence)?.cluster.defaults.flux_namespace ?? sync.source.namespace,
    };
  });
  // Preservation would mark the app's objects, which must stay as they are.
  const preserves = occurrences.some(
    (each) => (known(each)?.cluster.defaults ?? before.project?.resource.spec?.defaults)?.preservation !== 'none',
  );
  const templated = templateOf(name, variants, preserves ? { preservation: { mode: 'none' } } : {});
  draft.write(`${template}/template.yaml`, emitYaml(templated.template));
  for (const occurrence of occurrences) {
    addEntry(draft, project, occurrence, templated.entries.get(clusterName(occurrence)) ?? {}, known(occurrence));
  }

  const after = await compileDraft(repository, draft, project);
  for (const occurrence of occurrences) {
    const compiled = known(occurrence, after.clusters);
    const made = compiled?.objects.find(({ object }) => objectKey(object) === objectKey(occurrence.object));
    if (!compiled || !made)
      return cannotImport(occurrence, 'the project would not make it', "Check the project's groups.");
    requireSameSettings(occurrence, made.object);
    connectCluster(draft, project, occurrence, compiled);
  }
  showToFlux(draft, project);
  const deadlocks = after.diagnostics
    .filter(({ code }) => code === 'namespace-deadlock')
    .filter(({ message }) => !before.diagnostics.some((known) => known.message === message))
    .map((note) => ({ ...note, file: note.file && joinPath(project, note.file) }));
  return { template, manifests, deadlocks };
}

/** One that the project makes is named as the project does, so that the project can check it. */
function dependenciesOf({ spec, metadata }: KubeObject, cluster: CompiledCluster | undefined): unknown[] {
  return listAt(spec, ['dependsOn']).map((dependency) => {
    const raw = {
      name: stringAt(dependency, ['name']),
      namespace: stringAt(dependency, ['namespace']) ?? metadata.namespace,
    };
    const { instance, part } =
      cluster?.objects.find(({ part }) => part && part.name === raw.name && part.fluxNamespace === raw.namespace) ?? {};
    return instance && part ? `${instance.name}/${part.part.name}` : { raw };
  });
}
