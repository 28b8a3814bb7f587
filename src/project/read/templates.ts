import { posix } from 'node:path';
import { type Diagnostic, error } from '../../diagnostics/diagnostic.js';
import { nearest } from '../../diagnostics/wording.js';
import { submodulesOf } from '../../flux/checkout.js';
import { Graph } from '../../graph/graph.js';
import { preferredApiVersion } from '../../kubernetes/kinds.js';
import { type FileTree, isWithin, pathToRoot, relativePath, subtree } from '../../workspace/tree/tree.js';
import { below, type SourceRef } from '../../yaml/locate.js';
import type { Declaration, Pin, Template, TemplatePart, Value } from '../model.js';
import { Report, reportDuplicates, withDuplicateFaults } from '../report.js';
import { checkVersionRules } from '../resolve/constraints.js';
import { KUSTODIAN_API } from '../schema/common.js';
import { isGenericSubstitution, isSecretSubstitution, type Substitution } from '../schema/substitution.js';
import { type TemplateKustomization, type TemplateResource, templateSchema } from '../schema/template.js';
import { findTemplateFolders, findYamlFile } from './discover.js';
import { schemaFaults } from './issues.js';
import { readPatchFiles } from './patch-files.js';
import { checkPath, projectPath } from './paths.js';
import { nameIn, type ResourceDocument, readResource } from './resource.js';

/** A template's faults are errors only for the clusters that deploy it, so they are kept beside it. */
export interface TemplateFile extends ResourceDocument<TemplateResource> {
  /** Its folder's, if its own cannot be read. */
  readonly name: string;
  readonly template?: Template;
  /** A fault may have cost it some declarations, so clusters' values cannot be judged against it. */
  readonly broken: boolean;
}

/** The templates of one revision. */
export class TemplateFiles {
  readonly byName: ReadonlyMap<string, TemplateFile>;
  /** Changes only when a template is added, removed or renamed. */
  readonly names: string;
  private readonly unnamed: TemplateFile | undefined;

  /** `diagnostics` is about files that are passed over. */
  constructor(
    files: readonly TemplateFile[],
    readonly diagnostics: readonly Diagnostic[],
  ) {
    this.byName = new Map(files.map((file) => [file.name, file]));
    this.names = [...this.byName.keys()].join(' ');
    this.unnamed = files.find((file) => nameIn(file) === undefined);
  }

  /** A file whose name cannot be read may be the template of any name that no other has. */
  find(name: string): TemplateFile | undefined {
    return this.byName.get(name) ?? this.unnamed;
  }
}

/** `prefix` leads from the root of the repository to the project. */
export function readTemplates(graph: Graph, prefix: string): TemplateFiles {
  return graph.node('templates', [prefix], (tree) => {
    const report = new Report(tree);
    const files = findTemplateFolders(report).map((folder) =>
      graph.node(`template ${folder}`, [], (tree) => readTemplate(tree, folder)),
    );
    files.push(...absentSubmodules(tree, prefix, files));
    return new TemplateFiles(withDuplicateFaults(files, 'templates', tree), report.diagnostics);
  });
}

/** A submodule that is not checked out may hold templates of any name, so it counts as one that cannot be read. */
function absentSubmodules(tree: FileTree, prefix: string, found: readonly TemplateFile[]): TemplateFile[] {
  const folders = submodulesOf(subtree(tree, pathToRoot(prefix))).map((path) => relativePath(prefix, path));
  const isInTemplate = (folder: string): boolean =>
    found.some(({ source }) => isWithin(posix.dirname(source.file), folder));
  return folders
    .filter((folder) => isWithin('templates', folder) && !isInTemplate(folder))
    .filter((folder) => tree.kind(folder) === 'directory' && tree.list(folder).length === 0)
    .map((file) => {
      const hint = 'Run: git submodule update --init --recursive';
      const fault = error('submodule-missing', `${file} is a submodule that is not checked out`, { file, hint });
      return {
        name: file,
        data: undefined,
        source: { file, document: 0, path: [] },
        diagnostics: [fault],
        broken: true,
      };
    });
}

function readTemplate(tree: FileTree, folder: string): TemplateFile {
  const report = new Report(tree);
  const document = readResource(tree, findYamlFile(folder, 'template', report) as string, templateSchema);
  const { resource, source } = document;
  const name = nameIn(document) ?? posix.basename(folder);
  report.add(...document.diagnostics);
  if (resource) readPatchFiles(resource.spec, below(source, 'spec'), report);
  return {
    ...document,
    name,
    template: resource && templateOf(name, resource, source, report),
    diagnostics: report.diagnostics,
    broken: !resource || (document.diagnostics.length > 0 && touchesDeclarations(document.data)),
  };
}

/** The instance that a cluster's own kustomizations belong to. */
export const OWN_INSTANCE = 'cluster';

/** A cluster's own `kustomizations`, as a template that only this cluster deploys. */
export function ownTemplate(kustomizations: TemplateKustomization[], source: SourceRef, report: Report): Template {
  const metadata = { name: OWN_INSTANCE };
  const resource = { apiVersion: KUSTODIAN_API, kind: 'Template', metadata, spec: { kustomizations } } as const;
  return { ...templateOf(OWN_INSTANCE, resource, source, report), isOwn: true };
}

function templateOf(name: string, resource: TemplateResource, source: SourceRef, report: Report): Template {
  const folder = posix.dirname(source.file);
  const parts = readParts(resource, folder, source, report);
  const declared = new Set(parts.flatMap(({ declarations }) => [...declarations.keys()]));
  return { name, folder, resource, source, parts, declared };
}

/** Whether a schema fault lies in a list of declarations, or is a misspelling of its key. */
function touchesDeclarations(data: unknown): boolean {
  return schemaFaults(templateSchema, data).some(({ path }) =>
    path.some((step) => nearest(String(step), ['substitutions', 'versions'])),
  );
}

function readParts({ spec }: TemplateResource, folder: string, source: SourceRef, report: Report): TemplatePart[] {
  const versions = declare(
    (spec.versions ?? []).map(
      ({ registry, helm, ...rules }): Substitution =>
        helm ? { type: 'helm', helm, ...rules } : { type: 'version', registry, ...rules },
    ),
    below(source, 'spec', 'versions'),
    new Map(),
    report,
  );
  const parts = spec.kustomizations.map((kustomization, index): TemplatePart => {
    const at = below(source, 'spec', 'kustomizations', index);
    checkHealthChecks(kustomization, at, report);
    const written = kustomization.path;
    const path = projectPath(folder, written);
    checkPath({ path, kind: 'directory' }, () => below(at, 'path'), report);
    return {
      name: kustomization.name,
      path,
      // Spelled as Kustodian spells it, so that a move from there changes no object.
      fluxPath: written.startsWith('/') ? path : `${folder}/${written.replace(/^\.\//, '')}`,
      spec: kustomization,
      source: at,
      declarations: declare(kustomization.substitutions ?? [], below(at, 'substitutions'), versions, report),
    };
  });
  reportDuplicates(parts, 'kustomizations', ({ name, source }) => ({ name, at: below(source, 'name') }), report);
  return parts;
}

function declare(
  substitutions: readonly Substitution[],
  list: SourceRef,
  versions: ReadonlyMap<string, Declaration>,
  report: Report,
): Map<string, Declaration> {
  reportDuplicates(
    substitutions,
    'substitutions',
    ({ name }, index) => ({ name, at: below(list, index, 'name') }),
    report,
  );
  const layer = list.path.at(-1) === 'versions' ? 'versions' : 'default';
  const declarations = new Map(versions);
  for (const [index, substitution] of substitutions.entries()) {
    const { name, default: text } = substitution;
    const source = below(list, index);
    const shared = versions.get(name);
    const own: Value | undefined =
      text === undefined ? undefined : { text, layer, source: below(source, 'default'), overrides: shared?.fallback };
    const fallback = isSecretSubstitution(substitution) ? undefined : (own ?? shared?.fallback);
    // A plain substitution of a version's name only gives it another default; it is still that version.
    const keepsVersion = shared && isGenericSubstitution(substitution) && !isSecretSubstitution(substitution);
    declarations.set(name, keepsVersion ? { ...shared, fallback } : { name, substitution, source, fallback });
    checkVersionRules(substitution, source, report);
  }
  return declarations;
}

function checkHealthChecks({ health_checks = [] }: TemplateKustomization, source: SourceRef, report: Report): void {
  for (const [index, { kind, api_version }] of health_checks.entries()) {
    if (api_version !== undefined || preferredApiVersion(kind) !== undefined) continue;
    report.error('missing-api-version', `the health check on ${kind} needs an api_version`, {
      at: below(source, 'health_checks', index, 'kind'),
      hint: 'Only Kubernetes and Flux kinds have a default. Add one, as in "api_version: cert-manager.io/v1".',
    });
  }
}

/** The templates of a pin. To be remembered with `graph.derive`: the files of a commit never change. */
export function templatesAt({ tree, prefix }: Pin): TemplateFiles {
  return readTemplates(new Graph(tree), prefix);
}
