// A chart may make Flux Kustomizations, which go on to read the repository. Without Helm, their paths and names are
// guessed: an expression in one may stand for any text of the values.
import { forEachText, valueAt } from '../base/data.js';
import { orNothing } from '../diagnostics/diagnostic.js';
import type { KubeObject } from '../kubernetes/object.js';
import { type FileTree, readText, walkFiles } from '../workspace/tree/tree.js';
import { isYamlFile } from '../yaml/file-name.js';
import { documentsIn } from '../yaml/parse.js';

const MAKES_KUSTOMIZATION = /^apiVersion: *["']?kustomize\.toolkit\.fluxcd\.io\//m;
const TEMPLATED_LINE = /^([ -]*(?:path|name): *)([^{\r\n]*)\{\{.*\}\}(.*)/gm;

/** The templates that make Kustomizations, with a line for each guess in place of a templated path or name. */
export function sketchKustomizations(tree: FileTree, chartPaths: readonly string[], release: KubeObject): string[] {
  const files = chartPaths
    .flatMap((path) => orNothing(() => (tree.kind(path) === 'file' ? [path] : [...walkFiles(tree, path)])) ?? [])
    .filter((file) => isYamlFile(file) || file.endsWith('.tpl'));
  const textOf = (file: string): string => orNothing(() => readText(tree, file)) ?? '';
  const isTemplate = (file: string): boolean => /(?:^|\/)templates\//.test(file);
  const templates = files
    .filter(isTemplate)
    .map(textOf)
    .filter((text) => MAKES_KUSTOMIZATION.test(text));
  if (templates.length === 0) return [];

  const defaults = files.filter((file) => /values[^/]*$/.test(file)).flatMap((file) => documentsIn(textOf(file)));
  const guesses = new Set([release.metadata.name]);
  forEachText([valueAt(release, ['spec', 'values']), defaults], (text, _path, inKey) => {
    if (!inKey && /^[\w./-]+$/.test(text)) guesses.add(text);
  });
  return templates.map((text) =>
    text.replace(TEMPLATED_LINE, (_line, key: string, start: string, end: string) =>
      // Where its start is written out, it may end in anything, such as a key that the chart ranges over.
      (/\w/.test(start) ? ['<<>>'] : [...guesses]).map((guess) => key + start + guess + end).join('\n'),
    ),
  );
}
