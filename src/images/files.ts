import { posix } from 'node:path';
import { listAt } from '../base/data.js';
import { type Diagnostic, diagnosticsOf, error, fail, warning } from '../diagnostics/diagnostic.js';
import { changeFiles } from '../workspace/tree/edit.js';
import { overlayTree } from '../workspace/tree/memory.js';
import { type FileTree, isWithin, joinPath, readText, walkFiles } from '../workspace/tree/tree.js';
import { type Workspace, withTree } from '../workspace/workspace.js';
import { parseSpans, type SpannedYaml } from '../yaml/spans.js';
import type { FileEdit } from './model.js';

const MANIFEST_FILE = /\.ya?ml$|(?:^|\/)Kustomization$/;
const TOOL_FOLDERS = new Set(['node_modules', '.cache', '.direnv', '.github', '.terraform', '.venv']);
// Most files of a repository hold none of these words, and need not be parsed.
const MAY_NAME_IMAGES = /image|HelmRe|HelmChart|OCIRepository|^[^#\n]*\.json\b/m;

/** Parses the files at or below `paths` that may name an image. One that cannot be read is added to `diagnostics`. */
export function readManifestFiles(
  workspace: Workspace,
  paths: readonly string[],
  diagnostics: Diagnostic[],
): SpannedYaml[] {
  const { tree } = workspace;
  const named = new Set(paths.filter((path) => tree.kind(path) === 'file'));
  const files = paths.flatMap((path) => {
    if (named.has(path)) return [path];
    if (tree.kind(path) === undefined) diagnostics.push(noSuchPath(path));
    return [...walkFiles(tree, path, (folder) => shouldEnter(workspace, folder, diagnostics))].filter((file) =>
      MANIFEST_FILE.test(file),
    );
  });
  // The set grows while it is read: a JSON file counts once a kustomization names it.
  const pending = new Set(files);
  const parsed: SpannedYaml[] = [];
  for (const file of pending) {
    const yaml = readIfRelevant(tree, file, named.has(file), diagnostics);
    if (!yaml) continue;
    parsed.push(yaml);
    for (const json of jsonResources(yaml)) if (paths.some((path) => isWithin(path, json))) pending.add(json);
  }
  return parsed;
}

function readIfRelevant(
  tree: FileTree,
  file: string,
  isNamed: boolean,
  diagnostics: Diagnostic[],
): SpannedYaml | undefined {
  let text = '';
  try {
    text = readText(tree, file) ?? '';
    return isNamed || MAY_NAME_IMAGES.test(text) ? parseSpans(text, file) : undefined;
  } catch (caught) {
    const faults = diagnosticsOf(caught);
    const line = faults[0]?.line;
    diagnostics.push(...(!isNamed && isTemplateSyntax(text, line) ? [skippedTemplate(file, line)] : faults));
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
