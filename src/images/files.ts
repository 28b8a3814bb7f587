import { posix } from 'node:path';
import { listAt, stringAt } from '../base/data.js';
import { type Diagnostic, diagnosticsOf, error, fail, warning } from '../diagnostics/diagnostic.js';
import { changeFiles } from '../workspace/tree/edit.js';
import { overlayTree } from '../workspace/tree/memory.js';
import { type FileTree, isWithin, joinPath, leavesRoot, readText, walkFiles } from '../workspace/tree/tree.js';
import { type Workspace, withTree } from '../workspace/workspace.js';
import { parseSpans, type SpannedYaml } from '../yaml/spans.js';
import { type Manifest, readManifest } from './find/manifest.js';
import { valuesFilesOf } from './find/values-files.js';
import type { FileEdit } from './model.js';

const MANIFEST_FILE = /\.ya?ml$|(?:^|\/)Kustomization$/;
const TOOL_FOLDERS = new Set(['node_modules', '.cache', '.direnv', '.github', '.terraform', '.venv']);
// Most files of a repository hold none of these words, and need not be parsed.
const NAMES_IMAGES = /[iI]mage|HelmRe|HelmChart|OCIRepository|^[^#\n]*\.json\b/m;
const MAY_NAME_IMAGES = /IMAGE|repository|Generator|\/spec\/|\/[\w.-]+(?::v?\d|@sha)/;

/** Reads the files at or below `paths` that may name an image. One that cannot be read is added to `diagnostics`. */
export function readManifests(workspace: Workspace, paths: readonly string[], diagnostics: Diagnostic[]): Manifest[] {
  const named = new Set(paths.filter((path) => workspace.tree.kind(path) === 'file'));
  const { parsed, valuesFiles } = parseFiles(workspace, paths, named, diagnostics);
  // What makes a file one of values may lie outside the paths.
  const isUnclear = ({ file = '', documents }: SpannedYaml): boolean =>
    !named.has(file) && !valuesFiles.has(file) && !isKustomization(file) && !stringAt(documents, [0, 'apiVersion']);
  const outside = !paths.includes('.') && parsed.some(isUnclear) && parseFiles(workspace, ['.'], new Set(), []);
  const known = outside ? outside.valuesFiles : valuesFiles;
  return parsed.map((yaml) => readManifest(yaml, named.has(yaml.file ?? '') || known.has(yaml.file ?? '')));
}

const isKustomization = (file: string): boolean => /^kustomization\b/i.test(posix.basename(file));

function parseFiles(
  workspace: Workspace,
  paths: readonly string[],
  named: ReadonlySet<string>,
  diagnostics: Diagnostic[],
): { parsed: SpannedYaml[]; valuesFiles: Set<string> } {
  const { tree } = workspace;
  const files = paths.flatMap((path) => {
    if (named.has(path)) return [path];
    if (tree.kind(path) === undefined) diagnostics.push(noSuchPath(path));
    return [...walkFiles(tree, path, (folder) => shouldEnter(workspace, folder, diagnostics))].filter((file) =>
      MANIFEST_FILE.test(file),
    );
  });
  // The set grows while it is read: a JSON file, or one in a chart's folder, counts once another file names it.
  const pending = new Set(files);
  const parsed: SpannedYaml[] = [];
  const valuesFiles = new Set<string>();
  for (const file of pending) {
    const yaml = readIfRelevant(tree, file, named.has(file), diagnostics);
    if (!yaml) continue;
    parsed.push(yaml);
    const values = valuesFilesOf(yaml).filter(
      (other) => /\.ya?ml$|values[^/]*\.json$/.test(other) && !leavesRoot(other),
    );
    for (const other of values) valuesFiles.add(other);
    for (const other of [...jsonResources(yaml), ...values])
      if (paths.some((path) => isWithin(path, other))) pending.add(other);
  }
  return { parsed, valuesFiles };
}

function readIfRelevant(
  tree: FileTree,
  file: string,
  isNamed: boolean,
  diagnostics: Diagnostic[],
): SpannedYaml | undefined {
  let text: string | undefined;
  try {
    text = readText(tree, file) ?? '';
    return isNamed || NAMES_IMAGES.test(text) || MAY_NAME_IMAGES.test(text) ? parseSpans(text, file) : undefined;
  } catch (caught) {
    const faults = diagnosticsOf(caught);
    // Other tools have YAML dialects of their own, and a word such as "repository" does not make their files ours.
    if (!isNamed && text !== undefined && !NAMES_IMAGES.test(text) && !/^apiVersion:/m.test(text)) return undefined;
    const line = faults[0]?.line;
    diagnostics.push(...(!isNamed && isTemplateSyntax(text ?? '', line) ? [skippedTemplate(file, line)] : faults));
    return undefined;
  }
}

function jsonResources({ file = '', documents }: SpannedYaml): string[] {
  return listAt(documents, [0, 'resources'])
    .filter((resource) => typeof resource === 'string' && /^[^:]*\.json$/.test(resource))
    .map((resource) => joinPath(posix.dirname(file), String(resource)));
}

export function parseFile(tree: FileTree, file: string): SpannedYaml {
  const text = tree.kind(file) === 'file' ? readText(tree, file) : undefined;
  return parseSpans(text ?? fail('no-such-path', `${file} is not a file`, { hint: 'Give one YAML file.' }), file);
}

/** The workspace as it would be after the edits. */
export function withEdits(workspace: Workspace, edits: readonly FileEdit[]): Workspace {
  return withTree(
    workspace,
    overlayTree(workspace.tree, Object.fromEntries(edits.map(({ file, after }) => [file, after]))),
  );
}

/** Writes all the edits or none. Each file keeps its byte order mark. */
export function writeEdits({ root }: Workspace, edits: readonly FileEdit[]): void {
  changeFiles(root, edits);
}

function shouldEnter({ kind, tree }: Workspace, folder: string, diagnostics: Diagnostic[]): boolean {
  if (TOOL_FOLDERS.has(posix.basename(folder)) || (kind === 'project' && folder === 'generated')) return false;
  try {
    const holds = (file: RegExp): boolean => tree.list(folder).some((entry) => file.test(entry.name));
    const isHiddenCheckout = /(?:^|\/)\./.test(folder) && holds(/^\.git$/);
    const isChart = holds(/^Chart\.yaml$/) && !holds(/^kustomization\b/i);
    return !isHiddenCheckout && !isChart;
  } catch (caught) {
    for (const fault of diagnosticsOf(caught)) {
      // Flux does not see past a link that leaves the repository either, so nothing is missed there.
      diagnostics.push(fault.code === 'path-outside-root' ? { ...fault, severity: 'warning' } : fault);
    }
    return false;
  }
}

/** Only the place of the fault counts: a HelmRelease may well hold `{{ … }}` in one string and a typo in another. */
function isTemplateSyntax(text: string, line = 0): boolean {
  return text
    .split('\n', line)
    .slice(-2)
    .some((written) => /^[^'"]*\{[{%]/.test(written));
}

function noSuchPath(path: string): Diagnostic {
  return error('no-such-path', `${path} does not exist`, { hint: 'Give a YAML file or a folder.' });
}

function skippedTemplate(file: string, line: number | undefined): Diagnostic {
  return warning('skipped-template', 'this file looks like a template, not YAML, so its images are not listed', {
    file,
    line,
    hint: 'If it is meant to be YAML, name it as a path to see the fault.',
  });
}
