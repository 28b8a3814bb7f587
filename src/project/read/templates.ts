import { posix } from 'node:path';
import { type Diagnostic, diagnosticsOf } from '../../diagnostics/diagnostic.js';
import { nearest, suggest } from '../../diagnostics/wording.js';
import { preferredApiVersion } from '../../kubernetes/kinds.js';
import { type FileTree, joinPath, leavesRoot } from '../../workspace/tree/tree.js';
import { below, locate, type SourceRef } from '../../yaml/locate.js';
import type { Declaration, Template, TemplatePart, Value } from '../model.js';
import { Report, reportDuplicates } from '../report.js';
import { checkVersionRules } from '../resolve/constraints.js';
import { isSecretSubstitution, type Substitution } from '../schema/substitution.js';
import { type TemplateKustomization, type TemplateResource, templateSchema } from '../schema/template.js';
import { findTemplateFiles } from './discover.js';
import { schemaFaults } from './issues.js';
import { nameIn, type ResourceDocument, readResource } from './resource.js';

/** A template's faults are errors only for the clusters that deploy it, so they are kept beside it. */
export interface TemplateFile {
  readonly name: string;
  readonly document: ResourceDocument<TemplateResource>;
  readonly template?: Template;
  readonly diagnostics: readonly Diagnostic[];
  /** A fault may have cost it some declarations, so clusters' values cannot be judged against it. */
  readonly broken: boolean;
}

export function readTemplates(projectReport: Report): Map<string, TemplateFile> {
  const { tree } = projectReport;
  const files = new Map<string, TemplateFile>();
  for (const file of findTemplateFiles(projectReport)) {
    const report = new Report(tree);
    const document = readResource(tree, file, templateSchema);
    const { resource, source } = document;
    const folder = posix.dirname(file);
    const name = nameIn(document) ?? posix.basename(folder);
    report.add(...document.diagnostics);
    const parts = resource ? readParts(resource, folder, source, report) : [];
    const declared = new Set(parts.flatMap(({ declarations }) => [...declarations.keys()]));
    const template = resource && { name, folder, resource, source, parts, declared };
    const twin = files.get(name)?.document.source;
    if (twin) {
      const named = (at: SourceRef) => ({ name, at: below(at, 'metadata', 'name') });
      reportDuplicates([twin, source], 'templates', named, projectReport);
    }
    files.set(name, {
      name,
      document,
      template,
      diagnostics: report.diagnostics,
      broken: !resource || (document.diagnostics.length > 0 && touchesDeclarations(document.data)),
    });
  }
  return files;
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
    return {
      name: kustomization.name,
      path: manifestFolder(folder, kustomization.path, below(at, 'path'), report),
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
    const isPlain = substitution.type === undefined || substitution.type === 'generic';
    const keepsVersion = shared && isPlain && !isSecretSubstitution(substitution);
    declarations.set(name, keepsVersion ? { ...shared, fallback } : { name, substitution, source, fallback });
    checkVersionRules(substitution, source, report);
  }
  return declarations;
}

function manifestFolder(templateFolder: string, written: string, at: SourceRef, report: Report): string {
  const path = joinPath(templateFolder, written);
  if (leavesRoot(path) || posix.isAbsolute(written)) {
    report.error('path-outside-project', `the path "${written}" leads outside the project`, {
      at,
      hint: "Give a folder within the project, from the template's folder, as in ./app.",
    });
    return path;
  }
  try {
    const kind = report.tree.kind(path);
    if (kind !== 'directory') {
      report.error('missing-path', `${path} ${kind ? 'is a file, not a folder' : 'does not exist'}`, {
        at,
        hint: `Create the folder or correct the path. ${suggestFolder(report.tree, path)}`,
      });
    }
  } catch (caught) {
    report.add(...diagnosticsOf(caught).map((diagnostic) => ({ ...diagnostic, ...locate(report.tree, at) })));
  }
  return path;
}

function suggestFolder(tree: FileTree, path: string): string {
  const siblings = tree.list(posix.dirname(path)).filter(({ kind }) => kind === 'directory');
  return suggest(
    posix.basename(path),
    siblings.map(({ name }) => name),
    'folders there',
  );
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
