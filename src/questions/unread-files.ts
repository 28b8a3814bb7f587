// Tells the manifests, patches and charts among the files that no cluster was seen to read.

import { posix } from 'node:path';
import { orNothing } from '../diagnostics/diagnostic.js';
import { isKustomizationFile } from '../kustomize/kustomization-file.js';
import { type FileTree, isWithin, joinPath, readText } from '../workspace/tree/tree.js';
import { isYamlFile } from '../yaml/file-name.js';
import type { UnusedReport } from './model.js';

import type { Usage } from './usage.js';

type FileType = UnusedReport['files'][number]['type'];

/** The text of one of a project's own files, which the compiler reads and Flux does not. */
export const OWN_FORMAT = /^\s*["']?apiVersion["']?: *["']?(?:kustodian\.io|fleetwright)\b/m;

/** Tools whose settings look like Kubernetes objects, and are found by their names or given on a command line. */
const OTHER_TOOL =
  /^apiVersion: *["']?(?:skaffold|[\w.]*\b(?:backstage|eksctl|k3d|kind\.x-k8s|kubeadm\.k8s|k0sctl\.k0sproject|(?:cli|chainsaw)\.kyverno)\.io|kuttl\.dev)\//m;

export function unreadFiles(tree: FileTree, files: string[], usage: Usage, isProject: boolean): Map<string, FileType> {
  // Hidden folders hold the files of other tools, such as workflows.
  const all = files.filter((file) => !/(?:^|\/)\./.test(file));
  const charts = all.filter((file) => posix.basename(file) === 'Chart.yaml').map((file) => posix.dirname(file));
  const folders = [...usage.folders];
  const unread = new Map<string, FileType>();
  const projectWords = new Set<string>();
  for (const file of all) {
    if (isProject && isYamlFile(file)) {
      const text = orNothing(() => readText(tree, file)) ?? '';
      if (OWN_FORMAT.test(text)) for (const word of text.split(/[^\w.-]+/)) projectWords.add(word);
    }
    if (usage.files.has(file) || folders.some((folder) => isWithin(folder, file))) continue;
    const chart = charts.filter((folder) => isWithin(folder, file)).sort()[0];
    if (chart !== undefined) {
      if (file === joinPath(chart, 'Chart.yaml')) unread.set(file, 'chart');
    } else if (isKustomizationFile(file)) unread.set(file, 'kustomization');
    else if (isYamlFile(file) || file.endsWith('.json')) {
      const text = orNothing(() => readText(tree, file)) ?? '';
      const type = OWN_FORMAT.test(text) ? undefined : typeOf(text);
      if (type) unread.set(file, type);
    }
  }
  // A project's files name patches and other files that only the compiler reads.
  return new Map([...unread].filter(([file]) => !projectWords.has(posix.basename(file))));
}

/** Read as text, since a file that nothing reads may well be broken. */
function typeOf(text: string): FileType | undefined {
  if (OTHER_TOOL.test(text)) return undefined;
  const has = (key: string, value = ''): boolean =>
    new RegExp(`^(?:|\\{\\s*|\\{.*, *| {1,4}(?="))["']?${key}["']? *:${value}`, 'm').test(text);
  // A JSON Schema has these keys too, with maps as their values.
  if (has('apiVersion', ` *["']?\\w`) && has('kind') && (has('metadata') || has('items'))) return 'manifest';
  return /^(?:\s|#.*\n|---)*[-[]/.test(text) && /\bop["']?: *["']?(?:add|remove|replace|move|copy|test)\b/.test(text)
    ? 'patch'
    : undefined;
}
